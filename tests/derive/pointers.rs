//! The modules come from `glslangValidator -V --target-env vulkan1.2` and `slangc -O0 -target spirv`.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};
use stridewise::prelude::*;
use stridewise::reflect::Reader;
use stridewise::{DeviceAddress, Error, Pointer};

const GLSL: [&str; 2] = ["tests/derive/pointers.comp", "tests/derive/pointers.comp.spv"];
const SLANG: &str = "tests/derive/pointers.slang.spv";

#[derive(Clone, Copy, Scalar, Std430)]
struct Vertex {
    position: Vec3,
    uv: Vec2,
}

type NodeRef = Pointer<Node, Std430, 8>;

#[derive(Std430, Debug, Default, PartialEq)]
struct Links {
    next: NodeRef,
    children: [NodeRef; 2],
}

#[derive(Std430, Debug, Default, PartialEq)]
#[layout(shader = "tests/derive/pointers.comp")]
struct Node {
    links: Links,
    mesh: MeshRef,
    weight: f32,
}

#[derive(Std430, Debug, Default, PartialEq)]
struct MeshRef(Pointer<Mesh, Std430, 8>);

#[derive(Clone, Copy, Pod, Zeroable, Std430)]
#[repr(C)]
struct Mesh {
    vertices: Pointer<[Vertex], Scalar, 4>,
    owner: NodeRef,
}

#[derive(Std430)]
struct Samples {
    rate: u32,
    values: Vec<f32>,
}

#[derive(Std430)]
struct Span<T: Gpu<Std430>> {
    first: Pointer<[T], Std430>,
    len: u32,
}

#[derive(Std430)]
struct Geometry {
    vertices: Pointer<[Vertex], Scalar>,
    normals: Pointer<Vec3, Scalar, 4>,
}

#[derive(Std430)]
#[layout(shader = "tests/derive/pointers.comp", shader = "tests/derive/pointers.comp.spv")]
#[layout(no_mirror)]
struct Push {
    #[layout(flatten)]
    geometry: Geometry,
    transform: Pointer<Mat4, Std430, 64>,
    samples: Pointer<Samples, Std430>,
    head: NodeRef,
    all: Span<MeshRef>,
}

#[derive(Scalar)]
struct Item {
    next: Pointer<Self, Scalar, 8>,
    vertices: Pointer<[Vertex], Scalar, 4>,
    weight: f32,
}

/// Four floats stand for a `float4`.
#[derive(Scalar)]
struct Color {
    red: f32,
    green: f32,
    blue: f32,
    alpha: f32,
}

#[derive(Std430)]
#[layout(shader = "tests/derive/pointers.slang.spv")]
struct Arguments {
    head: Pointer<Item, Scalar>,
    normals: Pointer<[Vec3], Scalar, 4>,
    transforms: Pointer<[Mat4], Scalar>,
    lists: Pointer<[Pointer<[u32], Scalar, 4>], Scalar>,
    pair: [Pointer<Vec2, Scalar>; 2],
    padded: Pointer<[Vertex], Std430>,
    colors: Pointer<Color, Scalar>,
}

fn errors<T: Gpu<Std430>>(path: &str, block: &str) -> String {
    let checked = Reader::new().read(path).unwrap().check::<Std430, T>(block);
    checked.err().map(|error| error.to_string()).unwrap_or_default()
}

#[track_caller]
fn assert_one(errors: &str, part: &str) {
    assert!(errors.contains(part) && errors.lines().count() == 1, "{errors}");
}

#[test]
fn what_the_derive_accepts_passes_at_run_time() {
    for path in GLSL {
        assert_eq!(errors::<Push>(path, "Push") + &errors::<Mesh>(path, "Mesh"), "");
    }
    assert_eq!(errors::<Arguments>(SLANG, "Arguments"), "");
}

/// `Push`, with any type for three of its pointers.
#[derive(Std430)]
struct AnyPush<Transform = DeviceAddress, Head = DeviceAddress, Normals = DeviceAddress> {
    vertices: DeviceAddress,
    normals: Normals,
    transform: Transform,
    samples: u64,
    head: Head,
    all: Span<DeviceAddress>,
}

#[test]
fn a_mistake_is_found_on_the_second_round_of_a_cycle() {
    mod second {
        use super::*;

        #[derive(Std430)]
        pub struct Node {
            links: Links,
            mesh: MeshRef,
            weight: u32,
        }
    }
    #[derive(Std430)]
    struct OtherLinks {
        next: NodeRef,
        children: [Pointer<second::Node, Std430>; 2],
    }
    #[derive(Std430)]
    struct Node {
        links: OtherLinks,
        mesh: MeshRef,
        weight: f32,
    }

    for path in GLSL {
        assert_eq!(errors::<AnyPush>(path, "Push"), "");
        assert_one(
            &errors::<AnyPush<u64, Pointer<Node, Std430>>>(path, "Push"),
            "behind `OtherLinks.children`: `Node.weight` is a uint at offset 32 in Rust, but a float",
        );
    }
}

#[test]
fn the_alignment_and_the_step_are_checked() {
    assert_one(
        &errors::<AnyPush<Pointer<Mat4, Std430>>>(GLSL[0], "Push"),
        "takes the address to be a multiple of 64; give the `Pointer` 64 as its third",
    );
    for path in GLSL {
        assert_one(
            &errors::<AnyPush<u64, u64, Pointer<[Vec3], Std430>>>(path, "Push"),
            "`AnyPush.normals` points to `vec3` as std430 in Rust, but as scalar",
        );
    }
}

#[test]
fn slang_pointers_to_bare_values_are_checked() {
    #[derive(Std430)]
    struct Wrong {
        head: Pointer<Item, Scalar>,
        normals: Pointer<[Vec4], Scalar>,
        transforms: Pointer<[stridewise::RowMajor<Mat4>], Scalar>,
        lists: Pointer<[Pointer<[f32], Scalar>], Scalar>,
        pair: [Pointer<f32, Scalar>; 2],
        padded: Pointer<[Vertex], Scalar>,
        colors: Pointer<Vec4, Scalar, 4>,
    }

    let errors = errors::<Wrong>(SLANG, "Arguments");
    let expected = [
        "`*normals` is a float4 at offset 0 in Rust, but a float3",
        "`Wrong.transforms` points to `float4x4`, which is column-major",
        "`*pair` is a float at offset 0 in Rust, but a float2",
        "`Wrong.padded` points to `Vertex` as scalar in Rust, but as std430",
        "`Wrong.colors` holds a multiple of 4 in Rust",
        "`*lists` is a float at offset 0 in Rust, but a uint",
    ];
    assert_eq!(errors.lines().count(), expected.len(), "{errors}");
    assert!(errors.lines().zip(expected).all(|(line, part)| line.contains(part)), "{errors}");
}

#[test]
fn each_element_of_an_array_meets_its_own_member() {
    #[derive(Std430)]
    #[layout(compare = "bytes")]
    struct Both {
        both: [Pointer<[u32], Std430>; 2],
    }

    let check = |second: &str| {
        let source = format!(
            "#version 460\n#extension GL_EXT_buffer_reference : require
             layout(buffer_reference) buffer A {{ uint a[]; }};
             layout(buffer_reference) buffer B {{ {second} b[]; }};
             layout(push_constant) uniform Push {{ A first; B second; }};"
        );
        Reader::new().read_bytes("a.comp", source.as_bytes())?.check::<Std430, Both>("Push")
    };
    check("uint").unwrap();
    assert_one(
        &check("float").unwrap_err().to_string(),
        "but the shader has a float there in a.comp:4",
    );
}

#[test]
fn a_pointer_is_written_and_read_as_its_address() -> Result<(), Error> {
    let links = Links { next: NodeRef::new(0x1_0000_0008)?, ..Links::default() };
    let node = Node { links, mesh: MeshRef(Pointer::new(64)?), weight: 0.0 };
    let mut mapped = [0xff; 40];
    assert_eq!(NodeRef::write(&node, &mut mapped, 0x1008)?.address(), 0x1008);
    assert_eq!(crate::words(&mapped), [8, 1, 0, 0, 0, 0, 64, 0, 0, 0]);
    assert_eq!(Std430::read::<Node>(&mapped)?, node);
    assert_eq!(NodeStd430::from(&node).mesh, DeviceAddress(64));
    assert!(node.links.children[1].is_null());
    Ok(())
}

#[test]
fn a_bad_address_is_refused_before_anything_is_written() {
    let mut mapped = [0xff; 40];
    let mut write = |address| NodeRef::write(&Node::default(), &mut mapped, address).unwrap_err();
    assert_eq!(write(0x1004), Error::MisalignedAddress { address: 0x1004, align: 8 });
    assert_eq!(write(u64::MAX - 7), Error::AddressOverflow { address: u64::MAX - 7 });
    assert_eq!(mapped, [0xff; 40]);
    assert_eq!(Pointer::<Vec4, Std430, 4>::ALIGNMENT, 16);
}

/// The steps are the `ArrayStride`s of Slang's pointer types.
#[test]
fn pointers_step_by_element() -> Result<(), Error> {
    let vertices = Pointer::<[Vertex], Scalar, 4>::new(1000)?;
    assert_eq!(vertices.element(3)?.address(), 1060);
    assert_eq!(vertices.skip(3)?.element(0)?.offset(-1)?.address(), 1040);
    assert_eq!(Pointer::<[Vertex], Std430>::new(1024)?.skip(1)?.address(), 1056);
    assert_eq!(Pointer::<Item, Scalar, 8>::new(1000)?.offset(1)?.address(), 1024);

    let overflow = Error::AddressOverflow { address: 1000 };
    assert_eq!(vertices.element(u64::MAX), Err(overflow.clone()));
    assert_eq!(vertices.element(0)?.offset(-51), Err(overflow));
    let misaligned = Error::MisalignedAddress { address: 1044, align: 16 };
    assert_eq!(Pointer::<[Vertex], Scalar>::new(1024)?.skip(1), Err(misaligned));
    Ok(())
}
