// Prints the time from a key to its result. It sets no bound, since that depends on the machine.

import { expect, test } from "./calculator";

const KEYS = 200;

function repeated(length: number, line: (index: number) => string): string {
  return Array.from({ length }, (_, index) => line(index)).join("\n");
}

// A block of 40 members, whose first line is typed in, and 120 functions of 8 lines.
const SHADERS = {
  GLSL: `#version 460
layout(std140, binding = 0) uniform Scene { float typed
[1];
${repeated(39, (i) => `    ${["vec3", "float", "mat4", "vec2"][i % 4]} member${i};`)}
} scene;
${repeated(
  120,
  (i) => `vec3 shade${i}(vec3 normal, vec3 light, float roughness) {
    float facing = max(dot(normal, light), 0.0); // Lambert
    vec3 colour = scene.member0 * facing + vec3(0.04, 0.04, 0.04);
    for (int i = 0; i < 4; i++) {
        colour += pow(1.0 - facing, 5.0) * roughness / float(i + 1);
    }
    return clamp(colour, 0.0, 1.0);
}`,
)}`,
  WGSL: `@group(0) @binding(0) var<storage> scene: Scene;
struct Scene { typed
: array<f32, 1>,
${repeated(39, (i) => `    member${i}: ${["vec3f", "f32", "mat4x4f", "vec2f"][i % 4]},`)}
}
${repeated(
  120,
  (i) => `fn shade${i}(normal: vec3f, light: vec3f, roughness: f32) -> vec3f {
    let facing = max(dot(normal, light), 0.0); // Lambert
    var colour = scene.member0 * facing + vec3f(0.04, 0.04, 0.04);
    for (var i = 0; i < 4; i++) {
        colour += pow(1.0 - facing, 5.0) * roughness / f32(i + 1);
    }
    return saturate(colour);
}`,
)}`,
};

/** Marks each key's event, and the moment when the table has changed and is laid out. */
function markKeysAndResults() {
  addEventListener("keydown", () => console.timeStamp("key"), { capture: true });
  new MutationObserver((changes) => {
    if (changes.every(({ oldValue, target }) => oldValue === target.textContent)) return;
    document.body.getBoundingClientRect();
    console.timeStamp("result");
    console.debug("result");
  }).observe(document.querySelector("tbody") as Node, {
    subtree: true,
    characterDataOldValue: true,
  });
}

/** Times are in microseconds: `ts` by the clock, `tts` and `tdur` of the thread's CPU. */
interface TraceEvent {
  name: string;
  ts: number;
  tts: number;
  tdur: number;
  args: { data?: { message?: string; url?: string } };
}

function summary(microseconds: number[]): string {
  const sorted = microseconds.toSorted((a, b) => a - b);
  const [median, slow] = [0.5, 0.9].map((share) => (sorted[KEYS * share] / 1000).toFixed(1));
  return `median ${median} ms, 90th percentile ${slow} ms`;
}

for (const [language, text] of Object.entries(SHADERS)) {
  test(language, async ({ calculator, page, browser }) => {
    await calculator.open();
    await calculator.paste(text);
    for (const key of ["ControlOrMeta+Home", "ArrowDown", "End"]) await page.keyboard.press(key);
    await expect(page.locator("tr[data-linked] th")).toHaveText("typed");
    await page.evaluate(markKeysAndResults);

    await browser.startTracing(page, { categories: ["devtools.timeline"] });
    for (let count = 0; count < KEYS; count++) {
      const result = page.waitForEvent("console");
      await page.keyboard.press(count % 2 ? "Backspace" : "x");
      await result;
      // As between a quick typist's keys.
      await page.waitForTimeout(50);
    }
    const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
    events.sort((a, b) => a.ts - b.ts);

    const [keys, results] = ["key", "result"].map((mark) =>
      events.filter(({ args }) => args.data?.message === mark),
    );
    expect([keys.length, results.length]).toEqual([KEYS, KEYS]);
    const jobs = events.filter(
      ({ name, args }) => name === "FunctionCall" && args.data?.url?.includes("/worker-"),
    );
    const worker = keys.map((key, index) =>
      jobs
        .filter(({ ts }) => key.ts < ts && ts < results[index].ts)
        .reduce((sum, job) => sum + job.tdur, 0),
    );
    const both = keys.map((key, index) => results[index].tts - key.tts + worker[index]);
    console.log(`${language}, ${text.split("\n").length} lines
  CPU, page and worker: ${summary(both)}
  CPU, worker alone:    ${summary(worker)}
  by the clock:         ${summary(keys.map((key, index) => results[index].ts - key.ts))}`);
  });
}
