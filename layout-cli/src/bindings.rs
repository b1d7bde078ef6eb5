//! `stridewise bindings`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use stridewise_reflect::{Error, Shader, Target};
use stridewise_tools::bindings::{self, Bindings, Interface};
use stridewise_tools::report::{json, text};

use crate::input::Preprocessor;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  stridewise bindings scene.vert scene.frag --unbounded-max 1024
  stridewise bindings scene.frag.spv --target metal
  stridewise bindings post.wgsl --target webgpu --entry blur --json";

/// Print the descriptor layout of one pipeline for Vulkan, Metal or WebGPU
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The pipeline's GLSL, WGSL or SPIR-V files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The API to give the layout for
    #[arg(long, value_name = "API", default_value = "vulkan")]
    target: Api,
    /// Take only this entry point; may repeat [default: all]
    #[arg(long, value_name = "NAME")]
    entry: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    preprocessor: Preprocessor,
}

#[derive(Clone, Copy, ValueEnum)]
enum Api {
    Vulkan,
    Metal,
    Webgpu,
}

#[derive(Args)]
#[command(next_help_heading = "Layout")]
struct Choices {
    /// The size of all unbounded descriptor arrays, or of one; may repeat [default: 4096]
    #[arg(long, value_name = "[SET:BINDING=]N", value_parser = cap)]
    unbounded_max: Vec<(Option<Slot>, u32)>,
    /// Require every descriptor of an unbounded array to be written
    #[arg(long)]
    no_partially_bound: bool,
    /// Vulkan: always allocate an unbounded array at its full size
    #[arg(long)]
    no_variable_count: bool,
    /// Vulkan: let unbounded arrays be written while they are bound
    #[arg(long)]
    update_after_bind: bool,
    /// Give a buffer a dynamic offset; may repeat
    #[arg(long, value_name = "SET:BINDING", value_parser = slot)]
    dynamic: Vec<Slot>,
    /// WebGPU: make a texture unfilterable, or a sampler non-filtering; may repeat
    #[arg(long, value_name = "SET:BINDING", value_parser = slot)]
    unfiltered: Vec<Slot>,
    /// WebGPU: allow wgpu's native features, such as binding arrays
    #[arg(long)]
    native: bool,
}

type Slot = (u32, u32);

fn slot(text: &str) -> Result<Slot, &'static str> {
    let numbers =
        text.split_once(':').and_then(|(set, binding)| set.parse().ok().zip(binding.parse().ok()));
    numbers.ok_or("expected a set and a binding, such as 1:0")
}

fn cap(text: &str) -> Result<(Option<Slot>, u32), &'static str> {
    let (at, count) = text.split_once('=').map_or((None, text), |(at, count)| (Some(at), count));
    let count = count.parse().map_err(|_| "expected a count, such as 1024 or 1:0=1024")?;
    Ok((at.map(slot).transpose()?, count))
}

impl Choices {
    fn options(&self) -> bindings::Options {
        let options = bindings::Options::new()
            .partially_bound(!self.no_partially_bound)
            .variable_count(!self.no_variable_count)
            .update_after_bind(self.update_after_bind)
            .wgpu_native(self.native);
        let options = self.unbounded_max.iter().fold(options, |options, &(at, count)| match at {
            Some((set, binding)) => options.binding_max(set, binding, count),
            None => options.unbounded_max(count),
        });
        let options = self.dynamic.iter().fold(options, |all, at| all.dynamic_offset(at.0, at.1));
        self.unfiltered.iter().fold(options, |all, at| all.unfiltered(at.0, at.1))
    }
}

impl Options {
    pub fn run(self, output: &mut Output) -> Result<(), Error> {
        // None of these APIs takes OpenGL's GLSL.
        let reader = self.preprocessor.reader().target(Target::Vulkan);
        let shaders: Vec<_> =
            self.files.iter().map(|file| reader.read(file)).collect::<Result<_, _>>()?;
        Shader::check_specializations(&shaders)?;
        let bindings =
            Bindings::new(self.select(shaders.iter().map(Shader::interface).collect())?)?;
        let options = self.choices.options();
        match (self.target, self.json) {
            (Api::Vulkan, false) => output.styled(&text::vulkan(&bindings.vulkan(&options)?)),
            (Api::Metal, false) => output.styled(&text::metal(&bindings.metal(&options)?)),
            (Api::Webgpu, false) => output.styled(&text::webgpu(&bindings.webgpu(&options)?)),
            (Api::Vulkan, true) => {
                let layout = bindings.vulkan(&options)?;
                output.stream(|out| json::vulkan(&layout, out));
            }
            (Api::Metal, true) => {
                let functions = bindings.metal(&options)?;
                output.stream(|out| json::metal(&functions, out));
            }
            (Api::Webgpu, true) => {
                let layout = bindings.webgpu(&options)?;
                output.stream(|out| json::webgpu(&layout, out));
            }
        }
        Ok(())
    }

    /// Each name must be in some file. A file with none of them is left out.
    fn select(&self, interfaces: Vec<Interface>) -> Result<Vec<Interface>, Error> {
        let has = |interface: &Interface, wanted: &str| {
            interface.entry_points().any(|(name, _)| name == wanted)
        };
        let wanted = || self.entry.iter().map(String::as_str);
        if let Some(unknown) = wanted().find(|name| !interfaces.iter().any(|file| has(file, name)))
        {
            interfaces[0].select(&[unknown])?;
        }
        if self.entry.is_empty() {
            return Ok(interfaces);
        }
        let selected = interfaces.iter().filter_map(|interface| {
            let own: Vec<_> = wanted().filter(|name| has(interface, name)).collect();
            (!own.is_empty()).then(|| interface.select(&own))
        });
        selected.collect()
    }
}
