struct Light {
    position: vec3f,
    color: vec3f,
    kind: u32,
}

@group(0) @binding(0) var<storage> lights: array<Light>;
