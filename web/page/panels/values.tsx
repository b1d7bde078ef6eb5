// The values in a dump of the buffer, and what looks wrong with them.

import type { Elements, Problem, Result, Values } from "../engine/protocol";
import type { Session } from "../state/session";
import { Button, Field, FileButton, Scroller } from "../views/controls";
import { Message, Problems } from "../views/problems";
import { inBase, Omitted } from "./members";

export function ValuesPanel(props: { session: Session; values: Result<Values, Problem> | null }) {
  const { session, values } = props;
  const { workspace } = session.state;
  const picker = (label: string) => (
    <FileButton label={label} onPick={(files) => session.openFiles(files, true)} />
  );
  if (!workspace.dump || !values) {
    return (
      <div class="empty">
        <p>Drop a file of the buffer’s raw bytes here, to see the values that the shader reads.</p>
        {picker("Open a dump")}
      </div>
    );
  }
  return (
    <>
      <div class="row spread">
        <h3>{workspace.dump.name}</h3>
        <div class="row">
          {picker("Open another")}
          <Button onClick={() => session.save("json")}>Save JSON</Button>
          <Button onClick={() => session.save("csv")}>Save CSV</Button>
        </div>
      </div>
      <div class="fields">
        <Field session={session} name="dumpOffset" label="Bound offset" hint="0" />
        <Field session={session} name="dumpRange" label="Bound range" hint="to the end" />
        {("Err" in values || values.Ok.hasArray) && (
          <Field session={session} name="firstElement" label="From element" hint="0" />
        )}
      </div>
      {"Ok" in values ? (
        <>
          <Findings session={session} values={values.Ok} />
          {values.Ok.tree.length > 0 && <Tree session={session} tree={values.Ok.tree} />}
          {values.Ok.table && <ElementTable session={session} table={values.Ok.table} />}
        </>
      ) : (
        <Problems session={session} problems={[values.Err]} />
      )}
    </>
  );
}

function Findings({ session, values }: { session: Session; values: Values }) {
  const { hint, betterRules, findings, omittedFindings, notes } = values;
  return (
    <>
      {hint && (
        <div class="callout">
          <p>
            <strong>Hint:</strong> <Message text={hint} />
          </p>
          {betterRules && (
            <Button onClick={() => session.choose({ rules: betterRules })}>
              Read as {betterRules}
            </Button>
          )}
        </div>
      )}
      <ul class="findings" aria-label="Findings">
        <li>{notes.join("; ")}.</li>
        {findings.map(([subject, fault, example], index) => (
          <li key={index}>
            <strong class="suspicious">!</strong> <strong>{subject}:</strong> {fault}{" "}
            <span class="faint">{example}</span>
          </li>
        ))}
      </ul>
      <Omitted count={omittedFindings} what="findings" />
    </>
  );
}

/** The library ends a suspicious number with `!`. */
function numberClass(number: string): string {
  return number.endsWith("!") ? "number suspicious" : "number";
}

function Tree({ session, tree }: { session: Session; tree: Values["tree"] }) {
  return (
    <Scroller label="Values of members">
      <table>
        <thead>
          <tr>
            <th class="number">Offset</th>
            <th class="name">Member</th>
            <th>Type</th>
            <th>Value</th>
          </tr>
        </thead>
        <tbody>
          {tree.map(({ offset, depth, name, type, numbers, remark }, index) => (
            <tr key={index}>
              <td class="number">{inBase(session, offset ?? "")}</td>
              <td class="name" style={{ "--depth": depth }}>
                {name}
              </td>
              <td class="type">{type}</td>
              <td class="numbers">
                {numbers.map((number, index) => (
                  <span key={index} class={numberClass(number)}>
                    {number}{" "}
                  </span>
                ))}
                <span class="remark">{remark}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function ElementTable({ session, table }: { session: Session; table: Elements }) {
  const { path, len, columns, rows } = table;
  return (
    <Scroller label="Values of elements">
      <table class="elements">
        {rows.length < len && (
          <caption>
            {rows.length} of {len.toLocaleString("en")} elements. “From element” shows others.
          </caption>
        )}
        <thead>
          <tr>
            <th class="number">Offset</th>
            <th class="number">{path}</th>
            {columns.map(([name, width], index) => (
              <th key={index} class="column" colSpan={width}>
                {name || "Value"}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map(({ index, offset, numbers, hasDirtyPadding }) => (
            <tr key={index}>
              <td class="number">{inBase(session, offset)}</td>
              <td class="number">[{index}]</td>
              {numbers.map((number, index) => (
                <td key={index} class={numberClass(number)}>
                  {number}
                </td>
              ))}
              <td class="suspicious">{hasDirtyPadding && "padding!"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
