// The right pane: which block is shown and how, and the panel that is open.

import { useMemo } from "preact/hooks";
import { PANELS, RULES, type Shown } from "../engine/protocol";
import { CodePanel } from "../panels/code";
import { ComparePanel } from "../panels/compare";
import { LayoutPanel } from "../panels/layout";
import { ValuesPanel } from "../panels/values";
import type { Session } from "../state/session";
import { moveFocus, Segments, Select } from "./controls";

const TITLES = { layout: "Layout", compare: "Compare rules", code: "Code", values: "Values" };

export function Results({ session }: { session: Session }) {
  const { workspace, report, last, conditions, hovered, selected } = session.state;
  const { options, dump } = workspace;
  const isStale = !report?.shown;
  const shown = isStale && last?.shown.panel.kind !== options.panel ? undefined : last?.shown;
  // A key changes the text first, and the panel only when its answer comes.
  const panel = useMemo(
    () => shown && <Panel session={session} shown={shown} />,
    [session, shown, options, dump, conditions, hovered.join(), selected.join()],
  );
  const declared = last?.shown.declaredRules;
  return (
    <section class="results" aria-label="Results">
      <div class="heading">
        <Title session={session} />
        <div class="row">
          <Select
            session={session}
            name="rules"
            label="Rules"
            choices={[
              ["", declared ? `As declared (${declared})` : "As declared"],
              ...RULES.map((name): [string, string] => [name, name]),
            ]}
          />
          <Segments
            label="Numbers"
            choices={[
              ["decimal", "Dec"],
              ["hex", "Hex"],
            ]}
            value={options.hex ? "hex" : "decimal"}
            onChoose={(base) => session.choose({ hex: base === "hex" })}
          />
        </div>
      </div>
      <Tabs session={session} />
      <div
        class="panel"
        role="tabpanel"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
        tabIndex={0}
        aria-label={TITLES[options.panel]}
        aria-busy={session.state.reported !== workspace}
      >
        {isStale && <p class={shown ? "outdated" : "empty"}>{absence(session, Boolean(shown))}</p>}
        <div class="contents" inert={isStale}>
          {panel}
        </div>
      </div>
    </section>
  );
}

function absence({ state: { report } }: Session, hasOlder: boolean): string {
  if (!report) return "Loading…";
  const hasError = report.problems.some((problem) => problem.isError);
  const cause = hasError ? "see the error under the shader" : "the shader has no buffer or struct";
  return `${hasOlder ? "Out of date" : "Nothing to show"}: ${cause}.`;
}

function Title({ session }: { session: Session }) {
  const { report, last } = session.state;
  const blocks = report?.blocks ?? [];
  const index = report?.shown?.index ?? -1;
  // When the chosen block is refused, the others must stay within reach.
  const hasChoice = blocks.length > (index < 0 ? 0 : 1);
  return (
    <div class="title">
      <h2 class={hasChoice ? "unseen" : ""}>{last?.title ?? "Results"}</h2>
      {hasChoice && (
        <select
          aria-label="Block"
          value={index}
          onChange={(event) => session.chooseBlock(Number(event.currentTarget.value))}
        >
          {index < 0 && <option value={-1}>Choose a block</option>}
          {blocks.map(({ title, qualifier }, index) => (
            <option key={index} value={index}>
              {qualifier ? `${title} (${qualifier})` : title}
            </option>
          ))}
        </select>
      )}
      <p>{last?.shown.details.join(" · ")}</p>
    </div>
  );
}

function Tabs({ session }: { session: Session }) {
  const open = session.state.workspace.options.panel;
  return (
    <div class="tabs" role="tablist" data-group>
      {PANELS.map((panel) => (
        <button
          key={panel}
          type="button"
          role="tab"
          aria-selected={panel === open}
          tabIndex={panel === open ? 0 : -1}
          onKeyDown={moveFocus}
          onClick={() => session.choose({ panel })}
        >
          {TITLES[panel]}
        </button>
      ))}
    </div>
  );
}

function Panel({ session, shown }: { session: Session; shown: Shown }) {
  const { panel } = shown;
  switch (panel.kind) {
    case "layout":
      return <LayoutPanel session={session} shown={shown} layout={panel} />;
    case "compare":
      return <ComparePanel session={session} comparison={panel} />;
    case "code":
      return <CodePanel session={session} code={panel} />;
    case "values":
      return <ValuesPanel session={session} values={panel.values} />;
  }
}
