import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";
import { DOWNLOADS } from "./tests/site";

const find = (name: string) => `${execSync(`command -v ${name} || true`)}`.trim() || name;

const chromium = {
  isMobile: true,
  hasTouch: true,
  launchOptions: {
    executablePath: process.env.CHROMIUM ?? find("chromium"),
    args: ["--disable-quic"],
  },
};

// This channel drives an ordinary Firefox, through WebDriver BiDi. From 1.65 on, Playwright sends
// a command that Firefox ESR 153 lacks, which is why package.json holds it back.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX ?? find("firefox-esr"),
    downloadsPath: DOWNLOADS,
    // Optimizing all of Python takes longer than these tests would gain by it.
    firefoxUserPrefs: { "javascript.options.wasm_optimizingjit": false },
  },
} as const;

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web/test-results",
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 45_000 },
  reporter: "list",
  use: { viewport: { width: 360, height: 640 }, actionTimeout: 45_000 },
  // Each worker starts a browser and two Pythons, so a browser gets only one.
  projects: [
    { name: "tests", testMatch: "*.test.ts", use: chromium, workers: 1 },
    {
      name: "firefox",
      testMatch: "flip7/*.test.ts",
      testIgnore: "quick.test.ts",
      use: firefox,
      workers: 1,
    },
    { name: "timing", testMatch: "timing.ts", use: chromium },
    { name: "screenshot", testMatch: "screenshot.ts", use: chromium },
  ],
});
