//! A shader that has been read.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use bumpalo::Bump;
use self_cell::{MutBorrow, self_cell};
use stridewise_core::layout::{Kind, Language, Layout, RuleSet};

use crate::conditions::Condition;
use crate::model::Module;
use crate::wgsl_uniform::{check_as, check_storage_on_gl};
use crate::{Block, BlockKind, Error, Reader, RefusedBlock, Stage, Target};

self_cell! {
    pub(crate) struct OwnedModule {
        owner: MutBorrow<Bump>,
        #[covariant]
        dependent: Module,
    }
}

/// One shader, as a [`Reader`] found it. A clone shares the same reading.
///
/// ```
/// use stridewise::Std430;
/// use stridewise::reflect::Reader;
///
/// let source = b"struct Fog { color: vec3f, density: f32 }
///                @group(0) @binding(0) var<uniform> fog: Fog;";
/// let shader = Reader::new().read_bytes("fog.wgsl", source)?;
///
/// #[derive(Std430)]
/// struct Fog { #[layout(vector)] color: [f32; 3], density: f32 }
///
/// shader.check::<Std430, Fog>("Fog")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Shader {
    reading: Arc<Reading>,
    /// Whether it also stands for the other variants of `stridewise.toml`.
    pub(crate) spans_variants: bool,
}

pub(crate) struct Reading {
    pub module: OwnedModule,
    pub files: Vec<PathBuf>,
    pub included: Vec<PathBuf>,
    pub target: Option<Target>,
    pub variant: Option<String>,
    /// The variants after this one, if it was not picked.
    pub other_variants: Vec<String>,
    /// The shader under each of them, once that is asked for.
    pub others: OnceLock<Result<Vec<Shader>, Error>>,
    pub conditions: Vec<Condition>,
    /// A measure of what reading it again costs.
    pub tokens: usize,
    /// What `specialize` sets, from every source.
    pub specializations: Vec<(String, String)>,
    /// The shader with its [`Inputs`](crate::Inputs), if it was read without them.
    pub with_inputs: OnceLock<Result<Shader, Error>>,
    pub recipe: Recipe,
}

/// What it takes to read the shader in another way.
pub(crate) struct Recipe {
    pub reader: Reader,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub on_disk: Option<PathBuf>,
}

impl Shader {
    pub(crate) fn build(
        read: impl for<'a> FnOnce(&'a Bump) -> Result<Module<'a>, Error>,
    ) -> Result<OwnedModule, Error> {
        OwnedModule::try_new(MutBorrow::new(Bump::new()), |arena| read(arena.borrow_mut()))
    }

    pub(crate) fn new(reading: Reading) -> Self {
        Self { spans_variants: !reading.other_variants.is_empty(), reading: Arc::new(reading) }
    }

    pub(crate) fn reading(&self) -> &Reading {
        &self.reading
    }

    pub(crate) fn conditions(&self) -> &[Condition] {
        &self.reading.conditions
    }

    /// The same text, with other options.
    pub(crate) fn read_again(&self, change: impl FnOnce(Reader) -> Reader) -> Result<Self, Error> {
        let Recipe { reader, path, bytes, on_disk } = &self.reading.recipe;
        change(reader.clone()).parse(path, bytes, on_disk.clone())
    }

    pub(crate) fn module(&self) -> &Module<'_> {
        self.reading.module.borrow_dependent()
    }

    /// The shader's path as messages show it.
    pub fn name(&self) -> &str {
        self.module().name
    }

    /// The language that the shader was written in.
    pub fn language(&self) -> Language {
        self.module().language
    }

    /// Refuses a layout of this shader that holds a matrix, if the shader is SPIR-V that does not
    /// say its language. It was then read as GLSL, and HLSL's matrices would be transposed.
    pub fn check_language_is_known(&self, layout: &Layout<'_>) -> Result<(), Error> {
        if !self.module().language_is_assumed || !holds_matrix(layout) {
            return Ok(());
        }
        let message = "the module does not say which language it was compiled from, and a matrix \
            of HLSL or Slang is the transpose of GLSL's";
        Err(Error::new(message).in_file(self.name()).with_help(
            "set `language` to \"glsl\", \"hlsl\" or \"slang\" in stridewise.toml or in \
             `#[layout]`, or pass `--language`",
        ))
    }

    /// Refuses a WGSL storage buffer or struct that wgpu's OpenGL backend reads differently. Few
    /// programs that have one run there, so unlike such a uniform it is still read and shown.
    #[doc(hidden)]
    pub fn check_backends_agree(&self, block: &Block<'_>) -> Result<(), Error> {
        if self.language() != Language::Wgsl || self.stated_target() == Some(Target::WebGpu) {
            return Ok(());
        }
        match block.kind {
            BlockKind::Uniform => Ok(()),
            // Either kind of buffer may be what holds it.
            BlockKind::Struct => check_storage_on_gl(block.layout)
                .or_else(|error| check_as(RuleSet::Std140, block.layout).map_err(|_| error)),
            _ => check_storage_on_gl(block.layout),
        }
    }

    /// The target that the options or `stridewise.toml` name.
    #[doc(hidden)]
    pub fn stated_target(&self) -> Option<Target> {
        self.reading.target
    }

    /// The stages of its entry points. Empty for GLSL whose file name gives no stage.
    pub fn stages(&self) -> &[Stage] {
        &self.module().stages
    }

    /// The blocks whose layout is certain, in declaration order.
    pub fn blocks(&self) -> &[Block<'_>] {
        &self.module().blocks
    }

    /// The other blocks, each with its error.
    pub fn refused(&self) -> &[RefusedBlock<'_>] {
        &self.module().refused
    }

    /// The structs that no block holds, as those of a shared header. A struct of GLSL has no layout
    /// of its own, and is given that of std430 here.
    pub fn structs(&self) -> impl Iterator<Item = Result<&Block<'_>, &Error>> {
        self.module().structs.iter().map(|(_, layouts)| layouts.as_ref().map(|layouts| &layouts[0]))
    }

    /// Whether it has neither a block nor an entry point, and so is only there to be included.
    pub fn is_header(&self) -> bool {
        !self.module().has_entry_point && self.blocks().is_empty() && self.refused().is_empty()
    }

    /// The imports and names of WGSL that could not be followed, and that no block is made of.
    pub fn unresolved(&self) -> &[Error] {
        &self.module().unresolved
    }

    /// A note on the first of them.
    #[doc(hidden)]
    pub fn gap(&self) -> Option<Error> {
        let first = self.unresolved().first()?;
        let message =
            format!("{}; buffers that are reached through it are left out", first.message());
        Some(first.clone().with_message(message))
    }

    /// Every file that was opened: the shader, what it includes and imports, and its settings.
    pub fn files(&self) -> &[PathBuf] {
        &self.reading.files
    }

    /// The files whose text became part of the shader's own.
    #[doc(hidden)]
    pub fn included(&self) -> &[PathBuf] {
        &self.reading.included
    }
}

fn holds_matrix(layout: &Layout<'_>) -> bool {
    let inner = layout.innermost();
    matches!(inner.kind, Kind::Matrix { .. })
        || inner.members().iter().any(|member| holds_matrix(member.layout))
}

impl fmt::Debug for Shader {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Shader").field("name", &self.name()).finish_non_exhaustive()
    }
}
