// The built page as the tests drive it, and the program that its numbers are compared with.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const REPOSITORY = resolve(import.meta.dirname, "../..");

/** The standard output of `stridewise`, which `cargo build -p stridewise-cli` builds. */
export function stridewise(args: string[], input?: string): string {
  const program = resolve(REPOSITORY, "target/debug/stridewise");
  // A refused block makes it fail, and the others are still printed.
  const { stdout, stderr, error } = spawnSync(program, args, { input, encoding: "utf8" });
  if (!stdout) throw error ?? new Error(stderr);
  return stdout;
}

export function fragment(link: unknown): string {
  return `#v1=${deflateSync(JSON.stringify(link)).toString("base64url")}`;
}

export class Calculator {
  constructor(readonly page: Page) {}

  get editor() {
    return this.page.getByRole("textbox", { name: "Shader source" });
  }

  get problems() {
    return this.page.locator(".source .problems li");
  }

  get notice() {
    return this.page.getByRole("status");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  member(name: string) {
    return this.page.getByLabel("Members").getByRole("button", { name, exact: true });
  }

  async open(fragment = "") {
    // A change of the fragment alone would not load the page again.
    await this.page.goto("about:blank");
    await this.page.goto(`/${fragment}`);
    await this.settled();
  }

  async settled() {
    await expect(this.page.getByRole("tabpanel")).toHaveAttribute("aria-busy", "false");
  }

  async paste(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.editor.press("ControlOrMeta+v");
    await this.settled();
  }

  /** The editor's text, if it is short enough for all its lines to be drawn. */
  async text(): Promise<string> {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  /** Drags files or folders from the disk onto the editor. */
  async drop(...files: string[]) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
    await expect(this.notice).not.toBeEmpty();
    await this.settled();
  }

  async tab(name: string) {
    await this.page.getByRole("tab", { name }).click();
    await this.settled();
  }

  async select(name: string, option: string | { index: number }) {
    await this.page.getByRole("combobox", { name }).selectOption(option);
    await this.settled();
  }

  async fill(label: string, text: string) {
    await this.page.getByLabel(label).fill(text);
    await this.settled();
  }

  /** The text of each cell in the rows of a table. */
  rows(label: string, rows = "tbody tr:not(.padding)"): Promise<string[][]> {
    const all = this.page.getByLabel(label, { exact: true }).locator(rows);
    return all.evaluateAll((rows) =>
      rows.map((row) => Array.from(row.children, (cell) => cell.textContent.trim())),
    );
  }

  /** Each member's name and offset, as `color@16`. */
  async offsets(): Promise<string> {
    const rows = await this.rows("Members");
    return rows.map(([offset, , , name]) => `${name}@${offset}`).join(" ");
  }
}

export const test = base.extend<{ calculator: Calculator }, { server: string }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const server = spawn("node", [resolve(REPOSITORY, "web/scripts/serve.js"), "0"]);
      const [url] = await once(server.stdout, "data");
      await use(String(url).trim());
      server.kill();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server),
  // Every test also checks that nothing throws, and that the page asks only for its own files.
  calculator: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const path = request.url().replace(server, "");
      if (request.method() !== "GET" || !/^([\w.-]*$|data:)/.test(path)) faults.push(path);
    });
    await use(new Calculator(page));
    expect(faults).toEqual([]);
  },
});
