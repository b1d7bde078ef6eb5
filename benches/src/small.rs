//! Other ways of writing, each beside the peers that can do it.

use std::hint::black_box;

use crevice::std140::AsStd140;
use crevice::std430::AsStd430;
use encase::{DynamicUniformBuffer, ShaderSize, ShaderType, StorageBuffer, UniformBuffer};
use glam::{Mat3, Mat4, Vec3, Vec4};
use stridewise::{Std140, Std430};

use arrays::timer::{race, succeed};

/// How many times faster we are than the faster peer.
pub struct Duel {
    pub work: &'static str,
    pub nanoseconds: f64,
    pub peer: &'static str,
    pub ratio: f64,
}

#[derive(Clone, Copy, Default, Std140, Std430, ShaderType, AsStd140, AsStd430)]
struct Object {
    model: Mat4,
    normal: Mat3,
    tint: Vec3,
    id: u32,
}

const COUNT: usize = 256;

type Write<'a> = &'a dyn Fn(&mut [u8]);

fn duel(
    work: &'static str,
    ours: Write<'_>,
    encase: Write<'_>,
    crevice: Option<Write<'_>>,
) -> Duel {
    #[repr(align(4096))]
    struct Memory([u8; COUNT * 256]);
    let [mut a, mut b, mut c] = [(); 3].map(|()| Box::new(Memory([0; COUNT * 256])));
    let [ours, by_encase, by_crevice] =
        race([&mut || ours(black_box(&mut a.0)), &mut || encase(black_box(&mut b.0)), &mut || {
            crevice.unwrap_or(encase)(black_box(&mut c.0))
        }]);
    assert!(a.0 == b.0 && a.0 == c.0, "{work}: all must write the same bytes");
    let peer = if crevice.is_some() && by_crevice < by_encase { "crevice" } else { "encase" };
    Duel { work, nanoseconds: ours * 1e9, peer, ratio: by_encase.min(by_crevice) / ours }
}

/// crevice's fastest way: a plain loop over a slice of its mirrors.
fn fill<Mirror: bytemuck::Pod>(memory: &mut [u8], mirrors: impl Iterator<Item = Mirror>) {
    let whole = memory.len() - memory.len() % size_of::<Mirror>();
    bytemuck::cast_slice_mut(&mut memory[..whole])
        .iter_mut()
        .zip(mirrors)
        .for_each(|(slot, mirror)| *slot = mirror);
}

pub fn run() -> Vec<Duel> {
    let objects: Vec<Object> =
        (0..COUNT as u32).map(|id| Object { id, ..Object::default() }).collect();
    vec![
        uniform(&objects[7]),
        dynamic_offsets(&objects),
        iterator(&objects),
        scalar_array(),
        generic(),
        row_major(),
    ]
}

fn uniform(object: &Object) -> Duel {
    duel(
        "One 128-byte uniform",
        &|memory| succeed(Std140::write(black_box(object), memory)),
        &|memory| succeed(UniformBuffer::new(memory).write(black_box(object))),
        Some(&|memory| memory[..128].copy_from_slice(black_box(object).as_std140().as_bytes())),
    )
}

fn dynamic_offsets(objects: &[Object]) -> Duel {
    duel(
        "256 uniforms at dynamic offsets",
        &|memory| {
            let mut packer = Std140::packer(memory, black_box(256)).expect("a power of two");
            black_box(objects).iter().for_each(|object| succeed(packer.push(object)));
        },
        &|memory| {
            let mut buffer = DynamicUniformBuffer::new_with_alignment(memory, black_box(256));
            black_box(objects).iter().for_each(|object| succeed(buffer.write(object)));
        },
        Some(&|memory| {
            let mut writer = crevice::std140::Writer::new(memory);
            for object in black_box(objects) {
                succeed(writer.write(&crevice::std140::DynamicUniform(*object)));
            }
        }),
    )
}

fn iterator(objects: &[Object]) -> Duel {
    let moved =
        || black_box(objects).iter().map(|object| Object { tint: object.tint + 1., ..*object });
    duel(
        "256 elements from an iterator",
        &|memory| succeed(Std430::write_iter(moved(), memory)),
        &|memory| succeed(StorageBuffer::new(memory).write(&moved().collect::<Vec<_>>())),
        Some(&|memory| fill(memory, moved().map(|object| object.as_std430()))),
    )
}

/// Neither peer pads a scalar array, so they get the struct that their users wrap it in.
fn scalar_array() -> Duel {
    #[derive(Clone, Copy, ShaderType, AsStd140)]
    struct Wrapped {
        #[shader(size(16))]
        value: f32,
    }
    let weights: [f32; COUNT] = std::array::from_fn(|index| index as f32);
    let wrapped = weights.map(|value| Wrapped { value });
    duel(
        "`float[256]` in std140",
        &|memory| succeed(Std140::write(black_box(&weights), memory)),
        &|memory| succeed(UniformBuffer::new(memory).write(black_box(&wrapped))),
        Some(&|memory| fill(memory, black_box(&wrapped).iter().map(AsStd140::as_std140))),
    )
}

fn generic() -> Duel {
    #[derive(Clone, Std430, ShaderType)]
    struct Tagged<T: ShaderType + ShaderSize> {
        tag: u32,
        value: T,
    }
    let items = vec![Tagged { tag: 1, value: Vec4::ONE }; COUNT];
    duel(
        "256 generic structs",
        &|memory| succeed(Std430::write(black_box(&items), memory)),
        &|memory| succeed(StorageBuffer::new(memory).write(black_box(&items))),
        None,
    )
}

/// Neither peer has `row_major`, so they transpose as their users do.
fn row_major() -> Duel {
    #[derive(Clone, Std430)]
    struct Bone(#[layout(row_major)] Mat4);
    let bones =
        vec![Bone(Mat4::from_cols_array(&std::array::from_fn(|index| index as f32))); COUNT];
    let transposed = || black_box(&bones).iter().map(|bone| bone.0.transpose());
    duel(
        "256 row-major `mat4`",
        &|memory| succeed(Std430::write(black_box(&bones), memory)),
        &|memory| succeed(StorageBuffer::new(memory).write(&transposed().collect::<Vec<_>>())),
        Some(&|memory| fill(memory, transposed().map(|matrix| matrix.as_std430()))),
    )
}
