struct Corner {
    @location(0) position: vec2f,
    @location(1) tint: vec4f,
}

struct Instance {
    @location(4) transform_0: vec2f,
    @location(5) transform_1: vec2f,
    @location(6) transform_2: vec2f,
    @location(2) color: vec4f,
    @location(3) is_visible: u32,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
}

@vertex
fn vs_main(corner: Corner, instance: Instance) -> Varyings {
    let transform = mat3x2f(instance.transform_0, instance.transform_1, instance.transform_2);
    let position = transform * vec3f(corner.position * f32(instance.is_visible), 1);
    return Varyings(vec4f(position, 0, 1), corner.tint * instance.color);
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    return in.color;
}
