//! Constant expressions, and the global names that they can use.
//!
//! Each constant is evaluated where it is declared, so a long chain of them needs no recursion.
//! One that cannot be evaluated keeps its fault until a block depends on it.

mod builtin;
mod construct;
mod export;
mod expression;
mod number;

use std::cell::RefCell;
use std::collections::HashMap;

use bumpalo::Bump;
use stridewise_core::layout::Component;

use self::expression::Evaluator;
use self::number::Number;
pub(super) use self::number::integer_literal;
use super::syntax::{Array, LayoutId, Qualifiers, Specialization, Type, Unit};
use crate::limits::{self, TYPE_DEPTH};
use crate::source::Cursor;
use crate::source::Token;
use crate::source::{Fault, Outcome};

#[derive(Clone, Copy)]
pub(super) enum Value<'s> {
    /// A scalar or a vector.
    Numbers(&'s [Number]),
    /// The columns of a matrix.
    Matrix(&'s [Value<'s>]),
    Array(&'s [Value<'s>]),
    /// An index into [`Unit::structs`], and the members.
    Struct(usize, &'s [Value<'s>]),
    /// Something that is not constant, though its `.length()` may be.
    Variable(Type<'s>),
}

pub(super) enum Symbol<'s> {
    Type(Type<'s>),
    Value(Outcome<(Value<'s>, Specialization)>),
}

/// What has been declared so far.
pub(super) struct Scope<'s> {
    pub arena: &'s Bump,
    pub unit: Unit<'s>,
    /// Each `local_size_x_id` and its like.
    pub workgroup_ids: [Option<&'s LayoutId<'s>>; 3],
    specializations: &'s [(u32, crate::Number)],
    symbols: HashMap<&'s str, Symbol<'s>>,
    /// The members by name of each struct that an expression has looked into.
    positions: RefCell<HashMap<usize, HashMap<&'s str, usize>>>,
}

const WORKGROUP_SIZE: &str = "gl_WorkGroupSize";

impl<'s> Scope<'s> {
    pub fn new(arena: &'s Bump, specializations: &'s [(u32, crate::Number)]) -> Self {
        Self {
            arena,
            unit: Unit::default(),
            workgroup_ids: [None; 3],
            specializations,
            symbols: HashMap::new(),
            positions: RefCell::default(),
        }
    }

    /// A shader's own type comes first: `f16vec2` is a free name until its extension is on.
    pub fn type_named(&self, name: &str) -> Option<Type<'s>> {
        match self.symbols.get(name) {
            Some(Symbol::Type(ty)) => Some(*ty),
            Some(Symbol::Value(_)) => None,
            None => Type::numeric(name),
        }
    }

    pub fn define(&mut self, name: &'s Token<'s>, symbol: Symbol<'s>) -> Outcome<()> {
        if self.symbols.insert(name.text, symbol).is_some() {
            refuse!(
                name, "{name} is declared twice";
                "rename one; if its file is included twice, give that an `#ifndef` guard"
            );
        }
        Ok(())
    }

    pub fn define_constant(
        &mut self,
        name: &'s Token<'s>,
        ty: Outcome<Type<'s>>,
        initializer: Cursor<'s>,
        is_specialized: bool,
    ) -> Outcome<()> {
        let constant = ty.and_then(|ty| {
            let mut evaluator = Evaluator::new(self, initializer, 0);
            let value = evaluator.initializer(ty)?;
            let specialization = evaluator.finish()?;
            Ok((
                value,
                match specialization {
                    _ if is_specialized => Specialization::Direct,
                    Specialization::None => Specialization::None,
                    _ => Specialization::Computed,
                },
            ))
        });
        self.define(name, Symbol::Value(constant))
    }

    /// A variable may be declared again, to give it a length or more qualifiers.
    pub fn declare_variable(&mut self, name: &'s Token<'s>, ty: Outcome<Type<'s>>) {
        let variable = ty.map(|ty| (Value::Variable(ty), Specialization::None));
        self.symbols.insert(name.text, Symbol::Value(variable));
    }

    /// The members of a block that has no variable are global names.
    pub fn declare_members(&mut self, block: usize) {
        for member in self.unit.structs[block].members.iter().flatten() {
            let variable = (Value::Variable(member.ty), Specialization::None);
            self.symbols.insert(member.name.text, Symbol::Value(Ok(variable)));
        }
    }

    /// Takes the `local_size_x` and its like from `layout(…) in;`.
    pub fn set_workgroup_size(&mut self, qualifiers: &Qualifiers<'s>) {
        if qualifiers.layout.iter().any(|id| id.name.starts_with("local_size_")) {
            let size = self.workgroup_size(qualifiers);
            self.symbols.insert(WORKGROUP_SIZE, Symbol::Value(size));
        }
    }

    fn workgroup_size(
        &mut self,
        qualifiers: &Qualifiers<'s>,
    ) -> Outcome<(Value<'s>, Specialization)> {
        let (mut size, mut specialization) =
            ([Number::integer(Component::U32, 1); 3], Specialization::None);
        if let Some(Symbol::Value(earlier)) = self.symbols.get(WORKGROUP_SIZE)
            && let (Value::Numbers(&[x, y, z]), earlier) = earlier.clone()?
        {
            (size, specialization) = ([x, y, z], earlier);
        }
        for id in qualifiers.layout {
            match id.name.strip_prefix("local_size_").map(str::as_bytes) {
                Some(&[axis @ b'x'..=b'z']) => {
                    size[usize::from(axis - b'x')] =
                        Number::integer(Component::U32, self.qualifier_value(id)?.into());
                }
                Some(&[axis @ b'x'..=b'z', b'_', b'i', b'd']) => {
                    self.workgroup_ids[usize::from(axis - b'x')] = Some(id);
                    specialization = Specialization::Computed;
                }
                Some(b"variable") => refuse!(
                    id.token, "{} leaves the workgroup's size to each dispatch", id.token;
                    "use the size that you dispatch with"
                ),
                _ => {}
            }
        }
        for (side, id) in size.iter_mut().zip(self.workgroup_ids) {
            *side = id.and_then(|id| self.specialized(id, Component::U32)).unwrap_or(*side);
        }
        Ok((Value::Numbers(self.arena.alloc(size)), specialization))
    }

    /// The value of a qualifier such as `offset = …`, which fits in 31 bits.
    pub fn qualifier_value(&self, id: &LayoutId<'s>) -> Outcome<u64> {
        let (name, Some(value)) = (id.token, id.value) else {
            refuse!(id.token, "{} needs a value", id.token; "write `{} = 16`", id.name);
        };
        let (number, specialization) = Evaluator::new(self, value, 0).whole_integer()?;
        if specialization != Specialization::None {
            refuse!(
                name, "{name} cannot depend on a specialization constant";
                "use a plain constant"
            );
        }
        match i32::try_from(number) {
            Ok(0..) => Ok(number as u64),
            _ => refuse!(name, "{name} is {number}"; "use a value from 0 to {}", i32::MAX),
        }
    }

    /// Passes every `[…]` at the cursor, even after a fault, and gives the array of `element` that
    /// they make. `depth` is that of the expression around them.
    pub fn dimensions(
        &self,
        cursor: &mut Cursor<'s>,
        element: Outcome<Type<'s>>,
        depth: usize,
    ) -> Outcome<Type<'s>> {
        let mut brackets = Vec::new();
        while cursor.peek().is("[") {
            brackets.push((cursor.peek(), cursor.skip()));
        }
        let mut element = element?;
        if let Some((at, _)) = brackets.get(TYPE_DEPTH) {
            return Err(Fault::new(at.span, limits::too_deep()));
        }
        while let Some((at, inside)) = brackets.pop() {
            let (mut len, mut specialization) = (None, Specialization::None);
            if !inside.peek().is("]") {
                let number;
                (number, specialization) = Evaluator::new(self, inside, depth).whole_integer()?;
                if !matches!(i32::try_from(number), Ok(1..)) {
                    refuse!(
                        inside.peek(),
                        "the array's length is {number}, but must be from 1 to the limit of {}",
                        i32::MAX;
                        "correct the length, or the defines that it comes from"
                    );
                }
                len = Some(number as u64);
            }
            element = Type::Array(self.arena.alloc(Array { element, len, specialization, at }));
        }
        Ok(element)
    }

    /// A value of a struct that was refused has that struct's fault.
    fn require_members(&self, ty: Type<'s>) -> Outcome<()> {
        match ty {
            Type::Struct(index) => {
                self.unit.structs[index].members.as_ref().map(drop).map_err(Fault::clone)
            }
            _ => Ok(()),
        }
    }

    /// The position and the type of a struct's member.
    fn member(&self, index: usize, name: &str) -> Option<(usize, Type<'s>)> {
        let members = self.unit.structs[index].members.as_ref().ok()?;
        let by_name = || members.iter().map(|member| member.name.text).zip(0..).collect();
        let position =
            *self.positions.borrow_mut().entry(index).or_insert_with(by_name).get(name)?;
        Some((position, members[position].ty))
    }

    fn value_named(&self, name: &Token<'_>) -> Outcome<(Value<'s>, Specialization)> {
        match self.symbols.get(name.text) {
            Some(Symbol::Value(value)) => value.clone(),
            _ if name.is(WORKGROUP_SIZE) => refuse!(
                name, "{name} is used before the workgroup's size is declared";
                "move `layout(local_size_x = …) in;` above this line"
            ),
            _ if name.text.starts_with("gl_") => refuse!(
                name, "the value of {name} is up to the compiler or the device";
                "use a constant of your own"
            ),
            _ => refuse!(
                name, "{name} is not a constant or a macro that is declared before this line";
                "declare it; if the compiler is given `-D{}=…`, pass the same with `define` or \
                 `-D`", name.text
            ),
        }
    }
}
