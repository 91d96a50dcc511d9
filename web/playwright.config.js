import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = process.env.PATH?.split(delimiter) ?? [];
const installed = ["google-chrome", "chromium", "chromium-browser"].flatMap((name) =>
  folders.map((folder) => join(folder, name)),
);

// No test times anything, so the limits are only there to end one that hangs.
export default defineConfig({
  testDir: "tests",
  outputDir: "../target/page-tests",
  workers: 1,
  // On an overloaded machine a message can go before it is seen. A test that passes only later is listed as flaky.
  retries: 1,
  maxFailures: 3,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    viewport: { width: 1200, height: 760 },
    permissions: ["clipboard-read", "clipboard-write"],
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? installed.find(existsSync),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "native", testIgnore: "site.spec.js" },
    { name: "site", testIgnore: "native.spec.js" },
  ],
});
