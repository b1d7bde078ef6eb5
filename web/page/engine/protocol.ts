// The JSON that the module reads and writes. `web/src` has the same types, and explains them.

export type Result<T, E> = { Ok: T } | { Err: E };

export const PANELS = ["layout", "compare", "code", "values"] as const;
export const RULES = ["std140", "std430", "scalar", "cbuffer", "metal"];

export type Format = "svg" | "json" | "csv";
export type Question = "report" | "conditions" | { export: Format };

export interface Options {
  main: string;
  language: string;
  compiledFrom: string;
  target: string;
  defines: string;
  includes: string;
  block: string;
  blockIndex: number;
  rules: string;
  panel: (typeof PANELS)[number];
  compared: string[];
  code: string;
  glam: boolean;
  allBlocks: boolean;
  range: string;
  length: string;
  dumpOffset: string;
  dumpRange: string;
  firstElement: string;
}

export interface Request {
  question: Question;
  uploads: number[];
  files: { name: string; id: number }[];
  dump?: number;
  options: Options;
}

export interface Place {
  file: string;
  line: number;
  from: number;
  to: number;
}

export interface Problem {
  isError: boolean;
  message: string;
  help: string | null;
  place: Place | null;
}

export interface Report {
  isWgsl: boolean;
  problems: Problem[];
  blocks: { title: string; qualifier: string | null; places: [Place | null, Place | null] }[];
  shown: Shown | null;
}

export interface Shown {
  index: number;
  details: string[];
  declaredRules: string | null;
  languageIsAssumed: boolean;
  table: Table;
  panel: Layout | Comparison | Code | { kind: "values"; values: Result<Values, Problem> | null };
}

export interface Table {
  lines: { offset: number; size: string; depth: number; member: Member | null }[];
  omitted: number;
}

export interface Member {
  name: string;
  path: string;
  type: string;
  align: number;
  remarks: string[];
  place: Place | null;
}

export type MapRow = { offset: number; cells: MapCell[]; remark: string } | { skipped: string };

export interface MapCell {
  start: number;
  end: number;
  value: { label: string; type: string; path: string; colour: number } | null;
}

export interface Layout {
  kind: "layout";
  facts: [label: string, text: string][];
  map: MapRow[];
  reorderings: Reordering[];
  length: Length | null;
}

export interface Length {
  range: string;
  length: string;
  note: string | null;
}

export interface Reordering {
  name: string;
  order: string[];
  size: number;
  betterSize: number;
  edit: Result<Edit, string> | null;
}

export interface Edit {
  file: string;
  from: [line: number, column: number];
  to: [line: number, column: number];
  text: string;
  hasConstructors: boolean;
}

export interface ComparedCell {
  text: string;
  differs: boolean;
}

export interface Comparison {
  kind: "compare";
  rules: string[];
  base: number;
  members: { name: string; path: string; type: string; depth: number; cells: ComparedCell[] }[];
  omitted: number;
  sizes: ComparedCell[];
  paddings: ComparedCell[];
  maps: MapRow[][];
  refused: [rules: string, why: string][];
}

export interface Code {
  kind: "code";
  text: Result<string, Problem[]>;
}

export interface Values {
  tree: {
    offset: number | null;
    depth: number;
    name: string;
    type: string;
    numbers: string[];
    remark: string;
  }[];
  table: Elements | null;
  hasArray: boolean;
  findings: [subject: string, fault: string, example: string][];
  omittedFindings: number;
  notes: string[];
  hint: string | null;
  betterRules: string | null;
}

export interface Elements {
  path: string;
  len: number;
  columns: [name: string, width: number][];
  rows: { index: number; offset: number; numbers: string[]; hasDirtyPadding: boolean }[];
}
