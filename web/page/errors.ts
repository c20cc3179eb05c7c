// Runs the user's actions, and shows their errors on the page.

import { find, say, sentence } from "./dom.ts";

/** Thrown to end an action whose call to the engine was abandoned. It is not shown to the user. */
export class Abandoned extends Error {}

/** An `Abandoned` that the user asked for, by the Cancel button. */
export class Cancelled extends Abandoned {}

/**
 * Whether an action that ended in `error` may show its results so far. It may after Cancel or a
 * failure. It may not if a change to its input is what stopped it.
 */
export function isInputUnchanged(error: unknown): boolean {
  return error instanceof Cancelled || !(error instanceof Abandoned);
}

type Action = () => void | Promise<void>;

/** Runs actions, and shows an action's error in the paragraph whose id the constructor is given. */
export class Errors {
  readonly #line: HTMLElement;

  constructor(id: string) {
    this.#line = find("p", id);
  }

  clear(): void {
    say(this.#line, "");
  }

  /** Calls `clear`, runs `action`, and shows the message of any error that it throws. */
  run(action: Action): void {
    this.clear();
    (async () => action())().catch((error: unknown) => {
      if (error instanceof Abandoned) return;
      say(this.#line, sentence(error instanceof Error ? error.message : String(error)));
      this.#line.scrollIntoView({ block: "nearest" });
    });
  }

  /** Runs `action` whenever the button with this id is clicked, unless the button is disabled. */
  onClick(id: string, action: Action): void {
    const button = find("button", id);
    button.addEventListener("click", () => {
      if (button.ariaDisabled !== "true") this.run(action);
    });
  }

  onSubmit(id: string, action: Action): void {
    find("form", id).addEventListener("submit", (event) => {
      event.preventDefault();
      this.run(action);
    });
  }
}
