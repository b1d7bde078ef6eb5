// What the user has put in: the files and the controls. It is replaced, never changed in place.

import type { Edit, Options } from "../engine/protocol";

export interface SourceFile {
  readonly name: string;
  /** Text has only `\n` for line breaks, as the editor does. SPIR-V and dumps are bytes. */
  readonly contents: string | Uint8Array;
}

export type Settings = Options & { hex: boolean };

export interface Workspace {
  readonly files: readonly SourceFile[];
  readonly dump?: SourceFile;
  readonly options: Settings;
}

/** The name of what is typed. Having no extension, it may be either language, or bare members. */
export const TYPED = "shader";

export const DEFAULTS: Settings = {
  main: TYPED,
  language: "",
  compiledFrom: "",
  target: "",
  defines: "",
  includes: "",
  block: "",
  blockIndex: 0,
  rules: "",
  panel: "layout",
  compared: ["std140", "std430", "scalar"],
  code: "rust",
  glam: true,
  allBlocks: false,
  range: "",
  length: "100",
  dumpOffset: "",
  dumpRange: "",
  firstElement: "",
  hex: false,
};

export function textFile(name: string, text: string): SourceFile {
  return { name, contents: text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n") };
}

export function withOptions(workspace: Workspace, options: Partial<Settings>): Workspace {
  return { ...workspace, options: { ...workspace.options, ...options } };
}

/** Reads another file as the shader. What was chosen for the last one would mislead. */
export function withMain(workspace: Workspace, main: string): Workspace {
  return withOptions(workspace, { main, language: "", compiledFrom: "", block: "", blockIndex: 0 });
}

/** Adds the files, each in the place of the one that has its name. */
export function withFiles(workspace: Workspace, added: readonly SourceFile[]): Workspace {
  const byName = new Map([...workspace.files, ...added].map((file) => [file.name, file]));
  return { ...workspace, files: [...byName.values()] };
}

export function withoutFile(workspace: Workspace, name: string): Workspace {
  const others = workspace.files.filter((file) => file.name !== name);
  const rest = { ...workspace, files: others.length ? others : [textFile(TYPED, "")] };
  return name === workspace.options.main ? withMain(rest, rest.files[0].name) : rest;
}

export function withEdit(workspace: Workspace, edit: Edit): Workspace {
  const text = workspace.files.find((file) => file.name === edit.file)?.contents;
  if (typeof text !== "string") return workspace;
  const lines = text.split("\n");
  const offset = ([line, column]: Edit["from"]) =>
    lines.slice(0, line - 1).reduce((sum, before) => sum + before.length + 1, column);
  const edited = text.slice(0, offset(edit.from)) + edit.text + text.slice(offset(edit.to));
  return withFiles(workspace, [textFile(edit.file, edited)]);
}
