//! Lays out a block, and refuses it where glslang and the language disagree about an offset.

use std::collections::HashMap;

use bumpalo::Bump;
use stridewise_core::layout::{
    Kind, Layout, LayoutError, Matrix, Member, Origin, Placement, RuleSet, StructBuilder,
};

use super::resize::Resizer;
use super::syntax::{self, BlockLayout, Specialization, Type, Unit};
use crate::pointers::widest_component;
use crate::source::Token;
use crate::source::{Fault, Outcome};
use crate::source::{FileNames, Sources};
use crate::{Block, Error, RefusedBlock, limits};

/// glslang computes offsets and strides in 32-bit signed integers.
const LARGEST_OFFSET: u64 = i32::MAX as u64;
const DEFAULT_REFERENCE_ALIGN: u64 = 16;

/// Whose layout is computed: the language's, or one with a departure of glslang's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reading {
    Language,
    /// An array whose length is computed from specialization constants has one element.
    ComputedLengthIsOne,
    /// `align` does nothing unless the block itself names its packing.
    AlignIsIgnored,
}

/// All that a struct's layout depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Context {
    rules: RuleSet,
    row_major: bool,
    reading: Reading,
}

pub(super) struct Placer<'p, 'a, 's> {
    arena: &'a Bump,
    sources: &'p Sources<'p>,
    unit: &'p Unit<'s>,
    file_names: FileNames<'a>,
    structs: HashMap<(usize, Context), Outcome<&'a Layout<'a>>>,
    pub resizer: Option<Resizer<'p, 'a, 's>>,
}

impl<'p, 'a, 's> Placer<'p, 'a, 's> {
    pub fn new(arena: &'a Bump, sources: &'p Sources<'p>, unit: &'p Unit<'s>) -> Self {
        let (file_names, structs) = (FileNames::new(arena), HashMap::new());
        Self { arena, sources, unit, file_names, structs, resizer: None }
    }

    pub fn block(&mut self, block: &syntax::Block<'s>) -> Outcome<Block<'a>> {
        let qualifiers = block.layout.clone()?;
        let layout = self.read(block, &qualifiers, Reading::Language)?;
        limits::check_block(layout).map_err(|error| Fault::new(block.name.span, error))?;
        self.check_disputes(block, &qualifiers, layout)?;
        let placed = Block {
            name: self.text(block.name),
            variable: block.variable.map(|name| self.text(name)),
            kind: block.kind,
            rules: Some(qualifiers.rules),
            rules_are_default: qualifiers.rules_are_default,
            set: block.set,
            binding: block.binding,
            layout,
            stride: reference_step(&qualifiers, layout)?,
            length_is_queried: None,
            origin: self.origin(block.name),
        };
        self.resize(placed, block.members, block.name)
    }

    fn resize(&self, block: Block<'a>, index: usize, name: &Token<'_>) -> Outcome<Block<'a>> {
        self.resizer.as_ref().map_or(Ok(block), |resizer| resizer.block(block, index, name))
    }

    /// A struct by itself, under each rule set that has its types.
    pub fn structure(&mut self, index: usize, name: &Token<'s>) -> Result<Vec<Block<'a>>, Error> {
        let (text, origin) = (self.text(name), self.origin(name));
        let under = |rules| {
            let context = Context { rules, row_major: false, reading: Reading::Language };
            let layout = self.layout(Type::Struct(index), name, context)?;
            limits::check_block_size(layout).map_err(|error| Fault::new(name.span, error))?;
            let block = Block::of_struct(text, rules, layout, origin);
            self.resize(Block { rules_are_default: true, ..block }, index, name)
        };
        let [first, others @ ..] =
            [RuleSet::Std430, RuleSet::Std140, RuleSet::Scalar, RuleSet::Cbuffer, RuleSet::Metal]
                .map(under);
        let first = first.map_err(|fault: Fault| self.sources.locate(&fault))?;
        Ok([first].into_iter().chain(others.into_iter().flatten()).collect())
    }

    pub fn refuse(&self, block: &syntax::Block<'s>, fault: &Fault) -> RefusedBlock<'a> {
        RefusedBlock {
            name: self.text(block.name),
            variable: block.variable.map(|name| self.text(name)),
            set: block.set,
            binding: block.binding,
            error: self.sources.locate(fault),
        }
    }

    pub fn text(&self, token: &Token<'_>) -> &'a str {
        self.arena.alloc_str(token.text)
    }

    fn origin(&mut self, token: &Token<'_>) -> Origin<'a> {
        self.file_names.origin(self.sources, token.span)
    }

    fn declared(&self, index: usize) -> Outcome<&'p [syntax::Member<'s>]> {
        self.unit.structs[index].members.as_deref().map_err(Fault::clone)
    }

    fn read(
        &mut self,
        block: &syntax::Block<'s>,
        qualifiers: &BlockLayout<'s>,
        reading: Reading,
    ) -> Outcome<&'a Layout<'a>> {
        let context = Context { rules: qualifiers.rules, row_major: qualifiers.row_major, reading };
        self.place(block.members, context, Some(qualifiers))
    }

    /// Lays out the members of a struct or, with its qualifiers, of a block.
    fn place(
        &mut self,
        index: usize,
        context: Context,
        block: Option<&BlockLayout<'s>>,
    ) -> Outcome<&'a Layout<'a>> {
        let declared = self.declared(index)?;
        let mut builder = StructBuilder::new(context.rules);
        let mut members = Vec::with_capacity(declared.len());
        for member in declared {
            let name = member.name;
            check_unsized(member, block, members.len() + 1 == declared.len())?;
            let row_major = member.layout.row_major.unwrap_or(context.row_major);
            let layout = self.layout(member.ty, name, Context { row_major, ..context })?;
            let align = member.layout.align.or(block.and_then(|block| block.align));
            let placement = Placement {
                offset: member.layout.offset.map(|(offset, _)| offset),
                align: align
                    .filter(|_| context.reading != Reading::AlignIsIgnored)
                    .map(|set| set.0),
                ..Placement::NATURAL
            };
            if placement.offset.is_some() && block.is_some_and(|block| block.may_go_backwards) {
                builder.rewind();
            }
            let at = member.layout.offset.map_or(name, |(_, token)| token);
            let offset =
                builder.place(layout, placement).map_err(|error| explain(at, name, error))?;
            check_fits(name, "an offset", offset)?;
            members.push(Member {
                offset,
                placement,
                is_specialized: is_specialized(member.ty),
                pointee: member.reference.map_or("", |name| self.text(name)),
                origin: self.origin(name),
                ..Member::new(self.text(name), layout)
            });
        }
        if declared.iter().any(|member| member.layout.offset.is_some()) {
            check_overlap(declared, &members)?;
        }
        let name = self.arena.alloc_str(self.unit.structs[index].name);
        let last = declared[declared.len() - 1].name;
        let layout = builder.finish(name, self.arena.alloc_slice_copy(&members));
        Ok(self.arena.alloc(layout.map_err(|error| explain(last, last, error))?))
    }

    fn layout(
        &mut self,
        ty: Type<'s>,
        name: &Token<'s>,
        context: Context,
    ) -> Outcome<&'a Layout<'a>> {
        let Context { rules, row_major, reading } = context;
        let layout = match ty {
            Type::Numeric { component, rows: 1, .. } => rules.scalar(component),
            Type::Numeric { component, columns: 1, rows } => rules.vector(component, rows.into()),
            Type::Numeric { component, columns, rows } => rules.matrix(Matrix {
                component,
                columns: columns.into(),
                rows: rows.into(),
                row_major,
            }),
            Type::Array(array) => {
                let element = self.layout(array.element, name, context)?;
                check_fits(name, "a stride", element.padded_size())?;
                let is_one = reading == Reading::ComputedLengthIsOne
                    && array.specialization == Specialization::Computed;
                match array.len {
                    Some(len) => rules.array(element, if is_one { 1 } else { len }),
                    None => rules.runtime_array(element),
                }
            }
            Type::Struct(index) => {
                if let Some(known) = self.structs.get(&(index, context)) {
                    return known.clone();
                }
                let layout = self.place(index, context, None);
                self.structs.insert((index, context), layout.clone());
                return layout;
            }
            Type::Other(ty) => match Type::bits_of(ty.text) {
                Some(bits) => return self.layout(bits, name, context),
                None => refuse!(
                    ty, "{name} has the type {ty}, which is not declared or has no known layout";
                    "use a scalar, vector, matrix, struct or buffer reference; if {ty} comes from \
                     a define or an include, pass that"
                ),
            },
        };
        Ok(self.arena.alloc(layout.map_err(|error| explain(name, name, error))?))
    }

    fn check_disputes(
        &mut self,
        block: &syntax::Block<'s>,
        qualifiers: &BlockLayout<'s>,
        layout: &Layout<'_>,
    ) -> Outcome<()> {
        let declared = self.declared(block.members)?;
        let align = declared.iter().find_map(|member| member.layout.align).or(qualifiers.align);
        if let Some((_, at)) = align.filter(|_| !qualifiers.honors_align)
            && let Some(difference) =
                self.dispute(block, qualifiers, layout, Reading::AlignIsIgnored)
        {
            refuse!(
                at, "glslang ignores `align` where the packing is only a default, so {difference}";
                "write `{}` in the block's own `layout(…)`", qualifiers.rules.name()
            );
        }
        let is_computed =
            |member: &&syntax::Member<'_>| self.unit.summary(member.ty).has_computed_length;
        if let Some(syntax::Member { name, .. }) = declared.iter().find(is_computed)
            && let Some(difference) =
                self.dispute(block, qualifiers, layout, Reading::ComputedLengthIsOne)
        {
            refuse!(
                name,
                "an array length in {name} is an expression of a specialization constant, which \
                 glslang lays out as 1, so {difference}";
                "size the array by one specialization constant or a plain constant, or make it the \
                 block's last member"
            );
        }
        Ok(())
    }

    fn dispute(
        &mut self,
        block: &syntax::Block<'s>,
        qualifiers: &BlockLayout<'s>,
        layout: &Layout<'_>,
        reading: Reading,
    ) -> Option<String> {
        match self.read(block, qualifiers, reading) {
            Ok(glslang) => difference(block.name.text, layout, glslang),
            Err(fault) => Some(fault.error().message().to_owned()),
        }
    }
}

pub(super) fn reference_align(block: &syntax::Block<'_>) -> u64 {
    let stated = block.layout.as_ref().ok().and_then(|qualifiers| qualifiers.reference_align);
    stated.map_or(DEFAULT_REFERENCE_ALIGN, |(align, _)| align)
}

/// How far `reference[1]` is from `reference[0]`, by GL_EXT_buffer_reference2.
fn reference_step(qualifiers: &BlockLayout<'_>, block: &Layout<'_>) -> Outcome<Option<u64>> {
    let widest = widest_component(block);
    let align = match qualifiers.reference_align {
        Some((align, at)) if align < widest => refuse!(
            at, "{at} is {align}, but GL_EXT_buffer_reference needs at least the size of the \
                 block's widest number";
            "write `buffer_reference_align = {widest}`"
        ),
        Some((align, _)) => align,
        None => DEFAULT_REFERENCE_ALIGN,
    };
    let is_indexed = qualifiers.may_be_indexed && block.runtime_array().is_none();
    Ok(block.members().last().filter(|_| is_indexed).map(|last| last.end().next_multiple_of(align)))
}

/// The first offset or stride that differs between two layouts of one declaration.
fn difference(name: &str, language: &Layout<'_>, glslang: &Layout<'_>) -> Option<String> {
    let differs = |name: &str, what: &str, one: u64, other: u64| {
        (one != other)
            .then(|| format!("`{name}` has {what} {one} by the language but {other} in glslang"))
    };
    if let Kind::Array { element, stride, .. } = language.kind
        && let Kind::Array { element: other, stride: other_stride, .. } = glslang.kind
    {
        return differs(name, "stride", stride, other_stride)
            .or_else(|| difference(name, element, other));
    }
    language.members().iter().zip(glslang.members()).find_map(|(one, other)| {
        differs(one.name, "offset", one.offset, other.offset)
            .or_else(|| difference(one.name, one.layout, other.layout))
    })
}

fn is_specialized(ty: Type<'_>) -> bool {
    matches!(ty, Type::Array(array)
        if array.specialization != Specialization::None || is_specialized(array.element))
}

fn check_unsized(
    member: &syntax::Member<'_>,
    block: Option<&BlockLayout<'_>>,
    is_last: bool,
) -> Outcome<()> {
    let (name, Type::Array(array @ syntax::Array { len: None, .. })) = (member.name, member.ty)
    else {
        return Ok(());
    };
    match block {
        None => refuse!(
            array.at,
            "{name} is a runtime array inside a struct, and so inside a member or an array's \
             element";
            "give it a fixed length, or make it the last member of a buffer block of its own"
        ),
        Some(block) if !block.may_end_in_runtime_array => refuse!(
            array.at, "{name} has no length, and only a `buffer` block can end in a runtime array";
            "give it a length, or declare the block as `buffer`"
        ),
        Some(_) if !is_last => refuse!(
            array.at, "{name} is a runtime array, but not the block's last member";
            "move it to the end, or give it a fixed length"
        ),
        Some(_) => Ok(()),
    }
}

fn check_fits(name: &Token<'_>, what: &str, bytes: u64) -> Outcome<()> {
    if bytes > LARGEST_OFFSET {
        refuse!(
            name, "{name} has {what} of {bytes}, past glslang's limit of {LARGEST_OFFSET}";
            "make the arrays shorter, or end the block in a runtime array"
        );
    }
    Ok(())
}

/// SPIR-V lets offsets come in any order, and glslang then does not look for overlap.
fn check_overlap(declared: &[syntax::Member<'_>], members: &[Member<'_>]) -> Outcome<()> {
    for pair in Member::memory_order(members).windows(2) {
        let (lower, upper) = (&members[pair[0]], &members[pair[1]]);
        let end = match lower.layout.runtime_array() {
            Some(_) => "has no end".to_owned(),
            None if lower.end() > upper.offset => format!("ends at {}", lower.end()),
            None => continue,
        };
        refuse!(
            declared[pair[0].max(pair[1])].name,
            "`{}` at offset {} overlaps `{}`, which starts at {} and {end}",
            upper.name, upper.offset, lower.name, lower.offset;
            "change or remove the `offset` qualifiers"
        );
    }
    Ok(())
}

fn explain(at: &Token<'_>, name: &Token<'_>, error: LayoutError) -> Fault {
    match error {
        LayoutError::MisalignedOffset { offset, align } => fault!(
            at, "{name}: {error}"; "write `offset = {}`", offset.next_multiple_of(align)
        ),
        LayoutError::Overlap { end, .. } => fault!(
            at, "{name}: {error}"; "use an offset of at least {end}: OpenGL needs them to ascend"
        ),
        LayoutError::RuntimeArrayInElement => fault!(
            at, "{name} has an inner dimension with no length";
            "give it one: only the outermost dimension can be a runtime array"
        ),
        _ => fault!(at, "{name}: {error}"),
    }
}
