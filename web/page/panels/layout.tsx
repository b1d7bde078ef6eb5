// One block: its measures, a better order, the map, the table, and the length of its runtime array.

import type { Layout, Length, Reordering, Shown, Table } from "../engine/protocol";
import type { Session } from "../state/session";
import { Button, Input, Scroller } from "../views/controls";
import { Message } from "../views/problems";
import { ByteMap, colourClass, mapValues } from "./map";
import { focusable, hoverable, inBase, Omitted } from "./members";

export function LayoutPanel(props: { session: Session; shown: Shown; layout: Layout }) {
  const { session, shown, layout } = props;
  const colours = new Map(mapValues(layout.map).map(({ path, colour }) => [path, colour]));
  const formula = layout.facts.find(([label]) => label === "length")?.[1];
  return (
    <>
      <dl class="facts">
        {layout.facts
          .filter(([label]) => label !== "length")
          .map(([label, text]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <Message text={text} />
              </dd>
            </div>
          ))}
      </dl>
      <Assumptions session={session} shown={shown} />
      {layout.reorderings.map((reordering, index) => (
        <BetterOrder key={index} session={session} reordering={reordering} />
      ))}
      <div key="bytes" class="map-and-table">
        {" "}
        <ByteMap session={session} rows={layout.map} label="Byte map" />
        <Members session={session} table={shown.table} colours={colours} />
      </div>{" "}
      {layout.length && (
        <ArrayLength key="length" session={session} answer={layout.length} formula={formula} />
      )}
      <div class="row">
        <Button onClick={() => session.save("svg")}>Save the map as SVG</Button>
      </div>
    </>
  );
}

function Assumptions({ session, shown }: { session: Session; shown: Shown }) {
  const { conditions, workspace } = session.state;
  const define = (name: string) =>
    session.choose({ defines: `${workspace.options.defines} ${name}`.trim() });
  return (
    <>
      {shown.languageIsAssumed && (
        <p class="callout">
          The module names no language, so its matrices are shown as GLSL’s. Choose one under
          “Compiled from”.
        </p>
      )}
      {conditions.length > 0 && (
        <div class="callout">
          <p>Defining any of these changes the layout.</p>
          <div class="row">
            {conditions.map((name) => (
              <Button key={name} onClick={() => define(name)}>
                Define {name}
              </Button>
            ))}
          </div>
        </div>
      )}
    </>
  );
}

function BetterOrder({ session, reordering }: { session: Session; reordering: Reordering }) {
  const { name, order, size, betterSize, edit } = reordering;
  return (
    <div class="callout">
      <p>
        <strong>
          <code>{name}</code> can take {betterSize} bytes instead of {size}:
        </strong>{" "}
        <code>{order.join(", ")}</code>
        {edit && "Err" in edit && (
          <span class="faint">
            <br />
            <Message text={edit.Err} />
          </span>
        )}
      </p>
      {edit && "Ok" in edit && (
        <Button onClick={() => session.reorder(edit.Ok)}>Apply this order</Button>
      )}
    </div>
  );
}

function Members(props: { session: Session; table: Table; colours: Map<string, number> }) {
  const { session, table, colours } = props;
  const first = table.lines.find((line) => line.member);
  const row = (line: Table["lines"][number], index: number) => {
    const { offset, size, depth, member } = line;
    return (
      <tr
        key={index}
        class={member ? "" : "padding"}
        {...(member && hoverable(session, member.path))}
      >
        <td class="number">{inBase(session, offset)}</td>
        <td class="number">{inBase(session, size)}</td>
        <td class="number">{member && inBase(session, member.align)}</td>
        <th scope="row" class="name" style={{ "--depth": depth }}>
          <i class={`swatch ${member ? colourClass(colours.get(member.path)) : "gap"}`} />
          {member ? (
            <button type="button" {...focusable(session, member.path, line === first)}>
              {member.name}
            </button>
          ) : (
            "padding"
          )}
        </th>
        <td>
          <span class="type">{member?.type}</span>{" "}
          <span class="remark">{inBase(session, member?.remarks.join(", ") ?? "")}</span>
        </td>
      </tr>
    );
  };
  return (
    <Scroller label="Members">
      <table data-group>
        <thead>
          <tr>
            <th class="number">Offset</th>
            <th class="number">Size</th>
            <th class="number">Align</th>
            <th class="name">Member</th>
            <th>Type</th>
          </tr>
        </thead>
        <tbody>{table.lines.map(row)}</tbody>
      </table>
      <Omitted count={table.omitted} what="lines" />
    </Scroller>
  );
}

/** The field that was typed in keeps its text, and the other shows the answer. */
function ArrayLength(props: { session: Session; answer: Length; formula?: string }) {
  const { session, answer } = props;
  const { range, length } = session.state.workspace.options;
  return (
    <section class="length" aria-label="Runtime array">
      <h3>Runtime array</h3>
      <div class="fields">
        <Input
          label="Length in elements"
          hint="100"
          value={range ? answer.length : length}
          onInput={(length) => session.choose({ length, range: "" })}
        />
        <Input
          label="Bound range in bytes"
          hint="4096, 0x1000 or 4KiB"
          value={length ? inBase(session, answer.range) : range}
          onInput={(range) => session.choose({ range, length: "" })}
        />
      </div>
      <p aria-live="polite">{answer.note && <Message text={answer.note} />}</p>
      <p class="faint">{props.formula}</p>
    </section>
  );
}
