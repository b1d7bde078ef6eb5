// The page in ordinary use.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import axe from "axe-core";
import { expect, test } from "./calculator";

function write(path: string, text: string): string {
  const whole = test.info().outputPath(path);
  mkdirSync(dirname(whole), { recursive: true });
  writeFileSync(whole, text);
  return whole;
}

test("results follow the keys, and an error is marked at its line", async ({
  calculator,
  page,
}) => {
  await calculator.open();
  await calculator.paste("float a;\n");
  await calculator.editor.pressSequentially("vec3 b;");
  await expect.poll(() => calculator.offsets()).toBe("a@0 b@16");

  await calculator.editor.pressSequentially("\nvec5 c;");
  await expect(calculator.problems).toContainText([/line 3.*vec5/]);
  await expect(page.locator(".cm-line").nth(2).locator(".cm-lintRange-error")).toHaveText("vec5");
  await expect(page.getByRole("tabpanel")).toContainText("Out of date");

  await calculator.paste("float a; vec2 b;");
  expect(await calculator.offsets()).toBe("a@0 b@8");
  await expect(page.locator(".cm-lintRange-error, .outdated")).toHaveCount(0);
  await page.getByRole("radio", { name: "Hex" }).check();
  await calculator.paste("mat4 a; vec3 b[2]; float c;");
  expect(await calculator.offsets()).toBe("a@0x0 b@0x40 c@0x60");
});

test("the source, the table and the map are linked", async ({ calculator, page }) => {
  const expectLinked = async (name: string, cells: number) => {
    await expect(page.locator(".linked-name")).toHaveText(name);
    await expect(page.locator("tr[data-linked] th")).toHaveText(name);
    await expect(page.locator(".map [data-linked]")).toContainText(Array(cells).fill(name));
  };
  await calculator.open();
  await calculator.member("color").hover();
  await expectLinked("color", 2);
  await page.locator(".map button").first().hover();
  await expectLinked("ambient", 1);
  await page.locator(".cm-line", { hasText: "float range" }).hover();
  await expectLinked("range", 2);
  await calculator.member("position").focus();
  await expectLinked("position", 2);
  await page.keyboard.press("ArrowDown");
  await expectLinked("color", 2);
  await calculator.editor.press("ArrowDown");
  await expectLinked("intensity", 2);
});

test("the cursor chooses the block", async ({ calculator, page }) => {
  await calculator.open();
  await calculator.paste("uniform A { float a; };\nuniform B { float b; };");
  expect(await calculator.offsets()).toBe("b@0");
  await page.locator(".cm-line").first().click();
  await expect.poll(() => calculator.offsets()).toBe("a@0");
});

test("the better order is applied, and can be undone", async ({ calculator }) => {
  const text = "/* é😀 */ uniform U {\r\n  float a; // first\r\n  vec4 b;\r\n  float c;\r\n};";
  await calculator.open();
  await calculator.paste(text);
  await calculator.button("Apply this order").click();
  await expect.poll(() => calculator.offsets()).toBe("b@0 a@16 c@20");
  expect(await calculator.text()).toBe(
    "/* é😀 */ uniform U {\n  vec4 b;\n  float a; // first\n  float c;\n};",
  );
  await calculator.editor.press("ControlOrMeta+z");
  await expect.poll(() => calculator.offsets()).toBe("a@0 b@16 c@32");
});

test("a shader with its includes and conditions", async ({ calculator, page }) => {
  const header = write(
    "game/lib/sky.h",
    "struct Sky { vec3 tint;\n#ifdef FOG\nvec4 fog;\n#endif\n};",
  );
  const shader = write(
    "game/draw.frag",
    '#version 450\n#include "sky.h"\nuniform U { Sky sky; float time; };\nvoid main() {}',
  );
  await calculator.open();
  await calculator.drop(shader);
  await expect(calculator.problems).toContainText([/sky\.h.*drop that file/]);
  await calculator.drop(header);
  await expect.poll(() => calculator.offsets()).toBe("sky@0 tint@0 time@16");
  await calculator.button("Define FOG").click();
  await expect.poll(() => calculator.offsets()).toBe("sky@0 tint@0 fog@16 time@32");
  await calculator.member("fog").click();
  await expect(calculator.button("sky.h")).toHaveAttribute("aria-current", "true");
  await expect(page.locator(".linked-name")).toHaveText("fog");

  write("game/stridewise.toml", 'include = ["lib"]');
  await calculator.open();
  await calculator.drop(dirname(shader));
  expect(await calculator.offsets()).toBe("sky@0 tint@0 time@16");
});

test("a link restores the text and the controls", async ({ calculator, page }) => {
  const text = "// größe\nfloat a; vec3 b;";
  await calculator.open();
  await calculator.paste(text);
  await calculator.select("Rules", "scalar");
  await page.getByRole("radio", { name: "Hex" }).check();
  await calculator.button("Copy link").click();
  await expect(calculator.button("Copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page).toHaveURL(link);

  await calculator.open(new URL(link).hash);
  expect([await calculator.text(), await calculator.offsets()]).toEqual([text, "a@0x0 b@0x4"]);
  await calculator.select("Examples", "vec3 aligns to 16");
  await expect(page).toHaveURL(/#example=vec3$/);
  await calculator.button("Undo").click();
  await expect.poll(() => calculator.text()).toBe(text);
});

test("a dump that was packed tightly gets a hint that works", async ({ calculator }) => {
  await calculator.open("#example=dump");
  await calculator.button("Read as scalar").click();
  await calculator.settled();
  const rows = await calculator.rows("Values of elements");
  expect(rows[8].slice(2, -1).map(Number)).toEqual([9, 2.5, -4, 0.25, 0.75]);
});

test("the map is saved as a picture", async ({ calculator, page }) => {
  await calculator.open();
  const download = page.waitForEvent("download");
  await calculator.button("Save the map as SVG").click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("The bytes of Lights");
});

test("Tab passes through the editor, and the keyboard opens a panel", async ({
  calculator,
  page,
}) => {
  await calculator.open();
  await calculator.editor.focus();
  for (const key of "Tab Tab Tab Tab ArrowRight Enter".split(" ")) await page.keyboard.press(key);
  await expect(page.getByRole("tabpanel", { name: "Compare rules" })).toContainText("≠");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
] as const) {
  test(`no panel overflows or fails axe: ${colorScheme}, ${width} px`, async ({
    calculator,
    page,
  }) => {
    const expectSound = async () => {
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    };
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await calculator.open("#example=dump");
    await page.evaluate(axe.source);
    for (const panel of ["Values", "Compare rules", "Code", "Layout"]) {
      await calculator.tab(panel);
      await expectSound();
    }
    await calculator.paste("vec5 a;");
    await expectSound();
  });
}
