// Takes in the files and folders that are dropped or picked.

import { EXAMPLES } from "./examples";
import {
  type SourceFile,
  textFile,
  type Workspace,
  withFiles,
  withMain,
  withOptions,
} from "./workspace";

const MIB = 1 << 20;
const MOST_SHADER_MIB = 16;
const MOST_DUMP_MIB = 256;
const MOST_FILES = 4096;

const SOURCE_NAME =
  /\.(vert|frag|comp|geom|tes[ce]?|tcs|mesh|task|r(gen|chit|ahit|miss|int|call)|[vfg]sh?|glsl\w*|w[ge]sl|h|inc|inl|toml|spv)$/i;
const DUMP_NAME = /\.(bin|raw|dump|dat)$/i;
const SKIPPED_FOLDER = /^(\.|target$|node_modules$)/;
const SPIRV_MAGIC = ["3,2,35,7", "7,35,2,3"];

export interface Incoming {
  path: string;
  file: File;
}

export interface Loaded {
  files: SourceFile[];
  dump?: SourceFile;
}

export function picked(files: Iterable<File>): Incoming[] {
  return Array.from(files, (file) => ({ path: file.name, file }));
}

/** It must be called during the event, after which the browser empties `transfer`. */
export async function dropped(transfer: DataTransfer): Promise<Incoming[]> {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return picked(transfer.files);
  const found: Incoming[] = [];
  for (const entry of entries) await walk(entry, found);
  if (!found.length) throw new Error("That folder has no shader.");
  return found;
}

async function walk(entry: FileSystemEntry, found: Incoming[]) {
  if (entry.isFile) {
    if (found.length === MOST_FILES) throw new Error(`The page opens up to ${MOST_FILES} files.`);
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    found.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const child of batch) {
      const isWanted = child.isFile
        ? SOURCE_NAME.test(child.name)
        : !SKIPPED_FOLDER.test(child.name);
      if (isWanted) await walk(child, found);
    }
  }
}

/** Sorts files into shaders and a dump. If one is refused, none is taken. */
export async function load(incoming: Incoming[], areDumps: boolean): Promise<Loaded> {
  const loaded: Loaded = { files: [] };
  for (const { path, file } of incoming) {
    const start = new Uint8Array(await file.slice(0, 4096).arrayBuffer());
    const isSpirv = SPIRV_MAGIC.includes(start.slice(0, 4).join()) || /\.spv$/i.test(path);
    const mayBeDump = !isSpirv && !SOURCE_NAME.test(path);
    const isDump = areDumps || (mayBeDump && (DUMP_NAME.test(path) || start.includes(0)));
    const most = isDump ? MOST_DUMP_MIB : MOST_SHADER_MIB;
    if (file.size > most * MIB) {
      throw new Error(
        `${path} is too large: a ${isDump ? "dump" : "shader"} may have ${most} MiB.`,
      );
    }
    const bytes = async () => ({ name: path, contents: new Uint8Array(await file.arrayBuffer()) });
    if (isDump) loaded.dump = await bytes();
    else loaded.files.push(isSpirv ? await bytes() : textFile(path, await file.text()));
  }
  return loaded;
}

export function withLoaded(workspace: Workspace, { files, dump }: Loaded): Workspace {
  let next = withFiles(workspace, files);
  const main = likelyShader(files, next.files);
  if (main && main.name !== next.options.main) {
    const isExample = (file: SourceFile) => EXAMPLES.some((it) => it.workspace.files[0] === file);
    const isWorthKeeping = (file: SourceFile) =>
      files.includes(file) || (file.contents !== "" && !isExample(file));
    next = withMain({ ...next, files: next.files.filter(isWorthKeeping) }, main.name);
  }
  if (!dump) return next;
  const fromItsStart = { dumpOffset: "", dumpRange: "", firstElement: "" };
  return withOptions({ ...next, dump }, { panel: "values", ...fromItsStart });
}

/** A new file with an entry point, or else one that no other file includes. */
function likelyShader(added: SourceFile[], all: readonly SourceFile[]): SourceFile | undefined {
  const hasEntryPoint = ({ contents }: SourceFile) =>
    typeof contents !== "string" || /\bvoid\s+main\b|@(vertex|fragment|compute)\b/.test(contents);
  const imports = all.flatMap(({ contents }) =>
    typeof contents === "string" ? (contents.match(/\b(include|import)\b.*/g) ?? []) : [],
  );
  const mentioned = new Set(imports.join(" ").split(/[^\w-]+/));
  const stem = ({ name }: SourceFile) => name.slice(name.lastIndexOf("/") + 1).split(".")[0];
  const isIncluded = (file: SourceFile) => mentioned.has(stem(file));
  const shaders = added.filter((file) => !file.name.endsWith(".toml"));
  return shaders.find(hasEntryPoint) ?? shaders.find((file) => !isIncluded(file));
}
