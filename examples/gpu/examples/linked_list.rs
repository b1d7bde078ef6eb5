//! Builds a linked list in mapped memory, lets a shader walk it through typed pointers, and
//! compares the shader's sums with the host's. The program embeds its shader.

use anyhow::{Result, ensure};
use ash::vk;
use glam::{Vec2, Vec3};
use gpu_examples::{Buffer, Vulkan};
use stridewise::Pointer;
use stridewise::prelude::*;
use stridewise::reflect::Reader;
use stridewise::reflect::bindings::vulkan::PipelineLayout;
use stridewise::reflect::bindings::{Bindings, Options};

const SHADER: &[u8] = include_bytes!("../shaders/linked_list.comp.spv");

// This one attribute also checks `Node`, `Vertex` and `Total`.
#[derive(Std430)]
#[layout(shader = "shaders/linked_list.comp", shader = "shaders/linked_list.comp.spv")]
struct Push {
    head: Pointer<Node, Std430>,
    total: Pointer<Total, Std430>,
}

#[derive(Std430)]
struct Node {
    next: Pointer<Node, Std430>,
    shift: Vec3,
    count: u32,
    vertices: Pointer<[Vertex], Scalar, 8>,
}

#[derive(Scalar)]
struct Vertex {
    position: Vec3,
    weight: f32,
    uv: Vec2,
}

#[derive(Std430, Debug, Default, PartialEq)]
struct Total {
    nodes: u32,
    position: Vec3,
    uv: Vec2,
}

const NODES: usize = 20;
const VERTICES_PER_NODE: usize = 3;
/// Where the parts lie in the one buffer. The total comes first.
const VERTICES_AT: usize = 256;
const NODES_AT: usize = 2048;

fn main() -> Result<()> {
    let interface = Reader::new().interface_from_bytes("linked_list.comp.spv", SHADER)?;
    let layout = Bindings::new([interface])?.vulkan(&Options::new())?;
    let vulkan = Vulkan::new(&layout.extensions(), &layout.device_features()?.chain())?;
    println!("{vulkan}\n");
    walk(&vulkan, &layout)?;
    vulkan.finish()
}

fn walk(vulkan: &Vulkan, layout: &PipelineLayout) -> Result<()> {
    let usage = vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
    let mut buffer = Buffer::new(vulkan, 4096, usage)?;
    let address = buffer.address();
    let (push, expected) = build(buffer.bytes_mut(), address)?;
    dispatch(vulkan, layout, &Std430::to_vec(&push))?;

    let total: Total = Std430::read(buffer.bytes())?;
    println!("host    {expected:?}\nshader  {total:?}");
    ensure!(total == expected, "the shader read other bytes than the host wrote");
    Ok(())
}

/// Fills `mapped`, which the device sees at `address`. The numbers are small and whole, so their
/// sums are exact in any order.
fn build(mapped: &mut [u8], address: u64) -> Result<(Push, Total)> {
    let vertex = |index: usize| Vertex {
        position: Vec3::new(1.0, 2.0, 3.0) * index as f32,
        weight: (index % 4) as f32,
        uv: Vec2::new(index as f32, 1.0),
    };
    let vertices: Vec<Vertex> = (0..NODES * VERTICES_PER_NODE).map(vertex).collect();
    let at = |offset: usize| address + offset as u64;
    let all = Pointer::write(&vertices[..], &mut mapped[VERTICES_AT..], at(VERTICES_AT))?;
    let total = Pointer::write(&Total::default(), &mut *mapped, address)?;

    let (mut head, mut offset, mut expected) = (Pointer::NULL, NODES_AT, Total::default());
    for (index, own) in vertices.chunks(VERTICES_PER_NODE).enumerate() {
        let node = Node {
            next: head,
            shift: Vec3::Y * index as f32,
            count: own.len() as u32,
            vertices: all.skip((index * VERTICES_PER_NODE) as u64)?,
        };
        head = Pointer::write(&node, &mut mapped[offset..], at(offset))?;
        offset += Std430::size_of(&node)? as usize;

        expected.nodes += 1;
        for vertex in own {
            expected.position += (vertex.position + node.shift) * vertex.weight;
            expected.uv += vertex.uv;
        }
    }
    Ok((Push { head, total }, expected))
}

fn dispatch(vulkan: &Vulkan, layout: &PipelineLayout, push: &[u8]) -> Result<()> {
    let device = &vulkan.device;
    let spirv = ash::util::read_spv(&mut std::io::Cursor::new(SHADER))?;
    // SAFETY: the objects must be alive while they are used, and the addresses valid. Each object is
    // owned until `submit` has waited for the work, and the caller holds the buffer.
    unsafe {
        let made =
            layout.with_create_info(&[], |info| device.create_pipeline_layout(info, None))??;
        let pipeline_layout = vulkan.own(made, ash::Device::destroy_pipeline_layout);
        let pipeline = vulkan.compute_pipeline(&spirv, *pipeline_layout, Default::default())?;
        vulkan.submit(|commands| {
            let stage = vk::ShaderStageFlags::COMPUTE;
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, *pipeline);
            device.cmd_push_constants(commands, *pipeline_layout, stage, 0, push);
            device.cmd_dispatch(commands, 1, 1, 1);
        })
    }
}
