//! A shader that has been read.

use std::fmt;
use std::path::PathBuf;

use bumpalo::Bump;
use layout_core::layout::Language;
use self_cell::{MutBorrow, self_cell};

use crate::model::Module;
use crate::{Block, Error, RefusedBlock, Stage};

self_cell! {
    struct OwnedModule {
        owner: MutBorrow<Bump>,
        #[covariant]
        dependent: Module,
    }
}

/// The blocks of one shader, as a [`Reader`](crate::Reader) found them.
pub struct Shader(OwnedModule);

impl Shader {
    pub(crate) fn build(
        read: impl for<'a> FnOnce(&'a Bump) -> Result<Module<'a>, Error>,
    ) -> Result<Self, Error> {
        OwnedModule::try_new(MutBorrow::new(Bump::new()), |arena| read(arena.borrow_mut()))
            .map(Self)
    }

    pub(crate) fn module(&self) -> &Module<'_> {
        self.0.borrow_dependent()
    }

    /// The shader's path as messages show it.
    pub fn name(&self) -> &str {
        self.module().name
    }

    /// The language that the shader was written in.
    pub fn language(&self) -> Language {
        self.module().language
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
        &self.module().files
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Shader").field("name", &self.name()).finish_non_exhaustive()
    }
}
