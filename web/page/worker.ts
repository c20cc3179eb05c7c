// The script that runs in each worker. Its first message holds the compiled engine. Each later one
// is a call to make, with any tables that other workers have built since the last.

import * as engine from "#engine";

const { answer, check, firstDetour, short, shortest, shuffle, trial } = engine;
const calls = { answer, check, firstDetour, short, shortest, shuffle, trial };

/** The engine functions that the page can call in a worker. */
export type Calls = typeof calls;
export interface Request {
  name: keyof Calls;
  args: unknown[];
}
type Message = WebAssembly.Module | (Request & { tables: Uint8Array[] });
export type Reply =
  engine.Progress | { kind: "done"; value: unknown } | { kind: "failed"; message: string };

/** The minimum time between two progress messages of the same kind. */
const MS_BETWEEN_REPORTS = 100;
let last = { kind: "", time: 0 };

function reply(message: Reply): void {
  last = { kind: message.kind, time: performance.now() };
  postMessage(message);
}

/** Forwards progress to the page, but drops updates that come too often. Other news is always sent. */
function report(progress: engine.Progress): void {
  const isDue = progress.kind !== last.kind || performance.now() > last.time + MS_BETWEEN_REPORTS;
  if (isDue || progress.kind === "output" || progress.kind === "built") reply(progress);
}

addEventListener("message", ({ data }: MessageEvent<Message>) => {
  try {
    if (data instanceof WebAssembly.Module) {
      engine.initSync({ module: data });
      engine.listen(report);
    } else {
      data.tables.forEach(engine.offerTable);
      reply({ kind: "done", value: Reflect.apply(calls[data.name], undefined, data.args) });
    }
  } catch (error) {
    // A trap, as when memory runs out, says only "unreachable". It is passed to the page as a crash.
    if (error instanceof WebAssembly.RuntimeError || !(error instanceof Error)) throw error;
    reply({ kind: "failed", message: error.message });
  }
});
