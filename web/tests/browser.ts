// Starts a browser, and sends it commands by the W3C WebDriver protocol.

import { expect } from "@playwright/test";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { fileURLToPath } from "node:url";

const GECKODRIVER = fileURLToPath(new URL("../../target/tools/bin/geckodriver", import.meta.url));
/** Chromium cannot start its sandbox as root. */
const AS_ROOT = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

/** For each browser: the command that starts its driver, and the capabilities to ask for. */
const BROWSERS: Partial<Record<string, [string[], object]>> = {
  chromium: [
    ["chromedriver"],
    {
      "goog:chromeOptions": { args: ["--headless", "--disable-background-networking", ...AS_ROOT] },
    },
  ],
  firefox: [[GECKODRIVER], { "moz:firefoxOptions": { args: ["-headless"] } }],
  // WebKitGTK has no headless mode, so it gets a virtual screen.
  webkit: [["xvfb-run", "--auto-servernum", "-s", "-screen 0 1400x1000x24", "WebKitWebDriver"], {}],
};

/** WebDriver's reference to an element of the page. */
export type Reference = Record<string, string>;

export class Browser {
  #address: string;

  private constructor(
    readonly name: string,
    private readonly driver: ChildProcess,
    port: number,
  ) {
    this.#address = `http://127.0.0.1:${port}`;
  }

  static async start(name: string): Promise<Browser> {
    const [[program = "", ...words] = [], capabilities] = BROWSERS[name] ?? [];
    const port = await freePort();
    const driver = spawn(program, [...words, `--port=${port}`], {
      stdio: "ignore",
      detached: true,
    });
    await once(driver, "spawn");
    const browser = new Browser(name, driver, port);
    try {
      await expect(() => browser.send("status")).toPass({ timeout: 60_000 });
      const session = { capabilities: { alwaysMatch: capabilities } };
      const { sessionId } = await browser.send<{ sessionId: string }>("session", session);
      browser.#address += `/session/${sessionId}`;
      await browser.send("window/rect", { width: 1280, height: 950 });
      return browser;
    } catch (error) {
      await browser.stop();
      throw error;
    }
  }

  async stop(): Promise<void> {
    await fetch(this.#address, { method: "DELETE" }).catch(() => "The driver has already ended.");
    // The driver leads a group of processes, which includes any virtual screen.
    if (this.driver.pid && this.driver.exitCode === null) process.kill(-this.driver.pid);
  }

  /** Sends a command, and returns its value. One with a body is a POST, and any other a GET. */
  async send<T = void>(command: string, body?: object): Promise<T> {
    const request = body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await fetch(`${this.#address}/${command}`, request);
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`${command}: ${JSON.stringify(value).slice(0, 500)}`);
    return value;
  }

  /** Calls a function in the page. It can use nothing but its arguments and the page's globals. */
  run<Args extends unknown[], T>(script: (...args: Args) => T, ...args: Args): Promise<Awaited<T>> {
    return this.send("execute/sync", { script: `return (${String(script)})(...arguments)`, args });
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
