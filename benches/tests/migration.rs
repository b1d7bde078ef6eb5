//! Pins the differences in bytes that `docs/migration.md` lists.

use crevice::std140::AsStd140;
use crevice::std430::AsStd430;
use encase::internal::WriteInto;
use encase::{ShaderType, StorageBuffer, UniformBuffer};
use glam::{Mat2, Mat3, Vec2, Vec3, Vec4};
use stridewise::{Std140, Std430};

fn storage(value: &(impl ShaderType + WriteInto)) -> Vec<u8> {
    let mut buffer = StorageBuffer::new(Vec::<u8>::new());
    buffer.write(value).unwrap();
    buffer.into_inner()
}

fn uniform(value: &(impl ShaderType + WriteInto)) -> Vec<u8> {
    let mut buffer = UniformBuffer::new(Vec::<u8>::new());
    buffer.write(value).unwrap();
    buffer.into_inner()
}

#[derive(Default, Std140, Std430, ShaderType, AsStd140, AsStd430)]
struct Small {
    value: f32,
}

#[test]
fn encase_rounds_runtime_arrays_and_keeps_stale_padding() {
    #[derive(Std430, ShaderType)]
    struct Tally {
        bounds: Vec4,
        seen: u32,
        #[shader(size(runtime))]
        votes: Vec<u32>,
    }
    let tally = Tally { bounds: Vec4::ZERO, seen: 0, votes: vec![7] };
    assert_eq!((storage(&tally).len(), Std430::to_vec(&tally).len()), (32, 24));
    assert_eq!(StorageBuffer::new(storage(&tally)).create::<Tally>().unwrap().votes, [7, 0, 0]);
    assert_eq!(Tally::min_size().get(), Std430::min_binding_size::<Tally>());
    assert_eq!(
        (storage(&Vec::<u32>::new()).len(), Std430::to_vec(&Vec::<u32>::new()).len()),
        (4, 0)
    );

    let mut dirty = [0xFF_u8; 32];
    StorageBuffer::new(&mut dirty[..]).write(&[Vec3::ZERO; 2]).unwrap();
    assert_eq!(dirty[12..16], [0xFF; 4]);
}

#[test]
fn encase_uniforms_are_std430() {
    assert_eq!(uniform(&Mat2::IDENTITY), Std430::to_vec(&Mat2::IDENTITY));
    assert_eq!((uniform(&Mat2::IDENTITY).len(), Std140::to_vec(&Mat2::IDENTITY).len()), (16, 32));
    assert_eq!(
        (uniform(&Small::default()).len(), Std140::to_vec(&Small::default()).len()),
        (4, 16)
    );
}

#[test]
fn peers_do_not_pad_a_lone_vector() {
    assert_eq!(
        [storage(&Vec3::ONE).len(), Vec3::std430_size_static(), Std430::to_vec(&Vec3::ONE).len()],
        [12, 12, 16]
    );
}

#[test]
fn crevice_agrees_on_structs_but_not_on_scalar_slices() {
    #[derive(Default, Std140, Std430, AsStd140, AsStd430)]
    struct Mixed {
        a: Vec3,
        b: Small,
        c: Mat2,
        d: Vec2,
        e: Mat3,
        f: bool,
    }
    let mixed =
        Mixed { a: Vec3::ONE, b: Small { value: 2. }, d: Vec2::ONE, f: true, ..Mixed::default() };
    assert_eq!(bytemuck::bytes_of(&mixed.as_std140()), Std140::to_vec(&mixed));
    assert_eq!(bytemuck::bytes_of(&mixed.as_std430()), Std430::to_vec(&mixed));

    let mut bytes = Vec::new();
    crevice::std140::Writer::new(&mut bytes).write(&[1_f32; 5][..]).unwrap();
    assert_eq!((bytes.len(), Std140::to_vec(&[1_f32; 5][..]).len()), (20, 80));
}
