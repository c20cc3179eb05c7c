// Starts the engine, which is in this file: compressed, and then in base 64.

import init from "#engine";

declare const ENGINE_BASE64: string;

export async function start(): Promise<WebAssembly.Module> {
  const bytes = Uint8Array.from(atob(ENGINE_BASE64), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}
