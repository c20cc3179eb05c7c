// Loads the engine, which is the WebAssembly module built from `web/src`.

import init from "#engine";

/** The WebAssembly module, gzipped and then encoded in base 64. `bundle.ts` fills it in. */
declare const ENGINE_BASE64: string;

/** The compiled module, for the workers to reuse. `start` sets it. */
export let compiled: WebAssembly.Module;

/** Starts the engine on this thread. */
export async function start(): Promise<void> {
  const bytes = Uint8Array.from(atob(ENGINE_BASE64), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  compiled = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  await init({ module_or_path: compiled });
}
