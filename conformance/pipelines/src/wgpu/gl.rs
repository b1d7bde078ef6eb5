//! Reads back what a shader sees of a WGSL buffer on wgpu's OpenGL backend. Each word of the buffer
//! holds its own offset, so the shader reports where it found each number.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use harness::Tally;
use stridewise::layout::{Kind, Layout};
use stridewise::reflect::__private::check_storage_on_gl;
use stridewise::reflect::{Reader, Target};
use testkit::{Generator, Options};
use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::{adapter, describe, instance, open, scoped};
use crate::random::wgsl_types;

const STRUCTS: usize = 120;
const BYTES: u32 = 1 << 14;
/// Floats with these bits and an offset in them are ordinary numbers, which no driver changes.
const ONE: u32 = 1f32.to_bits();

pub fn check(seed: u64, tally: &mut Tally) -> Result<()> {
    let adapter = adapter(&instance(wgpu::Backends::GL)).context("this suite needs OpenGL")?;
    println!("wgpu on {}", describe(&adapter));
    let (device, queue) =
        open(&adapter, wgpu::Features::empty(), &wgpu::Limits::downlevel_defaults())?;
    let gl = Gl { device, queue };
    let rng = &mut Rng::with_seed(seed);
    let structs = &mut Generator::new(seed, Options { max_dimensions: 1, ..Options::default() });
    let as_specified = Reader::new().target(Target::WebGpu);

    for space in ["uniform", "uniform", "storage"].repeat(STRUCTS) {
        let (block, structs) = wgsl_types::draw(rng, structs, space);
        let source = format!("{structs}@group(0) @binding(0) var<{space}> v: {};\n", block.name);
        let shader = as_specified.read_bytes("a.wgsl", source.as_bytes())?;
        let layout = shader.block("v")?.layout;
        let is_refused = if space == "uniform" {
            Reader::new().read_bytes("a.wgsl", source.as_bytes())?.block("v").is_err()
        } else {
            check_storage_on_gl(layout).is_err()
        };
        let outcome = gl.misread(&source, layout).and_then(|misread| {
            ensure!(misread.is_some() == is_refused, "refused: {is_refused}, misread: {misread:?}");
            Ok(())
        });
        let verdict = if is_refused { "refused and misread" } else { "passed and read right" };
        tally.record(&format!("OpenGL, {space} {verdict}"), || source.clone(), outcome);
    }
    for verdict in ["refused and misread", "passed and read right"] {
        tally.require(&format!("OpenGL, uniform {verdict}"), STRUCTS / 3);
    }
    Ok(())
}

struct Gl {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Gl {
    /// The first number of `v` that the shader finds elsewhere than `layout` has it.
    fn misread(&self, declarations: &str, layout: &Layout<'_>) -> Result<Option<String>> {
        let mut numbers = Vec::new();
        list_numbers("v".to_owned(), 0, layout, &mut numbers);
        let copy = |(at, (path, _)): (usize, &(String, u64))| {
            format!("seen[{at}] = bitcast<u32>({path});\n")
        };
        let source = format!(
            "{declarations}@group(0) @binding(1) var<storage, read_write> seen: array<u32>;
            @compute @workgroup_size(1) fn main() {{\n{}}}",
            numbers.iter().enumerate().map(copy).collect::<String>()
        );
        let seen = scoped(&self.device, || self.run(&source, numbers.len()))??;
        let found = seen.iter().map(|word| u64::from(word.wrapping_sub(ONE)));
        let mut all = numbers.iter().zip(found);
        let wrong = all.find(|((_, offset), found)| offset != found);
        Ok(wrong.map(|((path, offset), found)| format!("{path} is read at {found}, not {offset}")))
    }

    fn run(&self, source: &str, count: usize) -> Result<Vec<u32>> {
        let device = &self.device;
        let buffer = |words: &[u32], usage| {
            let contents = bytemuck::cast_slice(words);
            device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        let offsets: Vec<u32> = (0..BYTES).step_by(4).map(|offset| ONE + offset).collect();
        let input = buffer(&offsets, BufferUsages::UNIFORM | BufferUsages::STORAGE);
        let output = buffer(&vec![0; count], BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let mapped = buffer(&vec![0; count], BufferUsages::MAP_READ | BufferUsages::COPY_DST);

        let source = wgpu::ShaderSource::Wgsl(source.into());
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let entries = &[(0, &input), (1, &output)].map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.as_entire_binding(),
        });
        let layout = &pipeline.get_bind_group_layout(0);
        let group =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&output, 0, &mapped, 0, None);
        self.queue.submit([encoder.finish()]);
        mapped.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(bytemuck::pod_collect_to_vec(&mapped.get_mapped_range(..)?))
    }
}

/// The expression and the offset of the first number of each vector and column. Of an array, only the
/// first and last elements are taken.
fn list_numbers(path: String, offset: u64, layout: &Layout<'_>, numbers: &mut Vec<(String, u64)>) {
    match layout.kind {
        Kind::Scalar(_) => numbers.push((path, offset)),
        Kind::Vector { .. } => numbers.push((path + ".x", offset)),
        Kind::Matrix { matrix, stride } => {
            numbers.extend(
                (0..matrix.columns).map(|at| (format!("{path}[{at}].x"), offset + at * stride)),
            );
        }
        Kind::Array { element, len, stride } => {
            for at in [0, len.unwrap_or(1) - 1] {
                list_numbers(format!("{path}[{at}]"), offset + at * stride, element, numbers);
            }
        }
        Kind::Struct { members, .. } => {
            for member in members {
                list_numbers(
                    format!("{path}.{}", member.name),
                    offset + member.offset,
                    member.layout,
                    numbers,
                );
            }
        }
    }
}
