// One block under several rule sets, side by side.

import { type ComparedCell, type Comparison, RULES } from "../engine/protocol";
import type { Session } from "../state/session";
import { Checkbox, Scroller } from "../views/controls";
import { Message } from "../views/problems";
import { ByteMap } from "./map";
import { focusable, hoverable, inBase, Omitted } from "./members";

export function ComparePanel(props: { session: Session; comparison: Comparison }) {
  const { session, comparison } = props;
  const { compared } = session.state.workspace.options;
  const toggle = (name: string) =>
    session.choose({ compared: RULES.filter((it) => compared.includes(it) !== (it === name)) });
  return (
    <>
      <fieldset class="row" aria-label="Rule sets">
        {RULES.map((name) => (
          <Checkbox
            key={name}
            label={name}
            checked={compared.includes(name)}
            onToggle={() => toggle(name)}
          />
        ))}
      </fieldset>
      {comparison.refused.map(([rules, why]) => (
        <p key={rules} class="callout">
          <span>
            No {rules} layout: <Message text={why} />
          </span>
        </p>
      ))}
      {comparison.rules.length > 0 && <Offsets {...props} />}
      <div class="maps">
        {comparison.rules.map((rules, index) => (
          <div key={rules}>
            <h3>{rules}</h3>
            <ByteMap session={session} rows={comparison.maps[index]} label={`Bytes in ${rules}`} />
          </div>
        ))}
      </div>
    </>
  );
}

function Offsets({ session, comparison }: { session: Session; comparison: Comparison }) {
  const { rules, base, members, sizes, paddings, omitted } = comparison;
  const cells = (cells: ComparedCell[]) =>
    cells.map(({ text, differs }, index) => (
      <td key={rules[index]} class={differs ? "compared differs" : "compared"}>
        <span class="sign">{differs && "≠"}</span>
        {inBase(session, text)
          .split(/(?<=[,+]) /)
          .flatMap((part) => [
            <span key={part} class="term">
              {part}
            </span>,
            " ",
          ])}
      </td>
    ));
  const total = (label: string, values: ComparedCell[]) => (
    <tr>
      <th scope="row">{label}</th>
      <td />
      {cells(values)}
    </tr>
  );
  return (
    <Scroller label="Offsets">
      <table class="comparison" data-group>
        <caption>Offsets in bytes. ≠ marks what differs from {rules[base]}.</caption>
        <thead>
          <tr>
            <th>Member</th>
            <th>Type</th>
            {rules.map((name) => (
              <th key={name} class="compared">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {members.map((member, index) => (
            <tr key={index} {...hoverable(session, member.path)}>
              <th scope="row" style={{ "--depth": member.depth }}>
                <button type="button" {...focusable(session, member.path, index === 0)}>
                  {member.name}
                </button>
              </th>
              <td class="type">{member.type}</td>
              {cells(member.cells)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          {total("Size", sizes)}
          {total("Padding", paddings)}
        </tfoot>
      </table>
      <Omitted count={omitted} what="members" />
    </Scroller>
  );
}
