// Colours and indentation for the editor. No result depends on what is recognised here.

import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";

const MOST_COLOURED = 20_000;

const KEYWORDS = `alias break buffer case coherent const const_assert continue continuing default
  discard do else enable flat fn for highp if import in inout layout let loop lowp mediump out override
  precision pub readonly requires restrict return shared struct switch uniform use var volatile while
  writeonly`;
const TYPE =
  /^(void|bool|double|(float|half|u?int)(\d+_t|\d(x\d)?)?|[fiu]\d+|([biudf]\d*)?(vec\d|mat\d(x\d)?)[fhiu]?|array|atomic|ptr|[iu]?(sampler|texture|image)(\d\w*|Cube\w*|_\w+)?)$/;

function words(text: string) {
  return Object.fromEntries(text.split(/\s+/).map((word) => [word, true]));
}

function annotation(stream: { eatWhile(pattern: RegExp): boolean }) {
  stream.eatWhile(/\w/);
  return "meta";
}

// GLSL and WGSL are alike enough to share one mode.
const mode = clike({
  name: "shader",
  keywords: words(KEYWORDS),
  types: (word: string) => TYPE.test(word),
  atoms: words("true false"),
  hooks: { "#": annotation, "@": annotation },
  indentStatements: false,
} as unknown as Parameters<typeof clike>[0]);

const shader = StreamLanguage.define(mode);

const colours = tagHighlighter([
  { tag: [tags.keyword, tags.meta], class: "keyword" },
  { tag: tags.typeName, class: "type" },
  { tag: [tags.number, tags.atom, tags.string], class: "literal" },
  { tag: tags.comment, class: "faint" },
]);

export const shaderLanguage = [shader, syntaxHighlighting(colours)];

/** Generated code in pieces, each with its class. The shaders' mode reads Rust well enough. */
export function coloured(code: string): [text: string, className: string][] {
  if (code.length > MOST_COLOURED) return [[code, ""]];
  const pieces: [string, string][] = [];
  const add = (text = "\n", className = "") => pieces.push([text, className]);
  highlightCode(code, shader.parser.parse(code), colours, add, add);
  return pieces;
}
