struct Spark {
    position: vec2f,
    velocity: vec2f,
    color: u32,
    life: f32,
}

@group(0) @binding(0) var<storage, read_write> sparks: array<Spark>;

struct Corner { @location(0) position: vec2f, @location(1) uv: vec2f }
struct Instance { @location(2) position: vec2f, @location(3) color: vec4f }

@vertex fn draw(corner: Corner, spark: Instance) -> @builtin(position) vec4f {
    return vec4f(corner.position + spark.position, 0, 1);
}

@vertex fn translated(@location(1) turn_1_: vec2f, @location(4) turn_2_: vec2f) -> @builtin(position) vec4f {
    return vec4f(turn_1_, turn_2_);
}

@vertex fn shadow(@builtin(vertex_index) index: u32, @location(0) position: vec2f) -> @builtin(position) vec4f {
    return vec4f(position, 0, 1);
}
