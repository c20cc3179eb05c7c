// Where an action's error is shown.

import { find, say } from "./dom.ts";

/** Ends an action whose search was cancelled or replaced. There is nothing to tell. */
export class Cancelled extends Error {}

type Action = () => void | Promise<void>;

/** Runs actions, and shows the message of the last one's error in the element with this id. */
export class Errors {
  readonly #line: HTMLElement;

  constructor(id: string) {
    this.#line = find("p", id);
  }

  clear(): void {
    say(this.#line, "");
  }

  run(action: Action): void {
    this.clear();
    (async () => action())().catch((error: unknown) => {
      if (error instanceof Cancelled) return;
      say(this.#line, error instanceof Error ? error.message : String(error));
      this.#line.scrollIntoView({ block: "nearest" });
    });
  }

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
