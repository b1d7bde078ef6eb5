//! A block, or a struct inside one, as it is shown.

use std::fmt;

use bumpalo::Bump;
use self_cell::self_cell;
use stridewise_core::compare::Declared;
use stridewise_core::layout::{Kind, Language, Layout, Member, RuleSet};
use stridewise_core::value::Schema;
use stridewise_reflect::{Block, Error, Selector, Shader};

use super::size::Size;
use super::words::printable;
use crate::relayout::{self, Fit, Misfit};

/// A block, or a struct inside one, as it is declared or as other rules would lay it out.
pub struct View<'a>(Laid<'a>);

self_cell! {
    struct Laid<'a> {
        owner: (Subject<'a>, Bump),
        #[covariant]
        dependent: Shown,
    }
}

/// What the shader declares.
#[derive(Clone, Copy)]
struct Subject<'a> {
    /// For a struct, the block that holds it, with the struct's name, layout, stride and origin.
    block: Block<'a>,
    is_struct: bool,
    language: Language,
}

struct Shown<'a> {
    block: Block<'a>,
    /// The block's layout, in which a bare array or value has no name.
    unnamed: &'a Layout<'a>,
    /// Where the block names no rules: the derives that reproduce it with the fewest explicit offsets.
    derives: Vec<Fit<'a>>,
}

impl<'a> View<'a> {
    /// One of the shader's blocks.
    pub fn new(shader: &Shader, block: &Block<'a>) -> Self {
        Self::declared(Subject { block: *block, is_struct: false, language: shader.language() })
    }

    /// The block that `selector` means, or else each layout that the shader gives to the struct.
    pub fn select<'s>(
        shader: &'a Shader,
        selector: impl Into<Selector<'s>>,
    ) -> Result<Vec<Self>, Error> {
        let selector = selector.into();
        if let Ok(block) = shader.block(selector) {
            return Ok(vec![Self::new(shader, block)]);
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
        Some(Self::declared(Subject { block, is_struct: true, language: shader.language() }))
    }

    fn declared(subject: Subject<'a>) -> Self {
        Self(Laid::new((subject, Bump::new()), |(subject, arena)| {
            let mut block = subject.block;
            let mut derives = Vec::new();
            if block.rules.is_none() {
                derives = relayout::derives(arena, &block);
                let fewest = derives.first().map_or(0, |fit| fit.explicit);
                derives.retain(|fit| fit.explicit == fewest);
            }
            // SPIR-V states no sizes or alignments, so show those of the rules that fit it.
            if let Some(fit) = derives.first()
                && is_in_memory_order(block.layout)
            {
                block.layout = fit.layout;
            }
            Shown { block: subject.named(arena, block), unnamed: block.layout, derives }
        }))
    }

    /// The same declaration, if it named `rules`. It is an error if they lack one of its types.
    pub fn under(&self, rules: RuleSet) -> Result<Self, Error> {
        self.try_under(rules).map_err(|misfit| {
            let Block { name, origin, .. } = *self.block();
            Error::new(format!("`{name}` has no {} layout: {misfit}", rules.name()))
                .at_origin(origin)
        })
    }

    pub(super) fn try_under(&self, rules: RuleSet) -> Result<Self, Misfit> {
        let laid = Laid::try_new((self.subject(), Bump::new()), |(subject, arena)| {
            let mut block = subject.block;
            block.layout = relayout::apply(arena, block.layout, rules)?;
            block.stride = match (block.stride, block.rules) {
                (Some(stride), Some(own)) if own == rules => Some(stride),
                // A GLSL reference's step depends on an alignment that its block does not keep.
                (Some(_), Some(_)) if !subject.is_struct => None,
                (stride, _) => stride.map(|_| rules.stride(block.layout)).transpose()?,
            };
            (block.rules, block.rules_are_default) = (Some(rules), false);
            Ok(Shown {
                block: subject.named(arena, block),
                unnamed: block.layout,
                derives: Vec::new(),
            })
        });
        laid.map(Self)
    }

    /// The block as it is shown. A struct has its own name, layout, stride and origin here, and
    /// the kind and rules of the block that holds it.
    pub fn block(&self) -> &Block<'_> {
        &self.0.borrow_dependent().block
    }

    /// Whether this is a struct inside a block.
    pub fn is_struct(&self) -> bool {
        self.subject().is_struct
    }

    /// The language that types are spelled in.
    pub fn language(&self) -> Language {
        self.subject().language
    }

    /// The name of the block's type, or else of its variable.
    pub fn title(&self) -> String {
        let names = [self.block().name, self.block().variable.unwrap_or("")];
        printable(names.into_iter().find(|name| !name.is_empty()).unwrap_or("(no name)"))
    }

    /// The bytes that the block takes.
    pub fn size(&self) -> Size {
        Size::of(self.block().layout)
    }

    /// Those of its bytes that hold no value, at any depth.
    pub fn padding(&self) -> Size {
        Size::padding_of(self.block().layout)
    }

    /// Reads and writes the block's values, and finds what lies at a byte.
    pub fn schema(&self) -> Schema<'_> {
        let schema = Schema::new(self.0.borrow_dependent().unnamed, self.language());
        self.block().variable.map_or(schema, |name| schema.variable(name))
    }

    pub(super) fn derives(&self) -> &[Fit<'_>] {
        &self.0.borrow_dependent().derives
    }

    fn subject(&self) -> Subject<'a> {
        self.0.borrow_owner().0
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("View").field(self.block()).finish()
    }
}

impl Subject<'_> {
    /// A structured buffer's array goes by the buffer's name.
    fn named<'a>(&self, arena: &'a Bump, mut block: Block<'a>) -> Block<'a> {
        if let Kind::Struct { name, members: &[only @ Member { name: "", .. }] } = block.layout.kind
            && !self.is_struct
        {
            let members = arena.alloc([Member { name: block.variable.unwrap_or(name), ..only }]);
            let kind = Kind::Struct { name, members };
            block.layout = arena.alloc(Layout { kind, ..*block.layout });
        }
        block
    }
}

fn holds(outer: &Layout<'_>, wanted: &Layout<'_>) -> bool {
    let mut inner = outer.members().iter().map(|member| member.layout.innermost());
    inner.any(|inner| std::ptr::eq(inner, wanted) || holds(inner, wanted))
}

fn is_in_memory_order(layout: &Layout<'_>) -> bool {
    let members = layout.innermost().members();
    members.is_sorted_by_key(|member| member.offset)
        && members.iter().all(|member| is_in_memory_order(member.layout))
}
