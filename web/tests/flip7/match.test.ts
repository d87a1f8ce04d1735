// A match that is entered as it is played.
import type { Locator } from "@playwright/test";
import { SHIELD_MS } from "../../src/doubleTap";
import {
  button,
  hands,
  key,
  play,
  prompt,
  seat,
  settled,
  startMatch,
  totals,
  verdict,
} from "../player";
import { expect, test } from "../site";

test("a match is played to its end, with advice", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo", "Cy"], 50);
  await play(page, 12, 1, 11);
  await expect(key(page, 12)).toHaveText("12, 11 left");
  await expect(key(page, 1)).toBeDisabled();
  await expect(seat(page, 0)).toContainText("to play");
  await expect(page.locator(".risk")).toHaveText("12% to bust"); // 11 of 91
  await expect(verdict(page)).toContainText(/^DRAW [\d.]+% to win, against [\d.]+% for staying/);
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
  await button(page, "Redo").click();
  await button(page, "Rematch").click();
  await expect(prompt(page)).toHaveText("Deal a card to Cy"); // Bo began the last round
  await expect(totals(page)).toHaveText(["0", "0", "0"]);
});

test("a move is made out of turn, and a refused card keeps the pick", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 1, 6, 7);
  await seat(page, 0).click();
  await key(page, 1).click({ force: true });
  await expect(page.getByRole("alert")).toContainText("no 1 is left");
  await expect(prompt(page)).toHaveText("Ada, out of turn");
  await play(page, 8);
  await expect(hands(page)).toHaveText(["1 7 8", "6"]);
});

test("a double tap on Start, an aim or Stay counts once", async ({ page }) => {
  // The second tap lands on whatever is at that spot by then.
  const doubleTap = async (target: Locator, hasShown: Locator) => {
    await target.hover();
    const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
    // However slow this machine is, the shield's time must not run out between the two.
    await page.evaluate(`window.real = setTimeout; window.ends = [];
      setTimeout = (end, ms) => ms === ${SHIELD_MS} ? ends.push(end) : real(end, ms); 0`);
    await page.mouse.click(x + width / 2, y + height / 2);
    await hasShown.waitFor();
    await page.mouse.click(x + width / 2, y + height / 2);
    await page.evaluate("setTimeout = real; for (const end of ends) end()");
    await settled(page);
  };
  await doubleTap(button(page, "Start the match"), prompt(page));
  await expect(hands(page)).toHaveText(["", "", ""]);
  await play(page, 5, 6, 7, "Freeze");
  await doubleTap(page.locator(".aim").first(), key(page, 5));
  await expect(hands(page)).toHaveText(["5", "6", "7"]);
  await doubleTap(button(page, "Stay"), page.getByText("Player 3 draws or stays"));
  await expect(page.locator(".players .tag")).toHaveText(["frozen", "stayed", "to play"]);
  await key(page, 12).dblclick(); // two alike may well be meant
  await expect(seat(page, 2)).not.toContainText("to play");
  await expect(key(page, 12)).toHaveText("12, 10 left");
});

test("cards from a flip-three may be kept in place of the dealt card", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, "Flip three");
  await page.locator(".aim", { hasText: "Bo" }).click();
  await play(page, 10, 11, 12);
  await expect(prompt(page)).toHaveText("Bo takes the dealt card or stays");
  await play(page, "Stay");
  await expect(seat(page, 1)).toContainText("stayed");
});
