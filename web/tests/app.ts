// The fixture that the page's tests share. It opens the built page from disk, and operates it as a
// person would.

import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Browser, type Reference } from "./browser.ts";

export const PAGE = new URL("../dist/eight.html", import.meta.url).href;
/** The board that the page shows when it opens. */
export const FIRST = "2 3 4/1 5 0/7 6 8";
/** A 5x5 board that no exact search here can solve. */
export const HOPELESS = "0 20 17 24 12/6 13 21 16 7/23 15 18 8 3/5 10 11 19 14/2 22 1 9 4";
/** The first of Korf's 100 benchmark 15-puzzles (1985). It needs 57 moves to the goal `first`. */
export const KORF_1 = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";

/** WebDriver's code for each key that is not a character. */
const KEYS: Partial<Record<string, string>> = {
  ...{ Backspace: "\uE003", Tab: "\uE004", Enter: "\uE006", Control: "\uE009", Escape: "\uE00C" },
  ...{ Left: "\uE012", Up: "\uE013", Right: "\uE014", Down: "\uE015" },
};

/** One step of a finger or the mouse: a move to an element or by an offset, a press, or a wait. */
export type PointerStep = Reference | [number, number] | "down" | "up" | number;

let visits = 0;

declare global {
  /** What the fixture records in the page. */
  var watched: { complaints: string[]; workers: Set<Worker>; news: string[]; clipboard?: string };
}

/** Runs the `eight` command, and returns its output. `cargo build` must have built it first. */
export function eight(words: string[], input = ""): string {
  const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
  const env = { EIGHT_TABLES: path("../../target/tmp/page-tables") };
  const options = { input, env, stdio: "pipe" } as const;
  return execFileSync(path("../../target/debug/eight"), words, options).toString();
}

/** Runs in the page. It records errors, refused requests, live workers and what those send. */
function watch(): void {
  const seen = (window.watched = {
    complaints: [],
    workers: new Set(),
    news: [],
  } as typeof watched);
  addEventListener("error", ({ message }) => seen.complaints.push(message));
  addEventListener("unhandledrejection", ({ reason }) => seen.complaints.push(String(reason)));
  addEventListener("securitypolicyviolation", (it) => seen.complaints.push(it.blockedURI));
  window.Worker = class extends Worker {
    constructor(script: string | URL) {
      super(script);
      seen.workers.add(this);
      this.addEventListener("message", ({ data }: MessageEvent<{ kind: string }>) =>
        seen.news.push(data.kind),
      );
    }
    override terminate() {
      seen.workers.delete(this);
      super.terminate();
    }
  };
  // A page may not read the clipboard without asking, so this stands in for it.
  navigator.clipboard.writeText = (text) => Promise.resolve(void (seen.clipboard = text));
}

/** Finds and operates the page's controls, mostly by the labels that a user sees. */
export class App {
  readonly run: Browser["run"];

  constructor(readonly browser: Browser) {
    this.run = browser.run.bind(browser);
  }

  /** Opens the page afresh, with this fragment. */
  async visit(fragment = ""): Promise<void> {
    // With only a new fragment, the browser would keep the page that it has.
    await this.browser.send("url", { url: `${PAGE}?${++visits}${fragment}` });
    await this.#started();
  }

  async open(board: string, goal = "last"): Promise<void> {
    await this.visit(`#board=${board}&goal=${goal}`);
    await this.shows(board);
  }

  async reload(): Promise<void> {
    await this.browser.send("refresh", {});
    await this.#started();
  }

  /** Opens the page in a frame of this size, since no browser's window can be as narrow as a phone. */
  async openAt(width: number, height: number): Promise<void> {
    const path = base.info().outputPath("frame.html");
    const frame = `<iframe src="${PAGE}" width=${width} height=${height} style="border: 0"></iframe>`;
    writeFileSync(path, `<!doctype html><body style="margin: 0">${frame}`);
    await this.browser.send("url", { url: pathToFileURL(path).href });
    await this.browser.send("frame", { id: 0 });
    await this.#started();
  }

  async #started(): Promise<void> {
    await this.sees("#distance", /./);
    await this.run(watch);
  }

  /** Waits for a visible element that `selector` matches, and whose name is `name` if that is given. */
  async find(selector: string, name?: string): Promise<Reference> {
    const look = (selector: string, name: string | null) =>
      [...document.querySelectorAll(selector)].find(
        (it) =>
          it.checkVisibility() && [null, it.ariaLabel ?? it.textContent.trim()].includes(name),
      );
    return this.#waitFor(name ?? selector, () => this.run(look, selector, name ?? null));
  }

  button(name: string): Promise<Reference> {
    return this.find("button", name);
  }

  tile(name: number | "blank"): Promise<Reference> {
    return this.find("[role=gridcell]", String(name));
  }

  /** Waits for the visible field whose label has this text in it. */
  field(label: string): Promise<Reference> {
    const look = (label: string) =>
      [...document.querySelectorAll<HTMLInputElement>("input, select, textarea")].find(
        (it) =>
          it.checkVisibility() && (it.labels?.[0]?.textContent ?? it.ariaLabel)?.includes(label),
      );
    return this.#waitFor(label, () => this.run(look, label));
  }

  async #waitFor(what: string, look: () => Promise<unknown>): Promise<Reference> {
    let found: unknown;
    await expect.poll(async () => (found = await look()), `look for ${what}`).toBeTruthy();
    return found as Reference;
  }

  /** Calls a function in the page, on an element. */
  on<Args extends unknown[], T>(
    element: Reference,
    script: (element: HTMLInputElement, ...args: Args) => T,
    ...args: Args
  ): Promise<Awaited<T>> {
    return this.run(script, element as never, ...args);
  }

  async click(element: Reference): Promise<void> {
    await this.on(element, (it) => {
      it.scrollIntoView({ block: "nearest" });
    });
    await this.pointers("mouse", [element, "down", "up"]);
  }

  async press(...names: string[]): Promise<void> {
    for (const name of names) await this.click(await this.button(name));
  }

  /** Moves the mouse, or some fingers. The nth steps of all the fingers happen together. */
  async pointers(pointerType: "mouse" | "touch", ...paths: PointerStep[][]): Promise<void> {
    const action = (step: PointerStep) => {
      if (typeof step === "number") return { type: "pause", duration: step };
      if (typeof step === "string")
        return { type: step === "up" ? "pointerUp" : "pointerDown", button: 0 };
      const [origin, x, y] = Array.isArray(step) ? ["pointer", ...step] : [step, 0, 0];
      return { type: "pointerMove", origin, x, y, duration: 0 };
    };
    const actions = paths.map((steps, nth) => ({
      ...{ type: "pointer", id: `${pointerType} ${nth}`, parameters: { pointerType } },
      actions: steps.map(action),
    }));
    await this.browser.send("actions", { actions });
  }

  /** Presses keys such as "Up", "z" or "Control+z". */
  async keys(...chords: string[]): Promise<void> {
    const steps = chords.flatMap((chord) => {
      const values = chord.split("+").map((key) => KEYS[key] ?? key);
      const ups = values.toReversed().map((value) => ({ type: "keyUp", value }));
      return [...values.map((value) => ({ type: "keyDown", value })), ...ups];
    });
    await this.browser.send("actions", { actions: [{ type: "key", id: "keys", actions: steps }] });
  }

  /** Replaces a field's value, as pasting over it or choosing from its list would. */
  async fill(label: string, value: string): Promise<void> {
    const set = (field: HTMLInputElement, value: string) => {
      field.focus();
      field.value = value;
      for (const type of ["input", "change"])
        field.dispatchEvent(new Event(type, { bubbles: true }));
    };
    await this.on(await this.field(label), set, value);
  }

  async value(label: string): Promise<string> {
    return this.on(await this.field(label), (field) => field.value);
  }

  /** Returns the text of the visible elements that `selector` matches. */
  text(selector: string): Promise<string> {
    const read = (selector: string) =>
      [...document.querySelectorAll(selector)]
        .map((it) => (it.checkVisibility() ? it.textContent.trim() : ""))
        .join("");
    return this.run(read, selector);
  }

  /** Waits until that text is `wanted`, or matches it. */
  async sees(selector: string, wanted: string | RegExp): Promise<void> {
    const text = expect.poll(() => this.text(selector), selector);
    await (typeof wanted === "string" ? text.toBe(wanted) : text.toMatch(wanted));
  }

  /** Whether all of an element is within the window. */
  isInView(element: Reference): Promise<boolean> {
    return this.on(element, (it) => {
      const { top, left, bottom, right } = it.getBoundingClientRect();
      return Math.min(top, left, innerHeight - bottom, innerWidth - right) > -1;
    });
  }

  async isEnabled(button: string): Promise<boolean> {
    return this.on(await this.button(button), (it) => it.ariaDisabled !== "true");
  }

  /** Returns the board that is shown, in the form "2 3 4/1 5 0/7 6 8". */
  board(): Promise<string> {
    return this.run(() =>
      [...document.querySelectorAll("#board [role=row]")]
        .map((row) => [...row.children].map((cell) => Number(cell.textContent)).join(" "))
        .join("/"),
    );
  }

  /** Waits until the page shows this board, and fails if it never does. */
  async shows(board: string | RegExp): Promise<void> {
    const shown = expect.poll(() => this.board());
    await (typeof board === "string" ? shown.toBe(board) : shown.toMatch(board));
  }

  /** Loads a board through the "Set up" tool, which must already be open. */
  async paste(text: string): Promise<void> {
    await this.fill("Paste a board", text);
    await this.press("Load");
  }

  /** Returns the number of workers that the page has started and not ended. */
  workers(): Promise<number> {
    return this.run(() => watched.workers.size);
  }
}

/**
 * Playwright's `test`, with the opened page as `app`. A test also fails if the page requests
 * anything, or throws an error.
 */
export const test = base.extend<{ app: App }, { driven: Browser }>({
  driven: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads this pattern's names.
    async ({}, use, { project }) => {
      const browser = await Browser.start(project.name);
      await use(browser);
      await browser.stop();
    },
    { scope: "worker" },
  ],
  app: async ({ driven }, use) => {
    const app = new App(driven);
    await app.visit();
    await use(app);
    const requests = () => performance.getEntriesByType("resource").map(({ name }) => name);
    expect((await app.run(requests)).filter((name) => !/^(blob|data):/.test(name))).toEqual([]);
    expect(await app.run(() => watched.complaints)).toEqual([]);
  },
});
