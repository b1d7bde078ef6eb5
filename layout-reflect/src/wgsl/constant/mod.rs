//! Works out types and constant expressions, each when it is first needed. The two need each other:
//! an array's length is an expression, and a constructor names a type.

mod builtin;
mod export;
mod expression;
mod number;
mod types;

use std::collections::HashMap;

use stridewise_core::layout::Component;

use self::number::Number;
use super::brackets;
use super::id_map::IdMap;
use super::program::Program;
use super::syntax::{Attributes, DeclarationId, UnitId};
use crate::limits::NESTING;
use crate::source::{Cursor, Outcome, Token, too_deep};

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "resources"), allow(dead_code))]
pub(super) enum Type<'s> {
    /// A scalar has one column and one row, and a vector one column. An atomic is its integer.
    Numeric {
        component: Component,
        columns: u8,
        rows: u8,
    },
    Array(&'s Type<'s>, Option<u64>),
    BindingArray(&'s Type<'s>, Option<u64>),
    Struct(DeclarationId),
    /// A texture or its like, with a cursor at its template's first argument, and its module.
    Opaque(&'s Token<'s>, Option<Cursor<'s>>, UnitId),
}

#[derive(Clone, Copy)]
enum Value<'s> {
    /// A scalar or a vector.
    Numbers(&'s [Number]),
    /// An array's elements, or a matrix's columns.
    List(&'s [Value<'s>]),
    Struct(DeclarationId, &'s [Value<'s>]),
}

/// A member of a struct, as it is written.
#[derive(Clone, Copy)]
pub(super) struct Member<'s> {
    pub attributes: Attributes<'s>,
    pub name: &'s Token<'s>,
    pub ty: Type<'s>,
}

/// What is known of each declaration. `None` marks one that is being worked out.
type Known<T> = IdMap<Option<Outcome<T>>>;

pub(super) struct Evaluator<'e, 'l, 's> {
    pub program: &'e mut Program<'l, 's>,
    pub overrides: Option<export::Overrides>,
    /// Where the length of each array is written, by the address of its element.
    pub lengths: HashMap<*const Type<'s>, (UnitId, Cursor<'s>)>,
    aliases: Known<Type<'s>>,
    constants: Known<Value<'s>>,
    members: Known<&'s [Member<'s>]>,
    positions: IdMap<HashMap<&'s str, usize>>,
    depth: usize,
}

impl<'e, 'l, 's> Evaluator<'e, 'l, 's> {
    pub fn new(program: &'e mut Program<'l, 's>) -> Self {
        let (overrides, lengths, aliases, constants, members, positions) = Default::default();
        Self { program, overrides, lengths, aliases, constants, members, positions, depth: 0 }
    }

    /// The one argument of an attribute such as `@size(…)`, if the attribute is there.
    pub fn attribute(
        &mut self,
        unit: UnitId,
        attributes: Attributes<'s>,
        name: &str,
    ) -> Outcome<Option<u32>> {
        let Some(mut cursor) = attributes.arguments_of(name) else { return Ok(None) };
        let at = cursor.peek();
        let value = self.integer(unit, &mut cursor)?;
        cursor.eat(",");
        cursor.expect(")")?;
        u32::try_from(value).map(Some).map_err(|_| fault!(at, "`@{name}` cannot be {value}"))
    }

    fn integer(&mut self, unit: UnitId, cursor: &mut Cursor<'s>) -> Outcome<i128> {
        let at = cursor.peek();
        match self.expression(unit, cursor)? {
            Value::Numbers(&[Number::Integer(value, _)]) => Ok(value),
            _ => {
                refuse!(at, "the expression at {at} is not an integer"; "convert it with `u32(…)`")
            }
        }
    }

    /// Bounds the recursion through brackets, templates and declarations together.
    fn nested<T>(
        &mut self,
        at: &Token<'_>,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        if self.depth >= NESTING {
            return Err(too_deep(at, "expressions, types and the declarations that they name"));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Works a declaration out once, and refuses one that needs itself.
    fn once<T: Clone>(
        &mut self,
        id: DeclarationId,
        table: fn(&mut Self) -> &mut Known<T>,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let name = self.program.declarations[id].name;
        match table(self).get(id) {
            Some(Some(known)) => return known.clone(),
            Some(None) => {
                refuse!(name, "the declaration of {name} is cyclic: it depends on itself"; "break the cycle")
            }
            None => *table(self).slot(id) = Some(None),
        }
        let result = self.program.check_is_certain(id).and_then(|()| self.nested(name, work));
        *table(self).slot(id) = Some(Some(result.clone()));
        result
    }

    /// The tokens of the define that `name` stands for, if it has a value.
    pub fn define(&mut self, unit: UnitId, name: &Token<'s>) -> Outcome<Option<Cursor<'s>>> {
        let value = self.program.defines.0.get(self.program.define_name(unit, name));
        let Some(value) = value.copied().filter(|value| !value.is_empty()) else { return Ok(None) };
        let tokens = self.program.locator.tokens_of(value, name.span)?;
        let tokens = self.program.sources.arena.alloc_slice_copy(&tokens);
        brackets::pair(tokens)?;
        Ok(Some(Cursor(tokens)))
    }
}
