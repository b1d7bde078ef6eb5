// Prints the time from a key to its result. It sets no bound, since that depends on the machine.

import { expect, test } from "./calculator";

const KEYS = 300;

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

/** From the key's event until the table has changed and the browser has laid the page out. */
function nextResult(): Promise<number> {
  return new Promise((resolve) => {
    let start = 0;
    addEventListener("keydown", () => (start = performance.now()), { capture: true, once: true });
    const changes = { subtree: true, characterData: true };
    new MutationObserver((_, observer) => {
      observer.disconnect();
      document.body.getBoundingClientRect();
      resolve(performance.now() - start);
    }).observe(document.querySelector("tbody") as Node, changes);
  });
}

for (const [language, text] of Object.entries(SHADERS)) {
  test(language, async ({ calculator, page }) => {
    await calculator.open();
    await calculator.paste(text);
    for (const key of ["ControlOrMeta+Home", "ArrowDown", "End"]) await page.keyboard.press(key);
    await expect(calculator.member("typed")).toBeVisible();

    const times: number[] = [];
    for (let count = 0; count < KEYS; count++) {
      const pending = await page.evaluateHandle(`({ time: (${nextResult})() })`);
      await page.keyboard.press(count % 2 ? "Backspace" : "x");
      times.push(await pending.evaluate((it) => (it as { time: Promise<number> }).time));
      // As between a quick typist's keys, in which the last frame is painted.
      await page.waitForTimeout(50);
    }
    times.sort((a, b) => a - b);
    const [median, slow] = [0.5, 0.9].map((share) => times[KEYS * share].toFixed(1));
    const lines = text.split("\n").length;
    console.log(`${language}, ${lines} lines: median ${median} ms, 90th percentile ${slow} ms`);
  });
}
