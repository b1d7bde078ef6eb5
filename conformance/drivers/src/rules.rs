//! Holds our VUIDs against the validation layer, which keeps each bad range from the driver.

use std::path::Path;

use anyhow::{Result, ensure};
use ash::vk;
use gpu_examples::{Buffer, Vulkan};
use harness::Tally;
use stridewise::{BoundRange, BufferLimits};

use crate::route::{DescriptorBuffers, Route, USAGE};
use crate::shader;

const WHOLE: u64 = vk::WHOLE_SIZE;

pub fn check(vulkan: &Vulkan, folder: &Path, tally: &mut Tally) -> Result<()> {
    use vk::DescriptorType as Type;

    let spirv = shader::compile("#version 450\nvoid main() {}", folder)?;
    let limits = BufferLimits::from(vulkan.limits);
    let size = limits.max_uniform_range.next_multiple_of(256) + 256;
    let buffer = Buffer::new(vulkan, size, USAGE)?;
    let last = size - 256;

    for (ty, dynamic) in [
        (Type::STORAGE_BUFFER, Type::STORAGE_BUFFER_DYNAMIC),
        (Type::UNIFORM_BUFFER, Type::UNIFORM_BUFFER_DYNAMIC),
    ] {
        let describe = |range: BoundRange| {
            let range = range.within(limits);
            if ty == Type::UNIFORM_BUFFER { range.uniform() } else { range }
        };
        // Offset and range, on both sides of each rule.
        let fixed = [(last, 256), (last, 257), (last, WHOLE), (0, 4), (0, 0), (1, 16)];
        let sets_only = [(size, WHOLE), (0, limits.max_uniform_range), (0, size)];
        // Offset, range and dynamic offset.
        let moved = [(0, 256, last as u32), (0, 257, last as u32), (0, 16, 1), (256, WHOLE, 256)];

        let kernel = Route::Set.kernel(vulkan, &spirv, &[dynamic])?;
        let unmoved = fixed.into_iter().chain(sets_only).map(|(offset, range)| (offset, range, 0));
        for (offset, range, by) in unmoved.chain(moved) {
            let info = vk::DescriptorBufferInfo { buffer: buffer.handle(), offset, range };
            let ours = describe(BoundRange::from_buffer_info(size, &info).moved_by(by));
            // SAFETY: the buffer is alive, and the set is bound only if its write was valid.
            let (_pool, set) = unsafe { kernel.descriptor_set(&[info]) }?;
            if by != 0 {
                // SAFETY: nothing is dispatched, and the layer drops an invalid call.
                vulkan.submit(|commands| unsafe {
                    let (point, layout) = (vk::PipelineBindPoint::COMPUTE, *kernel.layout);
                    vulkan.device.cmd_bind_descriptor_sets(
                        commands,
                        point,
                        layout,
                        0,
                        &[set],
                        &[by],
                    );
                })?;
            }
            tally.record("VUIDs", || format!("{ours:?}"), agree(vulkan, ours));
        }

        for (offset, range) in fixed {
            let address = buffer.address() + offset;
            let info = vk::DescriptorAddressInfoEXT::default().address(address).range(range);
            let ours = describe(BoundRange::from_address_info(size, buffer.address(), &info)?);
            DescriptorBuffers::new(vulkan).descriptor(ty, &info);
            tally.record("VUIDs", || format!("{ours:?}"), agree(vulkan, ours));
        }
    }
    Ok(())
}

/// The layer is silent on a range that we accept, and names our rule for one that we refuse.
fn agree(vulkan: &Vulkan, range: BoundRange) -> Result<()> {
    let theirs: Vec<_> = vulkan.take_findings().into_iter().map(|finding| finding.vuid).collect();
    let ours = range.size();
    let is_agreed = match ours {
        Ok(_) => theirs.is_empty(),
        Err(error) => theirs.iter().any(|vuid| error.vuid == Some(vuid)),
    };
    ensure!(is_agreed, "we say {ours:?}, but the layer says {theirs:?}");
    Ok(())
}
