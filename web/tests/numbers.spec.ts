// What the page shows equals what the `stridewise` program prints.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RULES } from "../page/engine/protocol";
import { EXAMPLES } from "../page/state/examples";
import { type Calculator, expect, REPOSITORY, stridewise, test } from "./calculator";

interface Member {
  name: string;
  offset: number;
  size?: number;
  align: number;
  array?: { stride: number }[];
  matrix_stride?: number;
  members?: Member[];
}

interface Block {
  size: number;
  members: Member[];
}

const PARTICLES = join(REPOSITORY, "examples/shaders/particles.comp");
const MODULES = join(REPOSITORY, "layout-reflect/tests/modules/shaders");
const MIXED = `struct Inner { vec2 uv; double weight; mat2x3 basis; };
float a; vec3 b; float c[2][3]; Inner inner[2]; bool d; layout(row_major) mat3x4 e; ivec3 rest[];`;

function blocks(args: string[], input?: string): Block[] {
  return JSON.parse(stridewise(["show", "--json", ...args], input)).blocks;
}

/** As the page lists them: in memory order, with offsets from the start of the block. */
function flattened(members: Member[], base = 0): Member[] {
  return members
    .toSorted((a, b) => a.offset - b.offset)
    .flatMap((member) => {
      const offset = base + member.offset;
      return [{ ...member, offset }, ...flattened(member.members ?? [], offset)];
    });
}

function strides({ array = [], matrix_stride }: Member): number[] {
  return [...array.map(({ stride }) => stride), ...(matrix_stride ? [matrix_stride] : [])];
}

async function expectBlock(calculator: Calculator, block: Block) {
  const shown = (await calculator.rows("Members")).map(([offset, size, align, , type]) => {
    const given = type.match(/stride \d+( and \d+)*/g)?.join();
    return [offset, size, align, given?.match(/\d+/g)?.map(Number) ?? []];
  });
  const printed = flattened(block.members).map((member) => {
    const size = member.size ?? `${strides(member)[0]} × n`;
    return [...[member.offset, size, member.align].map(String), strides(member)];
  });
  expect(printed).not.toEqual([]);
  expect(shown).toEqual(printed);
  const size = await calculator.page.locator(".facts dd").first().textContent();
  expect(size).toMatch(block.size ? new RegExp(`^${block.size} (byte|\\+)`) : /^\d+ × n/);
}

test("each example, under each rule set", async ({ calculator }) => {
  await calculator.open();
  for (const { id, title, workspace } of EXAMPLES) {
    await calculator.select("Examples", title);
    await calculator.tab("Layout");
    const text = String(workspace.files[0].contents);
    const args = id === "wgsl" ? ["-", "--wgsl"] : ["-"];
    await expectBlock(calculator, blocks(args, text)[0]);
    for (const rules of RULES) {
      await calculator.select("Rules", rules);
      await expectBlock(calculator, blocks([...args, "--rules", rules], text)[0]);
    }
  }
});

test("bare members of either language, and offsets past 32 bits", async ({ calculator }) => {
  await calculator.open();
  await calculator.paste(MIXED);
  await expectBlock(calculator, blocks(["-"], MIXED)[0]);

  const wgsl = "a: f32, @align(32) b: vec3f, @size(64) c: mat3x3f, d: array<vec2u, 3>";
  await calculator.paste(wgsl);
  await expectBlock(calculator, blocks(["-", "--wgsl"], wgsl)[0]);

  const large = "float a; vec4 b[1000000000];";
  await calculator.paste(large);
  await expectBlock(calculator, blocks(["-"], large)[0]);
});

for (const name of ["scene.frag.spv", "scene.hlsl.spv", "blocks.stripped.spv", "pointers.spv"]) {
  test(`every block of ${name}`, async ({ calculator }) => {
    await calculator.open();
    await calculator.drop(join(MODULES, name));
    const all = blocks([join(MODULES, name)]);
    expect(all).not.toEqual([]);
    for (const [index, block] of all.entries()) {
      if (all.length > 1) await calculator.select("Block", { index });
      await expectBlock(calculator, block);
    }
  });
}

test("rule sets side by side, with their differences marked", async ({ calculator, page }) => {
  const text = "float a; vec3 b; float c[2]; mat3 d; float e;";
  await calculator.open();
  await calculator.paste(text);
  await calculator.tab("Compare rules");
  for (const rules of RULES) await page.getByRole("checkbox", { name: rules }).check();
  await calculator.settled();

  const columns = blocks(["-", "--rules", "all"], text).map(({ members, size }) => [
    ...members.map((member) => [member.offset, ...strides(member)].join(", stride ")),
    String(size),
  ]);
  const printed = columns[RULES.indexOf("std430")].map((declared, row) =>
    columns.map((column) => (column[row] === declared ? "" : "≠") + column[row]),
  );
  const shown = await calculator.rows("Offsets", "tbody tr, tfoot tr:first-child");
  expect(shown.map((row) => row.slice(-RULES.length))).toEqual(printed);
});

test("range to length, and length to range", async ({ calculator, page }) => {
  const len = (...args: string[]) => stridewise(["len", PARTICLES, ...args]).trim();
  await calculator.open();
  await calculator.drop(PARTICLES);
  for (const range of ["1024", "0x1000", "64KiB", "47", "8589934592"]) {
    await calculator.fill("Bound range in bytes", range);
    await expect(page.getByLabel("Length in elements")).toHaveValue(len("--range", range));
  }
  for (const count of ["1", "31", "4000000000"]) {
    await calculator.fill("Length in elements", count);
    await expect(page.getByLabel("Bound range in bytes")).toHaveValue(len("--count", count));
  }
  await calculator.fill("Length in elements", "many");
  await expect(page.getByLabel("Bound range in bytes")).toHaveValue("");
  await expect(page.getByLabel("Runtime array")).toContainText("expected a count");
});

test("the Rust structs, and declarations that read back alike", async ({ calculator, page }) => {
  const copy = async (language: string) => {
    await page.getByRole("radio", { name: language }).check();
    await calculator.settled();
    await calculator.button("Copy code").click();
    await expect(calculator.button("Copied")).toBeVisible();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const structs = (rust: string) => rust.match(/^pub struct[^}]*}/gm) ?? [rust];
  const places = ([{ members }]: Block[]) =>
    flattened(members).map((member) => [member.name, member.offset, strides(member)]);

  await calculator.open();
  await calculator.drop(PARTICLES);
  await calculator.tab("Code");
  expect(structs(await copy("Rust"))).toEqual(structs(stridewise(["rust", PARTICLES, "--glam"])));
  const original = places(blocks([PARTICLES]));
  expect(places(blocks(["-", "--wgsl"], await copy("WGSL")))).toEqual(original);
  expect(places(blocks(["-"], await copy("GLSL")))).toEqual(original);

  await page.getByRole("radio", { name: "HLSL" }).check();
  await expect(page.getByRole("tabpanel")).toContainText("cannot be declared in HLSL");
  await calculator.paste("uniform Sun { vec3 direction; float power; };");
  expect(await copy("HLSL")).toContain("float3 direction");
  expect(await copy("Slang")).toContain("float3 direction");
});

test("a dump's values, on the page and saved", async ({ calculator, page }) => {
  const floats = Float32Array.from({ length: 4 + 8 * 3 }, (_, index) =>
    index < 4 ? 0 : index / 4,
  );
  const dump = test.info().outputPath("dump.bin");
  writeFileSync(dump, floats);
  await calculator.open();
  await calculator.drop(PARTICLES);
  await calculator.button("Dismiss").click();
  await calculator.drop(dump);

  const { particles } = JSON.parse(stridewise(["decode", PARTICLES, dump, "--json"]));
  const rows = await calculator.rows("Values of elements");
  expect(rows.map((row) => row.slice(2, -1).map(Number))).toEqual(
    particles.map((particle: object) => Object.values(particle).flat()),
  );
  for (const format of ["json", "csv"]) {
    const download = page.waitForEvent("download");
    await calculator.button(`Save ${format.toUpperCase()}`).click();
    const saved = readFileSync(await (await download).path(), "utf8");
    expect(saved).toBe(stridewise(["decode", PARTICLES, dump, `--${format}`]));
  }
  await calculator.fill("Bound offset", "4096");
  await expect(page.getByRole("tabpanel")).toContainText("the dump has 112 bytes");
});
