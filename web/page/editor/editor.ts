// CodeMirror, with a history for each file, the problems, and marks on the linked members.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Place, Problem } from "../engine/protocol";
import type { Cursor } from "../state/places";
import type { Session } from "../state/session";
import { shaderLanguage } from "./languages";
import { marks, type Range, setLinked } from "./marks";

export class Editor {
  #view: EditorView;
  #session: Session;
  #name?: string;
  /** The text that the session has, which saves comparing documents. */
  #text = "";
  #others = new Map<string, EditorState>();
  #problems = "[]";
  #marks = "[]";

  constructor(parent: HTMLElement, session: Session) {
    this.#view = new EditorView({ parent });
    this.#session = session;
  }

  /** A new text for the same file is an edit, which can be undone. */
  show(name: string, text: string) {
    if (name !== this.#name) {
      if (this.#name !== undefined) this.#others.set(this.#name, this.#view.state);
      this.#view.setState(this.#others.get(name) ?? this.#newState(text));
      this.#name = name;
      this.#text = this.#view.state.doc.toString();
      this.#problems = this.#marks = "";
    }
    if (text !== this.#text) {
      const changes = difference(this.#text, text);
      this.#text = text;
      this.#problems = this.#marks = "";
      this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
    }
  }

  annotate(problems: Problem[], linked: Place[]) {
    const diagnostics = problems.flatMap(({ place, message, help, isError }) =>
      this.#ranges(place).map((range) => ({
        ...range,
        severity: isError ? ("error" as const) : ("warning" as const),
        message: help ? `${message}\n${help}` : message,
      })),
    );
    const ranges = linked.flatMap((place) => this.#ranges(place));
    // Each update of the view costs time, and most keys change neither.
    const [newProblems, newMarks] = [JSON.stringify(diagnostics), JSON.stringify(ranges)];
    if (newProblems !== this.#problems) {
      this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
    }
    if (newMarks !== this.#marks) this.#view.dispatch({ effects: setLinked.of(ranges) });
    [this.#problems, this.#marks] = [newProblems, newMarks];
  }

  /** Scrolls the editor alone: on a phone, the page would leave what was just touched. */
  reveal(place: Place) {
    for (const { from } of this.#ranges(place)) {
      this.#view.dispatch({ selection: { anchor: from } });
      const { top, bottom } = this.#view.lineBlockAt(from);
      const scroller = this.#view.scrollDOM;
      const isVisible =
        top >= scroller.scrollTop && bottom + 16 <= scroller.scrollTop + scroller.clientHeight;
      if (!isVisible) scroller.scrollTop = top - scroller.clientHeight / 2;
    }
  }

  #ranges(place: Place | null): Range[] {
    const { doc } = this.#view.state;
    if (!place || place.file !== this.#name) return [];
    const line = doc.line(Math.min(place.line, doc.lines));
    const at = (column: number) => Math.min(line.from + column, line.to);
    return [{ from: at(place.from), to: at(place.to) }];
  }

  #cursor(position: number): Cursor {
    const line = this.#view.state.doc.lineAt(position);
    return { file: this.#name ?? "", line: line.number, column: position - line.from };
  }

  #newState(doc: string): EditorState {
    const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      const text = docChanged ? state.doc.toString() : this.#text;
      if (text !== this.#text) {
        this.#text = text;
        this.#session.type(text, this.#cursor(state.selection.main.head));
      } else if (transactions.some((transaction) => transaction.isUserEvent("select"))) {
        this.#session.moveCursor(this.#cursor(state.selection.main.head));
      }
    });
    const pointer = EditorView.domEventHandlers({
      mousemove: (event, view) => {
        const position = view.posAtCoords(event);
        this.#session.hoverSource(position === null ? undefined : this.#cursor(position));
      },
      mouseleave: () => this.#session.hoverSource(),
      // The page opens files, where the editor would paste their text.
      drop: (event) => Boolean(event.dataTransfer?.files.length),
    });
    const extensions = [
      lintGutter(),
      lineNumbers(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      shaderLanguage,
      marks,
      placeholder("vec3 position; float radius;"),
      // Tab is left to move the focus.
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Shader source", tabindex: "0" }),
      listener,
      pointer,
    ];
    return EditorState.create({ doc, extensions });
  }
}

/** The one change between two texts, so that the cursor and the scroll position stay. */
function difference(old: string, text: string) {
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let tail = 0;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}
