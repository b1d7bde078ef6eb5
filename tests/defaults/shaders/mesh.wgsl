struct Corner { @location(0) position: vec3f, @location(1) color: vec4f }
struct Instance { @location(2) position: vec3f, @location(3) turn_0: vec2f, @location(4) turn_1: vec2f }
@vertex fn draw(corner: Corner, instance: Instance) -> @builtin(position) vec4f { return vec4f(); }
@vertex fn shadow(@location(1) position: vec3f) -> @builtin(position) vec4f { return vec4f(); }
@vertex fn outline(@location(0) point: vec3f) -> @builtin(position) vec4f { return vec4f(); }
@vertex fn sky() -> @builtin(position) vec4f { return vec4f(); }
