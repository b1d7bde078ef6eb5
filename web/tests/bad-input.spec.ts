// Bad input gives a message, and the page goes on working with the user's text intact.

import { writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { type Calculator, expect, fragment, test } from "./calculator";

async function expectRecovery(calculator: Calculator) {
  await calculator.paste("float a; vec3 b;");
  expect(await calculator.offsets()).toBe("a@0 b@16");
  await expect(calculator.problems).toHaveCount(0);
}

/** No input is known to trap or hang the module, so the worker does so on two marked words. */
async function plantFaults(page: Page) {
  const faults = `{
    const encode = TextEncoder.prototype.encode;
    let isMarked = false;
    TextEncoder.prototype.encode = function (text) {
      while (text.includes("HANG"));
      // The module panics on a request that is not JSON, and the request comes after the files.
      const bytes = encode.call(this, isMarked ? "not JSON" : text);
      isMarked ||= text.includes("TRAP");
      return bytes;
    };
  }`;
  await page.route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: faults + (await response.text()) });
  });
}

test("a trap in the module", async ({ calculator, page }) => {
  await plantFaults(page);
  await calculator.open();
  await calculator.paste("float TRAP;");
  await expect(calculator.problems).toContainText([/stopped on this input.*unreachable/]);
  expect(await calculator.text()).toBe("float TRAP;");
  await expectRecovery(calculator);
});

test("a module that never answers", async ({ calculator, page }) => {
  await plantFaults(page);
  await page.clock.install();
  await calculator.open();
  await calculator.editor.fill("float HANG;");
  await expect(page.getByRole("tabpanel")).toHaveAttribute("aria-busy", "true");
  await page.clock.fastForward(21_000);
  await expect(calculator.problems).toContainText([/no answer in 20 s/]);
  expect(await calculator.text()).toBe("float HANG;");
  await expectRecovery(calculator);
});

test("input past the readers' limits gets their message", async ({ calculator }) => {
  const deep = (inner: string) => "(".repeat(5000) + inner + ")".repeat(5000);
  const chain = (length: number, link: (index: number) => string) =>
    Array.from({ length }, (_, index) => link(index)).join("\n");
  const inputs = [
    `float a[${deep("1")}];`,
    `a: array<f32, ${deep("1")}>`,
    `#define F(x) x\nfloat a[${"F(".repeat(1000)}1${")".repeat(1000)}];`,
    `${chain(500, (i) => `const c${i} = c${i + 1} + 1;`)} const c500 = 1; a: array<f32, c0>`,
    `struct S0 { float a; }; ${chain(40, (i) => `struct S${i + 1} { S${i} a, b; };`)} uniform U { S40 s; };`,
    `${chain(40, (i) => `#define M${i} M${i + 1} M${i + 1}`)}\nuniform U { M0 };`,
    "mat4 a[2000000000][2000000000];",
  ];
  await calculator.open();
  for (const input of inputs) {
    await calculator.paste(input);
    await expect(calculator.problems.first()).toContainText("Error");
    await expect(calculator.problems.first()).not.toContainText("stopped on this input");
    await expectRecovery(calculator);
  }
});

test("a file that is too large, and damaged SPIR-V", async ({ calculator }) => {
  const [large, damaged] = ["large.frag", "damaged.spv"].map((it) => test.info().outputPath(it));
  writeFileSync(large, " ".repeat((16 << 20) + 1));
  writeFileSync(damaged, Uint32Array.of(0x07230203, 0x10000, 0, 9, 0, 0xffff0001));
  await calculator.open();
  await calculator.paste("float mine;");
  await calculator.drop(large);
  await expect(calculator.notice).toContainText("a shader may have 16 MiB");
  await calculator.drop(damaged);
  await expect(calculator.problems).toContainText([/Error.*SPIR-V/]);
  await calculator.button("Close damaged.spv").click();
  await expect.poll(() => calculator.offsets()).toBe("mine@0");
});

test("links that are damaged, too large or of the wrong types", async ({ calculator }) => {
  const files = [{ name: "shader", text: "float a;" }];
  const refused = [
    fragment({ files }).slice(0, -8),
    fragment({ files: [] }),
    fragment({ files: [{ name: 1, text: "" }] }),
    fragment({ files: [{ name: "shader", text: " ".repeat(2 << 20) }] }),
    "#example=none",
  ];
  for (const link of refused) {
    await calculator.open(link);
    await expect(calculator.notice).toContainText("The link cannot be opened");
    expect(await calculator.offsets()).toContain("ambient@0");
  }
  const options = { panel: "none", blockIndex: -1, compared: 3, rules: null, main: "missing" };
  await calculator.open(fragment({ files, options }));
  expect(await calculator.offsets()).toBe("a@0");
});

test("names from a link or a shader stay text", async ({ calculator, page }) => {
  const markup = "<b id=planted>bold</b>";
  const files = [{ name: `${markup}.frag`, text: `#version 450\n#error ${markup}` }];
  await calculator.open(fragment({ files }));
  await expect(page.getByLabel("Files")).toContainText(markup);
  await expect(calculator.problems).toContainText(["planted"]);
  await page.locator(".cm-lint-marker").hover();
  await expect(page.locator(".cm-tooltip")).toContainText("planted");
  await expect(page.locator("#planted")).toHaveCount(0);
});
