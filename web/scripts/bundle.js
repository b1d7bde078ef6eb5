// Bundles the page with the WebAssembly module whose path is the argument. `web/build` runs it.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MOST_COMPRESSED_BYTES = 1 << 20;

// Names carry a hash, so that no cache pairs a script with the module of another version.
async function bundle(entry, define = {}) {
  const { metafile } = await build({
    entryPoints: [entry],
    outdir: "dist",
    entryNames: "[name]-[hash]",
    bundle: true,
    minify: true,
    metafile: true,
    target: "es2023",
    loader: { ".wasm": "file", ".woff2": "file" },
    alias: { "stridewise.wasm": resolve(process.argv[2]) },
    define,
  });
  const [path] = Object.entries(metafile.outputs).find(([, output]) => output.entryPoint);
  return { name: basename(path), inputs: Object.keys(metafile.inputs) };
}

function licences(inputs) {
  const packages = inputs.flatMap(
    (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const metadata = ["metadata", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"];
  const crates = JSON.parse(execFileSync("cargo", metadata, { maxBuffer: 1 << 26 }))
    .packages.filter((crate) => crate.source)
    .map((crate) => dirname(crate.manifest_path));
  const notices = [...new Set(["..", ...packages, ...crates])].map((folder) => {
    const names = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
    const mit = names.filter((name) => name.includes("MIT"));
    const texts = (mit.length ? mit : names).map((name) =>
      readFileSync(join(folder, name), "utf8"),
    );
    const title = folder === ".." ? "stridewise" : folder.split("node_modules/")[1];
    return `== ${title ?? basename(folder)} ==\n\n${texts.join("\n")}`;
  });
  return notices.join("\n\n");
}

rmSync("dist", { recursive: true, force: true });
const worker = await bundle("page/engine/worker.ts");
const script = await bundle("page/main.tsx", { WORKER_URL: JSON.stringify(worker.name) });
const style = await bundle("page/style/main.css");

const html = readFileSync("page/index.html", "utf8");
writeFileSync(
  "dist/index.html",
  html.replace("main.js", script.name).replace("main.css", style.name),
);
writeFileSync("dist/icon.svg", readFileSync("page/icon.svg"));
writeFileSync("dist/licences.txt", licences([...script.inputs, ...style.inputs]));

let total = 0;
for (const name of readdirSync("dist")) {
  const bytes = gzipSync(readFileSync(join("dist", name))).length;
  total += bytes;
  console.log(`${(bytes / 1024).toFixed(0).padStart(5)} KiB  ${name}`);
}
console.log(`${(total / 1024).toFixed(0).padStart(5)} KiB  in web/dist, with gzip`);
if (total >= MOST_COMPRESSED_BYTES) throw new Error("the page must stay under 1 MiB");
