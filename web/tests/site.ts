// Serves the built site under a sub-path, as on GitHub Pages, and opens it.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";

export const WORK = join(import.meta.dirname, "../../build/web");
export const DOWNLOADS = join(WORK, "test-results/downloads");
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export function filesIn(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return new Map(files.map((name) => [name, readFileSync(join(folder, name))]));
}

type Site = {
  /** What is served, which a test may change. */
  files: Map<string, Buffer>;
  /** Runs before each file is sent, to hold it up. */
  beforeSending(name: string): unknown;
  isDown: boolean;
  url: string;
  /** No test may see a script fail, or a request go outside the site. */
  faults: string[];
};

async function serve(context: BrowserContext, use: (site: Site) => Promise<void>) {
  const files = filesIn(join(WORK, "site"));
  const site: Site = { files, beforeSending() {}, isDown: false, url: "", faults: [] };
  const server = createServer(async ({ url = "", socket }, response) => {
    if (site.isDown) return socket.destroy();
    const name = url.replace(/^\/sub\/path\//, "") || "index.html";
    await site.beforeSending(name);
    const file = site.files.get(name);
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "" });
    response.end(file);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/sub/path/`;

  const { faults } = site;
  context.on("weberror", (error) => faults.push(`${error.error()}`));
  context.on("console", (line) => /Content.Security/.test(line.text()) && faults.push(line.text()));
  context.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(site.url) && !/^(blob|data):/.test(url)) faults.push(url);
  });
  await use(site);
  server.closeAllConnections();
  server.close();
}

/** For a test of the first visit, or one that meddles with the browser: a blank page of its own. */
export const freshTest = base.extend<{ site: Site }>({
  site: ({ context }, use) =>
    serve(context, async (site) => {
      await use(site);
      expect(site.faults).toEqual([]);
    }),
});

/**
 * Starting Python takes seconds, so these tests pass one page on. Each finds it on the form for a
 * new match, with nothing stored. After a failure, Playwright starts a new one.
 */
export const test = base.extend<{ site: Site }, { shared: { page: Page; site: Site } }>({
  shared: [
    async ({ browser }, use, { project }) => {
      const { viewport, isMobile, hasTouch, actionTimeout = 0 } = project.use;
      const context = await browser.newContext({ viewport, isMobile, hasTouch });
      context.setDefaultTimeout(actionTimeout);
      await serve(context, async (site) => {
        const page = await context.newPage();
        await page.goto(site.url);
        await use({ page, site });
        await context.close();
      });
    },
    { scope: "worker" },
  ],
  site: ({ shared }, use) => use(shared.site),
  context: ({ shared }, use) => use(shared.page.context()),
  page: async ({ shared: { page, site } }, use) => {
    await visit(page, "quick");
    await page.getByRole("heading", { name: "Quick mode" }).waitFor();
    await page.evaluate(() => localStorage.clear());
    await visit(page, "new");
    await use(page);
    site.isDown = false;
    expect(site.faults.splice(0)).toEqual([]);
  },
});

/** Goes to what follows the # of an address, as a link does. */
export const visit = (page: Page, view: string) =>
  page.evaluate((view) => {
    location.hash = view;
  }, view);

export { expect };
