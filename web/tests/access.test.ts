import type { Page } from "@playwright/test";
import axe from "axe-core";
import {
  button,
  close,
  field,
  hands,
  key,
  play,
  prompt,
  settled,
  sheet,
  startMatch,
  verdict,
} from "./player";
import { expect, test, visit } from "./site";

const MARKUP = "<img src=x onerror=alert(1)>";
const NAMES = [MARKUP, "W".repeat(40), "مريم", "Di"];

/** In light and dark: axe finds nothing, all fits the width, and each target is 44 px. */
async function inspect(page: Page) {
  await settled(page);
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const only = colorScheme === "dark" ? { runOnly: ["color-contrast"] } : {};
    const run = `axe.run(${JSON.stringify({ ...only, preload: false, resultTypes: ["violations"] })})`;
    const { violations } = (await page.evaluate(run)) as axe.AxeResults;
    expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  }
  const faults = await page.evaluate(() => {
    const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
    const wide = all("html, main, .board, dialog").filter(
      (box) => box.scrollWidth > box.clientWidth,
    );
    const small = all("button, .button, nav a, input, select, summary").filter((control) => {
      const { offsetWidth, offsetHeight } = control.closest("label") ?? control;
      return control.checkVisibility() && Math.min(offsetWidth, offsetHeight) < 44;
    });
    return [...wide, ...small, ...all("main img")].map((each) => each.outerHTML.slice(0, 200));
  });
  expect(faults).toEqual([]);
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
}

test("every screen of a match suits everyone, and names stay text", async ({ page }) => {
  await inspect(page);
  await startMatch(page, NAMES);
  await play(page, 12, 11, 10, 9, "Stay", 11, "Stay", "Stay");
  await expect(page.getByRole("status")).toContainText(MARKUP);
  await page.locator(".chart").waitFor();
  await inspect(page);
  await play(page, 5, "2nd chance", "+4", 0, 5, "Stay");
  await verdict(page).waitFor();
  await inspect(page);
  for (const name of ["History", "Menu", "Scores"]) {
    await button(page, name).click();
    await expect(page.getByRole("dialog")).toContainText(MARKUP);
    await inspect(page);
    await page.keyboard.press("Escape");
  }
  await button(page, "History").click();
  await button(page, "Mend: Di flips 9.").click();
  await sheet(page).locator(".key").first().waitFor();
  await inspect(page);
  await key(page, "Freeze").click();
  await page.getByText("Who got the freeze").waitFor();
  await inspect(page);
  await close(page);
  await play(page, "Flip three");
  await verdict(page).waitFor();
  await inspect(page);
  await visit(page, "new");
  await page.getByText("Round 2, to 200").waitFor();
  await inspect(page);
  await visit(page, "quick");
  await play(page, 7);
  await inspect(page);
  await page.getByText("Totals, to play for the win").click();
  await inspect(page);
});

test("so do the deck and the scratch card", async ({ page, site }) => {
  await page.goto(
    `${site.url}#deck?${new URLSearchParams({ deck: "2 2 2 2", hand: "1", target: "4" })}`,
  );
  await page.getByRole("heading", { name: "Stay-at rules" }).waitFor();
  await inspect(page);
  await field(page, "Deck").fill(`${MARKUP}:2`);
  await expect(page.getByRole("alert").last()).toContainText(MARKUP);
  await inspect(page);
  await page.getByRole("link", { name: "Scratch card" }).click();
  await field(page, "Symbol 1 name").fill(MARKUP);
  await page.getByRole("rowheader", { name: MARKUP }).waitFor();
  await inspect(page);
});

test("a match can be played by keyboard", async ({ page }) => {
  await field(page, "Player 1").press("Enter");
  await key(page, 5).focus();
  for (const press of ["Enter", "Tab", "Space"]) await page.keyboard.press(press);
  await expect(hands(page)).toHaveText(["5", "6", ""]);
  await key(page, "Freeze").press("Enter");
  await expect(prompt(page)).toContainText("gives out the freeze");
  for (const press of ["Tab", "Enter"]) await page.keyboard.press(press);
  await expect(page.getByRole("status")).toContainText("Player 1 is frozen");
});
