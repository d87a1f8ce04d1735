// No match is ever lost, or mistaken for another.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  advise,
  button,
  close,
  field,
  hands,
  inSight,
  key,
  openFile,
  play,
  prompt,
  seat,
  sheet,
  startMatch,
  totals,
} from "../player";
import { DOWNLOADS, expect, filesIn, test, visit } from "../site";

const OLD = JSON.parse(
  readFileSync(join(import.meta.dirname, "../../../tests/cases/journals.json"), "utf8"),
).cases;

async function exported(page: Page) {
  await button(page, "Menu").click();
  if (page.context().browser()?.browserType().name() === "firefox") {
    // Playwright hears of no download there, so this looks in the folder.
    mkdirSync(DOWNLOADS, { recursive: true });
    const earlier = filesIn(DOWNLOADS);
    const isNew = ([file, data]: [string, Buffer]) =>
      !earlier.has(file) && file.endsWith(".json") && data.length > 0;
    await button(page, "Export").click();
    await expect(() => expect([...filesIn(DOWNLOADS)].some(isNew)).toBe(true)).toPass();
    const [file, data] = [...filesIn(DOWNLOADS)].find(isNew) ?? [];
    return { name: file, text: `${data}` };
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export").click(),
  ]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

test.beforeEach(({ page }) => advise(page, false));

test("what release 0.2.0 stored opens whole, and redo outlives a reload", async ({ page }) => {
  const [{ saved, totals: sums, hands: held }] = OLD;
  await page.evaluate((saved) => {
    sessionStorage.clear();
    localStorage.setItem(`pushluck.match.${saved.id}`, JSON.stringify(saved));
    localStorage.setItem("pushluck.current", `${saved.id}`);
    location.hash = "";
  }, saved);
  await page.reload();
  await expect(totals(page)).toHaveText(sums.map(String));
  await expect(hands(page)).toHaveText(held.map((hand: number[]) => hand.join(" ")));
  await button(page, "Redo").click();
  await expect(hands(page).nth(1)).toHaveText("9 8");
});

test("tabs add to one match, and each keeps to its own", async ({ page, context, site }) => {
  await startMatch(page, ["Ada", "Bo"]);
  const other = await context.newPage();
  await other.goto(site.url);
  await play(other, 5);
  await expect(hands(page)).toHaveText(["5", ""]);

  await visit(other, "new");
  await startMatch(other, ["Cy", "Di", "Ed"]);
  await page.bringToFront();
  await play(page, 6);
  await expect(hands(page)).toHaveText(["5", "6"]);
  await expect(hands(other)).toHaveText(["", "", ""]);
  await visit(page, "new");
  await button(page, /^Round 1.*Cy 0/).click();
  await other.bringToFront();
  await visit(other, "new");
  await button(other, /^Round 1.*Ada 0/).click();
  await expect(seat(page, 0)).toContainText("Cy");

  await expect(hands(other)).toHaveText(["5", "6"]);
  await other.evaluate(() => {
    Worker.prototype.postMessage = () => {}; // Python never hears of the next tap
  });
  await key(other, 7).click();
  await other.close();
  await page.bringToFront();
  await visit(page, "new");
  await button(page, /^Round 1.*Ada 0/).click();
  await expect(hands(page)).toHaveText(["5 7", "6"]);
});

test("matches are told apart, exported, imported and deleted", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"], 10);
  await play(page, 12, "+4", "Stay", "Stay");
  const first = await exported(page);
  await close(page);
  expect(JSON.parse(first.text)).toMatchObject({ format: 2, names: ["Ada", "Bo"] });
  await page.waitForTimeout(1000); // a file is named after the second in which its match began
  await button(page, "Rematch").click();
  await expect(prompt(page)).toContainText("Deal");
  const second = await exported(page);
  expect(second.name).toMatch(/^flip7-[\d-]+-Ada-Bo\.json$/);
  expect(second.name).not.toBe(first.name);

  await page.getByRole("link", { name: "New or other match" }).click();
  await expect(page.locator(".saved")).toContainText([
    /Round 1, to 10 Ada 0 Bo 0 .*current/,
    /Ada has won with 12 Ada 12 Bo 4/,
  ]);
  await field(page, "Player 2").fill("Ada");
  await button(page, "Start the match").click();
  await inSight(page.getByText("two players are called 'Ada'"));
  await inSight(button(page, "Start the match"));
  await openFile(page, "Import a match", `\ufeff${first.text.replace("Ada", "Cy")}`);
  await expect(prompt(page)).toHaveText("Cy has won with 12");

  await visit(page, "new");
  page.once("dialog", (question) => question.dismiss());
  await button(page, /^Delete the match of Ada/)
    .first()
    .click();
  page.once("dialog", (question) => question.accept());
  await button(page, /^Delete the match of Cy/).click();
  await expect(page.locator(".saved")).toContainText(["Ada", "Ada"]);
  await expect(page.locator(".saved")).toHaveCount(2);
});

test("a wrong file is called just that", async ({ page }) => {
  const files = {
    "it is not JSON": "card,count\n1,2",
    "it is not text": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0xff]),
    '"format" is missing': "{}",
    "larger than 4 MiB": Buffer.alloc(5 << 20),
    "": "[".repeat(100_000),
  };
  for (const [cause, contents] of Object.entries(files)) {
    await openFile(page, "Import a match", contents);
    const problem = page.getByRole("alert");
    await expect(problem).toHaveText(new RegExp(`^mine.txt: this is not a saved match.*${cause}`));
    await expect(problem).not.toContainText(/CSV|Error|MiB.*JSON/);
    await inSight(problem);
  }
  await startMatch(page, ["Ada", "Bo"]);
});

test("the page asks the browser to keep its matches, and tells its answer", async ({ page }) => {
  const told = [
    [true, "This browser has agreed to keep your matches"],
    [false, /has not promised to keep your matches.*Export.*Add to Home Screen/],
  ] as const;
  for (const [isGranted, text] of told) {
    await page.evaluate((isGranted) => {
      navigator.storage.persist = async () => isGranted;
    }, isGranted);
    await visit(page, "new");
    await startMatch(page, ["Ada", "Bo"]);
    await button(page, "Menu").click();
    await expect(sheet(page)).toContainText(text);
  }
});

test("with no room to save, play goes on under a warning", async ({ page }) => {
  await page.evaluate(`window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError") }; 0`);
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5, 6);
  await expect(hands(page)).toHaveText(["5", "6"]);
  await expect(page.getByRole("alert")).toContainText("Export the match");
  await page.evaluate("Storage.prototype.setItem = window.setItem; 0");
  await play(page, 7);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
