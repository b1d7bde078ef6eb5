//! The bytes must be those that the API reads, which are the memory of its own structs.

use std::slice;

use ash::vk;
use stridewise::prelude::*;
use wgpu_types as wgpu;

use crate::words;

#[derive(Std430)]
#[layout(shader = "tests/derive/indirect.comp")]
struct Commands {
    dispatch: vk::DispatchIndirectCommand,
    count: u32,
    draws: Vec<vk::DrawIndexedIndirectCommand>,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, Std430)]
#[layout(shader = "tests/derive/indirect.comp")]
#[repr(C)]
struct Tagged {
    object: u32,
    #[layout(flatten)]
    draw: wgpu::DrawIndirectArgs,
}

#[test]
fn they_are_fields() {
    let draw = vk::DrawIndexedIndirectCommand::default().index_count(6).vertex_offset(-1);
    let dispatch = vk::DispatchIndirectCommand { x: 2, y: 3, z: 4 };
    let bytes = Std430::to_vec(&Commands { dispatch, count: 2, draws: vec![draw; 2] });
    assert_eq!(words(&bytes), [2, 3, 4, 2, 6, 0, 0, !0, 0, 6, 0, 0, !0, 0]);
    assert_eq!(Std430::read::<Commands>(&bytes).unwrap().draws[1].vertex_offset, -1);

    let draw = wgpu::DrawIndirectArgs { vertex_count: 3, first_instance: 9, ..Default::default() };
    assert_eq!(words(&Std430::to_vec(&Tagged { object: 7, draw })), [7, 3, 0, 0, 9]);
}

/// `T` is `size` bytes of numbers, of which the API reads the first `used`.
fn assert_is_its_memory<T: FromGpu<Std430> + Gpu<Scalar> + Gpu<Std140>>(used: usize) {
    let bytes: Vec<u8> = (1..=size_of::<T>() as u8).collect();
    let value: T = Std430::read(&bytes).unwrap();
    // SAFETY: the bytes must be initialised, and the struct's padding comes after the first `used`.
    let memory = unsafe { slice::from_raw_parts((&raw const value).cast::<u8>(), used) };
    assert_eq!(memory, &bytes[..used]);
    for written in [Std430::to_vec(&value), Scalar::to_vec(&value), Std140::to_vec(&value)] {
        assert_eq!(&written[..used], memory);
    }
    assert_eq!(Std430::to_vec(&[value][..]).len(), size_of::<T>());
}

#[test]
fn each_is_written_as_the_api_has_it() {
    assert_is_its_memory::<vk::DrawIndirectCommand>(16);
    assert_is_its_memory::<vk::DrawIndexedIndirectCommand>(20);
    assert_is_its_memory::<vk::DispatchIndirectCommand>(12);
    assert_is_its_memory::<vk::DrawMeshTasksIndirectCommandEXT>(12);
    assert_is_its_memory::<vk::DrawMeshTasksIndirectCommandNV>(8);
    assert_is_its_memory::<vk::TraceRaysIndirectCommandKHR>(12);
    assert_is_its_memory::<vk::TraceRaysIndirectCommand2KHR>(100);
    assert_is_its_memory::<vk::AccelerationStructureBuildRangeInfoKHR>(16);
    assert_is_its_memory::<wgpu::DrawIndirectArgs>(16);
    assert_is_its_memory::<wgpu::DrawIndexedIndirectArgs>(20);
    assert_is_its_memory::<wgpu::DispatchIndirectArgs>(12);
}
