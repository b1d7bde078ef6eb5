//! What every reader gives, whatever the language.

#[cfg(feature = "ash")]
mod ash;
mod block;
#[cfg(feature = "resources")]
pub mod handles;
pub mod inputs;
#[cfg(feature = "resources")]
pub mod resource;
#[cfg(feature = "resources")]
pub mod resources;
mod stage;
#[cfg(feature = "resources")]
pub mod texel_format;

use std::collections::HashMap;

use stridewise_core::layout::Language;

pub use self::block::{Block, BlockKind, RefusedBlock};
pub use self::stage::Stage;
use crate::{Error, Pointee};

/// All that was read from one shader. Names and layouts live in the shader's arena.
pub(crate) struct Module<'a> {
    pub name: &'a str,
    pub language: Language,
    /// Whether nothing in a SPIR-V module says so, and its matrices may be transposed.
    pub language_is_assumed: bool,
    pub is_for_opengl: bool,
    pub is_binary: bool,
    pub stages: Vec<Stage>,
    pub blocks: Vec<Block<'a>>,
    pub refused: Vec<RefusedBlock<'a>>,
    /// The structs that no block holds. GLSL's have a layout for each rule set, std430 first.
    pub structs: Vec<(&'a str, Result<Vec<Block<'a>>, Error>)>,
    /// By the key that members have.
    pub pointees: HashMap<&'a str, Pointee<'a>>,
    pub has_entry_point: bool,
    /// Why the binding of some block is not known.
    pub unbound: Option<Error>,
    /// The imports and names that could not be followed, and that no block needs.
    pub unresolved: Vec<Error>,
    /// Only where the settings ask for them.
    pub inputs: Option<inputs::Inputs<'a>>,
    #[cfg(feature = "resources")]
    pub resources: resources::Resources,
}

impl<'a> Module<'a> {
    /// A module with nothing in it yet.
    pub fn new(name: &'a str, language: Language) -> Self {
        Self {
            name,
            language,
            language_is_assumed: false,
            is_for_opengl: false,
            is_binary: false,
            stages: Vec::new(),
            blocks: Vec::new(),
            refused: Vec::new(),
            structs: Vec::new(),
            pointees: HashMap::new(),
            has_entry_point: false,
            unbound: None,
            unresolved: Vec::new(),
            inputs: None,
            #[cfg(feature = "resources")]
            resources: resources::Resources::default(),
        }
    }

    /// Notes the stage of an entry point, once however many share it.
    pub fn add_stage(&mut self, stage: Stage) {
        if !self.stages.contains(&stage) {
            self.stages.push(stage);
        }
    }

    pub fn add_struct(&mut self, name: &'a str, layouts: Result<Vec<Block<'a>>, Error>) {
        self.structs.push((name, layouts));
    }

    /// Files a block as read or refused, and gives its index among the blocks or its error.
    pub fn add_block(&mut self, block: Result<Block<'a>, RefusedBlock<'a>>) -> Placed {
        match block {
            Ok(block) => {
                self.blocks.push(block);
                Ok(self.blocks.len() - 1)
            }
            Err(refused) => {
                let error = refused.error.clone();
                self.refused.push(refused);
                Err(error)
            }
        }
    }
}

/// An index into [`Module::blocks`], or why the block was refused.
pub(crate) type Placed = Result<usize, Error>;
