//! A shader that has been read.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use bumpalo::Bump;
use self_cell::{MutBorrow, self_cell};
use stridewise_core::layout::{Kind, Language, Layout};

use crate::model::Module;
use crate::{Block, Error, RefusedBlock, Stage};

self_cell! {
    pub(crate) struct OwnedModule {
        owner: MutBorrow<Bump>,
        #[covariant]
        dependent: Module,
    }
}

/// One shader, as a [`Reader`](crate::Reader) found it. A clone shares the same reading.
#[derive(Clone)]
pub struct Shader(Arc<Reading>);

struct Reading {
    module: OwnedModule,
    files: Vec<PathBuf>,
}

impl Shader {
    pub(crate) fn build(
        read: impl for<'a> FnOnce(&'a Bump) -> Result<Module<'a>, Error>,
    ) -> Result<OwnedModule, Error> {
        OwnedModule::try_new(MutBorrow::new(Bump::new()), |arena| read(arena.borrow_mut()))
    }

    pub(crate) fn new(module: OwnedModule, files: Vec<PathBuf>) -> Self {
        Self(Arc::new(Reading { module, files }))
    }

    pub(crate) fn module(&self) -> &Module<'_> {
        self.0.module.borrow_dependent()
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

    /// Every file that was opened: the shader and its includes.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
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
