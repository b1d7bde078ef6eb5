//! Turns types and their decorations into layouts.
//!
//! SPIR-V gives offsets and strides but no alignments or sizes. So an alignment here is that of
//! the largest component, which every Vulkan layout respects, and a struct ends with its last
//! member. [`super::rules`] then puts those of a rule set in their place.

use std::collections::HashMap;

use bumpalo::Bump;
use stridewise_core::layout::{
    Align, Component, Kind, Layout, LayoutError, Matrix, Member, Origin, RuleSet,
};

use super::binary::Instruction;
use super::constants::array_length;
use super::dialect::{self, Dialect};
use super::index::{Index, Target};
use super::spec::{class, decoration, op};
use crate::pointers::BARE;
use crate::refusal::{about, refuse};
use crate::{Error, limits};

/// Whether an array or matrix owns the padding after its last element.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tail {
    Padded,
    /// As under scalar and cbuffer rules, where the next member may sit there.
    Shared,
}

/// A layout, with what is known of all the types inside it.
#[derive(Clone, Copy)]
struct Built<'a> {
    layout: &'a Layout<'a>,
    is_specialized: bool,
    /// As in [`Member::pointee`].
    pointee: &'a str,
    /// The members and array dimensions that a walk over the layout visits.
    nodes: u64,
}

pub(super) struct Types<'a, 'i> {
    arena: &'a Bump,
    index: &'i Index<'i>,
    dialect: Dialect,
    origin: Origin<'a>,
    structs: HashMap<(u32, Tail), Built<'a>>,
    tail: Tail,
    /// Counts towards [`limits::SHADER_MEMBERS`].
    work: u64,
    /// The struct and member that the error on its way up is about.
    blamed: Option<(u32, u32)>,
    /// The pointer types of the members read so far.
    pub pointers: Vec<u32>,
}

impl<'a, 'i> Types<'a, 'i> {
    pub fn new(
        arena: &'a Bump,
        index: &'i Index<'i>,
        dialect: Dialect,
        origin: Origin<'a>,
    ) -> Self {
        Self {
            arena,
            index,
            dialect,
            origin,
            structs: HashMap::new(),
            tail: Tail::Padded,
            work: 0,
            blamed: None,
            pointers: Vec::new(),
        }
    }

    /// The layout of a block, or of what a pointer points to. A type that is no struct becomes the
    /// one member of one. The outer error is about the module, the inner one about this block alone.
    pub fn block(&mut self, ty: Instruction<'_>) -> Result<Result<&'a Layout<'a>, Error>, Error> {
        let built = self.attempt(ty, Tail::Padded).or_else(|_| self.attempt(ty, Tail::Shared));
        // Each use of a struct costs whoever walks the block, even though it is built once.
        let built = built.and_then(|built| {
            self.spend(built.nodes.min(limits::MEMBERS))?;
            limits::check_block(built.layout).map(|()| built.layout)
        });
        self.spend(1)?;
        Ok(built.map_err(|error| self.name_blamed_member(&error)))
    }

    fn attempt(&mut self, ty: Instruction<'_>, tail: Tail) -> Result<Built<'a>, Error> {
        (self.tail, self.blamed) = (tail, None);
        let built = self.build(ty, Target::id(ty.operand(0)?), 0)?;
        if matches!(built.layout.kind, Kind::Struct { .. }) {
            return Ok(built);
        }
        let Built { layout, is_specialized, pointee, .. } = built;
        let only =
            Member { is_specialized, pointee, origin: self.origin, ..Member::new("", layout) };
        let kind = Kind::Struct { name: BARE, members: self.arena.alloc([only]) };
        Ok(Built { layout: self.arena.alloc(Layout { kind, ..*layout }), ..built })
    }

    /// The key of a pointer type's target.
    pub fn key(&self, pointer: u32) -> &'a str {
        self.arena.alloc_str(&format!("%{pointer}"))
    }

    fn name_blamed_member(&self, error: &Error) -> Error {
        let Some((structure, member)) = self.blamed else { return error.clone() };
        let name = self.index.name(structure);
        let place = match self.index.member_name(Target::member(structure, member)).as_str() {
            "" => format!("member {member} of struct %{structure}"),
            member => format!("`{}.{member}`", dialect::struct_name(self.dialect.compiler, &name)),
        };
        about(&place, error)
    }

    fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.work += work;
        limits::check_shader_members(self.work)
    }

    fn structure(&mut self, ty: Instruction<'_>, depth: usize) -> Result<Built<'a>, Error> {
        let id = ty.operand(0)?;
        if let Some(&built) = self.structs.get(&(id, self.tail)) {
            return Ok(built);
        }
        let mut members = Vec::new();
        let mut nodes = 0_u64;
        for position in 0..ty.operands_from(1).len() as u32 {
            let (member, inner) = self.member(ty, position, depth).inspect_err(|_| {
                self.blamed.get_or_insert((id, position));
            })?;
            members.push(member);
            nodes = nodes.saturating_add(inner).saturating_add(1);
        }
        if let Some((position, error)) = misplaced_member(&members) {
            self.blamed = Some((id, position as u32));
            return Err(error);
        }
        let name = self.index.name(id);
        let wrapped = dialect::unwrap(self.dialect, &name, &members);
        let is_specialized = wrapped.is_some() && members[0].is_specialized;
        let layout = match wrapped {
            Some(layout) if !self.index.has(Target::id(id), decoration::Block) => layout,
            _ => Layout {
                size: members
                    .iter()
                    .map(Member::end)
                    .max()
                    .ok_or(LayoutError::EmptyStruct)
                    .map_err(refuse)?,
                align: members
                    .iter()
                    .map(|member| member.layout.align)
                    .fold(Align::ONE, Align::stricter),
                kind: Kind::Struct {
                    name: self.arena.alloc_str(dialect::struct_name(self.dialect.compiler, &name)),
                    members: self.arena.alloc_slice_copy(&members),
                },
            },
        };
        let pointee = if wrapped.is_some() { members[0].pointee } else { "" };
        let built = Built { layout: self.arena.alloc(layout), is_specialized, pointee, nodes };
        self.structs.insert((id, self.tail), built);
        Ok(built)
    }

    fn member(
        &mut self,
        structure: Instruction<'_>,
        position: u32,
        depth: usize,
    ) -> Result<(Member<'a>, u64), Error> {
        let target = Target::member(structure.operand(0)?, position);
        let offset = self.required(target, decoration::Offset, "Offset")?;
        let ty = self.index.operand_of(structure, 1 + position as usize)?;
        let Built { layout, is_specialized, pointee, nodes } = self.build(ty, target, depth + 1)?;
        check_aligned("offset", offset, layout.align)?;
        if matches!(layout.kind, Kind::Struct { .. }) && layout.runtime_array().is_some() {
            return Err(refuse(LayoutError::RuntimeArrayInMember));
        }
        let name = self.index.member_name(target);
        // A failed block is read again for each variable that has it, names and all.
        self.spend(name.len() as u64 / 64)?;
        let name = self.arena.alloc_str(dialect::member_name(self.dialect.compiler, &name));
        let member = Member::new(name, layout);
        Ok((Member { offset, is_specialized, pointee, origin: self.origin, ..member }, nodes))
    }

    /// `member` holds the decorations of a matrix, however deep in arrays that is.
    fn build(
        &mut self,
        ty: Instruction<'_>,
        member: Target,
        depth: usize,
    ) -> Result<Built<'a>, Error> {
        // Slang wraps each array in a struct, so the true depth is checked on the finished block.
        if depth > 2 * limits::TYPE_DEPTH {
            return Err(limits::too_deep());
        }
        self.spend(1)?;
        let layout = match ty.opcode {
            op::TypeStruct => return self.structure(ty, depth),
            op::TypeArray | op::TypeRuntimeArray => return self.array(ty, member, depth),
            op::TypeMatrix => self.matrix(ty, member)?,
            op::TypeVector => self.vector(ty)?,
            _ => RuleSet::Scalar.scalar(self.component(ty)?).map_err(refuse)?,
        };
        let pointee = if ty.opcode == op::TypePointer { self.key(ty.operand(0)?) } else { "" };
        Ok(Built { layout: self.arena.alloc(layout), is_specialized: false, pointee, nodes: 0 })
    }

    fn array(
        &mut self,
        ty: Instruction<'_>,
        member: Target,
        depth: usize,
    ) -> Result<Built<'a>, Error> {
        let inner = self.build(self.index.operand_of(ty, 1)?, member, depth + 1)?;
        let element = inner.layout;
        if element.runtime_array().is_some() {
            return Err(refuse(LayoutError::RuntimeArrayInElement));
        }
        let stride =
            self.required(Target::id(ty.operand(0)?), decoration::ArrayStride, "ArrayStride")?;
        let (mut len, mut is_specialized) = (None, inner.is_specialized);
        if ty.opcode == op::TypeArray {
            let length = array_length(self.index, ty)?;
            self.spend(length.cost.into())?;
            len = Some(length.value);
            is_specialized |= length.is_specialized;
        }
        let size = self.strided_size(element, len.unwrap_or(0), stride)?;
        let layout =
            Layout { size, align: element.align, kind: Kind::Array { element, len, stride } };
        Ok(Built {
            layout: self.arena.alloc(layout),
            is_specialized,
            pointee: inner.pointee,
            nodes: inner.nodes.saturating_add(1),
        })
    }

    fn matrix(&mut self, ty: Instruction<'_>, member: Target) -> Result<Layout<'a>, Error> {
        let Kind::Vector { component, len: rows } =
            self.vector(self.index.operand_of(ty, 1)?)?.kind
        else {
            return Err(ty.fault("declares a matrix of something other than vectors"));
        };
        let row_major = self.index.has(member, decoration::RowMajor);
        let stored = Matrix { component, columns: ty.operand(2)?.into(), rows, row_major };
        let align = RuleSet::Scalar.matrix(stored).map_err(refuse)?.align;
        let (count, len) = stored.stored_vectors();
        let stride = self.required(member, decoration::MatrixStride, "MatrixStride")?;
        let vector = RuleSet::Scalar.vector(component, len).map_err(refuse)?;
        let size = self.strided_size(&vector, count, stride)?;
        let matrix = dialect::matrix(self.dialect.language, stored);
        Ok(Layout { size, align, kind: Kind::Matrix { matrix, stride } })
    }

    fn vector(&mut self, ty: Instruction<'_>) -> Result<Layout<'static>, Error> {
        if ty.opcode != op::TypeVector {
            return Err(ty.fault("is used as a vector but is none"));
        }
        let component = self.component(self.index.operand_of(ty, 1)?)?;
        RuleSet::Scalar.vector(component, ty.operand(2)?.into()).map_err(refuse)
    }

    fn component(&mut self, ty: Instruction<'_>) -> Result<Component, Error> {
        match (ty.opcode, ty.operands_from(1)) {
            (op::TypePointer | op::TypeUntypedPointerKHR, [class::PhysicalStorageBuffer, ..]) => {
                self.pointers.push(ty.operand(0)?);
                Ok(Component::Address)
            }
            _ => number_type(ty),
        }
    }

    fn strided_size(&self, element: &Layout<'_>, count: u64, stride: u64) -> Result<u64, Error> {
        let needed = element.size;
        if stride < needed {
            return Err(Error::new(format!(
                "stride {stride} is less than the {needed} bytes of one element"
            )));
        }
        check_aligned("stride", stride, element.align)?;
        let overflow = LayoutError::Overflow { offset: 0, count, stride };
        let padded = count.checked_mul(stride).ok_or_else(|| refuse(overflow))?;
        Ok(if self.tail == Tail::Shared && count > 0 { padded - (stride - needed) } else { padded })
    }

    fn required(&self, target: Target, kind: u32, name: &str) -> Result<u64, Error> {
        let value = self.index.decoration(target, kind).map(u64::from);
        value.ok_or_else(|| Error::new(format!("the `{name}` decoration is missing")))
    }
}

pub(super) fn number_type(ty: Instruction<'_>) -> Result<Component, Error> {
    Ok(match (ty.opcode, ty.operands_from(1)) {
        (op::TypeFloat, [16]) => Component::F16,
        (op::TypeFloat, [32]) => Component::F32,
        (op::TypeFloat, [64]) => Component::F64,
        // With an encoding, it is a bfloat16 or an 8-bit float. Rust has only their bits.
        (op::TypeFloat, [16, _]) => Component::U16,
        (op::TypeFloat, [8, _]) => Component::U8,
        (op::TypeInt, [8, 0]) => Component::U8,
        (op::TypeInt, [8, 1]) => Component::I8,
        (op::TypeInt, [16, 0]) => Component::U16,
        (op::TypeInt, [16, 1]) => Component::I16,
        (op::TypeInt, [32, 0]) => Component::U32,
        (op::TypeInt, [32, 1]) => Component::I32,
        (op::TypeInt, [64, 0]) => Component::U64,
        (op::TypeInt, [64, 1]) => Component::I64,
        (op::TypeFloat | op::TypeInt, [bits, ..]) => {
            return Err(Error::new(format!("this kind of {bits}-bit number is not supported"))
                .with_help("declare it as an integer, and convert it in the shader"));
        }
        (op::TypeBool, _) => return Err(Error::new("SPIR-V gives `OpTypeBool` no size")),
        _ => return Err(Error::new("its type is opaque, and has no layout in a buffer")),
    })
}

/// The first member that lies in another, or that is a runtime array and not the last.
fn misplaced_member(members: &[Member<'_>]) -> Option<(usize, Error)> {
    Member::memory_order(members).windows(2).find_map(|pair| {
        let (before, member) = (&members[pair[0]], &members[pair[1]]);
        let is_early = member.layout.runtime_array().is_some() && pair[1] + 1 < members.len();
        if before.layout.runtime_array().is_some() || is_early {
            return Some((pair[usize::from(is_early)], refuse(LayoutError::RuntimeArrayNotLast)));
        }
        let overlap = LayoutError::Overlap { offset: member.offset, end: before.end() };
        (member.offset < before.end()).then(|| {
            if before.is_specialized {
                (pair[1], refuse(overlap).with_help(SPECIALIZED_OVERLAP))
            } else {
                (pair[1], refuse(overlap))
            }
        })
    })
}

const SPECIALIZED_OVERLAP: &str = "the array before it has room for its constant's default, or for \
    one element if its length is an expression, and `specialize` moves no member; raise the \
    default, or make that array the last member";

fn check_aligned(what: &str, bytes: u64, align: Align) -> Result<(), Error> {
    if align.divides(bytes) {
        return Ok(());
    }
    let align = align.get();
    Err(Error::new(format!("{what} {bytes} is not a multiple of the component size, {align}")))
}
