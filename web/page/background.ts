// Calls the engine in a worker, one call at a time, with a progress bar and a Cancel button.
//
// A page that is opened from disk cannot share memory with its workers, so the only way to stop a
// search is to terminate its worker. That would lose the worker's pattern tables. To keep them, a
// worker sends the page each table that it builds, and the page passes it on to every later worker.

import { compact, find, make, say } from "./dom.ts";
import { compiled } from "./engine.ts";
import { Abandoned, Cancelled } from "./errors.ts";
import type { Calls, Reply, Request } from "./worker.ts";

/** The bundled text of `worker.ts`, which `bundle.ts` fills in. */
declare const WORKER_SOURCE: string;

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/**
 * How long a call runs before its progress bar appears. A call that has been replaced also gets
 * this long to finish before its worker is terminated.
 */
const MOMENT_MS = 250;
/** How long a worker may be idle before it is terminated to free its memory. */
const IDLE_MS = 60_000;
/** The most sets of pattern tables to keep. Each serves one shape and goal, and takes up to 19 MB. */
const MAX_TABLES = 4;
const CRASH = "the browser could not run the search; try again, or reload the page";

/** The pattern tables that any worker has built, by name, oldest first. */
const tables = new Map<string, Uint8Array>();

/** A request for the worker, with the functions that settle its promise. */
interface Call {
  request: Request;
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

/** One worker and its progress bar. Each tool on the page has its own. */
export class Background {
  /** Receives the text that a call writes, such as the answers to a judge's input. */
  onOutput?: (text: string) => void;

  readonly #box: HTMLElement;
  readonly #bar = make("progress", { ariaLabel: "Progress" });
  readonly #label = make("span", { className: "fine" });
  #worker?: Worker;
  /** The names of the tables that the worker has. */
  readonly #hasTables = new Set<string>();
  /** The call that the worker is executing. It may since have been replaced or dropped. */
  #running?: Call;
  /** The latest call, whose result is still needed. It is running, or waits for the worker. */
  #wanted?: Call;
  /** Whether the worker's last message said that it is building tables. */
  #isBuilding = false;
  #timer?: number;

  /** Creates the progress bar and the Cancel button inside the element with this `id`. */
  constructor(id: string) {
    this.#box = Object.assign(find("div", id), { className: "progress", hidden: true });
    const cancel = make("button", { type: "button" }, "Cancel");
    cancel.addEventListener("click", () => {
      if (!this.#isBuilding) this.#endWorker();
      this.drop(new Cancelled());
      this.#box.closest("section")?.querySelector("button")?.focus();
    });
    this.#box.append(this.#bar, this.#label, cancel);
  }

  /** Calls an engine function in the worker. Any unfinished call is rejected with `Abandoned`. */
  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    this.#wanted?.reject(new Abandoned());
    return new Promise((resolve, reject) => {
      this.#wanted = { request: { name, args }, resolve, reject };
      this.#advance();
    });
  }

  /** Abandons the latest call, whose promise is rejected with `reason`. */
  drop(reason = new Abandoned()): void {
    this.#wanted?.reject(reason);
    this.#wanted = undefined;
    this.#advance();
  }

  /** Starts the wanted call if the worker is free, and restarts the timer for `#lookAgain`. */
  #advance(): void {
    if (this.#wanted && !this.#running) {
      this.#running = this.#wanted;
      this.#show("Searching");
      this.#send(this.#wanted.request);
    }
    // The bar is hidden a moment later, so that it does not blink if another call follows at once.
    if (!this.#wanted) setTimeout(() => (this.#box.hidden ||= !this.#wanted));
    clearTimeout(this.#timer);
    if (this.#worker)
      this.#timer = window.setTimeout(this.#lookAgain, this.#running ? MOMENT_MS : IDLE_MS);
  }

  /**
   * Runs on a timer. Shows the bar, and ends a worker that is idle or busy with an unwanted call.
   */
  readonly #lookAgain = () => {
    if (this.#wanted && this.#box.hidden) this.#reveal();
    const isOfUse = this.#wanted !== undefined && this.#running === this.#wanted;
    // Let a table build finish, because the next search will need the same tables.
    if (!isOfUse && !this.#isBuilding) this.#endWorker();
    this.#advance();
  };

  /** Shows the bar. If the user is looking at its tool, it scrolls the Cancel button into view. */
  #reveal(): void {
    this.#box.hidden = false;
    const tool = this.#box.closest("aside > section");
    if (tool?.contains(document.activeElement)) this.#box.scrollIntoView({ block: "nearest" });
  }

  /** Sends a call to the worker, with the tables that it lacks. It starts the worker if need be. */
  #send(request: Request): void {
    try {
      this.#worker ??= this.#startWorker();
      const lacking = [...tables].filter(([name]) => !this.#hasTables.has(name));
      for (const [name] of lacking) this.#hasTables.add(name);
      this.#worker.postMessage({ ...request, tables: lacking.map(([, bytes]) => bytes) });
    } catch {
      this.#crash();
    }
  }

  #startWorker(): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker === this.#worker) this.#hear(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#crash();
    };
    worker.postMessage(compiled);
    return worker;
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
    this.#hasTables.clear();
    this.#isBuilding = false;
  }

  /** Fails the running call, and ends its worker, which may be unusable. The next call gets another. */
  #crash(): void {
    const call = this.#running;
    this.#endWorker();
    call?.reject(new Error(CRASH));
    this.#finish(call);
  }

  #finish(call?: Call): void {
    if (call === this.#wanted) this.#wanted = undefined;
    this.#running = undefined;
    this.#advance();
  }

  /** Handles a message from the worker: progress, tables, output, a result or an error. */
  #hear(reply: Reply): void {
    const call = this.#running;
    this.#isBuilding = reply.kind === "building";
    if (reply.kind === "building") {
      this.#show("Building tables", reply.done / reply.total);
    } else if (reply.kind === "built") {
      tables.set(reply.name, reply.bytes);
      this.#hasTables.add(reply.name);
      for (const name of [...tables.keys()].slice(0, -MAX_TABLES)) tables.delete(name);
    } else if (reply.kind === "searching") {
      this.#show(`Searching: ${compact(reply.expanded)} boards`);
    } else if (reply.kind === "output") {
      if (call === this.#wanted) this.onOutput?.(reply.text);
    } else {
      if (reply.kind === "done") call?.resolve(reply.value as never);
      else call?.reject(new Error(reply.message));
      this.#finish(call);
    }
  }

  /** Updates the progress bar. `share` is from 0 to 1; without it the bar is indeterminate. */
  #show(label: string, share?: number): void {
    say(this.#label, label);
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }
}
