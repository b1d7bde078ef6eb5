// What the tables and maps share: numbers in the chosen base, and each member's link to the source.

import { placesOf } from "../state/places";
import type { Session } from "../state/session";
import { moveFocus } from "../views/controls";

/** Spells each number of a text such as `16 + 32 × n` in decimal or hex. */
export function inBase(session: Session, text: string | number): string {
  if (!session.state.workspace.options.hex) return String(text);
  const hex = (digits: string) => `0x${BigInt(digits).toString(16).toUpperCase()}`;
  return String(text).replace(/\b\d+\b/g, hex);
}

/** For the row or cell of a member. */
export function hoverable(session: Session, path: string) {
  const { hovered, selected } = session.state;
  const isWithin = (linked: string) => path === linked || path.startsWith(`${linked}.`);
  return {
    "data-linked": (hovered.length ? hovered : selected).some(isWithin) || undefined,
    onMouseEnter: () => session.hover([path]),
    onMouseLeave: () => session.hover([]),
  };
}

/** For the button of a member, in an element with `data-group`. */
export function focusable(session: Session, path: string, isFirst: boolean) {
  const select = () => {
    session.set({ selected: [path], hovered: [] });
    session.reveal(placesOf(session.state.report, [path])[0]);
  };
  // Safari gives a button no focus when it is clicked.
  return { tabIndex: isFirst ? 0 : -1, onFocus: select, onClick: select, onKeyDown: moveFocus };
}

export function Omitted({ count, what }: { count: number; what: string }) {
  return count > 0 ? (
    <p class="faint">
      The list stops here; {what} left out: {count.toLocaleString("en")}.
    </p>
  ) : null;
}
