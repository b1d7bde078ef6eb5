// What the editor draws over the text: the linked members, and each problem's message on its line.

import { type Diagnostic, setDiagnosticsEffect } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

export interface Range {
  from: number;
  to: number;
}

export const setLinked = StateEffect.define<Range[]>();
const linkedLine = Decoration.line({ class: "linked-line" });
const linkedName = Decoration.mark({ class: "linked-name" });

const linked = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const ranges: Range[] | undefined = effects.find((effect) => effect.is(setLinked))?.value;
    if (!ranges) return docChanged ? Decoration.none : marks;
    const decorate = ({ from, to }: Range) =>
      from < to ? [linkedLine.range(newDoc.lineAt(from).from), linkedName.range(from, to)] : [];
    return Decoration.set(ranges.flatMap(decorate), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const messages = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const problems: readonly Diagnostic[] | undefined = effects.find((effect) =>
      effect.is(setDiagnosticsEffect),
    )?.value;
    if (!problems) return marks.map(changes);
    const decorate = ({ from, severity, message }: Diagnostic) => {
      const attributes = {
        "data-severity": severity,
        "data-message": message.split("\n")[0].replaceAll("`", ""),
      };
      return Decoration.line({ attributes }).range(newDoc.lineAt(from).from);
    };
    return Decoration.set(problems.map(decorate), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const marks = [linked, messages];
