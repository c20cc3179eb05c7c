import { defineConfig } from "@playwright/test";
import { execSync } from "node:child_process";

const chromium = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/playwright",
  reporter: "list",
  workers: 1,
  // These only end a test that hangs.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { offline: true, launchOptions: { executablePath: chromium } },
});
