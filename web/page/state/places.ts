// Links positions in the editor to the members and blocks of a report.

import type { Member, Place, Report } from "../engine/protocol";

export interface Cursor {
  file: string;
  line: number;
  column: number;
}

function members(report: Report | undefined): Member[] {
  return report?.shown?.table.lines.flatMap((line) => line.member ?? []) ?? [];
}

export function placesOf(report: Report | undefined, paths: string[]): Place[] {
  return members(report).flatMap(({ path, place }) => (place && paths.includes(path) ? place : []));
}

/** The paths of the nearest member on the line. A struct that is used twice gives it two. */
export function membersAt(report: Report | undefined, { file, line, column }: Cursor): string[] {
  const onLine = members(report).flatMap(({ path, place }) =>
    place?.file === file && place.line === line
      ? { path, distance: Math.max(place.from - column, column - place.to, 0) }
      : [],
  );
  const nearest = Math.min(...onLine.map((member) => member.distance));
  return onLine.filter((member) => member.distance === nearest).map((member) => member.path);
}

/** The index of the block among whose members the cursor is, or -1. */
export function blockAt(report: Report | undefined, { file, line }: Cursor): number {
  return (report?.blocks ?? []).findIndex(
    ({ places: [first, last] }) =>
      first?.file === file && last?.file === file && first.line <= line && line <= last.line,
  );
}
