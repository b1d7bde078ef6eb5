//! A few blocks under one rule set, which share a shader and a buffer.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use ash::vk;
use fastrand::Rng;
use gpu_examples::{Buffer, Kernel, Vulkan};
use harness::Tally;
use stridewise::layout::RuntimeArray;
use stridewise::{BoundRange, BufferLimits, RangeError, RangeFault};

use crate::blocks::{Block, MAX_NUMBERS, count_numbers};
use crate::route::{Route, USAGE};
use crate::shader::{self, PAGE};
use crate::values::{Codec, Sample};

/// Every device binds 12 uniform buffers to a stage.
pub const BLOCKS_PER_BATCH: usize = 12;

/// Long enough for the bulk copies to take their widest steps.
const MAX_LEN: usize = 70;
const RANGES_PER_BLOCK: usize = 16;

/// What fills the buffer wherever nothing should be written.
const UNTOUCHED: u8 = 0xA5;

pub struct Batch<'a> {
    vulkan: &'a Vulkan,
    packing: &'a str,
    slots: Vec<Slot<'a>>,
    pages: Range<usize>,
    buffer: Buffer<'a>,
}

/// A block, and the room in the buffer for the value that the shader reads and the one it writes.
struct Slot<'a> {
    block: &'a Block,
    codec: Codec,
    is_uniform: bool,
    max_len: usize,
    source: Range<usize>,
    target: Range<usize>,
}

impl<'a> Batch<'a> {
    pub fn new(
        vulkan: &'a Vulkan,
        packing: &'a str,
        blocks: impl Iterator<Item = (&'a Block, Codec)>,
        rng: &mut Rng,
    ) -> Result<Self> {
        let limits = BufferLimits::from(vulkan.limits);
        let alignment = limits.uniform_alignment.max(limits.storage_alignment).max(32) as usize;
        let mut end = 0_usize;
        let mut reserve = |size: usize| {
            let start = end.next_multiple_of(alignment);
            end = start + size;
            start..end
        };

        let pages = reserve(8 * (1 + PAGE * BLOCKS_PER_BATCH));
        let mut slots = Vec::new();
        for (block, codec) in blocks {
            let fits = |&len: &usize| count_numbers(&block.declaration, len) <= MAX_NUMBERS;
            let max_len = (0..=MAX_LEN).rfind(fits).expect("two elements fit");
            let size = (codec.write)(rng, max_len).bytes.len();
            let is_uniform = !block.declaration.has_runtime_array()
                && size as u64 <= BufferLimits::VULKAN_1_0.max_uniform_range
                && rng.bool();
            // Room to spare shows a write past the end, and lets a range end after the value.
            let (source, target) = (reserve(size + 64), reserve(size + 64));
            slots.push(Slot { block, codec, is_uniform, max_len, source, target });
        }
        // An odd size makes VK_WHOLE_SIZE an awkward range too.
        let buffer = Buffer::new(vulkan, end as u64 | 1, USAGE)?;
        Ok(Self { vulkan, packing, slots, pages, buffer })
    }

    pub fn check(mut self, folder: &Path, rng: &mut Rng, tally: &mut Tally) -> Result<()> {
        use vk::DescriptorType as Type;

        let blocks: Vec<_> = self.slots.iter().map(|slot| (slot.block, slot.is_uniform)).collect();
        let spirv = shader::compile(&shader::source(self.packing, &blocks), folder)?;
        let mut bindings = vec![Type::STORAGE_BUFFER];
        for slot in &self.slots {
            let source = if slot.is_uniform { Type::UNIFORM_BUFFER } else { Type::STORAGE_BUFFER };
            bindings.extend([source, Type::STORAGE_BUFFER]);
        }
        for route in Route::ALL {
            let kernel = route.kernel(self.vulkan, &spirv, &bindings)?;
            self.check_members(route, &kernel, rng, tally)?;
            for turn in 0..RANGES_PER_BLOCK {
                self.check_lengths(route, &kernel, turn, rng, tally)?;
            }
        }
        Ok(())
    }

    /// The shader reports every number of one value that we wrote, and writes another for us.
    fn check_members(
        &mut self,
        route: Route,
        kernel: &Kernel<'_>,
        rng: &mut Rng,
        tally: &mut Tally,
    ) -> Result<()> {
        self.reset(true);
        let (mut samples, mut ranges) = (Vec::new(), Vec::new());
        for (index, slot) in self.slots.iter().enumerate() {
            // A block that is only an array needs an element, because no range is empty.
            let min_len = usize::from(slot.block.declaration.fields.len() == 1);
            let max_len = if rng.bool() { slot.max_len } else { 2 };
            let len = rng.usize(min_len..=max_len);
            let [given, wanted] = [(); 2].map(|()| (slot.codec.write)(rng, len));

            let (bytes, size) = (self.buffer.bytes_mut(), given.bytes.len());
            bytes[slot.source.clone()][..size].copy_from_slice(&given.bytes);
            bytes[slot.target.clone()][..size].fill(0);
            let words: &mut [u64] = bytemuck::cast_slice_mut(&mut bytes[self.pages.clone()]);
            words[page(index)][1 + given.numbers.len()..][..wanted.numbers.len()]
                .copy_from_slice(&wanted.numbers);

            // lavapipe reads zeros from a uniform range of less than four bytes.
            let source_size = if slot.is_uniform { size.max(4) } else { size };
            let source = self.range(&slot.source, source_size as u64);
            ranges.push([source, self.range(&slot.target, size as u64)]);
            samples.push((given, wanted));
        }
        self.run(route, kernel, &ranges)?;

        for (index, (slot, (given, wanted))) in self.slots.iter().zip(&samples).enumerate() {
            let seen = &self.page(index)[1..][..given.numbers.len()];
            let outcome = same("number", seen, &given.numbers);
            tally.record("values read by shaders", self.describe(slot, route), outcome);
            let outcome = check_written(slot, &self.buffer.bytes()[slot.target.clone()], wanted);
            tally.record("values written by shaders", self.describe(slot, route), outcome);
            let bytes = &self.buffer.bytes()[slot.target.clone()][..wanted.bytes.len()];
            let outcome = crate::encoded::check(
                self.packing,
                &slot.block.declaration,
                &wanted.numbers,
                bytes,
            );
            tally.record("values encoded and decoded", self.describe(slot, route), outcome);
        }
        Ok(())
    }

    /// The shader reports `.length()` alone, so a range may end anywhere.
    fn check_lengths(
        &mut self,
        route: Route,
        kernel: &Kernel<'_>,
        turn: usize,
        rng: &mut Rng,
        tally: &mut Tally,
    ) -> Result<()> {
        self.reset(false);
        let mut ranges = Vec::new();
        for slot in &self.slots {
            let room = slot.source.len() as u64;
            let size = match (slot.codec.layout.runtime_array(), turn, route) {
                (None, ..) => slot.codec.layout.padded_size().max(4),
                (Some(_), 0, Route::Set) => vk::WHOLE_SIZE,
                (Some(array), ..) => awkward_size(array, turn, room, rng).clamp(1, room),
            };
            ranges.push([self.range(&slot.source, size), self.range(&slot.target, room)]);
        }
        self.run(route, kernel, &ranges)?;

        for (index, (slot, [range, _])) in self.slots.iter().zip(&ranges).enumerate() {
            if slot.block.declaration.has_runtime_array() {
                let range = range.through(route.path(&self.buffer));
                let ours = match range.len(slot.codec.layout) {
                    // Drivers differ here, so we give no length.
                    Err(RangeError { fault: RangeFault::RoundedUp { .. }, .. }) => continue,
                    len => len?,
                };
                let theirs = self.page(index)[0];
                let place =
                    || format!("{:?} bytes of {}", range.size(), self.describe(slot, route)());
                tally.record("lengths", place, same("length", &[theirs], &[ours as u64]));
            }
        }
        Ok(())
    }

    fn reset(&mut self, visit_members: bool) {
        let bytes = self.buffer.bytes_mut();
        bytes.fill(UNTOUCHED);
        bytes[..8].copy_from_slice(&u64::from(visit_members).to_le_bytes());
    }

    fn run(&mut self, route: Route, kernel: &Kernel<'_>, pairs: &[[BoundRange; 2]]) -> Result<()> {
        let mut ranges = vec![self.range(&self.pages, self.pages.len() as u64)];
        for (slot, &[source, target]) in self.slots.iter().zip(pairs) {
            ranges.extend([if slot.is_uniform { source.uniform() } else { source }, target]);
        }
        route.run(self.vulkan, kernel, &mut self.buffer, &ranges, pairs.len() as u32)
    }

    fn range(&self, room: &Range<usize>, size: u64) -> BoundRange {
        self.buffer.range(room.start as u64, size)
    }

    fn page(&self, index: usize) -> &[u64] {
        &bytemuck::cast_slice(&self.buffer.bytes()[self.pages.clone()])[page(index)]
    }

    fn describe(&self, slot: &Slot<'_>, route: Route) -> impl Fn() -> String {
        move || {
            let kind = if slot.is_uniform { "uniform" } else { "buffer" };
            let head = format!("layout({}) {kind}", self.packing);
            format!("this block, through {route}\n{}", slot.block.declaration.glsl_block(&head))
        }
    }
}

fn page(index: usize) -> Range<usize> {
    1 + index * PAGE..1 + (index + 1) * PAGE
}

/// Sizes at and around the places where the length changes, and then any.
fn awkward_size(array: RuntimeArray, turn: usize, room: u64, rng: &mut Rng) -> u64 {
    let (start, stride) = (array.offset(), array.stride());
    let later = start + stride * rng.u64(2..=(room.saturating_sub(start) / stride).max(2));
    let edges = [
        1,
        start / 2,
        start.saturating_sub(1),
        start,
        start + 1,
        start + stride - 1,
        start + stride,
        start + stride + 1,
        later.saturating_sub(4),
        later - 1,
        later,
        later + 1,
    ];
    turn.checked_sub(1).and_then(|at| edges.get(at).copied()).unwrap_or_else(|| rng.u64(1..=room))
}

/// We read back the shader's numbers, and its bytes are ours, with the padding still zero.
fn check_written(slot: &Slot<'_>, room: &[u8], wanted: &Sample) -> Result<()> {
    let (bytes, spare) = room.split_at(wanted.bytes.len());
    same("number", &(slot.codec.read)(bytes)?, &wanted.numbers)?;
    same("byte", bytes, &wanted.bytes)?;
    ensure!(spare.iter().all(|&byte| byte == UNTOUCHED), "the shader wrote past our size");
    Ok(())
}

fn same<T: PartialEq + std::fmt::LowerHex>(what: &str, found: &[T], wanted: &[T]) -> Result<()> {
    ensure!(found.len() == wanted.len(), "{} {what}s, not {}", found.len(), wanted.len());
    for (index, (found, wanted)) in found.iter().zip(wanted).enumerate() {
        ensure!(found == wanted, "{what} {index} is {found:#x}, but we expect {wanted:#x}");
    }
    Ok(())
}
