//! Reads back what a shader sees of a WGSL buffer on wgpu's OpenGL backend. Each word of the buffer
//! holds its own offset, so the shader reports where it found each number. It is a fragment shader,
//! since WebGL2 and some desktop contexts have no compute stage.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use harness::Tally;
use stridewise::Std430;
use stridewise::layout::{Kind, Layout, RuleSet};
use stridewise::reflect::__private::check_storage_on_gl;
use stridewise::reflect::declare::{Buffer, Declarations};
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
    let (device, queue) = open(&adapter, wgpu::Features::empty(), &adapter.limits())?;
    let mut gl = Gl { device, queue, has_storage: true };
    // wgpu reports storage buffers for an OpenGL 3.3 context too, and then cannot compile them.
    let plain = gl.misread("@group(0) @binding(0) var<storage> v: u32;", Std430::layout::<u32>());
    if let Err(error) = plain {
        tally.leave_out("OpenGL has no storage buffers", || error.to_string());
        gl.has_storage = false;
    }
    let rng = &mut Rng::with_seed(seed);
    let structs = &mut Generator::new(seed, Options { max_dimensions: 1, ..Options::default() });
    let as_specified = Reader::new().target(Target::WebGpu);

    let spaces = ["uniform", "uniform", "storage"];
    for space in spaces[..2 + usize::from(gl.has_storage)].repeat(STRUCTS) {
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
        gl.check_declarations(RuleSet::Std430, layout, tally);

        let glsl =
            format!("#version 450\n{}", block.glsl_block("layout(std140, binding = 0) uniform"));
        let shader = Reader::new().read_bytes("a.comp", glsl.as_bytes())?;
        gl.check_declarations(RuleSet::Std140, shader.blocks()[0].layout, tally);
    }
    for verdict in ["refused and misread", "passed and read right"] {
        tally.require(&format!("OpenGL, uniform {verdict}"), STRUCTS / 3);
    }
    tally.require("OpenGL, our declarations", STRUCTS);
    Ok(())
}

struct Gl {
    device: wgpu::Device,
    queue: wgpu::Queue,
    has_storage: bool,
}

impl Gl {
    fn check_declarations(&self, rules: RuleSet, layout: &Layout<'_>, tally: &mut Tally) {
        let (set, binding) = (0, 0);
        let storage = self.has_storage.then_some(Buffer::ReadOnlyStorage { set, binding });
        for buffer in [Buffer::Uniform { set, binding }].into_iter().chain(storage) {
            match Declarations::wgsl().block_with(rules, layout, "v", buffer) {
                // Without padding, the first check has run the same text.
                Ok(declarations)
                    if !declarations.to_string().contains("_pad") && rules == RuleSet::Std430 => {}
                Ok(declarations) => {
                    let source = declarations.to_string();
                    let outcome = self.misread(&source, layout).and_then(|misread| {
                        ensure!(misread.is_none(), "misread: {misread:?}");
                        Ok(())
                    });
                    tally.record("OpenGL, our declarations", || source.clone(), outcome);
                }
                Err(error) => tally.leave_out("WGSL cannot declare it", || error.to_string()),
            }
        }
    }

    /// The first number of `v` that the shader finds elsewhere than `layout` has it.
    fn misread(&self, declarations: &str, layout: &Layout<'_>) -> Result<Option<String>> {
        let mut numbers = Vec::new();
        list_numbers("v".to_owned(), 0, layout, &mut numbers);
        let values: Vec<_> =
            numbers.iter().map(|(path, _)| format!("bitcast<u32>({path})")).collect();
        let source = format!(
            "{declarations}
            @vertex fn cover(@builtin(vertex_index) at: u32) -> @builtin(position) vec4f {{
                return vec4f(f32(at & 1) * 4 - 1, f32(at >> 1) * 4 - 1, 0, 1);
            }}
            @fragment fn report(@builtin(position) at: vec4f) -> @location(0) u32 {{
                var seen = array({});
                return seen[u32(at.x)];
            }}",
            values.join(", ")
        );
        let seen = scoped(&self.device, || self.run(&source, numbers.len() as u32))??;
        let found = seen.iter().map(|word| u64::from(word.wrapping_sub(ONE)));
        let mut all = numbers.iter().zip(found);
        let wrong = all.find(|((_, offset), found)| offset != found);
        Ok(wrong.map(|((path, offset), found)| format!("{path} is read at {found}, not {offset}")))
    }

    /// Draws a row of `width` texels, and gives them.
    fn run(&self, source: &str, width: u32) -> Result<Vec<u32>> {
        const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
        let (device, label) = (&self.device, None);
        let buffer = |words: &[u32], usage| {
            let contents = bytemuck::cast_slice(words);
            device.create_buffer_init(&BufferInitDescriptor { label, contents, usage })
        };
        let offsets: Vec<u32> = (0..BYTES).step_by(4).map(|offset| ONE + offset).collect();
        let storage = if self.has_storage { BufferUsages::STORAGE } else { BufferUsages::empty() };
        let input = buffer(&offsets, BufferUsages::UNIFORM | storage);
        let mapped =
            buffer(&vec![0; width as usize], BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let size = wgpu::Extent3d { width, ..Default::default() };
        let row = device.create_texture(&wgpu::TextureDescriptor {
            label,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });

        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let (entry_point, options) = (None, wgpu::PipelineCompilationOptions::default);
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: options(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options: options(),
                targets: &[Some(FORMAT.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: input.as_entire_binding() }];
        let layout = &pipeline.get_bind_group_layout(0);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries });

        let mut encoder = device.create_command_encoder(&Default::default());
        let target = wgpu::RenderPassColorAttachment {
            view: &row.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let color_attachments = &[Some(target)];
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        let destination = wgpu::TexelCopyBufferInfo { buffer: &mapped, layout: Default::default() };
        encoder.copy_texture_to_buffer(row.as_image_copy(), destination, size);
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
