// What happens at a table besides the cards.
import {
  atTable,
  button,
  close,
  field,
  hands,
  inSight,
  key,
  play,
  prompt,
  score,
  scoreSheet,
  seat,
  sheet,
  startMatch,
  submit,
  totals,
} from "../player";
import { expect, test } from "../site";

test("a whole match is typed as scores, and its sheet adds up", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"], 50);
  await button(page, "Scores").click();
  await page.waitForFunction(() => document.activeElement?.matches("dialog input"));
  await page.keyboard.type("20\nx\n");
  await expect(sheet(page).getByRole("alert")).toContainText("the score of Bo");
  await submit(page, { Bo: "" });
  await expect(prompt(page)).toHaveText("Deal a card to Bo");
  await atTable(page, "Set a total", { Player: "Bo", Total: 7 });
  await play(page, 12);
  await score(page, { Ada: 31 }); // Bo's field starts at what his hand is worth
  await expect(prompt(page)).toHaveText("Ada has won with 51");
  expect(await scoreSheet(page)).toEqual([
    "|Ada|Bo",
    "Round 1|20|0",
    "Adjusted||+7",
    "Round 2|31|12",
    "Total|51|19",
  ]);
});

test("people join, leave and are renamed, and the goal changes", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"], 100);
  await play(page, 5);
  await atTable(page, "Someone joins", { Name: "Cy", Seat: "After Ada", Total: 30 });
  await expect(seat(page, 1)).toContainText("Cy next round");
  await score(page, { Ada: 90, Bo: 10 });
  await atTable(page, "Someone leaves", { Player: "Ada" });
  await expect(seat(page, 0)).toContainText("left");
  await button(page, "Menu").click();
  await button(page, "Someone leaves").click();
  await expect(field(page, "Player").locator("option")).toHaveText(["Cy", "Bo"]);
  await close(page);
  await atTable(page, "Rename a player", { Player: "Bo", Name: "Bob" });
  await atTable(page, "Change the goal", { Goal: 40 });
  await score(page, { Cy: 12, Bob: 3 });
  await expect(prompt(page)).toHaveText("Cy has won with 42"); // and not Ada, with 90
  await expect(totals(page)).toHaveText(["90", "42", "13"]);
  await expect(page.getByRole("img", { name: /Cy: not yet in, .*100%/ })).toBeVisible();
  await page.getByRole("link", { name: "New match" }).click();
  await expect(page.locator(".seats input")).toHaveCount(2);
  await expect(field(page, "Player 2")).toHaveValue("Bob");
});

test("a reshuffle is offered for a refused card, and from the menu", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 1, 2, "Stay", "Stay");
  await key(page, 1).click({ force: true });
  await inSight(button(page, "We reshuffled"));
  await button(page, "We reshuffled").click();
  await expect(hands(page)).toHaveText(["", "1"]);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("93 in the pile");
  await play(page, 3, "Stay", "Stay");
  await atTable(page, "We reshuffled");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("94 in the pile");
});
