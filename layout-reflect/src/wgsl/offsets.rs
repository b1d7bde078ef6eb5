//! Lays a type out by WGSL's rules, and refuses it where naga would lay it out differently.

use bumpalo::Bump;
use stridewise_core::layout::{
    Align, Component, Layout, Matrix, Member, Origin, Placement, RuleSet, StructBuilder,
};

use super::constant::{self, Evaluator, Type};
use super::id_map::IdMap;
use super::syntax::DeclarationId;
use crate::refusal::{about, refuse};
use crate::source::{Fault, FileNames, Outcome, Token};
use crate::{Error, limits};

pub(super) const RULES: RuleSet = RuleSet::Std430;

#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub layout: &'a Layout<'a>,
    /// The members and array dimensions that a walk over the layout visits.
    pub nodes: u64,
    /// naga forgets that `@align` on a member raises the alignment of its struct.
    align_in_naga: Align,
}

pub(super) struct Placer<'a, 'p, 'e, 'l, 's> {
    pub arena: &'a Bump,
    pub evaluator: &'p mut Evaluator<'e, 'l, 's>,
    file_names: FileNames<'a>,
    /// `None` marks a struct that is being laid out.
    structs: IdMap<Option<Outcome<Placed<'a>>>>,
}

impl<'a, 'p, 'e, 'l, 's> Placer<'a, 'p, 'e, 'l, 's> {
    pub fn new(arena: &'a Bump, evaluator: &'p mut Evaluator<'e, 'l, 's>) -> Self {
        Self { arena, evaluator, file_names: FileNames::new(arena), structs: IdMap::default() }
    }

    pub fn origin(&mut self, token: &Token<'_>) -> Origin<'a> {
        self.file_names.origin(self.evaluator.program.sources, token.span)
    }

    /// Whether a struct was laid out as part of something.
    pub fn has_met(&self, id: DeclarationId) -> bool {
        self.structs.get(id).is_some()
    }

    /// `subject` is the member or variable that has the type, and `name` its token.
    pub fn place(
        &mut self,
        ty: Type<'s>,
        subject: &dyn Fn() -> String,
        name: &Token<'s>,
        depth: usize,
    ) -> Outcome<Placed<'a>> {
        let blame =
            |error: Error| Fault::new(name.span, about(&format!("`{}`", subject()), &error));
        if depth > limits::TYPE_DEPTH {
            return Err(blame(limits::too_deep()));
        }
        let (layout, nodes, align_in_naga) = match ty {
            Type::Struct(id) => return self.structure(id, depth),
            Type::Numeric { component: Component::Bool, .. } => {
                return Err(blame(
                    Error::new("WGSL allows no `bool` in a buffer").with_help("use `u32`"),
                ));
            }
            Type::Numeric { component, rows: 1, .. } => (RULES.scalar(component), 0, None),
            Type::Numeric { component, columns: 1, rows } => {
                (RULES.vector(component, rows.into()), 0, None)
            }
            Type::Numeric { component, columns, rows } => {
                let (columns, rows) = (columns.into(), rows.into());
                (RULES.matrix(Matrix { component, columns, rows, row_major: false }), 0, None)
            }
            Type::Array(element, len) => {
                let element = self.place(*element, subject, name, depth + 1)?;
                let array = len.map_or(RULES.runtime_array(element.layout), |len| {
                    RULES.array(element.layout, len)
                });
                (array, element.nodes.saturating_add(1), Some(element.align_in_naga))
            }
            Type::BindingArray(..) | Type::Opaque(..) => {
                return Err(blame(Error::new("its type is opaque, and has no layout in a buffer")));
            }
        };
        let layout = self.arena.alloc(layout.map_err(|error| blame(refuse(error)))?);
        Ok(Placed { layout, nodes, align_in_naga: align_in_naga.unwrap_or(layout.align) })
    }

    fn structure(&mut self, id: DeclarationId, depth: usize) -> Outcome<Placed<'a>> {
        let name = self.evaluator.program.declarations[id].name;
        match self.structs.get(id) {
            Some(Some(known)) => return known.clone(),
            Some(None) => {
                refuse!(name, "the declaration of {name} is cyclic: it holds itself"; "break the cycle")
            }
            None => *self.structs.slot(id) = Some(None),
        }
        let placed = self.members(id, depth);
        if depth > 0
            && placed
                .as_ref()
                .is_err_and(|fault| fault.error().message().ends_with(limits::too_deep().message()))
        {
            // It may fit where it lies less deep.
            *self.structs.slot(id) = None;
        } else {
            *self.structs.slot(id) = Some(Some(placed.clone()));
        }
        placed
    }

    fn members(&mut self, id: DeclarationId, depth: usize) -> Outcome<Placed<'a>> {
        let declaration = self.evaluator.program.declarations[id];
        let mut builder = StructBuilder::new(RULES);
        let (mut members, mut nodes, mut align_in_naga, mut end) =
            (Vec::new(), 0_u64, Align::ONE, 0);
        for &constant::Member { attributes, name, ty } in self.evaluator.members(id)? {
            let subject = || format!("{}.{}", declaration.name.text, name.text);
            let blame =
                |error: Error| Fault::new(name.span, about(&format!("`{}`", subject()), &error));
            let inner = self.place(ty, &subject, name, depth + 1)?;
            let mut value = |attribute| {
                self.evaluator
                    .attribute(declaration.unit, attributes, attribute)
                    .map(|value| value.map(u64::from))
            };
            let placement =
                Placement { align: value("align")?, size: value("size")?, ..Placement::NATURAL };
            let offset =
                builder.place(inner.layout, placement).map_err(|error| blame(refuse(error)))?;
            check_alignment(inner, placement, end, offset).map_err(blame)?;
            end = offset + placement.size.unwrap_or(inner.layout.size);
            nodes = nodes.saturating_add(inner.nodes).saturating_add(1);
            align_in_naga = align_in_naga.stricter(inner.align_in_naga);
            let member = Member::new(self.arena.alloc_str(name.text), inner.layout);
            members.push(Member { offset, placement, origin: self.origin(name), ..member });
        }
        let name = declaration.name;
        let layout =
            builder.finish(self.arena.alloc_str(name.text), self.arena.alloc_slice_copy(&members));
        let layout = self.arena.alloc(layout.map_err(|error| fault!(name, "{name}: {error}"))?);
        if self.evaluator.program.units[declaration.unit].is_oil_module && !is_natural(layout) {
            refuse!(
                name, "{name} needs its `@size` or `@align`, which naga_oil drops from a struct that is imported";
                "write the padding as members such as `_pad0: u32`"
            );
        }
        // naga rounds the size up to the alignment that it knows of, with the struct's own `@align`s.
        let in_naga = members
            .iter()
            .filter_map(|member| member.placement.align)
            .fold(align_in_naga.get(), u64::max);
        if layout.runtime_array().is_none() {
            check_agreement("its size", layout.size, end.next_multiple_of(in_naga))
                .map_err(|error| Fault::new(name.span, about(&name.to_string(), &error)))?;
        }
        Ok(Placed { layout, nodes, align_in_naga })
    }
}

/// Whether a struct would be the same without its members' attributes.
fn is_natural(layout: &Layout<'_>) -> bool {
    let mut builder = StructBuilder::new(RULES);
    let mut members = layout.members().iter();
    members.all(|member| builder.place(member.layout, Placement::NATURAL) == Ok(member.offset))
        && builder.finish("", layout.members()).is_ok_and(|natural| natural.size == layout.size)
}

/// `end` is that of the member before.
fn check_alignment(
    inner: Placed<'_>,
    placement: Placement,
    end: u64,
    offset: u64,
) -> Result<(), Error> {
    let needed = inner.align_in_naga.get();
    match placement.align {
        Some(align) if align < needed => {
            Err(Error::new(format!("`@align({align})` is below its type's alignment of {needed}"))
                .with_help("raise or remove it"))
        }
        align => {
            check_agreement("the offset", offset, end.next_multiple_of(align.unwrap_or(needed)))
        }
    }
}

/// wgpu and a browser would put the member in different places.
fn check_agreement(what: &str, specified: u64, in_naga: u64) -> Result<(), Error> {
    if specified == in_naga {
        return Ok(());
    }
    Err(Error::new(format!("{what} is {specified} by the WGSL specification, but {in_naga} in naga"))
        .with_help("naga ignores an `@align` inside a nested struct; repeat it on the member that holds the struct"))
}
