// Errors and notes, each with a way to its line.

import type { Problem } from "../engine/protocol";
import type { Session } from "../state/session";

/** The library's messages put names in backticks. */
export function Message({ text }: { text: string }) {
  const parts = text.split(/`([^`]*)`/);
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

export function Problems({ session, problems }: { session: Session; problems: Problem[] }) {
  const hasManyFiles = session.state.workspace.files.length > 1;
  return (
    <ul class="problems" aria-live="polite">
      {problems.map(({ isError, message, help, place }, index) => (
        <li key={index} class={isError ? "error" : "note"}>
          <strong>{isError ? "Error" : "Note"}</strong>{" "}
          {place && (
            <button type="button" class="link" onClick={() => session.reveal(place)}>
              {hasManyFiles ? `${place.file}:${place.line}` : `line ${place.line}`}
            </button>
          )}{" "}
          <Message text={message} />
          {help && (
            <p>
              <Message text={help} />
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
