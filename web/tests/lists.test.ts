// Lists and amounts in the Deck and Scratch card views.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, field, openFile } from "./player";
import { expect, test, visit } from "./site";

const file = (path: string) => readFileSync(join(import.meta.dirname, "../..", path));
const DUNGEON = file("examples/dungeon.csv");
const figures = (page: Page) => page.getByRole("definition");
const open = (page: Page, contents: string | Buffer) => openFile(page, "Open a list", contents);

test("a second list starts clean, and Undo brings the first one back", async ({ page }) => {
  await visit(page, "deck?deck=Rat:2&points=Rat:9");
  await field(page, "Deck").fill("Name,Points,Cost\nRat,1,3\nBat,2,4");
  await field(page, "Count column").fill('""');
  await expect(figures(page)).toHaveText(["11", "0.0%"]);
  for (const bring of [() => open(page, DUNGEON), () => field(page, "Deck").fill(`${DUNGEON}`)]) {
    await bring();
    await expect(figures(page)).toHaveText(["8.55", "35.3%"]);
    await button(page, "Undo").click();
    await expect(field(page, "Count column")).toHaveValue('""');
    await expect(figures(page)).toHaveText(["11", "0.0%"]);
  }
});

test("it says what it read, and which name is not in the deck", async ({ page }) => {
  await visit(page, "deck?deck=&points=Rta:2");
  await field(page, "Deck").fill("Name,Qty,Points\nRat,2,1\nOx,3,4\nTotal,5,");
  await expect(page.getByText(/^Read 5 cards of 2 kinds.*line 4 \(a total\)/)).toBeVisible();
  await expect(page.getByText("“Named cards” names 'Rta', which is not in the deck")).toBeVisible();
});

test("a link holds only the cards, and is never of an earlier deck", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await visit(page, "deck");
  await open(page, DUNGEON);
  await expect(figures(page)).toHaveText(["8.55", "35.3%"]);
  await button(page, "Copy link").click();
  await expect(button(page, "Link copied")).toBeVisible();
  const link = await copied();
  await expect(page).toHaveURL(link);
  expect(link).not.toMatch(/Text|Hoards|torch/);
  await page.getByRole("link", { name: "Scratch card" }).click();
  await page.getByRole("link", { name: "Deck" }).click();
  await expect(field(page, "Deck")).toHaveValue(/Hoards gold/);

  await field(page, "Deck").fill("Name,Qty,Notes\nRat,many,secret\nOx,1,secret");
  await button(page, "Copy link").click();
  await expect(button(page, /the list has not been read/)).toBeVisible();
  await expect(page).toHaveURL(/#deck\?deck=$/);
  await open(page, `Name,Points\n${"a".repeat(70_000)},1\n`);
  await expect(figures(page)).toHaveText(["1", "0.0%"]);
  await button(page, "Copy link").click();
  await expect(button(page, /too long for a link/)).toBeVisible();
  await expect(page).toHaveURL(/#deck\?deck=$/);

  await visit(page, new URL(link).hash);
  await expect(figures(page)).toHaveText(["8.55", "35.3%"]);
  await expect(field(page, "Deck")).toHaveValue(/^Card,Count,Points\nRat,5,1\n/);
});

test("a prize is read as in a file", async ({ page }) => {
  await visit(page, "scratch?name=car&count=1&need=1&prize=1.000");
  await expect(page.getByRole("alert")).toContainText(/Symbol 1: the prize.*write 1000 or 1$/);
  await field(page, "Symbol 1 prize").fill("1,000");
  await expect(page.getByRole("row", { name: /^car/ })).toContainText("1,000");
});

test("an error names its field and its true cause", async ({ page }) => {
  await visit(page, "deck?deck=");
  await field(page, "Deck").fill("5:2\n6;1");
  await expect(page.getByRole("alert")).toHaveText("“Deck”: pair 2 ('6;1') is not like 5:2");
  await field(page, "Deck").fill("Name\tQty\tPoints\tWhen: what\nRat\t2\t1\tA: b\nOx\t3\t4\tC: d");
  await expect(figures(page).first()).toHaveText("3.90");
});

test("a count is shown whole, and a removed symbol comes back", async ({ page }) => {
  await visit(page, "scratch?name=a&count=1250&need=&prize=&name=b&count=2&need=1&prize=250,000");
  for (const box of [field(page, "Symbol 1 count"), field(page, "Symbol 2 prize")]) {
    expect(await box.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  }
  await button(page, "Remove symbol 1").click();
  await expect(field(page, "Symbol 1 name")).toHaveValue("b");
  await button(page, "Undo").click();
  await expect(field(page, "Symbol 1 count")).toHaveValue("1250");
});

test("a workbook is opened in both views", async ({ page }) => {
  // Its sheets Old and Dungeon are deck lists, and Prizes is examples/symbols.csv.
  const workbook = file("tests/cases/lists.xlsx");
  await visit(page, "deck");
  await open(page, workbook);
  await expect(page.getByText("Opening the list")).toBeVisible();
  await button(page, "Dungeon").click();
  await expect(page.getByText("Opening the list")).toBeHidden();
  await expect(figures(page)).toHaveText(["8.55", "35.3%"]);
  await open(page, Buffer.from("d0cf11e0a1b11ae1", "hex"));
  await expect(page.getByRole("alert")).toContainText("an .xls or password-protected workbook");
  await visit(page, "scratch");
  await expect(field(page, "Symbol 1 name")).toBeVisible();
  await open(page, workbook);
  await expect(page.getByRole("status")).toContainText("Read 2 symbols on 11 spaces");
  await expect(field(page, "Symbol 1 prize")).toHaveValue("3=5,4=20,5=100");
  await expect(field(page, "Symbol 2 prize")).toHaveValue("2.5");
});
