import super::lib::light::Light;

struct Scene {
    ambient: vec4f,
    lights: array<Light, constants::MAX_LIGHTS>,
}

struct Material {
    color: vec4f,
    @if(CLEARCOAT) coat: vec4f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var<uniform> material: Material;

@fragment
fn main() -> @location(0) vec4f {
    return scene.ambient * material.color;
}
