// The bytes of a block, sixteen to a row.

import type { MapCell, MapRow } from "../engine/protocol";
import type { Session } from "../state/session";
import { focusable, hoverable, inBase } from "./members";

const COLOURS = 6;

export function colourClass(colour: number | undefined): string {
  return colour === undefined ? "" : `colour-${colour % COLOURS}`;
}

export function mapValues(rows: MapRow[]) {
  return rows.flatMap((row) => ("cells" in row ? row.cells.flatMap((it) => it.value ?? []) : []));
}

export function ByteMap(props: { session: Session; rows: MapRow[]; label: string }) {
  const { session, rows } = props;
  const [first] = mapValues(rows);
  const cell = (offset: number, { start, end, value }: MapCell) => {
    const style = { gridColumn: `${start + 1} / ${end + 1}` };
    const bytes = inBase(session, `bytes ${offset + start} to ${offset + end - 1}`);
    return value ? (
      <button
        key={start}
        type="button"
        class={`value ${colourClass(value.colour)}`}
        style={style}
        title={`${value.label}: ${value.type}, ${bytes}`}
        {...hoverable(session, value.path)}
        {...focusable(session, value.path, value === first)}
      >
        {value.label} <small>{value.type}</small>
      </button>
    ) : (
      <span key={start} class="gap" style={style} title={`padding, ${bytes}`}>
        <small>{end - start >= 4 && `pad ${inBase(session, end - start)}`}</small>
      </span>
    );
  };
  return (
    <figure class={rows.length > 14 ? "map long" : "map"} aria-label={props.label} data-group>
      <div class="bytes ruler" aria-hidden="true">
        {[0, 4, 8, 12].map((byte) => (
          <span key={byte}>+{inBase(session, byte)}</span>
        ))}
      </div>
      {rows.map((row, index) =>
        "cells" in row ? (
          <div key={index} class="map-row">
            <span class="offset">{inBase(session, row.offset)}</span>
            <div>
              <div class="bytes">{row.cells.map((it) => cell(row.offset, it))}</div>
            </div>
            <span class="remark">{row.remark}</span>
          </div>
        ) : (
          <div key={index} class="skipped">
            {row.skipped}
          </div>
        ),
      )}
    </figure>
  );
}
