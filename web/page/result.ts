// Ties a result to the input that it came from. When that input changes, three things go at once:
// the result, its error, and any search that is still working on it.

import { Background } from "./background.ts";
import { Errors } from "./errors.ts";

/** One tool's result. Running the tool again clears the last one first. */
export class Result extends Errors {
  readonly background: Background;
  readonly #hide: () => void;

  /**
   * The page must have a paragraph `NAME-error` and a division `NAME-progress`. `hide` takes the
   * result off the page.
   */
  constructor(name: string, hide: () => void = () => undefined) {
    super(`${name}-error`);
    this.background = new Background(`${name}-progress`);
    this.#hide = hide;
  }

  override clear(): void {
    super.clear();
    this.background.drop();
    this.#hide();
  }

  /** Clears the result whenever the user changes one of these fields, or a field inside them. */
  dependsOn(...inputs: HTMLElement[]): this {
    for (const input of inputs) {
      input.addEventListener("input", () => {
        this.clear();
      });
    }
    return this;
  }
}
