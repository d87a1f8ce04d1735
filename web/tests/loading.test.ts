import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { advise, button, hands, play, startMatch, verdict } from "./player";
import { expect, filesIn, freshTest as test, WORK } from "./site";

const installed = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const named = (files: Map<string, Buffer>, start: string) =>
  [...files.keys()].find((name) => name.startsWith(`assets/${start}`)) ?? "";

test("a first visit has a form before Python arrives, and is safe on an iPad", async ({
  page,
  site,
}) => {
  // An iPad calls itself a Mac, and only the page is told of its touch screen.
  await page.addInitScript(() => Object.defineProperty(navigator, "maxTouchPoints", { value: 5 }));
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  site.beforeSending = (name) => name.endsWith(".wasm") && held;
  await page.goto(site.url);
  await expect(page.getByRole("heading", { name: "Flip 7 companion" })).toBeVisible();
  await expect(page.getByRole("progressbar")).not.toHaveAttribute("value", "0");
  await button(page, "Start the match").click();
  release();
  await play(page, 5);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  // Pyodide's guard against a crash there asks its worker.
  expect(`${site.files.get(named(site.files, "worker"))}`.includes(".maxTouchPoints>1")).toBe(true);
  expect(await page.workers()[0]?.evaluate("navigator.maxTouchPoints")).toBe(5);
});

test("a failed load says why, and can be tried again", async ({ page, site }) => {
  const name = named(site.files, "pyodide");
  const wasm = site.files.get(name) ?? Buffer.of();
  site.files.delete(name);
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText(`answered 404 for ${name}`);
  site.files.set(name, wasm.subarray(1));
  await button(page, "Try again").click();
  await expect(page.getByRole("alert")).toContainText("arrived damaged");
  site.files.set(name, Buffer.alloc(wasm.length));
  await button(page, "Try again").click();
  await expect(page.getByRole("alert")).toContainText("Python did not start (CompileError");
  site.files.set(name, wasm);
  await button(page, "Try again").click();
  await startMatch(page, ["Ada", "Bo"]);
});

test("after one visit it installs, and works offline", async ({ page, context, site }) => {
  await page.goto(site.url);
  await installed(page);
  const browser = await context.newCDPSession(page);
  const { errors, data = "" } = await browser.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(JSON.parse(data)).toMatchObject({ display: "standalone", start_url: "." });
  await page.close();

  site.isDown = true;
  const later = await context.newPage();
  await later.goto(`${site.url}?from=home`);
  await startMatch(later, ["Ada", "Bo"]);
  await play(later, 5, 6);
  await expect(verdict(later)).toContainText("DRAW");
  await later.getByRole("link", { name: "Scratch card" }).click();
  await expect(later.getByRole("row", { name: /^win/ })).toContainText("33.33%");
});

test("an update comes whole or not at all", async ({ page, site }, { outputDir }) => {
  // A second version: bytes after a zip's end change its name, and so the script's and the page's.
  for (const name of ["packages.zip", "stdlib.zip", "workbooks.zip", "workbooks"])
    cpSync(join(WORK, name), join(outputDir, name), { recursive: true });
  appendFileSync(join(outputDir, "packages.zip"), "2");
  const bundle = join(import.meta.dirname, "../scripts/bundle.js");
  execFileSync(process.execPath, [bundle, outputDir, join(outputDir, "site")]);
  const [older, newer] = [site.files, filesIn(join(outputDir, "site"))];
  const loaded = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );
  const lookForUpdate = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 50));
    });

  await page.goto(site.url);
  await advise(page, false);
  await installed(page);
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5);

  site.files = new Map([...newer, ["index.html", older.get("index.html") ?? Buffer.of()]]);
  await lookForUpdate();
  await expect(button(page, "Update")).toHaveCount(0);

  site.files = newer;
  await lookForUpdate();
  await page.reload();
  await expect(hands(page)).toHaveText(["5", ""]);
  expect(await loaded()).toContain(named(older, "packages"));

  site.isDown = true;
  await Promise.all([page.waitForEvent("load"), button(page, "Update").click()]);
  await expect(hands(page)).toHaveText(["5", ""]);
  expect(await loaded()).toContain(named(newer, "packages"));
  expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
});

test("the styles use nothing that Firefox 115 lacks and the build cannot replace", ({ site }) => {
  const styles = [...site.files].filter(([name]) => name.endsWith(".css"));
  expect(styles).toHaveLength(1);
  expect(`${styles[0]?.[1]}`).not.toMatch(/:has\(|light-dark\(|@starting-style|&/);
});
