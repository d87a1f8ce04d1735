import type { Page } from "@playwright/test";
import { button, field, inSight, play, prompt, startMatch, verdict } from "../player";
import { expect, test } from "../site";

const open = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).click();

async function typeTotal(page: Page, total: string) {
  await button(page, /^Totals/).click();
  await field(page, "Your total").fill(total);
  await button(page, "Done").click();
}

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

test("it is one tap from a match, and forgets the last visit's hand", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  for (const _visit of [1, 2]) {
    await open(page, "Quick");
    await play(page, 10, 12);
    await expect(verdict(page)).toContainText("DRAW 22.76");
    await open(page, "Flip 7");
    await expect(prompt(page)).toHaveText("Deal a card to Ada");
  }
});

test("it keeps your total, undoes nothing typed, and says who has won", async ({ page }) => {
  await open(page, "Quick");
  await play(page, 10, 12);
  await button(page, /^Next round/).click();
  await expect(page.getByText("You have 22")).toBeVisible();
  await play(page, 3, 9);
  await typeTotal(page, "195");
  await inSight(page.getByText("With no rival's total"));
  await expect(verdict(page)).toContainText("STAY 207 reaches the goal");
  await button(page, "Undo").click();
  await expect(page.locator(".hand")).toHaveText("3");
  await expect(page.getByText("You have 195")).toBeVisible();
  await play(page, 4);
  await button(page, /^Next round/).click();
  await expect(prompt(page)).toHaveText("You have won with 202");
  await button(page, /^New match/).click();
  await expect(prompt(page)).toHaveText("Your call");
});
