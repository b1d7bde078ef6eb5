struct Corner {
    @location(0) position: vec3f,
    @location(1) color: vec4f,
}

struct Instance {
    @location(4) model_0: vec4f,
    @location(5) model_1: vec4f,
    @location(6) model_2: vec4f,
    @location(7) model_3: vec4f,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn vs_main(corner: Corner, instance: Instance) -> Varyings {
    let model = mat4x4f(instance.model_0, instance.model_1, instance.model_2, instance.model_3);
    return Varyings(model * vec4f(corner.position, 1), corner.color);
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    return in.color;
}
