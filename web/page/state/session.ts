// The page's state, and all that changes it.

import { Engine } from "../engine/engine";
import type { Edit, Format, Place, Report, Result, Shown } from "../engine/protocol";
import { EXAMPLES } from "./examples";
import { type Incoming, load, withLoaded } from "./files";
import { fromFragment, toFragment } from "./link";
import { blockAt, type Cursor, membersAt } from "./places";
import { type Settings, type Workspace, withEdit, withFiles, withOptions } from "./workspace";

/** After the last key, before the work that need not follow each one. */
const PAUSE_MS = 300;

export interface State {
  workspace: Workspace;
  /** The name of the file in the editor. */
  open: string;
  report?: Report;
  /** What the report is of. */
  reported?: Workspace;
  /** The last block that could be shown. It stays, dimmed, while a line is half typed. */
  last?: { title: string; shown: Shown };
  /** Conditions that nobody set, and that would change the block. */
  conditions: string[];
  /** The paths of the members under the pointer, and of those at the cursor or with the focus. */
  hovered: string[];
  selected: string[];
  /** Where the editor was last asked to go. */
  revealed?: Place;
  notice?: { text: string; undo?: Workspace };
}

export class Session {
  state: State = {
    workspace: EXAMPLES[0].workspace,
    open: EXAMPLES[0].workspace.options.main,
    conditions: [],
    hovered: [],
    selected: [],
  };
  onChange = () => {};
  #engine = new Engine();
  #reporting?: Promise<void>;
  /** Where the last key went, until its report comes. */
  #typedAt?: Cursor;
  #pause?: ReturnType<typeof setTimeout>;

  set(changes: Partial<State>) {
    this.state = { ...this.state, ...changes };
    this.onChange();
  }

  /** Whether the places in the report are those of the text as it is now. */
  get isCurrent(): boolean {
    return this.state.reported?.files === this.state.workspace.files;
  }

  change(workspace: Workspace, others: Partial<State> = {}) {
    // Undoing would now lose this change too.
    const notice = this.state.notice?.undo ? undefined : this.state.notice;
    this.set({ workspace, notice, ...others });
    this.#reporting ??= this.#report();
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#catchUp(), PAUSE_MS);
  }

  /** A change that may throw text away, so that its notice offers to undo it. */
  replace(workspace: Workspace, text?: string) {
    const notice = text ? { text, undo: this.state.workspace } : undefined;
    const cleared = { last: undefined, conditions: [], hovered: [], selected: [] };
    this.change(workspace, { ...cleared, open: workspace.options.main, notice });
  }

  choose(options: Partial<Settings>) {
    this.change(withOptions(this.state.workspace, options));
  }

  chooseBlock(blockIndex: number) {
    this.choose({ block: this.state.report?.blocks[blockIndex].title ?? "", blockIndex });
  }

  type(contents: string, cursor: Cursor) {
    this.#typedAt = cursor;
    this.change(withFiles(this.state.workspace, [{ name: cursor.file, contents }]), {
      selected: [],
    });
  }

  reorder(edit: Edit) {
    if (!this.isCurrent) return;
    const undo = this.state.workspace;
    const text = edit.hasConstructors
      ? "Members reordered. Now reorder the arguments wherever the shader constructs this struct."
      : "Members reordered.";
    this.change(withEdit(undo, edit), { open: edit.file, notice: { text, undo } });
  }

  hover(hovered: string[]) {
    if (hovered.join() !== this.state.hovered.join()) this.set({ hovered });
  }

  hoverSource(cursor?: Cursor) {
    this.hover(cursor && this.isCurrent ? membersAt(this.state.report, cursor) : []);
  }

  moveCursor(cursor: Cursor) {
    if (!this.isCurrent) return;
    this.set({ selected: membersAt(this.state.report, cursor) });
    this.#showBlockAt(cursor);
  }

  #showBlockAt(cursor: Cursor) {
    const { report } = this.state;
    const block = membersAt(report, cursor).length ? -1 : blockAt(report, cursor);
    if (block >= 0 && block !== report?.shown?.index) this.chooseBlock(block);
  }

  reveal(place: Place | null | undefined) {
    if (place && this.isCurrent) this.set({ open: place.file, revealed: { ...place } });
  }

  async openFiles(incoming: Incoming[] | Promise<Incoming[]>, areDumps = false) {
    await this.#orNotice(async () => {
      const files = await incoming;
      if (!files.length) return;
      const loaded = await load(files, areDumps);
      const opened = files.length === 1 ? files[0].path : `${files.length} files`;
      this.replace(withLoaded(this.state.workspace, loaded), `Opened ${opened}.`);
    });
  }

  async followLink() {
    try {
      this.replace(location.hash ? await fromFragment(location.hash) : EXAMPLES[0].workspace);
    } catch (error) {
      this.set({ notice: { text: `The link cannot be opened: ${(error as Error).message}.` } });
      this.#reporting ??= this.#report();
    }
  }

  async link(): Promise<string> {
    return new URL(await toFragment(this.state.workspace), location.href).href;
  }

  async save(format: Format) {
    await this.#orNotice(async () => {
      const { workspace, last } = this.state;
      const text = await this.#engine.ask<Result<string, string>>({ export: format }, workspace);
      if ("Err" in text) throw new Error(`Nothing was saved: ${text.Err}.`);
      const href = URL.createObjectURL(new Blob([text.Ok]));
      const download = `${last?.title}.${format}`;
      Object.assign(document.createElement("a"), { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  }

  async #orNotice(work: () => Promise<void>) {
    await work().catch((error: Error) => this.set({ notice: { text: error.message } }));
  }

  /** Keys that come while the module works are answered together. */
  async #report() {
    do {
      const reported = this.state.workspace;
      const report = await this.#engine.ask<Report>("report", reported).catch(failure);
      const { shown, blocks } = report;
      const last = shown ? { title: blocks[shown.index].title, shown } : this.state.last;
      const conditions = last?.title === this.state.last?.title ? this.state.conditions : [];
      this.set({ report, reported, last, conditions });
      const cursor = this.isCurrent ? this.#typedAt : undefined;
      if (!cursor) continue;
      this.#typedAt = undefined;
      this.#showBlockAt(cursor);
    } while (this.state.reported !== this.state.workspace);
    this.#reporting = undefined;
  }

  async #catchUp() {
    const { workspace } = this.state;
    const isLatest = () => workspace === this.state.workspace;
    // Files that are too large for a link leave none, since an older one would mislead.
    const fragment = await toFragment(workspace).catch(() => "");
    if (!isLatest()) return;
    const isPlain = workspace === EXAMPLES[0].workspace || !fragment;
    history.replaceState(null, "", isPlain ? location.href.split("#")[0] : fragment);

    // Input that stopped the module would stop it again.
    await this.#reporting;
    if (!isLatest() || !this.state.report?.shown) return;
    const conditions = await this.#engine.ask<string[]>("conditions", workspace).catch(() => []);
    if (isLatest()) this.set({ conditions });
  }
}

function failure({ message }: Error): Report {
  const help = "Your text is intact, and the next edit is read afresh.";
  const problem = { isError: true, message, help, place: null };
  return { isWgsl: false, problems: [problem], blocks: [], shown: null };
}
