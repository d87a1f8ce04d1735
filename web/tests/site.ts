// Each test gets the built site from a server of its own, under a sub-path as on GitHub Pages.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { test as base, expect } from "@playwright/test";

export const WORK = join(import.meta.dirname, "../../build/web");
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
};

export const test = base.extend<{ site: Site }>({
  site: async ({ context }, use) => {
    const site: Site = {
      files: filesIn(join(WORK, "site")),
      beforeSending() {},
      isDown: false,
      url: "",
    };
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

    // No test may see a script fail, or a request go outside the site.
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(`${error.error()}`));
    context.on(
      "console",
      (line) => /Content Security/.test(line.text()) && faults.push(line.text()),
    );
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(site.url) && !/^(blob|data):/.test(url)) faults.push(url);
    });
    await use(site);
    server.closeAllConnections();
    server.close();
    expect(faults).toEqual([]);
  },
});

export { expect };
