//! Constants as the rest of the crate has them, and the values that `specialize` gives.

use stridewise_core::layout::Component;

use super::expression::Evaluator;
use super::number::Number;
use super::{Scope, Symbol, Value, WORKGROUP_SIZE};
use crate::glsl::syntax::{LayoutId, Specialization};
use crate::model::inputs::{self, ConstantValue, Flattener, not_numbers};
use crate::source::{Cursor, Fault, Outcome, Token};

impl<'s> Scope<'s> {
    /// Gives the constant that was just defined the value that is set for its id, if one is.
    pub fn specialize(&mut self, name: &Token<'s>, id: &LayoutId<'s>) {
        if let Some(Symbol::Value(Ok((Value::Numbers([default]), _)))) = self.symbols.get(name.text)
            && let Some(number) = self.specialized(id, default.component)
        {
            let value = (self.scalar(number), Specialization::Direct);
            self.symbols.insert(name.text, Symbol::Value(Ok(value)));
        }
    }

    pub(super) fn specialized(&self, id: &LayoutId<'s>, component: Component) -> Option<Number> {
        let id = self.qualifier_value(id).ok()?;
        let number = match self.specializations.iter().find(|it| u64::from(it.0) == id)?.1 {
            inputs::Number::Bool(value) => Number::bool(value),
            inputs::Number::Integer(value) => Number::integer(Component::I64, value),
            inputs::Number::Float(value) => Number::float(Component::F64, [value; 2]),
        };
        number.cast(component).ok()
    }

    /// The first `local_size_x_id` or its like that is not set.
    pub fn open_workgroup_id(&self) -> Option<&'s LayoutId<'s>> {
        let mut ids = self.workgroup_ids.into_iter().flatten();
        ids.find(|id| self.specialized(id, Component::U32).is_none())
    }

    /// `None` if it is not declared.
    pub fn declared_workgroup_size(&self) -> Option<Outcome<[u32; 3]>> {
        let Symbol::Value(size) = self.symbols.get(WORKGROUP_SIZE)? else { return None };
        match size {
            Ok((Value::Numbers([x, y, z]), _)) => {
                Some(Ok([x, y, z].map(|side| side.as_integer().unwrap_or(0) as u32)))
            }
            other => other.clone().err().map(Err),
        }
    }

    /// The value of the constant `name`, or of the macro that has this expansion.
    pub fn export(
        &self,
        name: &Token<'s>,
        expansion: Option<&'s [Token<'s>]>,
        flattener: &mut Flattener,
    ) -> Outcome<ConstantValue> {
        let value = match expansion {
            Some(tokens) => {
                let mut evaluator = Evaluator::new(self, Cursor(tokens), 0);
                let value = evaluator.expression()?;
                evaluator.finish().map(|_| value)?
            }
            None => self.value_named(name)?.0,
        };
        let blame = |error| Fault::new(name.span, error);
        let parts_of = |value| match value {
            Value::Array(parts) | Value::Matrix(parts) => Some(parts),
            _ => None,
        };
        let (dimensions, vectors) = flattener.flatten(value, parts_of).map_err(blame)?;
        let (mut component, mut numbers) = (None, Vec::new());
        for vector in vectors {
            for number in vector.numbers().map_err(|_| blame(not_numbers()))? {
                component = Some(number.component);
                // glslang computes in 64 bits, and rounds at the end.
                let [wide, _] = number.as_floats();
                numbers.push(match (number.as_bool(), number.as_integer()) {
                    (Ok(value), _) => inputs::Number::Bool(value),
                    (_, Ok(value)) => inputs::Number::Integer(value),
                    _ if number.component == Component::F64 => inputs::Number::Float(wide),
                    _ => inputs::Number::Float(f64::from(wide as f32)),
                });
            }
        }
        ConstantValue::new(component, dimensions, numbers).map_err(blame)
    }
}
