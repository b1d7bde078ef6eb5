//! The options that say what to read.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use stridewise_build::Shaders;
use stridewise_core::layout::Language;
use stridewise_reflect::__private::language_named;
use stridewise_reflect::{Error, Reader, Selector, Shader, Target, limits};
use stridewise_tools::report::snippet;

/// The options of the shader compiler that bear on layouts.
#[derive(Args)]
#[command(next_help_heading = "How the shaders are compiled (these add to stridewise.toml)")]
pub struct Preprocessor {
    /// Search DIR for includes and imports
    #[arg(short = 'I', long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Define a macro, or a WESL feature or constant; without a value it is empty
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// Set a specialization constant or a WGSL override, by its name or id
    #[arg(long, value_name = "NAME=VALUE", value_parser = specialization)]
    specialize: Vec<(String, String)>,
    /// Put FILE in front of each shader, for programs that join shader files
    #[arg(long, value_name = "FILE")]
    prelude: Vec<PathBuf>,
    /// Give the folder of a package that WGSL imports from
    #[arg(long, value_name = "NAME=DIR", value_parser = package)]
    package: Vec<(String, PathBuf)>,
    /// Pick one of the variants of stridewise.toml
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// The source language of stripped SPIR-V: glsl, hlsl or slang
    #[arg(long, value_parser = language_named)]
    language: Option<Language>,
}

fn package(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, dir) = text.split_once('=').ok_or("expected a name, `=` and a folder")?;
    Ok((name.to_owned(), dir.into()))
}

fn specialization(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl Preprocessor {
    pub fn reader(&self) -> Reader {
        let mut reader = self.include.iter().fold(Reader::new(), Reader::include);
        reader = self.prelude.iter().fold(reader, Reader::prelude);
        for define in &self.define {
            let (name, value) = define.split_once('=').unwrap_or((define, ""));
            reader = reader.define(name, value);
        }
        for (name, value) in &self.specialize {
            reader = reader.specialize(name, value);
        }
        for (name, dir) in &self.package {
            reader = reader.package(name, dir);
        }
        if let Some(name) = &self.variant {
            reader = reader.variant(name);
        }
        if let Some(language) = self.language {
            reader = reader.language(language);
        }
        reader
    }
}

#[derive(Args)]
pub struct Compiler {
    #[command(flatten)]
    preprocessor: Preprocessor,
    /// The API: vulkan, opengl or webgpu [default: inferred from the shader]
    #[arg(long, value_name = "API")]
    target: Option<Target>,
}

impl Compiler {
    fn reader(&self) -> Reader {
        let reader = self.preprocessor.reader();
        if let Some(target) = self.target { reader.target(target) } else { reader }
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
        let shaders = self.paths[1..].iter().fold(Shaders::new(&self.paths[0]), Shaders::and);
        shaders.reader(self.compiler.reader())
    }
}

/// One shader, and perhaps one of its blocks.
#[derive(Args)]
pub struct OneShader {
    /// A GLSL, WGSL or SPIR-V file; - for standard input; or declarations: 'vec3 a; float b;'
    file: PathBuf,
    /// Choose a block by the name of its type or variable; `show` also takes a struct
    #[arg(long, value_name = "NAME", conflicts_with = "binding")]
    block: Option<String>,
    /// Choose a block by its binding
    #[arg(long, value_name = "N")]
    binding: Option<u32>,
    /// The set of that binding
    #[arg(
        long,
        visible_alias = "group",
        value_name = "N",
        requires = "binding",
        default_value_t = 0
    )]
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

    /// The variant that has the block. All that have it must lay it out alike.
    pub fn read(&self) -> Result<Shader, Error> {
        let shader = self.read_all_variants()?;
        match self.selector() {
            Some(selector) => shader.variant_for(selector)?.variants_with(selector),
            None => shader.check_variants_agree().and_then(|()| shader.variants()),
        }
        .map(|mut variants| variants.swap_remove(0))
    }

    pub fn read_all_variants(&self) -> Result<Shader, Error> {
        let shader = self.open()?;
        Shader::check_specializations(std::slice::from_ref(&shader)).map(|()| shader)
    }

    fn open(&self) -> Result<Shader, Error> {
        let reader = self.compiler.reader();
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
            return reader.read_bytes(name, &snippet::wgsl(&bytes));
        }
        reader.read_bytes(name, &snippet::glsl(&bytes))
    }
}

fn standard_input() -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match io::stdin().take(limits::FILE_SIZE + 1).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(cause) => Err(Error::new(format!("cannot read standard input: {cause}"))),
    }
}
