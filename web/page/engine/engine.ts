// Asks the worker one question at a time, and replaces it after a trap or a long silence.

import moduleUrl from "stridewise.wasm";
import type { SourceFile, Workspace } from "../state/workspace";
import type { Question, Request, Result } from "./protocol";
import type { Job } from "./worker";

const MOST_SECONDS = 20;

async function download(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await (await fetch(moduleUrl)).arrayBuffer());
  } catch {
    throw new Error("The calculator's WebAssembly could not be loaded.");
  }
}

export class Engine {
  #module?: WebAssembly.Module;
  #worker?: Worker;
  /** The files that the worker has, each with its id. An edit makes a new `SourceFile`. */
  #held = new Map<SourceFile, number>();
  #nextId = 0;
  #queue: Promise<unknown> = Promise.resolve();

  ask<Answer>(question: Question, workspace: Workspace): Promise<Answer> {
    const answer = this.#queue.then(() => this.#ask(question, workspace));
    this.#queue = answer.catch(() => {});
    return answer.then((text) => JSON.parse(text));
  }

  async #ask(question: Question, workspace: Workspace): Promise<string> {
    this.#module ??= await download();
    const module = this.#worker ? undefined : this.#module;
    this.#worker ??= new Worker(WORKER_URL);
    const buffers = this.#buffers(question, workspace);
    const reply = await exchange(this.#worker, { module, buffers });
    if ("Ok" in reply) return reply.Ok;

    // A trap leaves the module's memory in no known state.
    this.#worker.terminate();
    this.#worker = undefined;
    this.#held.clear();
    throw new Error(`The calculator stopped on this input (${reply.Err}).`);
  }

  #buffers(question: Question, { files, dump, options }: Workspace): Job["buffers"] {
    const held = new Map<SourceFile, number>();
    const uploads: number[] = [];
    const contents: Job["buffers"] = [];
    const idOf = (file: SourceFile) => {
      const id = this.#held.get(file) ?? this.#nextId++;
      if (!this.#held.has(file)) {
        uploads.push(id);
        contents.push(file.contents);
      }
      held.set(file, id);
      return id;
    };
    const request: Request = {
      question,
      files: files.map((file) => ({ name: file.name, id: idOf(file) })),
      dump: dump && idOf(dump),
      uploads,
      options,
    };
    this.#held = held;
    return [...contents, JSON.stringify(request)];
  }
}

function exchange(worker: Worker, job: Job): Promise<Result<string, string>> {
  return new Promise((resolve) => {
    const finish = (reply: Result<string, string>) => {
      clearTimeout(timer);
      resolve(reply);
    };
    const timer = setTimeout(finish, MOST_SECONDS * 1000, {
      Err: `no answer in ${MOST_SECONDS} s`,
    });
    worker.onmessage = (event) => finish(event.data);
    worker.onerror = () => finish({ Err: "its worker did not start" });
    worker.postMessage(job);
  });
}
