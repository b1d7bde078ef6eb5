// What the page opens on, and the traps that it teaches.

import { DEFAULTS, type Settings, TYPED, textFile, type Workspace } from "./workspace";

interface Example {
  /** As in a link: `#example=vec3`. */
  id: string;
  title: string;
  workspace: Workspace;
}

function example(
  id: string,
  title: string,
  text: string,
  options: Partial<Settings> = {},
  floats?: number[],
): Example {
  const dump = floats && {
    name: "vertices.bin",
    contents: new Uint8Array(Float32Array.from(floats).buffer),
  };
  const files = [textFile(TYPED, text)];
  return { id, title, workspace: { files, dump, options: { ...DEFAULTS, ...options } } };
}

export const EXAMPLES = [
  example(
    "lights",
    "A buffer of lights",
    `#version 460

// Edit this, or paste your own GLSL or WGSL:
// a whole shader, or just the members.

struct Light {
    float range;
    vec3 position;    // aligns to 16
    vec3 color;
    float intensity;  // fills a gap
};

layout(std430, binding = 0) buffer Lights {
    vec3 ambient;
    Light lights[];
};
`,
  ),
  example(
    "vec3",
    "vec3 aligns to 16",
    `// A vec3 takes 12 bytes, but starts at a
// multiple of 16. Two in a row leave a gap.
vec3 position;
vec3 normal;

// A scalar can use that gap.
float roughness;

// In an array, every vec3 is padded.
vec3 corners[3];
`,
  ),
  example(
    "array",
    "float[] in std140",
    `// std140 rounds an array's stride up to 16.
// These four floats take 64 bytes, where the
// same array on the CPU takes 16.
layout(std140) uniform Blur {
    float weights[4];

    // A vector holds them with no padding.
    vec4 offsets;
};
`,
    { panel: "compare", compared: ["std140", "std430"] },
  ),
  example(
    "mat3",
    "mat3 is not nine floats",
    `// Each column of a matrix is laid out as a
// vector in an array, so a mat3 takes 48 bytes
// and a mat2 takes 32 in std140.
layout(std140) uniform Model {
    mat3 normal_matrix;
    mat2 uv_rotation;
    float scale;
};
`,
  ),
  example(
    "wgsl",
    "WGSL particles",
    `struct Particle {
    age: f32,
    position: vec3f,
    velocity: vec3f,
    mass: f32,
}

struct Simulation {
    alive: atomic<u32>,
    particles: array<Particle>,
}

@group(0) @binding(0)
var<storage, read_write> simulation: Simulation;
`,
  ),
  example(
    "dump",
    "A dump that reads wrong",
    `// The CPU packed each vertex as five floats,
// but the shader steps 32 bytes at a time.
struct Vertex {
    vec3 position;
    vec2 uv;
};

layout(std430) buffer Mesh {
    Vertex vertices[];
};
`,
    { panel: "values" },
    Array.from({ length: 9 }, (_, index) => [index + 1, 2.5, -4, 0.25, 0.75]).flat(),
  ),
];
