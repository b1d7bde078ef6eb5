struct Sun {
    direction: vec3f,
    color: vec3f,
    power: f32,
}

struct Frame {
    view_proj: mat4x4f,
    sun: Sun,
    time: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
