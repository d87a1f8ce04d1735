// The Deck and Scratch card views. The figures are from tests/cases, or worked out beside them.
import { button, field, inSight, openFile, verdict } from "./player";
import { expect, freshTest, test, visit } from "./site";

test("a deck is solved, and its link brings the same to someone else", async ({ page, site }) => {
  const average = page.getByRole("definition").first();
  await page.goto(`${site.url}#deck`);
  await field(page, "Deck").fill("2 2 2 2");
  await expect(average).toHaveText("2.86"); // 20/7
  await expect(page.getByRole("region", { name: "Scores with best play" })).toContainText("100.0%");
  await expect(page.getByRole("region", { name: "Stay-at rules" })).toContainText("best of these");
  await field(page, "Deck").fill("2 x 2");
  await expect(page.getByRole("alert")).toContainText("cell 2 ('x') is not a whole number");
  await inSight(page.getByRole("alert"));
  await expect(average).toHaveCount(0);

  for (const restore of [() => button(page, "Undo").click(), () => page.goBack()]) {
    await button(page, "Use Flip 7").click();
    await expect(field(page, "Bonus")).toHaveValue("7:15");
    await restore();
    await expect(field(page, "Deck")).toHaveValue("2 x 2");
    await expect(field(page, "Bonus")).toHaveValue("");
  }
  await button(page, "Use Flip 7").click();
  await expect(field(page, "Bonus")).toHaveValue("7:15");
  await page.getByText("Advice for a hand").click();
  await field(page, "Your hand").fill("10, 12");
  await expect(verdict(page)).toContainText("DRAW 22.76 on average");
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(verdict(page)).toContainText("DRAW 22.76 on average");
  await inSight(verdict(page));
  await inSight(page.getByText("Chance to hold 7 numbers"));
});

test("a deck list is opened", async ({ page, site }) => {
  await page.goto(`${site.url}#deck`);
  // With one copy of each, nothing busts, and all of them are drawn.
  await openFile(page, "Open a list", '\ufeffName;Qty;Points\r\n"Dragon; red";1;9\r\n5;1;\r\n');
  await expect(page.getByRole("definition")).toHaveText(["14", "0.0%"]);
  await button(page, "Undo").click();
  await expect(field(page, "Deck")).toHaveValue(/^1:1 2:2/);
  await field(page, "Deck").fill("card,count\n1,1\n2,1\n3,1\n4,1\n5,1");
  await expect(field(page, "Deck")).toHaveAttribute("rows", "6");
  await field(page, "Deck").fill("Thing\tQty\n5\t1\n7\t1");
  await expect(page.getByRole("alert")).toContainText("“Card column”");
  await field(page, "Card column").fill("Thing");
  await expect(page.getByRole("definition")).toHaveText(["12", "0.0%"]);
  await openFile(page, "Open a list", Buffer.from("\ufeffcard,count", "utf16le"));
  await expect(page.getByRole("alert")).toContainText("mine.txt: it is not UTF-8");
});

freshTest("a long solve is cancelled, and one too large is refused", async ({ page, site }) => {
  const counts = Array.from({ length: 80 }, (_, card) => 2 + ((7 * card) % 9)); // half a minute
  await page.goto(`${site.url}#deck?deck=${counts.join("+")}`);
  const workerEnded = page.waitForEvent("worker").then((worker) => worker.waitForEvent("close"));
  await expect(page.getByRole("progressbar", { name: "Solving" })).toHaveAttribute("value", /^0\./);
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await workerEnded;
  site.isDown = true; // a new Python needs no network
  await field(page, "Deck").fill("2 2 2 2");
  await expect(page.getByRole("definition").first()).toHaveText("2.86");
  await field(page, "Deck").fill(
    `${[...Array(60).keys()].map((card) => `${card}:2`)}, x2:1, second-chance:3`,
  );
  await expect(page.getByRole("alert")).toContainText("this page's limit is 256 MiB");
});

test("a large run is estimated within the page's memory, and the heap is capped", async ({
  page,
}) => {
  // These prizes have thousands of sums, and six cards have millions.
  const symbols = [...Array(15).keys()].map(
    (place) => `name=s${place}&count=1&need=1&prize=${Math.round(2.42 ** place)}`,
  );
  await visit(page, `scratch?pays=all&spaces=30&max_scratches=15&cards=6&${symbols.join("&")}`);
  await expect(page.getByText("its budgets are estimates")).toBeVisible();
  const growth = page
    .workers()[0]
    ?.evaluate(() => new WebAssembly.Memory({ initial: 1 }).grow(5120));
  await expect(growth).rejects.toThrow("too large");
});

test("a deck is raced to a goal", async ({ page }) => {
  // Each turn scores the one card, so all reach 10 in two rounds, and the first seat is first.
  await visit(page, "deck?deck=5:1");
  await page.getByText("Race to a goal").click();
  await field(page, "Goal").fill("10");
  await field(page, "Players").fill("3");
  const seats = page.getByRole("region", { name: "Chance to win" }).getByRole("row");
  await expect(seats).toContainText(["seat", "100.00%", "0.00%", "0.00%"]);
  await expect(page.getByRole("definition").first()).toHaveText("2.00");
  await field(page, "Players").fill("19");
  await expect(page.getByRole("alert")).toContainText("“Players”");
});

test("a scratch card starts as the 16 Game, and is edited", async ({ page, site }) => {
  const row = (name: string) => page.getByRole("row", { name: new RegExp(`^${name}`) });
  await page.goto(`${site.url}#scratch`);
  await expect(row("win")).toContainText("33.33%");
  await field(page, "Symbol 1 prize").fill("30");
  await button(page, "Add a symbol").click();
  for (const [column, text] of Object.entries({ name: "a&b=c", count: "1", need: "1" })) {
    await field(page, `Symbol 3 ${column}`).fill(text);
  }
  const hash = await page.evaluate(() => location.hash);
  await visit(page, "scratch");
  await expect(row("win")).toContainText("33.33%");
  await visit(page, hash);
  // Both winners come first in one of the six orders of four marked spaces.
  await expect(row("win")).toContainText("16.67%");
  await expect(row("a&b=c")).toContainText("41.67%");
  await expect(page.getByRole("definition")).toContainText(["16.7%", "5"]);
  // With every space scratched, each of 1,000 cards pays 30.
  await field(page, "Which prize is paid").selectOption("all");
  await field(page, "Cards printed").fill("1000");
  await expect(row("mean")).toContainText("30,000");
  await field(page, "Spaces").fill("2");
  await expect(page.getByRole("alert")).toContainText("spaces");
  await page.goto(`${site.url}#scratch?name=win&count=5&prize=3%3D5,4%3D20`);
  await expect(page.getByRole("alert")).toContainText("“Which prize is paid” must be the best");
  const prize = field(page, "Symbol 1 prize");
  expect(await prize.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});
