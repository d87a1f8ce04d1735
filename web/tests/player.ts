// What a person does at the table.
import type { Locator, Page } from "@playwright/test";
import { expect } from "./site";

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const key = (page: Page, card: string | number) =>
  page
    .locator(".key", { hasText: new RegExp(`^${`${card}`.replace("+", "\\+")}, \\d+ left$`) })
    .last();
export const seat = (page: Page, place: number) => page.locator(".players li").nth(place);
export const hands = (page: Page) => page.locator(".players .hand");
export const totals = (page: Page) => page.locator(".total b");
export const prompt = (page: Page) => page.locator(".turn h2");
export const verdict = (page: Page) => page.locator(".verdict");
export const settled = (page: Page) => expect(page.locator("[aria-busy=true]")).toHaveCount(0);
export const inSight = (part: Locator) => expect(part).toBeInViewport({ ratio: 0.98 });

/** On the form for a new match or in the menu. Tests that need no advice run faster without. */
export const advise = (page: Page, isOn: boolean) =>
  field(page, "Show advice and chances").setChecked(isOn);

export const LONG_NAME = "Bartholomew Featherstonehaugh";

export async function startMatch(page: Page, names: string[], goal = 200) {
  const fields = page.locator(".seats input");
  await fields.first().waitFor();
  const spare = (await fields.count()) - names.length;
  for (let taps = Math.abs(spare); taps > 0; taps--) {
    await button(page, spare > 0 ? "Remove player 1" : "Add a player").click();
  }
  for (const [place, name] of names.entries()) await fields.nth(place).fill(name);
  await field(page, "Goal").fill(`${goal}`);
  await button(page, "Start the match").click();
  await expect(prompt(page)).toContainText("Deal");
}

/** Each move is the face of a card, or "Stay". */
export async function play(page: Page, ...moves: (string | number)[]) {
  for (const move of moves) {
    await (move === "Stay" ? button(page, move) : key(page, move)).click();
  }
  await page.locator("main[aria-busy=false]").waitFor();
}

export const sheet = (page: Page) => page.getByRole("dialog").last();
export const close = (page: Page) => sheet(page).getByRole("button", { name: "Close" }).click();
export const news = (page: Page) => page.getByRole("status");
export const scoreSheet = (page: Page) =>
  page
    .getByRole("region", { name: "Score sheet" })
    .getByRole("row")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.textContent).join("|")),
    );

/** Fills in the form of the open sheet by its labels, and sends it. */
export async function submit(page: Page, fields: Record<string, string | number> = {}) {
  for (const [label, value] of Object.entries(fields)) {
    const isChoice = ["Player", "Seat"].includes(label);
    const control = sheet(page).getByLabel(label, { exact: true });
    await (isChoice ? control.selectOption({ label: `${value}` }) : control.fill(`${value}`));
  }
  await sheet(page).locator("[type=submit]").click();
}

/** Does one of the things under "At the table" in the menu. */
export async function atTable(page: Page, title: string, fields?: Record<string, string | number>) {
  await button(page, "Menu").click();
  await button(page, title).click();
  await submit(page, fields);
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

export const score = (page: Page, scores: Record<string, number>) =>
  atTable(page, "Type the scores", scores);

export function openFile(page: Page, label: string, contents: string | Buffer) {
  return field(page, label).setInputFiles({
    name: "mine.txt",
    mimeType: "",
    buffer: Buffer.from(contents),
  });
}
