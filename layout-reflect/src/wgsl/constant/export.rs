//! Overrides, and constants as the rest of the crate has them.

use stridewise_core::layout::{Component, Origin};

use super::number::Number;
use super::{Evaluator, Type, Value};
use crate::model::inputs::{self, ConstantValue, Flattener, Override, not_numbers};
use crate::source::{Cursor, Fault, Outcome, Token};
use crate::specialize::{open_workgroup_size, value_for};
use crate::wgsl::id_map::IdMap;
use crate::wgsl::syntax::{Body, DeclarationId, ROOT};

/// An override that `specialize` does not set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    /// It then counts as 1, which still gives the types of those that use it.
    lacks_default: bool,
    id: DeclarationId,
}

/// Only an evaluator that has these takes overrides in its expressions.
#[derive(Default)]
pub(in crate::wgsl) struct Overrides {
    /// What the current expression depends on, and what each override does.
    current: Option<Open>,
    known: IdMap<Option<Open>>,
    /// A setting that does not fit its override, which stops the whole shader.
    pub misfit: Option<Fault>,
}

impl<'s> Evaluator<'_, '_, 's> {
    /// The value of an override inside an expression.
    pub(super) fn override_value(&mut self, id: DeclarationId) -> Outcome<Value<'s>> {
        let outer = self.state().current.take();
        let value = self.once(id, |this| &mut this.constants, |this| this.work_out(id));
        let state = self.state();
        state.current = outer.max(*state.known.slot(id).get_or_insert(state.current));
        value
    }

    fn state(&mut self) -> &mut Overrides {
        self.overrides.get_or_insert_default()
    }

    fn work_out(&mut self, id: DeclarationId) -> Outcome<Value<'s>> {
        let declaration = self.program.declarations[id];
        let (name, component) = (declaration.name, self.override_type(id)?);
        let described = self.describe_override(id, name.text, Origin::UNKNOWN)?;
        let given = value_for(self.program.settings, &described, component).map_err(|error| {
            let bare = crate::Error::new(error.message()).with_help(error.help().unwrap_or(""));
            self.state().misfit.insert(Fault::new(name.span, bare)).clone()
        })?;
        let number = match (given, declaration.body) {
            (Some(inputs::Number::Bool(value)), _) => Number::Bool(value),
            (Some(inputs::Number::Integer(value)), _) => Number::Integer(value, Some(component)),
            (Some(inputs::Number::Float(value)), _) => Number::Float(value, Some(component)),
            (None, Body::Override { value: Some(value), .. }) => self.initial(id, value)?,
            (None, _) => Number::Integer(1, None),
        };
        let own = Open { lacks_default: !described.has_default, id };
        let state = self.state();
        state.current = if given.is_some() { None } else { state.current.max(Some(own)) };
        match number.cast(component) {
            Ok(number) => Ok(self.scalar(number)),
            Err(reason) => refuse!(name, "{name} {reason}"),
        }
    }

    fn initial(&mut self, id: DeclarationId, mut cursor: Cursor<'s>) -> Outcome<Number> {
        let declaration = self.program.declarations[id];
        let value = self.expression(declaration.unit, &mut cursor)?;
        cursor.expect(";")?;
        value.scalar().map_err(|_| fault!(declaration.name, "an override must be a scalar"))
    }

    pub fn override_type(&mut self, id: DeclarationId) -> Outcome<Component> {
        let declaration = self.program.declarations[id];
        match declaration.body {
            Body::Override { ty: Some(mut ty), .. } => {
                if let Type::Numeric { component, rows: 1, .. } =
                    self.whole_type(declaration.unit, &mut ty)?
                {
                    return Ok(component);
                }
            }
            Body::Override { value: Some(value), .. } => {
                return Ok(match self.initial(id, value)? {
                    Number::Bool(_) => Component::Bool,
                    Number::Integer(_, ty) => ty.unwrap_or(Component::I32),
                    Number::Float(_, ty) => ty.unwrap_or(Component::F32),
                });
            }
            _ => {}
        }
        refuse!(declaration.name, "an override must have a scalar type")
    }

    /// All but its type, which is left as `bool`.
    pub fn describe_override<'a>(
        &mut self,
        id: DeclarationId,
        name: &'a str,
        origin: Origin<'a>,
    ) -> Outcome<Override<'a>> {
        self.program.check_is_certain(id)?;
        let declaration = self.program.declarations[id];
        Ok(Override {
            name,
            id: self.attribute(declaration.unit, declaration.attributes, "id")?,
            component: Ok(Component::Bool),
            has_default: matches!(declaration.body, Body::Override { value: Some(_), .. }),
            is_imported: declaration.unit != ROOT,
            origin,
        })
    }

    /// The structs whose members have been worked out.
    pub fn structs_so_far(&self) -> Vec<DeclarationId> {
        self.members.iter().map(|(id, _)| id).collect()
    }

    /// The cursor is at the first argument of a `@workgroup_size`.
    pub fn workgroup_size(&mut self, mut cursor: Cursor<'s>) -> Outcome<[u32; 3]> {
        let (mut size, at) = ([1; 3], cursor.peek());
        self.state().current = None;
        for side in &mut size {
            if !cursor.is_at_close() {
                *side = u32::try_from(self.integer(ROOT, &mut cursor)?).unwrap_or(0);
                cursor.eat(",");
            }
        }
        cursor.expect(")")?;
        if let Some(open) = self.state().current {
            let name = self.program.declarations[open.id].name;
            return Err(Fault::new(at.span, open_workgroup_size(name.text)));
        } else if size.contains(&0) {
            refuse!(at, "each side of a workgroup must be from 1 to {}", u32::MAX);
        }
        Ok(size)
    }

    /// The value of a constant or an override, or else of the text of a define.
    pub fn export(
        &mut self,
        source: Result<DeclarationId, Cursor<'s>>,
        name: &Token<'s>,
        flattener: &mut Flattener,
    ) -> Outcome<ConstantValue> {
        self.state().current = None;
        let value = match source {
            Ok(id) => self.constant(id, name)?,
            Err(mut text) => {
                let value = self.expression(ROOT, &mut text)?;
                text.expect("").map(|()| value)?
            }
        };
        if let Some(Open { lacks_default: true, id }) = self.state().current {
            let open = self.program.declarations[id].name;
            refuse!(
                open, "the override {open} has no default";
                "give it a value, as `specialize = \"{}=1\"`", open.text
            );
        }
        let blame = |error| Fault::new(name.span, error);
        let parts_of = |value| if let Value::List(parts) = value { Some(parts) } else { None };
        let (dimensions, vectors) = flattener.flatten(value, parts_of).map_err(blame)?;
        let mut all = Vec::new();
        for vector in vectors {
            all.extend_from_slice(vector.numbers().map_err(|_| blame(not_numbers()))?);
        }
        let (mut component, mut numbers) = (None, Vec::new());
        for number in super::expression::unified(&all).map_err(|_| blame(not_numbers()))? {
            let (number, ty) = match number {
                Number::Bool(value) => (inputs::Number::Bool(value), Some(Component::Bool)),
                Number::Integer(value, ty) => (inputs::Number::Integer(value), ty),
                Number::Float(value, ty) => (inputs::Number::Float(value), ty),
            };
            numbers.push(number);
            component = ty;
        }
        ConstantValue::new(component, dimensions, numbers).map_err(blame)
    }
}
