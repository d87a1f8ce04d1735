// Who gets advice in a match, and when.
import {
  advise,
  atTable,
  button,
  close,
  field,
  hands,
  play,
  settled,
  startMatch,
  verdict,
} from "./player";
import { expect, test, visit } from "./site";

test("advice is for chosen players, or for no one", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5, 6);
  await expect(verdict(page)).toBeVisible();
  await button(page, "Menu").click();
  await field(page, "For Ada").uncheck();
  await close(page);
  await settled(page);
  await expect(page.locator(".verdict, .risk")).toHaveCount(0);
  await play(page, 7);
  await expect(verdict(page)).toBeVisible();
  await visit(page, "new");
  await startMatch(page, ["Bo", "Ada"]);
  await button(page, "Menu").click();
  await expect(field(page, "For Ada")).not.toBeChecked();
  await expect(field(page, "For Bo")).toBeChecked();
  await close(page);
  await atTable(page, "Someone joins", { Name: "Cy", Seat: "After Bo" });
  await button(page, "Menu").click();
  await expect(field(page, "For Ada")).not.toBeChecked();
  await expect(field(page, "For Cy")).toBeChecked();
  await advise(page, false);
  await close(page);
  await expect(page.getByRole("main")).not.toContainText("%");
  await visit(page, "new");
  await expect(field(page, "Show advice and chances")).not.toBeChecked();
});

test("while the solver is busy, taps show and old advice does not", async ({ page }) => {
  await startMatch(page, ["Ada", "Bo"]);
  await play(page, 5, 6);
  await expect(verdict(page)).toBeVisible();
  await page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    document.addEventListener("release", () => {
      Worker.prototype.postMessage = send;
    });
    Worker.prototype.postMessage = function (question) {
      if (!`${question}`.startsWith('["advice"')) return send.call(this, question);
      document.addEventListener("release", () => send.call(this, question), { once: true });
    };
  });
  await play(page, 7, 8);
  await expect(hands(page)).toHaveText(["5 7", "6 8"]);
  await expect(verdict(page)).toHaveCount(0);
  await expect(page.locator(".chance b")).toHaveText(["…", "…"]);
  await page.evaluate(() => document.dispatchEvent(new Event("release")));
  await expect(verdict(page)).toBeVisible();
});
