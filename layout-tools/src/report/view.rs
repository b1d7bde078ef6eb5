//! A block, or a struct inside one, as it is shown.

use std::fmt;

use bumpalo::Bump;
use self_cell::self_cell;
use stridewise_core::compare::Declared;
use stridewise_core::layout::{Kind, Language, Layout, Member, RuleSet};
use stridewise_core::value::Schema;
use stridewise_reflect::{Block, BlockKind, Error, Selector, Shader};

use super::size::Size;
use super::words::printable;
use crate::relayout::{self, Fit, Misfit};

/// A block, or a struct inside one, as it is declared or as other rules would lay it out.
pub struct View<'a> {
    laid: Laid<'a>,
    shader: Shader,
    /// Whether the block is laid out otherwise under another variant.
    varies: bool,
}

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
        let is_struct = block.kind == BlockKind::Struct;
        Self::declared(shader, Subject { block: *block, is_struct, language: shader.language() })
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
        let found = shader.find_as_read(selector)?;
        Ok(found.iter().filter_map(|declared| Self::inner(shader, declared)).collect())
    }

    /// What `selector` means in each of a shader's [variants](Shader::variants), or else all their
    /// blocks, or the structs of a header. What several of them share comes once.
    pub fn all(variants: &'a [Shader], selector: Option<Selector<'_>>) -> Vec<Result<Self, Error>> {
        let mut all: Vec<Result<Self, Error>> = Vec::new();
        let is_declared = |shader: &&Shader| selector.is_none_or(|it| shader.declares(it));
        let declaring: Vec<_> = variants.iter().filter(is_declared).collect();
        for shader in
            if declaring.is_empty() { variants.iter().take(1).collect() } else { declaring }
        {
            let earlier = all.len();
            for mut new in Self::all_of(shader, selector) {
                let is_known = |known: &Result<Self, Error>| {
                    known.as_ref().map(Self::block) == new.as_ref().map(Self::block)
                };
                if all[..earlier].iter().any(is_known) {
                    continue;
                }
                if let Ok(new) = &mut new {
                    new.varies = earlier > 0;
                    let namesakes = all[..earlier].iter_mut().flatten();
                    namesakes
                        .filter(|it| it.title() == new.title())
                        .for_each(|it| it.varies = true);
                }
                all.push(new);
            }
        }
        all
    }

    fn all_of(shader: &'a Shader, selector: Option<Selector<'_>>) -> Vec<Result<Self, Error>> {
        match selector.map(|selector| Self::select(shader, selector)) {
            Some(Ok(views)) => views.into_iter().map(Ok).collect(),
            Some(Err(error)) => vec![Err(error)],
            None => {
                let refused = shader.refused().iter().map(|block| Err(&block.error));
                let structs = shader.structs().filter(|_| shader.is_header());
                let all = shader.blocks().iter().map(Ok).chain(refused).chain(structs);
                all.map(|block| Ok(Self::new(shader, block.map_err(Error::clone)?))).collect()
            }
        }
    }

    fn inner(shader: &'a Shader, declared: &Declared<'a>) -> Option<Self> {
        let Declared { layout, stride, origin, .. } = *declared;
        let Kind::Struct { name, .. } = layout.kind else { return None };
        let mut holders = shader.blocks().iter().chain(shader.structs().flatten());
        let mut block = *holders.find(|block| block.holds(layout))?;
        (block.name, block.layout, block.origin) = (name, layout, origin);
        (block.variable, block.set, block.binding) = (None, None, None);
        block.stride = stride;
        Some(Self::declared(
            shader,
            Subject { block, is_struct: true, language: shader.language() },
        ))
    }

    fn declared(shader: &Shader, subject: Subject<'a>) -> Self {
        let laid = Laid::new((subject, Bump::new()), |(subject, arena)| {
            let block = subject.block;
            let mut derives = Vec::new();
            if block.rules.is_none() {
                derives = relayout::derives(arena, &block);
                let fewest = derives.first().map_or(0, |fit| fit.explicit);
                derives.retain(|fit| fit.explicit == fewest);
            }
            Shown { block: subject.named(arena, block), unnamed: block.layout, derives }
        });
        Self { laid, shader: shader.clone(), varies: false }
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
        laid.map(|laid| Self { laid, shader: self.shader.clone(), varies: self.varies })
    }

    /// The block as it is shown. A struct has its own name, layout, stride and origin here, and
    /// the kind and rules of the block that holds it.
    pub fn block(&self) -> &Block<'_> {
        &self.laid.borrow_dependent().block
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
        let schema = Schema::new(self.laid.borrow_dependent().unnamed, self.language());
        self.block().variable.map_or(schema, |name| schema.variable(name))
    }

    /// The conditions that nobody set, and each of which would change the block.
    pub fn conditions(&self) -> Vec<&str> {
        let Block { name, variable, .. } = self.subject().block;
        self.shader.conditions_of(variable.unwrap_or(name))
    }

    /// The variant of `stridewise.toml` that gives the block this layout, if others do not.
    pub fn variant(&self) -> Option<&str> {
        self.shader.variant().filter(|_| self.varies)
    }

    /// Whether it holds a matrix, and is SPIR-V that does not say which language that is of.
    pub fn language_is_assumed(&self) -> bool {
        self.shader.check_language_is_known(self.block().layout).is_err()
    }

    /// The shader that declares it, under the variant that gives it this layout.
    pub fn shader(&self) -> &Shader {
        &self.shader
    }

    /// Whether this is a view of `block`, under whichever rules.
    pub(super) fn shows(&self, block: &Block<'_>) -> bool {
        self.subject().block == *block
    }

    /// The block, in which a bare array or value has no name.
    pub(super) fn unnamed_block(&self) -> Block<'_> {
        let mut block = *self.block();
        block.layout = self.laid.borrow_dependent().unnamed;
        block
    }

    pub(super) fn derives(&self) -> &[Fit<'_>] {
        &self.laid.borrow_dependent().derives
    }

    fn subject(&self) -> Subject<'a> {
        self.laid.borrow_owner().0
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
