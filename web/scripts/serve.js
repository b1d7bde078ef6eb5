// Serves web/dist to this machine. The argument is the port.

import { fileURLToPath } from "node:url";
import { context } from "esbuild";

const servedir = fileURLToPath(new URL("../dist", import.meta.url));
const server = await context({});
const { port } = await server.serve({
  servedir,
  host: "127.0.0.1",
  port: process.argv[2] ? Number(process.argv[2]) : undefined,
});
console.log(`http://127.0.0.1:${port}/`);
