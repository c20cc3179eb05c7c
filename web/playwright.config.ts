// Playwright only runs the tests. They drive each browser by WebDriver, through `tests/browser.ts`,
// so that they use the system's own builds. To test one: npm test -- --project firefox

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/playwright",
  reporter: "list",
  workers: 1,
  // These only end a test that hangs.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  projects: [{ name: "chromium" }, { name: "firefox" }, { name: "webkit" }],
});
