// The workspace as a URL's fragment, which browsers send to no server.

import { PANELS } from "../engine/protocol";
import { EXAMPLES } from "./examples";
import { DEFAULTS, type Settings, type SourceFile, textFile, type Workspace } from "./workspace";

/** Before compression. It also bounds what a crafted link can unpack to. */
const MOST_BYTES = 1 << 20;
const TOO_LARGE = "a link holds up to 1 MiB of files";
const DAMAGED = "it is cut short or damaged";

export async function toFragment(workspace: Workspace): Promise<string> {
  const example = EXAMPLES.find((example) => example.workspace === workspace);
  if (example) return `#example=${example.id}`;

  const size = workspace.files.reduce((sum, file) => sum + file.contents.length, 0);
  if (size > MOST_BYTES) throw new Error(TOO_LARGE);
  const files = workspace.files.map(({ name, contents }) =>
    typeof contents === "string" ? { name, text: contents } : { name, bytes: toBase64(contents) },
  );
  const json = new Blob([JSON.stringify({ files, options: workspace.options })]);
  if (json.size > MOST_BYTES) throw new Error(TOO_LARGE);
  return `#v1=${toBase64(await pipe(json, new CompressionStream("deflate")))}`;
}

export async function fromFragment(fragment: string): Promise<Workspace> {
  const fields = new URLSearchParams(fragment.slice(1));
  const packed = fields.get("v1");
  if (packed === null) {
    const example = EXAMPLES.find(({ id }) => id === fields.get("example"));
    if (!example) throw new Error("it has neither a shader nor the name of an example");
    return example.workspace;
  }
  try {
    const json = await pipe(new Blob([fromBase64(packed)]), new DecompressionStream("deflate"));
    return validated(JSON.parse(new TextDecoder().decode(json)));
  } catch (error) {
    throw new Error((error as Error).message === TOO_LARGE ? TOO_LARGE : DAMAGED);
  }
}

/** Anyone can write a link, so only values of the right types are taken from it. */
function validated(link: { files: Record<string, unknown>[]; options?: object }): Workspace {
  const files = link.files.map(({ name, text, bytes }): SourceFile => {
    if (typeof name !== "string") throw new Error(DAMAGED);
    if (typeof text === "string") return textFile(name, text);
    if (typeof bytes === "string") return { name, contents: fromBase64(bytes) };
    throw new Error(DAMAGED);
  });
  const names = new Set(files.map((file) => file.name));
  if (names.size !== files.length) throw new Error(DAMAGED);
  const given = Object.entries(link.options ?? {}).filter(([key, value]) => fits(key, value));
  const options: Settings = { ...DEFAULTS, ...Object.fromEntries(given) };
  if (!names.has(options.main)) options.main = files[0].name;
  return { files, options };
}

function fits(key: string, value: unknown): boolean {
  switch (key) {
    case "panel":
      return PANELS.some((panel) => panel === value);
    case "compared":
      return Array.isArray(value) && value.every((item) => typeof item === "string");
    case "blockIndex":
      return typeof value === "number" && value >>> 0 === value;
    default:
      return (
        Object.hasOwn(DEFAULTS, key) && typeof value === typeof DEFAULTS[key as keyof Settings]
      );
  }
}

async function pipe(input: Blob, through: GenericTransformStream): Promise<Uint8Array> {
  const reader = input.stream().pipeThrough<Uint8Array<ArrayBuffer>>(through).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_BYTES) {
      await reader.cancel();
      throw new Error(TOO_LARGE);
    }
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function toBase64(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
