//! Parses and evaluates a constant expression in one pass.

use stridewise_core::layout::Component;

use super::number::{Computed, Number, WRONG_TYPES};
use super::{Evaluator, Type, Value, builtin};
use crate::source::{Cursor, Kind, Outcome, Token};
use crate::wgsl::predeclared;
use crate::wgsl::program::Meaning;
use crate::wgsl::syntax::{Body, DeclarationId, UnitId};

const WRONG_PARTS: &str = "does not have the parts that its type needs";

impl<'s> Evaluator<'_, '_, 's> {
    pub(super) fn expression(
        &mut self,
        unit: UnitId,
        cursor: &mut Cursor<'s>,
    ) -> Outcome<Value<'s>> {
        self.binary(unit, cursor, 0)
    }

    fn binary(&mut self, unit: UnitId, cursor: &mut Cursor<'s>, floor: u8) -> Outcome<Value<'s>> {
        let mut left = self.unary(unit, cursor)?;
        loop {
            let (at, mut after) = (cursor.peek(), *cursor);
            let (operator, level) = operator(&mut after);
            if level <= floor {
                return Ok(left);
            }
            *cursor = after;
            let right = self.binary(unit, cursor, level)?;
            left = check(at, self.each(&[left, right], &|pair| pair[0].binary(operator, pair[1])))?;
        }
    }

    fn unary(&mut self, unit: UnitId, cursor: &mut Cursor<'s>) -> Outcome<Value<'s>> {
        let token = cursor.peek();
        if let b"-" | b"~" | b"!" = token.text.as_bytes() {
            cursor.advance();
            let operand = self.nested(token, |this| this.unary(unit, cursor))?;
            return check(token, self.each(&[operand], &|one| one[0].unary(token.text)));
        }
        let mut value = self.nested(token, |this| this.primary(unit, cursor))?;
        loop {
            let at = cursor.peek();
            value = match at.text.as_bytes() {
                b"[" => {
                    let mut inside = cursor.skip();
                    let index = self.nested(at, |this| this.integer(unit, &mut inside))?;
                    inside.expect("]")?;
                    check(at, element(value, usize::try_from(index).unwrap_or(usize::MAX)))?
                }
                b"." => {
                    cursor.advance();
                    self.member(value, cursor.word("a member's name")?)?
                }
                _ => return Ok(value),
            };
        }
    }

    fn primary(&mut self, unit: UnitId, cursor: &mut Cursor<'s>) -> Outcome<Value<'s>> {
        let token = cursor.peek();
        match (token.kind, token.text) {
            (Kind::Number, _) => check(token, Number::literal(cursor.advance().text))
                .map(|number| self.scalar(number)),
            (Kind::Word, "true" | "false") => {
                Ok(self.scalar(Number::Bool(cursor.advance().is("true"))))
            }
            (Kind::Open, "(") => {
                let mut inside = cursor.skip();
                let value = self.expression(unit, &mut inside)?;
                inside.expect(")").map(|()| value)
            }
            (Kind::Word | Kind::String, _) => {
                let (meaning, name) = self.program.resolve(unit, cursor);
                match cursor.peek() {
                    next if next.kind == Kind::Open && matches!(next.text, "(" | "<") => {
                        self.call(unit, meaning?, name, cursor)
                    }
                    _ => self.value_named(unit, meaning?, name),
                }
            }
            _ => Err(cursor.unexpected("a constant")),
        }
    }

    fn value_named(
        &mut self,
        unit: UnitId,
        meaning: Meaning,
        name: &'s Token<'s>,
    ) -> Outcome<Value<'s>> {
        if let Meaning::Declared(id) = meaning {
            return self.constant(id, name);
        }
        match (self.define(unit, name)?, meaning) {
            (Some(mut text), _) => {
                let value = self.expression(unit, &mut text)?;
                if text.peek().is_end() {
                    Ok(value)
                } else {
                    Err(text.unexpected("the end of the define"))
                }
            }
            (None, Meaning::Define) => {
                let define = Token { text: self.program.define_name(unit, name), ..*name };
                self.program.locator.sources.note_unset(&[define.text], None, "");
                Err(define.unset())
            }
            (None, _) => Err(self.program.unknown(unit, name)),
        }
    }

    pub(super) fn constant(&mut self, id: DeclarationId, used: &Token<'s>) -> Outcome<Value<'s>> {
        let declaration = self.program.declarations[id];
        let (ty, mut cursor) = match declaration.body {
            Body::Const { ty, value } => (ty, value),
            Body::Override { .. } if self.overrides.is_some() => return self.override_value(id),
            Body::Override { .. } => refuse!(
                used, "{used} is an `override`, which cannot size or place anything in a buffer";
                "use a `const`, or a runtime array"
            ),
            _ => refuse!(used, "{used} is not a constant"),
        };
        self.once(
            id,
            |this| &mut this.constants,
            |this| {
                let value = this.expression(declaration.unit, &mut cursor)?;
                cursor.expect(";")?;
                let Some(mut ty) = ty else { return Ok(value) };
                let ty = this.whole_type(declaration.unit, &mut ty)?;
                this.convert(value, ty, declaration.name)
            },
        )
    }

    /// A constructor, or else a built-in function.
    fn call(
        &mut self,
        unit: UnitId,
        meaning: Meaning,
        name: &'s Token<'s>,
        cursor: &mut Cursor<'s>,
    ) -> Outcome<Value<'s>> {
        let numeric = predeclared::numeric(name.text);
        let is_typed = matches!(meaning, Meaning::Declared(_))
            || cursor.peek().is("<")
            || matches!(numeric, Some((Some(_), ..)));
        if name.is("bitcast") {
            return check(name, Err("is not evaluated"));
        }
        let ty = is_typed.then(|| self.type_named(unit, meaning, name, cursor)).transpose()?;
        if !cursor.peek().is("(") {
            return Err(cursor.unexpected("`(`"));
        }
        let (mut inside, mut arguments) = (cursor.skip(), Vec::new());
        while !inside.is_at_close() {
            arguments.push(self.expression(unit, &mut inside)?);
            if !inside.is_at_close() {
                inside.expect(",")?;
            }
        }
        let result = match (ty, numeric, name.text, &arguments[..]) {
            (Some(Type::Numeric { component, columns, rows }), ..) => {
                self.numeric(Some(component), columns, rows, &arguments)
            }
            (Some(ty), ..) => return self.composite(ty, name, arguments),
            (_, Some((_, columns, rows)), ..) => self.numeric(None, columns, rows, &arguments),
            (.., "array", _) => self.inferred_array(arguments),
            (.., "any", &[vector]) => self.fold(vector, "||"),
            (.., "all", &[vector]) => self.fold(vector, "&&"),
            (.., "dot", [_, _]) => self
                .each(&arguments, &|pair| pair[0].binary("*", pair[1]))
                .and_then(|products| self.fold(products, "+")),
            _ => self.each(&arguments, &|numbers| builtin::of_scalars(name.text, numbers)),
        };
        check(name, result)
    }

    fn numeric(
        &self,
        component: Option<Component>,
        columns: u8,
        rows: u8,
        arguments: &[Value<'s>],
    ) -> Computed<Value<'s>> {
        let len = usize::from(columns * rows);
        let mut numbers = Vec::with_capacity(len);
        for argument in arguments.iter().take(len + 1) {
            numbers.extend_from_slice(argument.numbers()?);
        }
        match numbers[..] {
            [] => numbers = vec![Number::Integer(0, None); len],
            [only] if columns == 1 => numbers = vec![only; len],
            _ if numbers.len() == len => {}
            _ => return Err(WRONG_PARTS),
        }
        let numbers = match component {
            Some(component) => numbers.iter().map(|number| number.cast(component)).collect(),
            // A matrix has only floats.
            None if columns > 1 => {
                let floats = numbers.iter().map(|number| number.beside(Number::Float(0.0, None)));
                unified(&floats.collect::<Computed<Vec<_>>>()?)
            }
            None => unified(&numbers),
        };
        let arena = self.program.sources.arena;
        let numbers = arena.alloc_slice_copy(&numbers?);
        if columns == 1 {
            return Ok(Value::Numbers(numbers));
        }
        Ok(Value::List(
            arena.alloc_slice_fill_iter(numbers.chunks(rows.into()).map(Value::Numbers)),
        ))
    }

    /// `array(1, 2u)`: abstract scalars take the type of the others.
    fn inferred_array(&self, mut elements: Vec<Value<'s>>) -> Computed<Value<'s>> {
        let scalars = elements.iter().map(|element| element.scalar()).collect::<Computed<Vec<_>>>();
        if let Ok(scalars) = scalars {
            elements = unified(&scalars)?.into_iter().map(|number| self.scalar(number)).collect();
        }
        Ok(Value::List(self.program.sources.arena.alloc_slice_copy(&elements)))
    }

    fn composite(
        &mut self,
        ty: Type<'s>,
        name: &Token<'s>,
        mut parts: Vec<Value<'s>>,
    ) -> Outcome<Value<'s>> {
        let members = if let Type::Struct(id) = ty { self.members(id)? } else { &[] };
        for (index, part) in parts.iter_mut().enumerate() {
            let part_type = match ty {
                Type::Array(element, _) => Some(*element),
                _ => members.get(index).map(|member| member.ty),
            };
            *part = self.convert(*part, check(name, part_type.ok_or(WRONG_PARTS))?, name)?;
        }
        let parts = self.program.sources.arena.alloc_slice_copy(&parts);
        match ty {
            Type::Array(_, len) if len == Some(parts.len() as u64) => Ok(Value::List(parts)),
            Type::Struct(id) if members.len() == parts.len() => Ok(Value::Struct(id, parts)),
            _ => check(name, Err(WRONG_PARTS)),
        }
    }

    /// As an initializer or an argument is converted.
    fn convert(&mut self, value: Value<'s>, ty: Type<'s>, at: &Token<'s>) -> Outcome<Value<'s>> {
        match (value, ty) {
            (Value::Numbers(numbers), Type::Numeric { component, columns: 1, rows })
                if numbers.len() == usize::from(rows) =>
            {
                check(at, self.each(&[value], &|one| one[0].convert(component)))
            }
            (Value::List(parts), Type::Numeric { component, columns: columns @ 2.., rows })
                if parts.len() == usize::from(columns) =>
            {
                let column = Type::Numeric { component, columns: 1, rows };
                let column = self.program.sources.arena.alloc(column);
                self.composite(Type::Array(column, Some(columns.into())), at, parts.to_vec())
            }
            (Value::List(parts), Type::Array(..)) => {
                // Each use of a table converts it again, so each counts towards the limit.
                self.program.locator.count_tokens(parts.len(), at)?;
                self.nested(at, |this| this.composite(ty, at, parts.to_vec()))
            }
            (Value::Struct(one, _), Type::Struct(other)) if one == other => Ok(value),
            _ => {
                check(at, Err("does not have the declared type, or has one that is not evaluated"))
            }
        }
    }

    fn member(&mut self, value: Value<'s>, name: &Token<'s>) -> Outcome<Value<'s>> {
        let found = match value {
            Value::Numbers(numbers) if name.text.len() <= 4 => {
                let pick = |letter| numbers.get("xyzwrgba".find(letter)? % 4).copied();
                let picked: Option<Vec<Number>> = name.text.chars().map(pick).collect();
                picked.map(|picked| {
                    Value::Numbers(self.program.sources.arena.alloc_slice_copy(&picked))
                })
            }
            Value::Struct(id, parts) => {
                let members = self.members(id)?;
                let by_name = || members.iter().map(|member| member.name.text).zip(0..).collect();
                self.positions
                    .slot(id)
                    .get_or_insert_with(by_name)
                    .get(name.text)
                    .map(|&at| parts[at])
            }
            _ => None,
        };
        check(name, found.ok_or("is not a member of a constant"))
    }

    pub(super) fn scalar(&self, number: Number) -> Value<'s> {
        Value::Numbers(self.program.sources.arena.alloc([number]))
    }

    /// Applies a function to each component of the operands. A scalar stands for all.
    fn each(
        &self,
        operands: &[Value<'s>],
        apply: &dyn Fn(&[Number]) -> Computed<Number>,
    ) -> Computed<Value<'s>> {
        let operands =
            operands.iter().map(|operand| operand.numbers()).collect::<Computed<Vec<_>>>()?;
        let len = operands.iter().map(|numbers| numbers.len()).max().ok_or(WRONG_TYPES)?;
        let at = |index: usize| {
            let input = |numbers: &&[Number]| match **numbers {
                [scalar] => Ok(scalar),
                _ if numbers.len() == len => Ok(numbers[index]),
                _ => Err(WRONG_TYPES),
            };
            apply(&operands.iter().map(input).collect::<Computed<Vec<_>>>()?)
        };
        let results = (0..len).map(at).collect::<Computed<Vec<_>>>()?;
        Ok(Value::Numbers(self.program.sources.arena.alloc_slice_copy(&results)))
    }

    /// Joins a vector's components with a binary operator.
    fn fold(&self, vector: Value<'s>, operator: &str) -> Computed<Value<'s>> {
        let numbers = vector.numbers()?;
        numbers[1..]
            .iter()
            .try_fold(numbers[0], |all, one| all.binary(operator, *one))
            .map(|all| self.scalar(all))
    }
}

impl<'s> Value<'s> {
    pub(super) fn numbers(self) -> Computed<&'s [Number]> {
        if let Self::Numbers(numbers) = self {
            Ok(numbers)
        } else {
            Err("is evaluated only for scalars and vectors")
        }
    }

    pub(super) fn scalar(self) -> Computed<Number> {
        if let [number] = *self.numbers()? { Ok(number) } else { Err(WRONG_TYPES) }
    }
}

/// Passes the binary operator at the cursor, and gives how tightly it binds; 0 for another token.
fn operator<'s>(cursor: &mut Cursor<'s>) -> (&'s str, u8) {
    let token = cursor.advance();
    let text = match (token.kind, token.text, cursor.peek()) {
        (Kind::Symbol, ">", next)
            if next.kind == Kind::Symbol && next.is(">") && cursor.eat(">") =>
        {
            ">>"
        }
        (Kind::Symbol, ">", _) if cursor.eat("=") => ">=",
        (Kind::Symbol, text, _) => text,
        _ => "",
    };
    (text, crate::source::precedence(text))
}

fn element(value: Value<'_>, index: usize) -> Computed<Value<'_>> {
    let found = match value {
        Value::Numbers(numbers) => numbers.get(index..=index).map(Value::Numbers),
        Value::List(parts) => parts.get(index).copied(),
        Value::Struct(..) => None,
    };
    found.ok_or("has an index that is out of range")
}

/// The numbers in the one type that all convert to.
pub(super) fn unified(numbers: &[Number]) -> Computed<Vec<Number>> {
    let Some(&first) = numbers.first() else { return Err(WRONG_PARTS) };
    let widest = numbers.iter().try_fold(first, |all, one| all.beside(*one))?;
    numbers.iter().map(|number| number.beside(widest)).collect()
}

fn check<T>(at: &Token<'_>, result: Computed<T>) -> Outcome<T> {
    result.map_err(|reason| fault!(at, "in a constant expression, {at} {reason}"; "write the value as a plain number"))
}
