// Draws the README's picture: playwright test --project screenshot
import { join } from "node:path";
import { play, settled, startMatch, verdict } from "./player";
import { freshTest as test } from "./site";

const ROUNDS = [
  [12, 5, 9, 11, 10, 8, 7, 11, "Stay", 3, 6, "+4", "Stay", "Stay"],
  [10, 4, 12, 8, 9, 11, 12, "×2", 7, 6, 10, "Stay", "Stay", "Stay"],
  [11, 12, 9, 7, 8, 10, 9, 12, 5, 2, 6, "Stay", "Stay", "Stay"],
  [10, 11, "2nd chance", 8, 4, 9, 12, "+6", 7, "Stay", 5],
];

test.use({ viewport: { width: 1040, height: 780 }, isMobile: false });

test("the table", async ({ page, site }) => {
  await page.goto(site.url);
  await startMatch(page, ["North", "East", "South", "West"]);
  await play(page, ...ROUNDS.flat());
  await verdict(page).waitFor();
  await settled(page);
  await page.mouse.move(0, 0);
  await page.screenshot({
    path: join(import.meta.dirname, "../../docs/page.png"),
    animations: "disabled",
  });
});
