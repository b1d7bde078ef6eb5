//! The options that say what to read.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use stridewise_build::Shaders;
use stridewise_reflect::{Error, Reader, Selector, Shader, Target, limits};

use crate::declarations;

/// The options of the shader compiler that bear on layouts.
#[derive(Args)]
#[command(next_help_heading = "Preprocessor")]
pub struct Preprocessor {
    /// Search DIR for #include files
    #[arg(short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Define a macro; without a value it is empty
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    define: Vec<String>,
}

impl Preprocessor {
    fn defines(&self) -> impl Iterator<Item = (&str, &str)> {
        self.define.iter().map(|define| define.split_once('=').unwrap_or((define, "")))
    }

    pub fn reader(&self) -> Reader {
        let reader = self.include.iter().fold(Reader::new(), Reader::include);
        self.defines().fold(reader, |reader, (name, value)| reader.define(name, value))
    }
}

#[derive(Args)]
pub struct Compiler {
    /// The API that GLSL is compiled for [default: inferred from the shader]
    #[arg(long, value_name = "API")]
    target: Option<Api>,
    #[command(flatten)]
    preprocessor: Preprocessor,
}

#[derive(Clone, Copy, ValueEnum)]
enum Api {
    Vulkan,
    Opengl,
    Webgpu,
}

impl Compiler {
    fn target(&self) -> Option<Target> {
        self.target.map(|api| match api {
            Api::Vulkan => Target::Vulkan,
            Api::Opengl => Target::OpenGl,
            Api::Webgpu => Target::WebGpu,
        })
    }
}

/// Files and folders.
#[derive(Args)]
pub struct ManyShaders {
    /// GLSL, WGSL or SPIR-V files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    compiler: Compiler,
}

impl ManyShaders {
    pub fn shaders(&self) -> Shaders {
        let options = &self.compiler.preprocessor;
        let shaders = self.paths[1..].iter().fold(Shaders::new(&self.paths[0]), Shaders::and);
        let shaders = options.include.iter().fold(shaders, Shaders::include);
        let shaders = self.compiler.target().into_iter().fold(shaders, Shaders::target);
        options.defines().fold(shaders, |shaders, (name, value)| shaders.define(name, value))
    }
}

/// One shader, and perhaps one of its blocks.
#[derive(Args)]
pub struct OneShader {
    /// A GLSL, WGSL or SPIR-V file; - for standard input; or declarations: 'vec3 a; float b;'
    file: PathBuf,
    /// Choose a block by the name of its type or variable; `show` also takes a struct inside one
    #[arg(long, value_name = "NAME", conflicts_with = "binding")]
    block: Option<String>,
    /// Choose a block by its binding
    #[arg(long, value_name = "N")]
    binding: Option<u32>,
    /// The set of that binding
    #[arg(long, value_name = "N", requires = "binding", default_value_t = 0)]
    set: u32,
    /// Read standard input or the declarations as WGSL: 'a: vec3f, b: f32'
    #[arg(long)]
    wgsl: bool,
    #[command(flatten)]
    compiler: Compiler,
}

impl OneShader {
    pub fn selector(&self) -> Option<Selector<'_>> {
        let by_binding = self.binding.map(|binding| (self.set, binding).into());
        self.block.as_deref().map(Selector::Name).or(by_binding)
    }

    pub fn is_piped(&self) -> bool {
        self.file == Path::new("-")
    }

    pub fn read(&self) -> Result<Shader, Error> {
        let reader = self.compiler.preprocessor.reader();
        let reader = self.compiler.target().into_iter().fold(reader, Reader::target);
        let argument = self.file.as_os_str().as_encoded_bytes();
        let has = |marks: &[u8]| argument.iter().any(|byte| marks.contains(byte));
        let (name, bytes) = match argument {
            b"-" => ("<stdin>", standard_input()?),
            _ if self.file.exists() => return reader.read(&self.file),
            _ if has(b";{") || (self.wgsl && has(b":")) => ("<declarations>", argument.to_owned()),
            _ if has(b" ") => {
                let forms = "declarations are written 'float a; vec3 b;', or with --wgsl 'a: f32, b: vec3f'";
                return reader.read(&self.file).map_err(|error| error.with_help(forms));
            }
            _ => return reader.read(&self.file),
        };
        if self.wgsl {
            let name = Path::new(name).with_extension("wgsl");
            return reader.read_bytes(name, &declarations::wgsl(&bytes));
        }
        reader.read_bytes(name, &declarations::glsl(&bytes))
    }
}

fn standard_input() -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match io::stdin().take(limits::FILE_SIZE + 1).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(cause) => Err(Error::new(format!("cannot read standard input: {cause}"))),
    }
}

/// Parses `4096`, `0x1000`, `4_096` or `4KiB`.
pub fn bytes(text: &str) -> Result<u64, String> {
    let units = [("KiB", 1 << 10), ("MiB", 1 << 20), ("GiB", 1 << 30)];
    let with_unit = units.iter().find_map(|&(unit, size)| Some((text.strip_suffix(unit)?, size)));
    let (digits, unit) = with_unit.unwrap_or((text, 1));
    let digits = digits.trim().replace('_', "");
    let number = match digits.strip_prefix("0x") {
        Some(hexadecimal) => u64::from_str_radix(hexadecimal, 16),
        None => digits.parse(),
    };
    let bytes = number.ok().and_then(|number| number.checked_mul(unit));
    bytes.ok_or_else(|| {
        "expected bytes that fit in 64 bits, such as 4096, 0x1000 or 4KiB".to_owned()
    })
}
