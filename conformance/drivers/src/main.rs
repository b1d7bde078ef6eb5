//! Holds derived structs and bound ranges against a Vulkan driver.
//!
//! `cargo run --manifest-path conformance/drivers/Cargo.toml`

mod batch;
mod blocks;
mod encoded;
mod route;
mod rules;
mod shader;
mod values;

use std::process::ExitCode;

use anyhow::Result;
use ash::vk;
use fastrand::Rng;
use gpu_examples::Vulkan;
use harness::Tally;

use batch::{BLOCKS_PER_BATCH, Batch};
use values::{CODECS, Codec};

fn main() -> Result<ExitCode> {
    let vulkan = open_device()?;
    println!("{vulkan}");
    let folder = tempfile::tempdir()?;
    let (mut tally, mut rng) = (Tally::default(), Rng::with_seed(1));

    // First, because it takes the layer's findings, and any later one must fail the run.
    if vulkan.is_validated() {
        rules::check(&vulkan, folder.path(), &mut tally)?;
    }

    let blocks = blocks::blocks();
    for (rule_set, packing) in Codec::PACKINGS.into_iter().enumerate() {
        for (some, codecs) in blocks.chunks(BLOCKS_PER_BATCH).zip(CODECS.chunks(BLOCKS_PER_BATCH)) {
            let pairs = some.iter().zip(codecs.iter().map(|all| all[rule_set]));
            let batch = Batch::new(&vulkan, packing, pairs, &mut rng)?;
            batch.check(folder.path(), &mut rng, &mut tally)?;
        }
        println!("{packing}: {} structs", blocks.len());
    }

    if vulkan.is_validated() {
        tally.record("silent validation layer", || "the run".to_owned(), vulkan.finish());
    }
    Ok(tally.conclude())
}

fn open_device() -> Result<Vulkan> {
    let core = vk::PhysicalDeviceFeatures::default()
        .shader_float64(true)
        .shader_int16(true)
        .shader_int64(true);
    let mut vulkan_11 = vk::PhysicalDeviceVulkan11Features::default()
        .storage_buffer16_bit_access(true)
        .uniform_and_storage_buffer16_bit_access(true);
    let mut vulkan_12 = vk::PhysicalDeviceVulkan12Features::default()
        .buffer_device_address(true)
        .scalar_block_layout(true)
        .shader_float16(true)
        .shader_int8(true)
        .storage_buffer8_bit_access(true)
        .uniform_and_storage_buffer8_bit_access(true)
        .uniform_buffer_standard_layout(true);
    let mut descriptor_buffer =
        vk::PhysicalDeviceDescriptorBufferFeaturesEXT::default().descriptor_buffer(true);
    let features = vk::PhysicalDeviceFeatures2::default()
        .features(core)
        .push_next(&mut vulkan_11)
        .push_next(&mut vulkan_12)
        .push_next(&mut descriptor_buffer);
    Vulkan::new(&[ash::ext::descriptor_buffer::NAME, ash::khr::synchronization2::NAME], &features)
}
