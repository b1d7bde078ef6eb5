use std::fs;
use std::path::{Path, PathBuf};

use stridewise_core::{Gpu, Rules};
use stridewise_reflect::{BlockKind, Reader, Selector, Shader, Target};
use stridewise_tools::bindings::{Bindings, Options};
use stridewise_tools::rust;

use crate::error::distinct;
use crate::load::{Loaded, Report, load};
use crate::{Error, cargo, stages};

/// A set of shaders, with the options that their compiler is given.
///
/// [`validate`](Self::validate), [`check`](Self::check) and [`generate`](Self::generate) each
/// report all errors at once, and tell cargo to rerun the build script when a shader or one of its
/// includes changes, or a file is added.
///
/// ```no_run
/// # use stridewise_build::{Error, Shaders};
/// fn main() -> Result<(), Error> {
///     Shaders::new("shaders").include("shaders/lib").define("LIGHTS", 8).validate()
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Shaders {
    roots: Vec<PathBuf>,
    include_dirs: Vec<PathBuf>,
    reader: Reader,
    limits: Vec<(BlockKind, u64)>,
    rust: rust::Options,
}

impl Shaders {
    /// One shader, or those in a folder at any depth. In a build script, a relative path starts
    /// from the package's `Cargo.toml`.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            roots: vec![path.as_ref().to_owned()],
            include_dirs: Vec::new(),
            reader: Reader::new(),
            limits: Vec::new(),
            rust: rust::Options::new(),
        }
    }

    /// Adds another shader or folder.
    #[must_use]
    pub fn and(mut self, path: impl AsRef<Path>) -> Self {
        self.roots.push(path.as_ref().to_owned());
        self
    }

    /// Adds a folder to search for `#include` files, as glslc's `-I` does.
    #[must_use]
    pub fn include(mut self, dir: impl AsRef<Path>) -> Self {
        self.include_dirs.push(dir.as_ref().to_owned());
        self.reader = self.reader.include(dir.as_ref());
        self
    }

    /// Defines a macro, as glslc's `-D` does.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.reader = self.reader.define(name, value);
        self
    }

    /// Sets the API that GLSL is compiled for. By default it is inferred from each shader.
    #[must_use]
    pub fn target(mut self, target: Target) -> Self {
        self.reader = self.reader.target(target);
        self
    }

    /// Makes [`validate`](Self::validate) refuse a block of this kind that ends past `bytes`.
    #[must_use]
    pub fn limit(mut self, kind: BlockKind, bytes: u64) -> Self {
        self.limits.push((kind, bytes));
        self
    }

    /// Makes [`generate`](Self::generate) use glam's vectors and matrices rather than arrays.
    #[must_use]
    pub fn glam(mut self) -> Self {
        self.rust = self.rust.glam(true);
        self
    }

    /// Gives the caps of unbounded arrays to the constants that [`generate`](Self::generate) writes.
    #[must_use]
    pub fn binding_options(mut self, options: Options) -> Self {
        self.rust = self.rust.bindings(options);
        self
    }

    /// Checks that every block has a certain layout, that the stages of each program agree on it,
    /// and that it keeps to the [limits](Self::limit).
    pub fn validate(&self) -> Result<(), Error> {
        Error::unless_empty(self.examine(self.load_and_watch()).errors)
    }

    /// All that [`validate`](Self::validate) finds, without a word to cargo.
    pub fn report(&self) -> Report {
        self.examine(load(&self.reader, &self.roots))
    }

    /// Holds `T` against every shader that declares `block`, with the derive's own comparison and
    /// wording. It is an error if none does.
    ///
    /// `block` is the name of a block, of its variable or of a struct in it, or `(set, binding)`.
    pub fn check<'s, R: Rules, T: Gpu<R> + ?Sized>(
        &self,
        block: impl Into<Selector<'s>>,
    ) -> Result<(), Error> {
        let block = block.into();
        // A shader that cannot be read may declare the block.
        let Loaded { shaders, mut errors, .. } = self.load_and_watch();
        let declaring: Vec<_> = shaders.iter().filter(|shader| shader.declares(block)).collect();
        errors.extend(shaders.iter().flat_map(|shader| blocks_that_may_hide(shader, block)));
        if declaring.is_empty() && errors.is_empty() {
            errors.push(undeclared(block, &shaders));
        }
        let checks = declaring.iter().map(|shader| shader.check::<R, T>(block));
        errors.extend(checks.filter_map(Result::err));
        #[cfg(feature = "naga")]
        errors.extend(crate::witness::of_block(&declaring, block));
        Error::unless_empty(errors)
    }

    /// The resources of the shaders, as the stages of one pipeline.
    pub fn bindings(&self) -> Result<Bindings, Error> {
        let Loaded { shaders, errors, .. } = self.load_and_watch();
        Error::unless_empty(errors)?;
        Ok(Bindings::new(shaders.iter().map(Shader::interface))?)
    }

    /// Writes a struct for each block and a constant for each resource into `file` in `OUT_DIR`, for
    /// `include!(concat!(env!("OUT_DIR"), "/blocks.rs"))`.
    pub fn generate(&self, file: impl AsRef<Path>) -> Result<(), Error> {
        let source = self.write_rust(self.load_and_watch())?;
        let path = cargo::output_path(file.as_ref())?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder).and_then(|()| fs::write(&path, source)).map_err(|cause| {
            let error =
                stridewise_reflect::Error::new(format!("cannot write the structs: {cause}"));
            error.in_file(path.display().to_string()).into()
        })
    }

    /// The source that [`generate`](Self::generate) writes, without a word to cargo.
    pub fn to_rust(&self) -> Result<String, Error> {
        self.write_rust(load(&self.reader, &self.roots))
    }

    fn write_rust(&self, loaded: Loaded) -> Result<String, Error> {
        let Loaded { shaders, mut errors, .. } = loaded;
        let source = rust::source(&shaders, &self.rust);
        let source = source.map_err(|misfits| errors.extend(misfits)).unwrap_or_default();
        Error::unless_empty(errors).map(|()| source)
    }

    fn load_and_watch(&self) -> Loaded {
        let loaded = load(&self.reader, &self.roots);
        // A new file in an include folder can hide one in a later folder.
        let include_dirs =
            self.include_dirs.iter().filter(|dir| dir.is_dir() && !cargo::holds_output(dir));
        let includes = loaded.shaders.iter().flat_map(|shader| shader.files().iter().skip(1));
        cargo::watch(self.roots.iter().chain(include_dirs).chain(includes).map(PathBuf::as_path));
        loaded
    }

    fn examine(&self, loaded: Loaded) -> Report {
        let Loaded { shaders, errors, notes } = loaded;
        let blocks = shaders.iter().map(|shader| shader.blocks().len()).sum();
        let mut report = Report { shaders: shaders.len(), blocks, errors, notes };
        for shader in &shaders {
            report.errors.extend(block_errors(shader).chain(self.over_limits(shader)));
        }
        #[cfg(feature = "naga")]
        report.errors.extend(crate::witness::of_all_blocks(&shaders));
        stages::compare(&shaders, &mut report);
        Report { errors: distinct(report.errors), notes: distinct(report.notes), ..report }
    }

    fn over_limits(&self, shader: &Shader) -> impl Iterator<Item = stridewise_reflect::Error> {
        shader.blocks().iter().filter_map(|block| {
            let &(kind, limit) = self.limits.iter().rfind(|(kind, _)| *kind == block.kind)?;
            let (name, size) = (block.name, block.layout.end_of_numbers());
            let kind = kind.name().replace('_', " ");
            (size > limit).then(|| {
                let message =
                    format!("{kind} block `{name}` takes {size} bytes, past the limit of {limit}");
                stridewise_reflect::Error::new(message).at_origin(block.origin).with_help(
                    "`stridewise show` says where the bytes go, and whether another order saves some",
                )
            })
        })
    }
}

fn block_errors(shader: &Shader) -> impl Iterator<Item = stridewise_reflect::Error> {
    shader.refused().iter().map(|block| block.error.clone())
}

/// What a refused block holds is not known, so it may hold any struct that the shader's text names.
fn blocks_that_may_hide(shader: &Shader, wanted: Selector<'_>) -> Vec<stridewise_reflect::Error> {
    let Selector::Name(name) = wanted else { return Vec::new() };
    let read = shader.blocks().iter().map(|block| (block.name, block.variable));
    let refused = shader.refused().iter().map(|block| (block.name, block.variable));
    let is_a_block =
        read.chain(refused).any(|(block, variable)| block == name || variable == Some(name));
    let names_it =
        |file| fs::read(file).map_or(true, |bytes| String::from_utf8_lossy(&bytes).contains(name));
    if is_a_block || shader.refused().is_empty() || !shader.files().iter().any(names_it) {
        return Vec::new();
    }
    let why = format!("this block may hold `{name}`, which cannot be checked until it is fixed");
    let explain = |error: stridewise_reflect::Error| {
        let help = error.help().map_or(why.clone(), |fix| format!("{fix}; {why}"));
        error.with_help(help)
    };
    block_errors(shader).map(explain).collect()
}

fn undeclared(block: Selector<'_>, shaders: &[Shader]) -> stridewise_reflect::Error {
    const MOST_NAMES: usize = 20;
    let blocks = shaders.iter().flat_map(Shader::blocks).filter(|block| !block.name.is_empty());
    let mut names: Vec<_> = blocks.map(|block| format!("`{}`", block.name)).collect();
    names.sort_unstable();
    names.dedup();
    let known = match names.len() {
        0 => "no named block".to_owned(),
        1..=MOST_NAMES => names.join(", "),
        count => format!("{} and {} more", names[..MOST_NAMES].join(", "), count - MOST_NAMES),
    };
    stridewise_reflect::Error::new(format!("no shader declares a block {block}; they have {known}"))
}
