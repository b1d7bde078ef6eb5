struct Push { color: vec4f, scale: f32 }
var<immediate> push: Push;
@group(0) @binding(0) var<storage, read_write> values: array<u32>;
@group(1) @binding(0) var ids: texture_2d<u32>;
@group(1) @binding(1) var nearest: sampler;
@group(4) @binding(0) var image: texture_storage_2d<bgra8unorm, write>;

@id(3) override side: u32;
override gain: f32;

@compute @workgroup_size(side)
fn main() {
    values[0] = textureGather(0, ids, nearest, vec2f(push.scale * gain)).x;
    textureStore(image, vec2u(), push.color);
}
