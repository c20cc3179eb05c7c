// Calls the engine in a worker, one call at a time, with a progress bar and a button to cancel.
//
// A page that is opened from disk can share no memory with its workers, so the only way to stop a
// search is to end its worker. That loses the pattern tables which it has built.

import { compact, find, make, say } from "./dom.ts";
import { Cancelled } from "./errors.ts";
import type { Calls, Reply, Request } from "./worker.ts";

declare const WORKER_SOURCE: string;

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** A call that ends sooner than this shows no bar; and one that is replaced gets so long to end. */
const MOMENT_MS = 250;
/** A worker that has been idle so long is ended, which frees its memory. */
const IDLE_MS = 60_000;

interface Call {
  request: Request;
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

export class Background {
  /** Hears the text that a call writes. */
  onOutput?: (text: string) => void;

  readonly #engine: WebAssembly.Module;
  readonly #box: HTMLElement;
  readonly #bar = make("progress", { ariaLabel: "Progress" });
  readonly #label = make("span", { className: "fine" });
  #worker?: Worker;
  /** The call that the worker is busy with, which may be of no more use. */
  #running?: Call;
  #wanted?: Call;
  #isBuilding = false;
  #timer?: number;

  /** The bar goes in the element with this id. */
  constructor(engine: WebAssembly.Module, id: string) {
    this.#engine = engine;
    this.#box = Object.assign(find("div", id), { className: "progress", hidden: true });
    const cancel = make("button", { type: "button" }, "Cancel");
    cancel.addEventListener("click", () => {
      this.#endWorker();
      this.drop();
      this.#box.closest("section")?.querySelector("button")?.focus();
    });
    this.#box.append(this.#bar, this.#label, cancel);
  }

  /** It replaces any earlier call, whose promise then fails with `Cancelled`. */
  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    this.#wanted?.reject(new Cancelled());
    return new Promise((resolve, reject) => {
      this.#wanted = { request: { name, args }, resolve, reject };
      this.#advance();
    });
  }

  /** Gives up on the call that was made last. */
  drop(): void {
    this.#wanted?.reject(new Cancelled());
    this.#wanted = undefined;
    this.#advance();
  }

  /** Starts the wanted call if the worker is free, and looks again in a moment. */
  #advance(): void {
    if (this.#wanted && !this.#running) {
      this.#running = this.#wanted;
      this.#show("Searching");
      (this.#worker ??= this.#startWorker()).postMessage(this.#wanted.request);
    }
    if (!this.#wanted) this.#box.hidden = true;
    clearTimeout(this.#timer);
    if (this.#worker)
      this.#timer = window.setTimeout(this.#lookAgain, this.#running ? MOMENT_MS : IDLE_MS);
  }

  readonly #lookAgain = () => {
    this.#box.hidden = !this.#wanted;
    const isOfUse = this.#wanted !== undefined && this.#running === this.#wanted;
    // The next search will want the same tables.
    if (!isOfUse && !this.#isBuilding) this.#endWorker();
    this.#advance();
  };

  #startWorker(): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      this.#hear(data);
    };
    worker.onerror = () => {
      this.#hear({ kind: "failed", message: "the browser could not run the search" });
    };
    worker.postMessage(this.#engine);
    return worker;
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
    this.#isBuilding = false;
  }

  #hear(reply: Reply): void {
    const call = this.#running;
    this.#isBuilding = reply.kind === "building";
    if (reply.kind === "building") {
      this.#show("Building tables", reply.done / reply.total);
    } else if (reply.kind === "searching") {
      this.#show(`Searching: ${compact(reply.expanded)} boards`);
    } else if (reply.kind === "output") {
      if (call === this.#wanted) this.onOutput?.(reply.text);
    } else {
      if (reply.kind === "done") {
        call?.resolve(reply.value as never);
      } else {
        call?.reject(new Error(reply.message));
        // If it ran out of memory, the engine is in no state to go on.
        this.#endWorker();
      }
      if (call === this.#wanted) this.#wanted = undefined;
      this.#running = undefined;
      this.#advance();
    }
  }

  #show(label: string, share?: number): void {
    say(this.#label, label);
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }
}
