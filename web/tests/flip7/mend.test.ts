// Mending a match from its history.
import type { Page } from "@playwright/test";
import {
  advise,
  button,
  close,
  hands,
  inSight,
  key,
  news,
  play,
  prompt,
  score,
  seat,
  sheet,
  startMatch,
  submit,
} from "../player";
import { expect, test } from "../site";

const history = (page: Page) => page.getByRole("dialog", { name: "History" });
const inEditor = (page: Page, name: string) =>
  page.getByRole("dialog", { name: /^Entry/ }).getByRole("button", { name, exact: true });

/** Taps the latest entry that starts with this text. */
async function mend(page: Page, entry: string) {
  if (!(await history(page).count())) await button(page, "History").click();
  await expect(history(page).locator("[aria-busy=false]")).toHaveCount(1);
  await history(page)
    .getByRole("button", { name: `Mend: ${entry}` })
    .first()
    .click();
}

async function enter(page: Page, card: string | number) {
  await expect(sheet(page).locator("[aria-busy=false] .key")).not.toHaveCount(0);
  await key(page, card).click();
}

test.beforeEach(({ page }) => advise(page, false));

test("a missed card is inserted, and a doubled one removed", async ({ page }) => {
  const right = ["12 8 2", "9 4 1", "7 3 5"];
  await startMatch(page, ["Ada", "Bo", "Cy"]);
  await play(page, 12, 9, 7, 4, 3, 2, 1, 5);
  await mend(page, "Ada flips 4");
  await inEditor(page, "Insert before").click();
  await enter(page, 8);
  await inSight(history(page).getByText(/Entry 4 is new: Ada flips 8. From entry 5 on, some/));
  await expect(hands(page)).toHaveText(right);

  await mend(page, "Ada flips 8");
  await inEditor(page, "Insert after").click();
  await enter(page, 8);
  await expect(hands(page)).toHaveText(["12 8 3 5", "9 8 2", "7 4 1"]);
  await mend(page, "Bo flips 8");
  await inEditor(page, "Remove").click();
  await expect(hands(page)).toHaveText(right);
  await history(page).getByRole("button", { name: "Undo" }).click();
  await expect(hands(page).first()).toHaveText("12 8 3 5");
  await close(page);
  await button(page, "Redo").click();
  await expect(news(page)).toContainText("is removed");
});

test("a second chance becomes a freeze, and then its aim is changed", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo", "Cy"]);
  await play(page, 5, "2nd chance", 7);
  await mend(page, "Bo flips second-chance");
  await enter(page, "Freeze");
  await inSight(page.getByText("Who got the freeze that Bo flipped?"));
  await history(page).getByRole("button", { name: "Ada", exact: true }).click();
  await expect(seat(page, 0)).toContainText("frozen");
  await mend(page, "The freeze goes to Ada");
  await inEditor(page, "Bo").click();
  await expect(page.locator(".players .frozen")).toContainText("Bo");
  await expect(hands(page)).toHaveText(["5", "", "7"]);
});

test("entries that no longer fit stay in view until they are settled", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5, 6, 1, 9);
  const ends = [
    ["Cancel my change", ["5 1", "6 9"]],
    ["Drop it", ["1 9", "6"]],
  ] as const;
  for (const [decision, held] of ends) {
    await mend(page, "Ada flips 5");
    await enter(page, 1);
    await inSight(page.getByText(/Entry 3 \(Ada flips 1\) does not fit: no 1 is left/));
    await expect(hands(page)).toHaveText(["5 1", "6 9"]);
    await button(page, decision).click();
    await expect(page.locator(".misfit")).toHaveCount(0);
    await expect(hands(page)).toHaveText([...held]);
  }
  await history(page).getByRole("button", { name: "Undo" }).click();
  await mend(page, "Ada flips 5");
  await enter(page, 1);
  await mend(page, "Entry 3");
  await enter(page, 2);
  await expect(hands(page)).toHaveText(["1 2", "6 9"]);
});

test("after a win, a stay and a round's scores are mended", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"], 30);
  await score(page, { Ada: 20, Bo: 20 });
  await score(page, {});
  await play(page, 12, 10, "Stay", "Stay");
  await expect(prompt(page)).toHaveText("Ada has won with 32");
  await button(page, "History").click();
  await button(page, "Round 1").click();
  await mend(page, "The round is scored as 20");
  await expect(sheet(page).getByLabel("Ada", { exact: true })).toHaveValue("20");
  await submit(page, { Ada: 2 });
  await expect(prompt(page)).toHaveText("Bo has won with 30");
  await mend(page, "Bo stays");
  await enter(page, 3);
  await inSight(history(page).getByText("The match is no longer won."));
  await expect(hands(page)).toHaveText(["12", "10 3"]);
});

test("Back closes one sheet at a time, and stays in the match", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5);
  await mend(page, "Ada flips 5");
  for (const open of [2, 1]) {
    await expect(page.locator("dialog[open]")).toHaveCount(open);
    await page.evaluate("history.back()");
  }
  await expect(page.locator("dialog[open]")).toHaveCount(0);
  await expect(hands(page)).toHaveText(["5", ""]);
  await button(page, "Menu").click();
  await close(page);
  await page.evaluate("history.back()"); // a sheet that was closed costs no extra step
  await expect(page.getByRole("heading", { name: "Flip 7 companion" })).toBeVisible();
});
