import { readFileSync } from "node:fs";
import {
  button,
  field,
  hands,
  inSight,
  key,
  openFile,
  play,
  prompt,
  seat,
  settled,
  startMatch,
  totals,
  verdict,
} from "./player";
import { expect, test } from "./site";

test.beforeEach(({ page, site }) => page.goto(site.url));

test("a match is played to its end, with advice", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo", "Cy"], 50);
  await play(page, 12, 1, 11);
  await expect(key(page, 12)).toHaveText("12, 11 left");
  await expect(key(page, 1)).toBeDisabled();
  await expect(seat(page, 0)).toContainText("to play");
  await expect(page.locator(".risk")).toHaveText("12% to bust"); // 11 of 91
  await expect(verdict(page)).toContainText(/^DRAW [\d.]+% to win, against [\d.]+% for staying$/);
  const chances = await page.locator(".chance b").allTextContents();
  const sum = chances.reduce((sum, text) => sum + Number.parseFloat(text), 0);
  expect(Math.abs(sum - 100)).toBeLessThan(2);

  await play(page, 10, "Freeze");
  await expect(verdict(page)).toContainText("AIM AT");
  await expect(page.locator(".aim", { hasText: "best" })).toHaveCount(1);
  await expect(page.locator(".aim")).toContainText(Array(3).fill(/Bo wins [\d.]+%/));
  await page.locator(".aim", { hasText: "Cy" }).click();
  await expect(seat(page, 2)).toContainText("frozen");
  await play(page, 12);
  await expect(seat(page, 0)).toContainText("bust");
  await play(page, "Stay");
  await expect(page.getByRole("status")).toContainText("Round 1 is over: Cy leads with 11.");
  await expect(page.locator(".total small")).toHaveText(["(+0)", "(+1)", "(+11)"]);
  await expect(totals(page)).toHaveText(["0", "1", "11"]);

  await play(page, 3, 12, 2, "Stay", 11, "Stay", "×2");
  await expect(verdict(page)).toContainText("STAY 100.0% to win");
  await play(page, "Stay");
  await expect(prompt(page)).toHaveText("Cy has won with 57");
  await expect(page.getByRole("status")).not.toContainText("wins the match");
  await expect(hands(page)).toHaveText(["2", "3", "12 11 ×2"]);
  await expect(page.getByRole("img", { name: /Cy: \d+%, \d+%, 100%$/ })).toBeVisible();
  await button(page, "Undo").click();
  await expect(totals(page)).toHaveText(["0", "1", "11"]);
});

test("mistakes are undone, redone and corrected, and turns may be skipped", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 1, 6, 7);
  await button(page, "Undo").click();
  await expect(hands(page)).toHaveText(["1", "6"]);
  await page.reload();
  await button(page, "Redo").click();
  await expect(hands(page)).toHaveText(["1 7", "6"]);

  await seat(page, 0).click();
  await expect(prompt(page)).toHaveText("Ada, out of turn");
  await play(page, 8);
  await expect(hands(page)).toHaveText(["1 7 8", "6"]);

  await button(page, "History").click();
  await button(page, "Correct: Bo flips 6.").click();
  await button(page, "1").click(); // Ada has the only one
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("no 1 is left");
  await button(page, "Correct: Bo flips 6.").click();
  await button(page, "9").click();
  await button(page, "Close").click();
  await expect(hands(page)).toHaveText(["1 7 8", "9"]);

  await button(page, "Menu").click();
  await field(page, "Total").fill("120");
  await button(page, "Set").click();
  await expect(totals(page)).toHaveText(["120", "0"]);
});

test("a correction says what came of it, however far down the history", async ({ page }) => {
  const history = page.getByRole("dialog", { name: "History" });
  const correct = async (entry: string, card: string) => {
    await button(page, `Correct: ${entry}.`).click();
    await button(page, card).click();
  };
  await startMatch(page, ["Ada", "Bo", "Cy"]);
  await play(page, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, "+2");
  await button(page, "History").click();
  await correct("Ada flips 2", "Freeze");
  await inSight(history.getByRole("alert"));
  await expect(history.getByRole("alert")).toContainText(
    /entry 2 does not fit.* undo back to entry 1, or set a total in the menu/,
  );
  await expect(history.getByRole("listitem").nth(-2)).toHaveText(/^2.*Bo flips 3/);

  await correct("Ada flips 2", "5"); // which busts her at entry 4
  await inSight(history.getByText(/Entry 1 was 2; now Ada flips 5. From entry 7 on, some moves/));
  await history.getByRole("button", { name: "Undo" }).click();
  await inSight(history.getByText("Undone: the correction of entry 1 to 5."));
  await button(page, "Close").click();
  await expect(hands(page).first()).toHaveText("2 5 8 11");
  await button(page, "Redo").click();
  await expect(page.getByRole("status")).toContainText("some moves fall to other players");
});

test("advice is for chosen players, or for no one", async ({ page, site }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5, 6);
  await expect(verdict(page)).toBeVisible();
  await button(page, "Menu").click();
  await field(page, "For Ada").uncheck();
  await button(page, "Close").click();
  await settled(page);
  await expect(page.locator(".verdict, .risk")).toHaveCount(0);
  await play(page, 7);
  await expect(verdict(page)).toBeVisible();
  await page.goto(`${site.url}#new`);
  await startMatch(page, ["Bo", "Ada"]);
  await button(page, "Menu").click();
  await expect(field(page, "For Ada")).not.toBeChecked();
  await expect(field(page, "For Bo")).toBeChecked();
  await field(page, "Show advice and chances").uncheck();
  await button(page, "Close").click();
  await expect(page.getByRole("main")).not.toContainText("%");
  await page.goto(`${site.url}#new`);
  await expect(field(page, "Show advice and chances")).not.toBeChecked();
});

test("while the solver is busy, taps show and old advice does not", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5, 6);
  await expect(verdict(page)).toBeVisible();
  await page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (question) {
      if (!`${question}`.startsWith('["advice"')) send.call(this, question);
    };
  });
  await play(page, 7, 8);
  await expect(hands(page)).toHaveText(["5 7", "6 8"]);
  await expect(verdict(page)).toHaveCount(0);
  await expect(page.locator(".chance b")).toHaveText(["…", "…"]);
});

test("a tap survives a tab that dies at once, and two tabs add up", async ({
  page,
  context,
  site,
}) => {
  await startMatch(page, ["Ada", "Bo"]);
  const other = await context.newPage();
  await other.goto(site.url);
  await play(page, 5);
  await expect(hands(other)).toHaveText(["5", ""]);
  await play(other, 6);
  await expect(hands(page)).toHaveText(["5", "6"]);
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {}; // Python never hears of the next tap
  });
  await key(page, 7).click();
  await page.close();
  await expect(hands(other)).toHaveText(["5 7", "6"]);
});

test("matches are exported, imported and kept", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5, "+4");
  await button(page, "Menu").click();
  const download = page.waitForEvent("download");
  await button(page, "Export").click();
  const file = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect(file).toMatchObject({
    format: 1,
    names: ["Ada", "Bo"],
    events: [{ card: 5 }, { card: "+4" }],
  });

  await page.getByRole("link", { name: "New or other match" }).click();
  await expect(page.locator(".saved")).toContainText(/Round 1 · totals 0, 0.*current/);
  await field(page, "Player 2").fill("Ada");
  await button(page, "Start the match").click();
  await expect(page.getByRole("alert")).toContainText("two players are called 'Ada'");
  await inSight(page.getByRole("alert"));
  await inSight(button(page, "Start the match"));
  await openFile(page, "Import a match", '{"a":1');
  await inSight(page.getByText(/damaged; choose a file that was exported from a match$/));
  await openFile(page, "Import a match", "{}");
  await expect(page.getByRole("alert").last()).toContainText("mine.txt: this is not a saved match");
  await openFile(
    page,
    "Import a match",
    `\ufeff${JSON.stringify({ ...file, names: ["Cy", "Di"] })}`,
  );
  await expect(seat(page, 1)).toContainText("Di");
  await expect(hands(page)).toHaveText(["5", "+4"]);

  await button(page, "Menu").click();
  await page.getByRole("link", { name: "New or other match" }).click();
  page.once("dialog", (question) => question.dismiss());
  await button(page, /^Delete the match of Ada/).click();
  page.once("dialog", (question) => question.accept());
  await button(page, /^Delete the match of Cy/).click();
  await expect(page.locator(".saved")).toHaveCount(1);
  await button(page, /^Ada, Bo/).click();
  await expect(hands(page)).toHaveText(["5", "+4"]);
});

test("with no room to save, play goes on under a warning", async ({ page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5, 6);
  await expect(hands(page)).toHaveText(["5", "6"]);
  await expect(page.getByRole("alert")).toContainText("Export the match");
});

test("quick mode plays for points, or with totals for the win", async ({ page }) => {
  await page.getByRole("link", { name: "check one hand" }).click();
  await play(page, 10, 12);
  await expect(verdict(page)).toHaveText("DRAW 22.76 on average, against 22 for staying");
  await play(page, 5, 11);
  await expect(verdict(page)).toContainText("STAY 38");
  await page.getByText("Totals, to play for the win").click();
  await field(page, "Your total").fill("185");
  await field(page, "Rival 1's total").fill("224");
  await inSight(field(page, "Rival 1's total"));
  await field(page, "Stayed or bust").check();
  await button(page, "Done").click();
  await expect(verdict(page)).toContainText(/DRAW .* against 0.0% for staying/); // 223 loses
  const nextRound = button(page, "Next round adds 38 to your total");
  await nextRound.click();
  await expect(page.getByText("You have 223, against 224")).toBeVisible();
  await button(page, "Undo").click();
  await expect(page.getByText("You have 185, against 224")).toBeVisible();
  await expect(verdict(page)).toContainText("against 0.0% for staying");
  await nextRound.click();
  await button(page, /^Totals/).click();
  await expect(field(page, "Your total")).toHaveValue("223");
  await button(page, "Done").click();
  await play(page, 7, 7);
  await expect(prompt(page)).toHaveText("You bust on a second 7");
  await expect(page.locator(".hand.struck")).toHaveText("7 7");
});
