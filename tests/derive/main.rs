//! The derives and the byte functions, used as a program uses them. Expected offsets come from
//! the specifications' rules, and agree with glslang and Slang.

mod beside_encase;
mod buffers;
mod constants;
mod hygiene;
mod in_place;
mod indirect;
mod layouts;
mod mirrors;
mod nesting;
mod pointers;
mod runtime_arrays;
mod spellings;
mod types;
mod vertices;
mod wgsl;

use stridewise::layout::Layout;

fn offsets(layout: &Layout<'_>) -> Vec<u64> {
    layout.members().iter().map(|member| member.offset).collect()
}

fn words(bytes: &[u8]) -> Vec<u32> {
    assert_eq!(bytes.len() % 4, 0);
    bytes.chunks(4).map(bytemuck::pod_read_unaligned).collect()
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    words(bytes).into_iter().map(f32::from_bits).collect()
}
