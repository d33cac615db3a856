import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS } from "../../scripts/browsers.mjs";

/** The browser takes it for the loopback address. */
export const PLAIN_HOST = "school.test";

export default defineConfig({
  outputDir: "../../test-results",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    actionTimeout: 15_000,
    viewport: { width: 1280, height: 800 },
    // Storing the offline copy would be a third of each test. Those of offline use allow it.
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: [...CHROMIUM_FLAGS, `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`],
    },
  },
});
