struct Config { width: u32, n_path: u32, n_clip: u32, scale: f32 }
struct Meshlet { start: u32, packed_a: u32, packed_b: u32, scale: f32 }
struct Node { center: vec4f, extent_and_child: vec4f }
struct Job { first: vec4u, pad: array<vec4f, 3> }
struct Bounds { center: vec3f, extent: vec3f }
struct Line { color: vec4f, width: f32 }
@group(3) @binding(0) var<uniform> config: Config;
@group(3) @binding(1) var<uniform> speed: f32;
@group(3) @binding(2) var<uniform> delay: f32;
@group(3) @binding(3) var<uniform> old_config: Config;
var<immediate> line: Line;
