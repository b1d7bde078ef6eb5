// Runs the module off the page's thread, so that no input can freeze the editor.

import type { Result } from "./protocol";

export interface Job {
  /** Only a worker's first job has it. */
  module?: WebAssembly.Module;
  /** The new files, and then the request. */
  buffers: (string | Uint8Array)[];
}

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  answer(): number;
  answer_len(): number;
}

let wasm: Exports;

function run({ module, buffers }: Job): string {
  if (module) wasm = new WebAssembly.Instance(module).exports as unknown as Exports;
  // Addresses arrive as signed numbers, and any call may move the memory.
  const view = (address: number, length: number) =>
    new Uint8Array(wasm.memory.buffer, address >>> 0, length);
  for (const buffer of buffers) {
    const bytes = typeof buffer === "string" ? new TextEncoder().encode(buffer) : buffer;
    view(wasm.buffer(bytes.length), bytes.length).set(bytes);
  }
  return new TextDecoder().decode(view(wasm.answer(), wasm.answer_len()));
}

self.onmessage = ({ data }: MessageEvent<Job>) => {
  let reply: Result<string, string>;
  try {
    reply = { Ok: run(data) };
  } catch (error) {
    reply = { Err: String(error) };
  }
  postMessage(reply);
};
