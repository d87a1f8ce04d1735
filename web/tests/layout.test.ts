// What must be in sight on a small phone, whatever the names and however many play.
import {
  advise,
  atTable,
  button,
  close,
  inSight,
  key,
  LONG_NAME,
  play,
  prompt,
  score,
  seat,
  settled,
  startMatch,
} from "./player";
import { expect, test } from "./site";

test("the keys' panel keeps its height, and covers none of four players", async ({ page }) => {
  const height = async () => (await page.locator(".dock").boundingBox())?.height ?? 0;
  await inSight(button(page, "Start the match"));
  await startMatch(page, ["Ada", LONG_NAME, "Cy", "Di"], 30);
  const usual = await height();
  const rounds = [
    [1, 12, 3, 4, "Stay", "2nd chance", "Stay", "Stay", 12, "Stay"],
    [11, 5, 6, 7, "Freeze", "Ada", "Stay", "Stay", 10],
  ];
  for (const move of rounds.flat()) {
    if (move === "Ada") await page.locator(".aim", { hasText: move }).click();
    else await play(page, move);
    await settled(page);
    expect(await height(), `after ${move}`).toBe(usual);
  }
  for (const place of [0, 3]) await inSight(seat(page, place));
  await play(page, "Stay");
  await inSight(prompt(page).filter({ hasText: "has won" }));
  expect(await height()).toBeLessThan(640 / 3);
  await page.getByRole("row", { name: /^Total/ }).scrollIntoViewIfNeeded();
  await inSight(page.getByRole("cell").last());
  await expect(page.getByText("Scroll sideways")).toHaveCount(0);
});

test("with 18 players, the best aim and the keys are in sight", async ({ page }) => {
  const seats = [...Array(18).keys()];
  await advise(page, false);
  await startMatch(
    page,
    seats.map((place) => `Player ${place + 1}`),
  );
  // The last has the lowest card and far the highest total, so is the one to freeze.
  await atTable(page, "Set a total", { Player: "Player 18", Total: 60 });
  await play(page, ...seats.map((place) => 12 - (place >> 1)), "Freeze");
  await button(page, "Menu").click();
  await advise(page, true);
  await close(page);
  await inSight(page.locator(".aim", { hasText: "best" }));
  await inSight(button(page, "Undo"));
  await button(page, "Undo").click();
  await score(page, {}); // what the hands are worth
  await inSight(page.getByText("Round 1 is over: Player 18 leads with 64."));
  await inSight(key(page, "Freeze"));
  await expect(page.getByText("Scroll sideways")).toBeVisible();
});
