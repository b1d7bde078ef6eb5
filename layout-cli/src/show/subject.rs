//! What is shown: a block, or a struct inside one.

use stridewise_core::compare::Declared;
use stridewise_core::layout::{Kind, Layout};
use stridewise_reflect::{Block, Error, Selector, Shader};

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// For a struct, the block that holds it, with the struct's name, layout, stride and origin.
    pub block: Block<'a>,
    pub is_struct: bool,
}

impl<'a> Subject<'a> {
    pub fn whole(block: &Block<'a>) -> Self {
        Self { block: *block, is_struct: false }
    }

    /// The block that `selector` means, or else each layout that the shader gives to the struct.
    pub fn select(shader: &'a Shader, selector: Selector<'_>) -> Result<Vec<Self>, Error> {
        if let Ok(block) = shader.block(selector) {
            return Ok(vec![Self::whole(block)]);
        }
        let found = shader.find(selector)?;
        Ok(found.iter().filter_map(|declared| Self::inner(shader, declared)).collect())
    }

    fn inner(shader: &'a Shader, declared: &Declared<'a>) -> Option<Self> {
        let Declared { layout, stride, origin, .. } = *declared;
        let Kind::Struct { name, .. } = layout.kind else { return None };
        let mut block = *shader.blocks().iter().find(|block| holds(block.layout, layout))?;
        (block.name, block.layout, block.origin) = (name, layout, origin);
        (block.variable, block.set, block.binding) = (None, None, None);
        block.stride = stride;
        Some(Self { block, is_struct: true })
    }
}

fn holds(outer: &Layout<'_>, wanted: &Layout<'_>) -> bool {
    let mut inner = outer.members().iter().map(|member| member.layout.innermost());
    inner.any(|inner| std::ptr::eq(inner, wanted) || holds(inner, wanted))
}
