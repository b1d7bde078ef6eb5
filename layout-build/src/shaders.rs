use std::fs;
use std::path::{Path, PathBuf};

use stridewise_core::layout::Language;
use stridewise_core::{Gpu, Rules};
use stridewise_reflect::{BlockKind, Reader, Selector, Shader, Target};
use stridewise_tools::bindings::{Bindings, Options};
use stridewise_tools::rust;

use crate::examine::examine;
use crate::load::{Loaded, Report, load};
use crate::{Error, cargo, check};

/// A set of shaders, with the options that their compiler is given. They add to those of the
/// nearest `stridewise.toml`.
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

    /// Adds a folder to search for includes and imports, as glslc's `-I` does.
    #[must_use]
    pub fn include(mut self, dir: impl AsRef<Path>) -> Self {
        self.include_dirs.push(dir.as_ref().to_owned());
        self.reader = self.reader.include(dir.as_ref());
        self
    }

    /// Defines a macro, as glslc's `-D` does, or a WESL feature or constant.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.reader = self.reader.define(name, value);
        self
    }

    /// Sets a specialization constant or a WGSL `override`, by its name or id, as a pipeline does.
    #[must_use]
    pub fn specialize(mut self, name: impl ToString, value: impl ToString) -> Self {
        self.reader = self.reader.specialize(name, value);
        self
    }

    /// Sets the API that the shaders are compiled for. By default it is inferred from each.
    #[must_use]
    pub fn target(mut self, target: Target) -> Self {
        self.reader = self.reader.target(target);
        self
    }

    /// Sets the language that SPIR-V was compiled from, for modules that do not say.
    #[must_use]
    pub fn language(mut self, language: Language) -> Self {
        self.reader = self.reader.language(language);
        self
    }

    /// Adds a file to be read before each shader, as `concat!` or `format!` would put it.
    #[must_use]
    pub fn prelude(mut self, file: impl AsRef<Path>) -> Self {
        self.reader = self.reader.prelude(file.as_ref());
        self
    }

    /// Gives the folder of a package that WGSL imports from: its root, or its crate.
    #[must_use]
    pub fn package(mut self, name: &str, dir: impl AsRef<Path>) -> Self {
        self.reader = self.reader.package(name, dir.as_ref());
        self
    }

    /// Picks one of the `[variants]` of `stridewise.toml`. By default each is checked.
    #[must_use]
    pub fn variant(mut self, name: impl Into<String>) -> Self {
        self.reader = self.reader.variant(name);
        self
    }

    /// Takes the options of `reader` in place of those given so far.
    #[doc(hidden)]
    #[must_use]
    pub fn reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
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

    /// Finds illegal layouts, blocks that differ between shader stages, and blocks that exceed a
    /// [limit](Self::limit).
    pub fn validate(&self) -> Result<(), Error> {
        Error::unless_empty(examine(self.load_and_watch(), &self.limits).errors)
    }

    /// All that [`validate`](Self::validate) finds, without a word to cargo.
    pub fn report(&self) -> Report {
        examine(load(&self.reader, &self.roots), &self.limits)
    }

    /// Compares `T` with every shader that declares `block`, with the derive's own comparison and
    /// wording. It is an error if none does.
    ///
    /// `block` is the name of a block, of its variable or of a struct in it, or `(set, binding)`.
    pub fn check<'s, R: Rules, T: Gpu<R> + ?Sized>(
        &self,
        block: impl Into<Selector<'s>>,
    ) -> Result<(), Error> {
        let block = block.into();
        let check = |shader: &Shader| shader.check::<R, T>(block);
        Error::unless_empty(check::against(self.load_and_watch(), block, &check))
    }

    /// The resources of the shaders, as the stages of one pipeline.
    pub fn bindings(&self) -> Result<Bindings, Error> {
        let Loaded { shaders, errors, .. } = self.load_and_watch();
        Error::unless_empty(errors)?;
        Ok(Bindings::new(shaders.iter().map(Shader::interface))?)
    }

    /// Writes a struct for each block, with the constants, entry points and bindings, into `file` in
    /// `OUT_DIR`, for `include!(concat!(env!("OUT_DIR"), "/blocks.rs"))`.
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
        let include_dirs = self.include_dirs.iter().chain(&loaded.include_dirs);
        let include_dirs = include_dirs.filter(|dir| dir.is_dir() && !cargo::holds_output(dir));
        let variants: Vec<_> = loaded.shaders.iter().flat_map(Shader::variants).flatten().collect();
        let files = variants.iter().flat_map(|shader| shader.files().iter().skip(1));
        let stages = loaded.pipelines.iter().flatten().flat_map(Shader::files);
        let files = files.chain(stages).chain(&loaded.settings);
        let paths = self.roots.iter().chain(include_dirs).chain(files);
        cargo::watch(paths.map(PathBuf::as_path));
        loaded
    }
}
