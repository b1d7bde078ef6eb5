// The controls that several parts of the page share.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Incoming, picked } from "../state/files";
import type { Session } from "../state/session";
import type { Settings } from "../state/workspace";

type KeyOf<Value> = {
  [Key in keyof Settings]: Value extends Settings[Key] ? Key : never;
}[keyof Settings];
type Choice = [value: string, label: string];

/** A control for one of the settings. */
interface Bound<Value> {
  session: Session;
  name: KeyOf<Value>;
  label: string;
}

export function Segments(props: {
  label: string;
  choices: Choice[];
  value: string;
  onChoose: (value: string) => void;
}) {
  return (
    <div class="segments" role="radiogroup" aria-label={props.label}>
      {props.choices.map(([value, label]) => (
        <label key={value}>
          <input
            type="radio"
            name={props.label}
            checked={value === props.value}
            onChange={() => props.onChoose(value)}
          />
          {label}
        </label>
      ))}
    </div>
  );
}

export function Select({ session, name, label, choices }: Bound<string> & { choices: Choice[] }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        value={session.state.workspace.options[name]}
        onChange={(event) => session.choose({ [name]: event.currentTarget.value })}
      >
        {choices.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Input(props: {
  label: string;
  value: string;
  hint: string;
  onInput: (text: string) => void;
}) {
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        type="text"
        value={props.value}
        placeholder={props.hint}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onInput={(event) => props.onInput(event.currentTarget.value)}
      />
    </label>
  );
}

export function Field({ session, name, label, hint }: Bound<string> & { hint: string }) {
  const value = session.state.workspace.options[name];
  const onInput = (text: string) => session.choose({ [name]: text });
  return <Input label={label} hint={hint} value={value} onInput={onInput} />;
}

export function Checkbox(props: { label: string; checked: boolean; onToggle: () => void }) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={props.checked} onChange={props.onToggle} />
      {props.label}
    </label>
  );
}

export function Switch({ session, name, label }: Bound<boolean>) {
  const checked = session.state.workspace.options[name];
  const onToggle = () => session.choose({ [name]: !checked });
  return <Checkbox label={label} checked={checked} onToggle={onToggle} />;
}

export function Button(props: { onClick: () => void; children: ComponentChildren }) {
  return (
    <button type="button" class="button" onClick={props.onClick}>
      {props.children}
    </button>
  );
}

export function FileButton(props: {
  label: string;
  multiple?: boolean;
  onPick: (files: Incoming[]) => void;
}) {
  const input = useRef<HTMLInputElement>(null);
  const take = (input: HTMLInputElement) => {
    props.onPick(picked(input.files ?? []));
    // The same file may be picked again after it changes.
    input.value = "";
  };
  return (
    <>
      <Button onClick={() => input.current?.click()}>{props.label}</Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={props.multiple}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}

export function CopyButton(props: {
  session: Session;
  label: string;
  text: () => string | Promise<string>;
}) {
  const [isCopied, setCopied] = useState(false);
  const copy = async () => {
    try {
      if (!navigator.clipboard) throw new Error("browsers keep the clipboard from pages on http:");
      await navigator.clipboard.writeText(await props.text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch (error) {
      props.session.set({ notice: { text: `Nothing was copied: ${(error as Error).message}.` } });
    }
  };
  return (
    <button type="button" class="button copy" aria-live="polite" onClick={copy}>
      {isCopied ? "Copied" : props.label}
    </button>
  );
}

/** Lets the keyboard scroll what is wider than the page. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

/** For a group of buttons that is one stop for Tab: the arrow keys move within it. */
export function moveFocus(event: KeyboardEvent) {
  const group = (event.currentTarget as HTMLElement).closest("[data-group]");
  const buttons = Array.from(group?.querySelectorAll("button") ?? []);
  const at = buttons.indexOf(event.currentTarget as HTMLButtonElement);
  const [before, after, End] = [at - 1, at + 1, buttons.length - 1];
  const steps = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after };
  const next = { ...steps, Home: 0, End }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  buttons[next]?.focus();
}
