import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? `${execSync("command -v chromium")}`.trim();

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web/test-results",
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    viewport: { width: 360, height: 640 },
    isMobile: true,
    hasTouch: true,
    actionTimeout: 60_000,
    launchOptions: { executablePath: chromium, args: ["--disable-quic"] },
  },
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "timing", testMatch: "timing.ts" },
    { name: "screenshot", testMatch: "screenshot.ts" },
  ],
});
