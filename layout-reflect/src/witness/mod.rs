//! naga as a second witness to the offsets of a GLSL or WGSL block.
//!
//! naga cannot parse most real shaders, so it is given one block at a time, spelled from the types
//! alone: no offset or stride of ours reaches it.

mod glsl;
mod wgsl;

use naga::{ArraySize, Handle, StructMember, TypeInner};
use stridewise_core::compare::Declared;
use stridewise_core::layout::{Language, Layout, RuleSet, RuntimeArray};

use crate::{Error, Shader};

/// What naga says of a block, where it does not disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Witness {
    /// naga gives the same offsets, lengths and strides at every depth. The numbers are its own.
    Agrees {
        /// The name and offset of each outermost member.
        members: Vec<(String, u64)>,
        /// The offset and stride of the runtime array.
        runtime_array: Option<RuntimeArray>,
    },
    /// naga cannot judge the block, for this reason.
    CannotJudge(&'static str),
}

impl Shader {
    /// Compares a block, or a struct inside one, from [`Shader::find`] with naga's reflection of
    /// the same declarations. A disagreement is an error.
    pub fn ask_naga(&self, declared: &Declared<'_>) -> Result<Witness, Error> {
        let block = declared.layout;
        let verdict = match (self.language(), declared.rules) {
            (_, None) => Ok(Witness::CannotJudge("the shader is not source")),
            // naga multiplies sizes in 32 bits, unchecked, and by several times their own size.
            _ if block.min_binding_size().map_or(true, |size| size > 1 << 27) => {
                Ok(Witness::CannotJudge("naga's sizes have 32 bits"))
            }
            (Language::Wgsl, _) => wgsl::judge(block),
            (_, Some(rules @ (RuleSet::Std140 | RuleSet::Std430))) => glsl::judge(block, rules),
            _ => Ok(Witness::CannotJudge("naga has no scalar layout")),
        };
        verdict.map_err(|message| {
            Error::new(message)
                .at_origin(declared.origin)
                .with_help("one of the two has a bug: please report the block to stridewise")
        })
    }
}

impl Witness {
    fn agreeing(
        block: &Layout<'_>,
        theirs: &[StructMember],
        runtime_array: Option<RuntimeArray>,
    ) -> Self {
        let members = block.members().iter().zip(theirs);
        let members = members.map(|(ours, theirs)| (ours.name.to_owned(), theirs.offset.into()));
        Self::Agrees { members: members.collect(), runtime_array }
    }
}

const OTHER_TYPE: &str = "naga reads another type than it was given";

struct Judge<'m>(&'m naga::Module);

impl<'m> Judge<'m> {
    fn members(&self, ty: Handle<naga::Type>) -> Result<&'m [StructMember], &'static str> {
        match &self.0.types[ty].inner {
            TypeInner::Struct { members, .. } => Ok(members),
            _ => Err(OTHER_TYPE),
        }
    }

    /// The element, the length or zero, and the stride.
    fn array(
        &self,
        ty: Handle<naga::Type>,
    ) -> Result<(Handle<naga::Type>, u64, u64), &'static str> {
        let TypeInner::Array { base, size, stride } = self.0.types[ty].inner else {
            return Err(OTHER_TYPE);
        };
        let len = if let ArraySize::Constant(len) = size { len.get() } else { 0 };
        Ok((base, len.into(), stride.into()))
    }
}

fn agree(path: &str, what: &str, ours: u64, theirs: u64) -> Result<(), String> {
    if ours == theirs {
        Ok(())
    } else {
        Err(format!("`{path}` has {what} {ours} in stridewise, but {theirs} in naga"))
    }
}
