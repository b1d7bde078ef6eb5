//! Lays out naga's types by our rules, and holds the result against naga's offsets.

use std::collections::HashMap;
use std::ops::Range;

use bumpalo::Bump;
use naga::{ArraySize, Handle, Scalar, ScalarKind, StructMember, Type, TypeInner};
use stridewise_core::layout::{
    Component, Layout, Matrix, Member, Placement, RuleSet, StructBuilder,
};

use super::outline::MemberOutline;
use super::parse::Parsed;
use super::text::Text;
use crate::refusal::{about, refuse};
use crate::{Error, limits, wgsl_uniform};

pub(super) const RULES: RuleSet = RuleSet::Std430;

#[derive(Clone, Copy)]
struct Built<'a> {
    layout: &'a Layout<'a>,
    /// The members and array dimensions that a walk over the layout visits.
    nodes: u64,
}

pub(super) struct Types<'a, 'p> {
    arena: &'a Bump,
    text: &'p Text<'a>,
    parsed: &'p Parsed<'p>,
    /// By type, and by whether it has met the uniform address space's constraints.
    built: HashMap<(Handle<Type>, bool), Built<'a>>,
    is_uniform: bool,
    /// Counts towards [`limits::SHADER_MEMBERS`].
    pub work: u64,
}

impl<'a, 'p> Types<'a, 'p> {
    pub fn new(arena: &'a Bump, text: &'p Text<'a>, parsed: &'p Parsed<'p>) -> Self {
        Self { arena, text, parsed, built: HashMap::new(), is_uniform: false, work: 0 }
    }

    /// The layout of a variable's type. A bare array or value becomes the one nameless member of
    /// a struct called `name`.
    pub fn block(
        &mut self,
        ty: Handle<Type>,
        is_uniform: bool,
        name: &'a str,
        span: Range<usize>,
    ) -> Result<&'a Layout<'a>, Error> {
        self.is_uniform = is_uniform && self.parsed.outline.standard_layout.is_none();
        let origin = self.text.origin(span.start);
        let block = self.build(ty, 0).and_then(|Built { mut layout, nodes }| {
            self.work += nodes.min(limits::MEMBERS);
            if layout.members().is_empty() {
                let only = self.arena.alloc([Member { origin, ..Member::new("", layout) }]);
                // WebGPU's minimum binding size for a bare `vec3f` is 12, not a struct's 16.
                let size = layout.size;
                layout = self
                    .arena
                    .alloc(Layout { size, ..RULES.structure(name, only).map_err(refuse)? });
            }
            if is_uniform && layout.runtime_array().is_some() {
                return Err(Error::new("a uniform buffer cannot hold a runtime array")
                    .with_help("declare it `var<storage>`, or give the array a length"));
            }
            limits::check_block(layout).map(|()| layout)
        });
        block.map_err(|error| self.blame(error, name, span))
    }

    /// Names and places an error, unless something further in already has.
    fn blame(&self, error: Error, name: &str, span: Range<usize>) -> Error {
        if error.location().is_some() {
            return error;
        }
        self.text.place(about(&format!("`{name}`"), &error), Some(span))
    }

    fn build(&mut self, ty: Handle<Type>, depth: usize) -> Result<Built<'a>, Error> {
        if depth > limits::TYPE_DEPTH {
            return Err(limits::too_deep());
        }
        self.work += 1;
        if let Some(&built) = self.built.get(&(ty, self.is_uniform)) {
            return Ok(built);
        }
        let Type { name, inner } = &self.parsed.module.types[ty];
        let (layout, nodes) = match *inner {
            TypeInner::Struct { ref members, span } => {
                self.structure(name.as_deref().unwrap_or_default(), members, span, depth)?
            }
            TypeInner::Array { base, size, stride } => {
                let element = self.build(base, depth + 1)?;
                (self.array(element.layout, size, stride)?, element.nodes.saturating_add(1))
            }
            _ => (leaf(inner)?, 0),
        };
        let built = Built { layout: self.arena.alloc(layout), nodes };
        self.built.insert((ty, self.is_uniform), built);
        Ok(built)
    }

    fn array(
        &self,
        element: &'a Layout<'a>,
        size: ArraySize,
        naga_stride: u32,
    ) -> Result<Layout<'a>, Error> {
        let stride = RULES.stride(element).map_err(refuse)?;
        check_agreement("stride", stride, naga_stride)?;
        if self.is_uniform && size != ArraySize::Dynamic {
            let fix = "use `vec4` elements, or a struct padded with `@size`, or `var<storage>`";
            wgsl_uniform::check_stride(stride).map_err(|cause| Error::new(cause).with_help(fix))?;
        }
        match size {
            ArraySize::Constant(len) => RULES.array(element, len.get().into()).map_err(refuse),
            ArraySize::Dynamic => RULES.runtime_array(element).map_err(refuse),
            ArraySize::Pending(_) => {
                Err(Error::new("an `override` cannot size an array in a buffer")
                    .with_help("use a `const`, or a runtime array"))
            }
        }
    }

    fn structure(
        &mut self,
        name: &str,
        declared: &[StructMember],
        naga_size: u32,
        depth: usize,
    ) -> Result<(Layout<'a>, u64), Error> {
        let outlines = self.parsed.outline.structs.get(name).map_or(&[][..], Vec::as_slice);
        if outlines.len() != declared.len() {
            return Err(Error::new(format!("`{name}` is built in, and has no layout in a buffer")));
        }
        let mut builder = StructBuilder::new(RULES);
        let (mut members, mut nodes) = (Vec::<Member<'a>>::new(), 0_u64);
        for (member, outline) in declared.iter().zip(outlines) {
            let placed = self.build(member.ty, depth + 1).and_then(|built| {
                nodes = nodes.saturating_add(built.nodes).saturating_add(1);
                let placed = self.member(&mut builder, built.layout, outline)?;
                check_agreement("offset", placed.offset, member.offset)?;
                if self.is_uniform {
                    let fix = "put `@align(16)` on this member, or use `var<storage>`";
                    wgsl_uniform::check_offset(members.last(), &placed)
                        .map_err(|cause| Error::new(cause).with_help(fix))?;
                }
                Ok(placed)
            });
            members.push(placed.map_err(|error| {
                let member = &self.text.source[outline.name.clone()];
                self.blame(error, &format!("{name}.{member}"), outline.name.clone())
            })?);
        }
        let members = self.arena.alloc_slice_copy(&members);
        let layout = builder.finish(self.arena.alloc_str(name), members).map_err(refuse)?;
        // naga's size counts one element of a runtime array, and ours none.
        if layout.runtime_array().is_none() {
            check_agreement(&format!("the size of `{name}`"), layout.size, naga_size)?;
        }
        Ok((layout, nodes))
    }

    fn member(
        &self,
        builder: &mut StructBuilder,
        layout: &'a Layout<'a>,
        outline: &MemberOutline,
    ) -> Result<Member<'a>, Error> {
        let value = |argument: Option<usize>| self.parsed.arguments[argument?];
        let placement = Placement {
            align: value(outline.align),
            size: value(outline.size),
            ..Placement::NATURAL
        };
        Ok(Member {
            offset: builder.place(layout, placement).map_err(refuse)?,
            placement,
            origin: self.text.origin(outline.name.start),
            ..Member::new(self.arena.alloc_str(&self.text.source[outline.name.clone()]), layout)
        })
    }
}

fn leaf(ty: &TypeInner) -> Result<Layout<'static>, Error> {
    match *ty {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => RULES.scalar(component(scalar)?),
        TypeInner::Vector { size, scalar } => RULES.vector(component(scalar)?, size as u64),
        TypeInner::Matrix { columns, rows, scalar } => RULES.matrix(Matrix {
            component: component(scalar)?,
            columns: columns as u64,
            rows: rows as u64,
            row_major: false,
        }),
        _ => return Err(Error::new("its type is opaque, and has no layout in a buffer")),
    }
    .map_err(refuse)
}

fn component(scalar: Scalar) -> Result<Component, Error> {
    Ok(match (scalar.kind, scalar.width) {
        (ScalarKind::Float, 2) => Component::F16,
        (ScalarKind::Float, 4) => Component::F32,
        (ScalarKind::Float, 8) => Component::F64,
        (ScalarKind::Sint, 2) => Component::I16,
        (ScalarKind::Sint, 4) => Component::I32,
        (ScalarKind::Sint, 8) => Component::I64,
        (ScalarKind::Uint, 2) => Component::U16,
        (ScalarKind::Uint, 4) => Component::U32,
        (ScalarKind::Uint, 8) => Component::U64,
        _ => return Err(Error::new("WGSL allows no `bool` in a buffer").with_help("use `u32`")),
    })
}

/// naga forgets that `@align` on a member raises the alignment of its struct, so wgpu and a
/// browser put such a struct in different places.
fn check_agreement(what: &str, specified: u64, naga: u32) -> Result<(), Error> {
    if specified == u64::from(naga) {
        return Ok(());
    }
    Err(Error::new(format!("{what} is {specified} by the WGSL specification, but {naga} in naga"))
        .with_help("naga ignores an `@align` inside a nested struct; repeat it on the member that holds the struct"))
}
