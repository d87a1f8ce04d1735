// Times a seeded match of four, for benchmarks/page.py: playwright test --project timing
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { startMatch } from "./player";
import { freshTest as test, WORK } from "./site";

/** The very first entry is removed, which has all the others replayed: each tap, and what it shows. */
const MEND = [
  ["[aria-label=History]", ".events"],
  ["dialog section:last-of-type .round", "dialog section:last-of-type li"],
  ["dialog section:last-of-type li:last-child button", ".new-entry"],
  [".subject button", "dialog .foot[aria-busy=false] :is(.decision, .outcome)"],
] as const;

/** Milliseconds from a tap until it is saved and painted, and until its advice is painted. */
function timeTap(page: Page, selector: string, waitsForAdvice: boolean, shows = "main") {
  return page.evaluate(
    async ([selector, waitsForAdvice, shows]) => {
      const main = document.querySelector("main") as HTMLElement;
      const painted = async (isDone: () => boolean) => {
        do await new Promise(requestAnimationFrame);
        while (!isDone());
        await new Promise((resolve) => setTimeout(resolve)); // which runs once that frame is drawn
        return performance.now() - start;
      };
      const start = performance.now();
      (document.querySelector(selector) as HTMLElement).click();
      const shown = await painted(
        () => main.ariaBusy === "false" && !!document.querySelector(shows),
      );
      const isAdvised = () => !main.querySelector(".chance")?.textContent.includes("…");
      if (!waitsForAdvice || isAdvised()) return { shown, advised: shown };
      return { shown, advised: await painted(isAdvised) };
    },
    [selector, waitsForAdvice, shows] as const,
  );
}

test("a match", async ({ page, site }) => {
  const { names, taps } = JSON.parse(readFileSync(join(WORK, "taps.json"), "utf8"));
  await page.goto(site.url);
  await page.locator(".loading").waitFor();
  await page.locator(".loading").waitFor({ state: "detached" });
  const start = await page.evaluate(() => ({
    ready: performance.now(),
    readable: performance.getEntriesByName("first-contentful-paint")[0]?.startTime,
  }));
  await startMatch(page, names);
  await page.getByText("25%").first().waitFor();
  const idle = [];
  for (const tap of taps) idle.push(await timeTap(page, tap, true));
  const mending = [];
  for (const [tap, shows] of MEND) mending.push(await timeTap(page, tap, false, shows));

  // The same match again, with the solver's worker kept at full load.
  await page.goto(`${site.url}#new`);
  await startMatch(page, names);
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      addEventListener("message", ({ data }) => {
        while (data.startsWith('["advice"'));
      });
    });
  }
  const busy = [];
  for (const tap of taps) busy.push(await timeTap(page, tap, false));
  writeFileSync(join(WORK, "timing.json"), JSON.stringify({ ...start, idle, busy, mending }));
});
