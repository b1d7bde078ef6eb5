// The frame of the page: its header, the two panes, the notice, and dropping files anywhere.

import { useLayoutEffect, useState } from "preact/hooks";
import { EXAMPLES } from "../state/examples";
import { dropped } from "../state/files";
import type { Session } from "../state/session";
import { CopyButton, FileButton } from "./controls";
import { Results } from "./results";
import { Source } from "./source";

export function App({ session }: { session: Session }) {
  const [, setState] = useState(session.state);
  useLayoutEffect(() => {
    session.onChange = () => setState(session.state);
  }, [session]);
  const isDragging = useDrop(session);
  return (
    <>
      <Header session={session} />
      <main>
        <Source session={session} />
        <Results session={session} />
      </main>
      <footer>
        <span>Runs in your browser. Your shader is sent nowhere.</span>
        <span>
          <a href="https://docs.rs/stridewise">Check Rust structs against shaders</a> ·{" "}
          <a href="licences.txt">Licences</a>
        </span>
      </footer>
      <Notice session={session} />
      {isDragging && <div class="drop">Drop shaders, a folder, SPIR-V or a buffer dump</div>}
    </>
  );
}

function Header({ session }: { session: Session }) {
  const load = (select: HTMLSelectElement) => {
    const { workspace, title } = EXAMPLES[select.selectedIndex - 1];
    session.replace(workspace, `Opened “${title}”.`);
    select.selectedIndex = 0;
  };
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" width="22" height="22" />
        stridewise <span>GPU buffer layout calculator</span>
      </h1>
      <div class="row">
        <select class="examples" aria-label="Examples" onChange={(it) => load(it.currentTarget)}>
          <option hidden>Examples</option>
          {EXAMPLES.map(({ id, title }) => (
            <option key={id}>{title}</option>
          ))}
        </select>
        <FileButton label="Open files" multiple onPick={(files) => session.openFiles(files)} />
        <CopyButton session={session} label="Copy link" text={() => session.link()} />
      </div>
    </header>
  );
}

function Notice({ session }: { session: Session }) {
  const { notice } = session.state;
  const undo = notice?.undo;
  return (
    <div role="status">
      {notice && (
        <div class="notice">
          <span>{notice.text}</span>
          {undo && (
            <button type="button" onClick={() => session.replace(undo)}>
              Undo
            </button>
          )}
          <button
            type="button"
            aria-label="Dismiss"
            onClick={() => session.set({ notice: undefined })}
          >
            ×
          </button>
        </div>
      )}
    </div>
  );
}

/** Opens what is dropped on the window, and says whether files are held over it. */
function useDrop(session: Session): boolean {
  const [depth, setDepth] = useState(0);
  useLayoutEffect(() => {
    const on = (type: string, handle: (transfer: DataTransfer) => void) =>
      addEventListener(type, (event) => {
        const transfer = (event as DragEvent).dataTransfer;
        if (!transfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(transfer);
      });
    on("dragenter", () => setDepth((depth) => depth + 1));
    on("dragleave", () => setDepth((depth) => Math.max(depth - 1, 0)));
    on("dragover", () => {});
    on("drop", (transfer) => {
      setDepth(0);
      void session.openFiles(dropped(transfer));
    });
  }, [session]);
  return depth > 0;
}
