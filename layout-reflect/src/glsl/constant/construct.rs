//! Constructors and implicit conversions.

use stridewise_core::layout::Component;

use super::number::{Computed, Number};
use super::{Scope, Value};
use crate::glsl::syntax::Type;

const WRONG_PARTS: &str = "does not have the parts that its type needs";

/// The type of an element, member, column or component.
pub(super) fn part_type<'s>(scope: &Scope<'s>, ty: Type<'s>, index: usize) -> Computed<Type<'s>> {
    match ty {
        Type::Array(array) => Ok(array.element),
        Type::Struct(id) => {
            let members = scope.unit.structs[id].members.as_deref().unwrap_or_default();
            members.get(index).map(|member| member.ty).ok_or(WRONG_PARTS)
        }
        Type::Numeric { component, columns: 1, .. } => Ok(Type::scalar(component)),
        Type::Numeric { component, rows, .. } => Ok(Type::Numeric { component, columns: 1, rows }),
        Type::Other(_) => Err("has a type that is not evaluated"),
    }
}

/// As an initializer or an argument is converted. Only scalars and vectors ever change.
pub(super) fn convert<'s>(
    scope: &Scope<'s>,
    value: Value<'s>,
    ty: Type<'s>,
) -> Computed<Value<'s>> {
    match (value, ty) {
        (Value::Numbers(numbers), Type::Numeric { component, columns: 1, rows })
            if numbers.len() == usize::from(rows) =>
        {
            if numbers[0].component == component {
                Ok(value)
            } else {
                scope.each(&[value], &|one| one[0].convert(component))
            }
        }
        (Value::Matrix(parts), Type::Numeric { columns, .. }) if parts.len() == columns.into() => {
            Ok(value)
        }
        (Value::Array(parts), Type::Array(array))
            if array.len.is_none_or(|len| len == parts.len() as u64) =>
        {
            Ok(value)
        }
        (Value::Struct(one, _), Type::Struct(other)) if one == other => Ok(value),
        (Value::Variable(_), _) => Err("is not constant"),
        _ => Err("does not have the declared type, or has one that is not evaluated"),
    }
}

pub(super) fn construct<'s>(
    scope: &Scope<'s>,
    ty: Type<'s>,
    arguments: &[Value<'s>],
) -> Computed<Value<'s>> {
    if let Type::Numeric { component, columns, rows } = ty {
        return numeric(scope, component, (columns.into(), rows.into()), arguments);
    }
    let parts = scope.arena.alloc_slice_copy(arguments);
    for (index, part) in parts.iter_mut().enumerate() {
        *part = convert(scope, *part, part_type(scope, ty, index)?)?;
    }
    match ty {
        Type::Struct(id) if part_type(scope, ty, parts.len()).is_err() => {
            Ok(Value::Struct(id, parts))
        }
        Type::Array(_) => convert(scope, Value::Array(parts), ty),
        _ => Err(WRONG_PARTS),
    }
}

fn numeric<'s>(
    scope: &Scope<'s>,
    component: Component,
    (columns, rows): (usize, usize),
    arguments: &[Value<'s>],
) -> Computed<Value<'s>> {
    let len = columns * rows;
    let mut numbers = Vec::with_capacity(len);
    for argument in arguments {
        if numbers.len() >= len {
            return Err(WRONG_PARTS);
        }
        numbers.extend_from_slice(argument.numbers()?);
    }
    if let [only] = numbers[..] {
        let is_filled = |index: usize| columns == 1 || index / rows == index % rows;
        numbers =
            (0..len).map(|index| if is_filled(index) { only } else { Number::FALSE }).collect();
    }
    let numbers = scope.arena.alloc_slice_copy(numbers.get(..len).ok_or(WRONG_PARTS)?);
    for number in &mut *numbers {
        *number = number.cast(component)?;
    }
    Ok(match columns {
        1 => Value::Numbers(numbers),
        _ => Value::Matrix(
            scope.arena.alloc_slice_fill_iter(numbers.chunks(rows).map(Value::Numbers)),
        ),
    })
}
