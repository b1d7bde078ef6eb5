//! Types, and the members of structs.

use std::collections::HashSet;

use super::{Evaluator, Member, Type};
use crate::limits::{self, MEMBERS};
use crate::source::{Cursor, Fault, Kind, Outcome, Token};
use crate::wgsl::predeclared;
use crate::wgsl::program::Meaning;
use crate::wgsl::syntax::{Attributes, Body, DeclarationId, UnitId};

impl<'s> Evaluator<'_, '_, 's> {
    /// The type at the cursor, which must be all that there is before a separator.
    pub fn whole_type(&mut self, unit: UnitId, cursor: &mut Cursor<'s>) -> Outcome<Type<'s>> {
        if !matches!(cursor.peek().kind, Kind::Word | Kind::String) {
            return Err(cursor.unexpected("a type"));
        }
        let (meaning, name) = self.program.resolve(unit, cursor);
        let ty = self.nested(name, |this| this.type_named(unit, meaning?, name, cursor))?;
        if !cursor.is_at_close() && !matches!(cursor.peek().text, "," | ";" | "=") {
            return Err(cursor.unexpected("the end of the type"));
        }
        Ok(ty)
    }

    pub fn members(&mut self, id: DeclarationId) -> Outcome<&'s [Member<'s>]> {
        self.once(id, |this| &mut this.members, |this| this.parse_members(id))
    }

    /// The cursor is after the name, where its template would be.
    pub(super) fn type_named(
        &mut self,
        unit: UnitId,
        meaning: Meaning,
        name: &'s Token<'s>,
        cursor: &mut Cursor<'s>,
    ) -> Outcome<Type<'s>> {
        if let Meaning::Declared(id) = meaning {
            let declaration = self.program.declarations[id];
            return match declaration.body {
                Body::Struct(_) => Ok(Type::Struct(id)),
                Body::Alias(mut ty) => self.once(
                    id,
                    |this| &mut this.aliases,
                    |this| this.whole_type(declaration.unit, &mut ty),
                ),
                _ => refuse!(name, "{name} is not a type"),
            };
        }
        let template =
            (cursor.peek().is("<") && cursor.peek().kind == Kind::Open).then(|| cursor.skip());
        match (predeclared::numeric(name.text), name.text, template) {
            (Some((Some(component), columns, rows)), _, None) => {
                Ok(Type::Numeric { component, columns, rows })
            }
            (Some((None, columns, rows)), _, Some(template)) => {
                self.of_scalar(unit, template, columns, rows)
            }
            (_, "atomic", Some(template)) => self.of_scalar(unit, template, 1, 1),
            (_, "array" | "binding_array", Some(template)) => self.array(unit, name, template),
            (Some(_), ..) | (_, "atomic" | "array" | "binding_array", _) => {
                refuse!(name, "{name} has the wrong template arguments"; "write it as in `vec3<f32>` or `array<f32, 4>`")
            }
            _ if predeclared::is_opaque(name.text) => Ok(Type::Opaque(name, template, unit)),
            _ => match self.define(unit, name)? {
                Some(mut text) => self.whole_type(unit, &mut text),
                None => Err(self.program.unknown(unit, name)),
            },
        }
    }

    fn of_scalar(
        &mut self,
        unit: UnitId,
        mut template: Cursor<'s>,
        columns: u8,
        rows: u8,
    ) -> Outcome<Type<'s>> {
        let at = template.peek();
        let Type::Numeric { component, rows: 1, .. } = self.whole_type(unit, &mut template)? else {
            refuse!(at, "expected a scalar type, found {at}");
        };
        template.eat(",");
        template.expect(">").map(|()| Type::Numeric { component, columns, rows })
    }

    fn array(
        &mut self,
        unit: UnitId,
        name: &Token<'s>,
        mut template: Cursor<'s>,
    ) -> Outcome<Type<'s>> {
        let element = self.whole_type(unit, &mut template)?;
        let (mut len, mut written) = (None, None);
        if template.eat(",") && !template.is_at_close() {
            let at = written.insert(template).peek();
            let value = self.integer(unit, &mut template)?;
            if !matches!(u32::try_from(value), Ok(1..)) {
                refuse!(
                    at, "the array's length is {value}, but must be from 1 to {}", u32::MAX;
                    "correct the length, or the defines that it comes from"
                );
            }
            len = Some(value as u64);
            template.eat(",");
        }
        template.expect(">")?;
        let element = &*self.program.sources.arena.alloc(element);
        self.lengths.extend(written.map(|at| (std::ptr::from_ref(element), (unit, at))));
        Ok(if name.is("array") {
            Type::Array(element, len)
        } else {
            Type::BindingArray(element, len)
        })
    }

    fn parse_members(&mut self, id: DeclarationId) -> Outcome<&'s [Member<'s>]> {
        let declaration = self.program.declarations[id];
        let Body::Struct(mut cursor) = declaration.body else { return Ok(&[]) };
        let (mut members, mut names) = (Vec::new(), HashSet::new());
        while !cursor.is_at_close() {
            let attributes = Attributes::parse(&mut cursor);
            let name = cursor.word("a member's name")?;
            if !names.insert(name.text) {
                refuse!(name, "there are two members named {name}"; "rename one");
            } else if members.len() as u64 == MEMBERS {
                return Err(Fault::new(name.span, limits::too_many_members()));
            }
            cursor.expect(":")?;
            members.push(Member {
                attributes,
                name,
                ty: self.whole_type(declaration.unit, &mut cursor)?,
            });
            if !cursor.is_at_close() {
                cursor.expect(",")?;
            }
        }
        Ok(self.program.sources.arena.alloc_slice_copy(&members))
    }
}
