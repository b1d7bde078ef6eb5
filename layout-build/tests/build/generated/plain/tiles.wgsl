const ROWS = 4u;
const columns = 3;
const FAR = 0x10000000000;
const PI = 3.14159265358979;
const TINT = vec3f(0.5, 1, 0.1);
override sharp = true;

struct Tiles { cells: array<array<f32, columns>, ROWS> }

@group(1) @binding(0) var<storage> tiles: Tiles;
@group(1) @binding(1) var<storage> heights: array<f32, ROWS>;

@compute @workgroup_size(ROWS, 2)
fn blur() {}
