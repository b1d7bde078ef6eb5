// Runs the `main` of a program for wasm32-unknown-unknown. A panic is a trap, whose stack names the test.
import { readFileSync } from "node:fs";

Error.stackTraceLimit = 50;
const host = {
  seconds: () => performance.now() / 1000,
  print_line: (start, len) => console.log(Buffer.from(instance.exports.memory.buffer, start >>> 0, len).toString()),
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
process.exitCode = instance.exports.main(0, 0);
