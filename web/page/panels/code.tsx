// The block as Rust structs, or as another shader language declares it.

import { coloured } from "../editor/languages";
import type { Code } from "../engine/protocol";
import type { Session } from "../state/session";
import { CopyButton, Scroller, Segments, Switch } from "../views/controls";
import { Problems } from "../views/problems";

export function CodePanel({ session, code: { text } }: { session: Session; code: Code }) {
  const { code, rules } = session.state.workspace.options;
  return (
    <>
      <div class="row spread">
        <Segments
          label="Code language"
          choices={["Rust", "GLSL", "WGSL", "HLSL", "Slang"].map((it) => [it.toLowerCase(), it])}
          value={code}
          onChoose={(code) => session.choose({ code })}
        />
        <div class="row">
          {code === "rust" && <Switch session={session} name="glam" label="glam types" />}
          {code === "rust" && !rules && (
            <Switch session={session} name="allBlocks" label="All blocks" />
          )}
          {"Ok" in text && <CopyButton session={session} label="Copy code" text={() => text.Ok} />}
        </div>
      </div>
      {"Ok" in text ? (
        <Scroller label="Generated code">
          <pre>
            {coloured(text.Ok).map(([piece, className], index) =>
              className ? (
                <span key={index} class={className}>
                  {piece}
                </span>
              ) : (
                piece
              ),
            )}
          </pre>
        </Scroller>
      ) : (
        <Problems session={session} problems={text.Err} />
      )}
    </>
  );
}
