// The left pane: the files, the editor, its problems, and how the shader is compiled.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Editor } from "../editor/editor";
import { placesOf } from "../state/places";
import type { Session } from "../state/session";
import { type SourceFile, TYPED, withMain, withoutFile } from "../state/workspace";
import { Button, Field, Select } from "./controls";
import { Problems } from "./problems";

export function Source({ session }: { session: Session }) {
  const { workspace, open, report } = session.state;
  const { files, options } = workspace;
  const file = files.find(({ name }) => name === open) ?? files[0];
  const isSpirv = typeof files.find(({ name }) => name === options.main)?.contents !== "string";
  const found = options.language || !report ? "Detect" : report.isWgsl ? "WGSL" : "GLSL";
  const count = [options.defines, options.includes, options.target].filter(Boolean).length;
  return (
    <section class="source" aria-label="Shader">
      <div class="bar">
        <Files session={session} />
        {isSpirv ? (
          <Select
            session={session}
            name="compiledFrom"
            label="Compiled from"
            choices={[
              ["", "Detect"],
              ["glsl", "GLSL"],
              ["hlsl", "HLSL"],
              ["slang", "Slang"],
            ]}
          />
        ) : (
          <Select
            session={session}
            name="language"
            label="Language"
            choices={[
              ["", found === "Detect" ? found : `Detect (${found})`],
              ["glsl", "GLSL"],
              ["wgsl", "WGSL"],
            ]}
          />
        )}
      </div>
      {file.name !== options.main && (
        <div class="bar aside">
          <span>The results are those of {options.main}.</span>
          <Button onClick={() => session.replace(withMain(workspace, file.name))}>
            Read this file instead
          </Button>
        </div>
      )}
      <Text session={session} file={file} />
      <Problems session={session} problems={report?.problems ?? []} />
      <details>
        <summary>Defines, includes and target{count > 0 && ` (${count} set)`}</summary>
        <div class="fields">
          <Field session={session} name="defines" label="Defines" hint="COUNT=8 SHADOWS" />
          <Field session={session} name="includes" label="Include folders" hint="lib, shared" />
          <Select
            session={session}
            name="target"
            label="Target"
            choices={[
              ["", "Detect"],
              ["vulkan", "Vulkan"],
              ["opengl", "OpenGL"],
              ["webgpu", "WebGPU"],
            ]}
          />
        </div>
      </details>
    </section>
  );
}

function Files({ session }: { session: Session }) {
  const { workspace, open } = session.state;
  if (workspace.files.length === 1 && open === TYPED) return <h2>Shader</h2>;
  return (
    <ul class="files" aria-label="Files">
      {workspace.files.map(({ name }) => (
        <li key={name}>
          <button
            type="button"
            aria-current={name === open}
            onClick={() => session.set({ open: name })}
          >
            {name}
          </button>
          <button
            type="button"
            aria-label={`Close ${name}`}
            onClick={() => session.replace(withoutFile(workspace, name), `Closed ${name}.`)}
          >
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}

function Text({ session, file: { name, contents } }: { session: Session; file: SourceFile }) {
  const { report, hovered, selected, revealed } = session.state;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(null);
  const isText = typeof contents === "string";
  useLayoutEffect(() => {
    if (!parent.current || !isText) return;
    editor.current ??= new Editor(parent.current, session);
    editor.current.show(name, contents);
    if (!session.isCurrent) return;
    const linked = placesOf(report, hovered.length ? hovered : selected);
    editor.current.annotate(report?.problems ?? [], linked);
  });
  useLayoutEffect(() => {
    if (revealed) editor.current?.reveal(revealed);
  }, [revealed]);
  return (
    <>
      <div class="editor" ref={parent} hidden={!isText} />
      {!isText && (
        <p class="empty">
          A SPIR-V module of {contents.length.toLocaleString("en")} bytes. Close it to type a
          shader.
        </p>
      )}
    </>
  );
}
