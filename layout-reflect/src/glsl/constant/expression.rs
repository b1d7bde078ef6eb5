//! Parses and evaluates an expression in one pass.

use stridewise_core::layout::Component;

use super::number::{Computed, Number, WRONG_TYPES, common};
use super::{Scope, Value, builtin, construct};
use crate::glsl::syntax::{Specialization, Type};
use crate::limits::NESTING;
use crate::source::Cursor;
use crate::source::Outcome;
use crate::source::{Kind, Token};
use crate::source::{precedence, too_deep};

pub(super) struct Evaluator<'e, 's> {
    scope: &'e Scope<'s>,
    start: Cursor<'s>,
    cursor: Cursor<'s>,
    depth: usize,
    /// The dependence of the last specialization constant that was used.
    specialization: Specialization,
    /// False in the arm of a `?:` that is not chosen, where an undefined result does no harm.
    counts: bool,
}

impl<'e, 's> Evaluator<'e, 's> {
    pub fn new(scope: &'e Scope<'s>, cursor: Cursor<'s>, depth: usize) -> Self {
        let specialization = Specialization::None;
        Self { scope, start: cursor, cursor, depth, specialization, counts: true }
    }

    /// Evaluates all up to the next separator as one integer.
    pub fn whole_integer(mut self) -> Outcome<(i128, Specialization)> {
        Ok((self.integer()?, self.finish()?))
    }

    /// Checks that a separator is next, and tells how the expression was specialized.
    pub fn finish(self) -> Outcome<Specialization> {
        if !matches!(self.cursor.peek().text, "," | ";" | ")" | "]") {
            return Err(self.cursor.unexpected("the end of the expression"));
        }
        if self.specialization != Specialization::Direct {
            return Ok(self.specialization);
        }
        let tokens = self.start.until(self.cursor);
        let is_one_name =
            tokens.iter().filter(|token| !matches!(token.text, "(" | ")")).count() == 1;
        Ok(if is_one_name { Specialization::Direct } else { Specialization::Computed })
    }

    /// An expression or a list in braces, converted to `ty`.
    pub fn initializer(&mut self, ty: Type<'s>) -> Outcome<Value<'s>> {
        let at = self.cursor.peek();
        if !self.cursor.eat("{") {
            let value = self.expression()?;
            return check(at, construct::convert(self.scope, value, ty));
        }
        self.scope.require_members(ty)?;
        let mut parts = Vec::new();
        while !self.cursor.eat("}") {
            let part = check(at, construct::part_type(self.scope, ty, parts.len()))?;
            parts.push(self.initializer(part)?);
            if !self.cursor.peek().is("}") {
                self.cursor.expect(",")?;
            }
        }
        check(at, construct::construct(self.scope, ty, &parts))
    }

    fn integer(&mut self) -> Outcome<i128> {
        let at = self.cursor.peek();
        match self.expression()?.scalar().and_then(Number::as_integer) {
            Ok(value) => Ok(value),
            Err(_) => refuse!(
                at, "the expression at {at} is not a constant integer";
                "use `const` values, and convert a float with `int(…)`"
            ),
        }
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Outcome<Value<'s>>,
    ) -> Outcome<Value<'s>> {
        if self.depth >= NESTING {
            return Err(too_deep(self.cursor.peek(), "brackets and operators"));
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    pub fn expression(&mut self) -> Outcome<Value<'s>> {
        let condition = self.binary(0)?;
        let at = self.cursor.peek();
        if !self.cursor.eat("?") {
            return Ok(condition);
        }
        let condition = check(at, condition.scalar().and_then(Number::as_bool))?;
        let counts = self.counts;
        self.counts = counts && condition;
        let first = self.nested(Self::expression)?;
        self.cursor.expect(":")?;
        self.counts = counts && !condition;
        let second = self.nested(Self::expression)?;
        self.counts = counts;
        let (chosen, other) = if condition { (first, second) } else { (second, first) };
        if !matches!(chosen, Value::Numbers(_)) {
            return Ok(chosen);
        }
        check(
            at,
            self.scope.each(&[chosen, other], &|pair| {
                pair[0].cast(common(pair[0].component, pair[1].component)?)
            }),
        )
    }

    fn binary(&mut self, floor: u8) -> Outcome<Value<'s>> {
        let mut left = self.unary()?;
        loop {
            let operator = self.cursor.peek();
            let level = precedence(operator.text);
            if level <= floor {
                return Ok(left);
            }
            self.cursor.advance();
            let right = self.nested(|this| this.binary(level))?;
            let result = self.scope.each(&[left, right], &|pair| match pair[0]
                .binary(operator.text, pair[1])
            {
                Err(_) if !self.counts && matches!(operator.text, "/" | "%") => {
                    pair[0].binary("*", pair[1])
                }
                Err(_) if !self.counts && matches!(operator.text, "<<" | ">>") => Ok(pair[0]),
                result => result,
            });
            left = check(
                operator,
                match operator.text {
                    "==" => result.and_then(|each| self.scope.fold(each, "&&")),
                    "!=" => result.and_then(|each| self.scope.fold(each, "||")),
                    _ => result,
                },
            )?;
        }
    }

    fn unary(&mut self) -> Outcome<Value<'s>> {
        let token = self.cursor.peek();
        if let b"+" | b"-" | b"~" | b"!" = token.text.as_bytes() {
            self.cursor.advance();
            let operand = self.nested(Self::unary)?;
            return check(token, self.scope.each(&[operand], &|one| one[0].unary(token.text)));
        }
        let mut value = self.primary()?;
        loop {
            let at = self.cursor.peek();
            value = match at.text.as_bytes() {
                b"[" => self.nested(|this| this.element(value))?,
                b"." => self.member(value)?,
                _ => return Ok(value),
            };
        }
    }

    fn primary(&mut self) -> Outcome<Value<'s>> {
        let token = self.cursor.advance();
        match (token.kind, token.text) {
            (Kind::Number, _) => Ok(self.scope.scalar(Number::literal(token)?)),
            (Kind::Open, "(") => {
                let value = self.nested(Self::expression)?;
                self.cursor.expect(")")?;
                Ok(value)
            }
            (Kind::Word, "true" | "false") => Ok(self.scope.scalar(Number::bool(token.is("true")))),
            (Kind::Word, name) => match self.scope.type_named(name) {
                None if !self.cursor.peek().is("(") => {
                    let (value, specialization) = self.scope.value_named(token)?;
                    if specialization != Specialization::None {
                        self.specialization = specialization;
                    }
                    Ok(value)
                }
                ty => self.nested(|this| this.call(token, ty)),
            },
            _ => refuse!(token, "expected a constant, found {token}"),
        }
    }

    /// A constructor of `ty`, or else a built-in function.
    fn call(&mut self, name: &Token<'s>, ty: Option<Type<'s>>) -> Outcome<Value<'s>> {
        let ty =
            ty.map(|ty| self.scope.dimensions(&mut self.cursor, Ok(ty), self.depth)).transpose()?;
        ty.map_or(Ok(()), |ty| self.scope.require_members(ty))?;
        self.cursor.expect("(")?;
        let mut arguments = vec![self.expression()?];
        while self.cursor.eat(",") {
            arguments.push(self.expression()?);
        }
        self.cursor.expect(")")?;
        check(
            name,
            match ty {
                Some(ty) => construct::construct(self.scope, ty, &arguments),
                None => builtin::call(self.scope, name.text, &arguments),
            },
        )
    }

    fn element(&mut self, value: Value<'s>) -> Outcome<Value<'s>> {
        let at = self.cursor.advance();
        let index = usize::try_from(self.integer()?).unwrap_or(usize::MAX);
        self.cursor.expect("]")?;
        let element = match value {
            Value::Numbers(numbers) => numbers.get(index).map(|one| self.scope.scalar(*one)),
            Value::Array(parts) | Value::Matrix(parts) => parts.get(index).copied(),
            Value::Variable(ty) => {
                construct::part_type(self.scope, ty, 0).ok().map(Value::Variable)
            }
            Value::Struct(..) => None,
        };
        check(at, element.ok_or("has an index that is out of range"))
    }

    fn member(&mut self, value: Value<'s>) -> Outcome<Value<'s>> {
        self.cursor.advance();
        let name = self.cursor.word("a member's name")?;
        if name.is("length") && self.cursor.eat("(") {
            self.cursor.expect(")")?;
            let len = check(name, self.length(value).ok_or("is not a constant here"))?;
            return Ok(self.scope.scalar(Number::integer(Component::I32, len.into())));
        }
        let find = |index| self.scope.member(index, name.text);
        let member = match value {
            Value::Numbers(numbers) => swizzle(numbers, name.text)
                .map(|picked| Value::Numbers(self.scope.arena.alloc_slice_copy(&picked))),
            Value::Struct(index, parts) => find(index).map(|(position, _)| parts[position]),
            Value::Variable(Type::Struct(index)) => find(index).map(|(_, ty)| Value::Variable(ty)),
            _ => None,
        };
        check(name, member.ok_or("is not a member of a constant"))
    }

    fn length(&mut self, value: Value<'s>) -> Option<u64> {
        match value {
            Value::Numbers(numbers) => Some(numbers.len() as u64),
            Value::Array(parts) | Value::Matrix(parts) => Some(parts.len() as u64),
            Value::Variable(Type::Numeric { columns: 1, rows, .. }) => Some(rows.into()),
            Value::Variable(Type::Numeric { columns, .. }) => Some(columns.into()),
            Value::Variable(Type::Array(array)) => {
                if array.specialization != Specialization::None {
                    self.specialization = Specialization::Computed;
                }
                array.len
            }
            _ => None,
        }
    }
}

fn swizzle(numbers: &[Number], letters: &str) -> Option<Vec<Number>> {
    let pick = |letter| numbers.get("xyzwrgbastpq".find(letter)? % 4).copied();
    if letters.len() > 4 { None } else { letters.chars().map(pick).collect() }
}

fn check<T>(at: &Token<'_>, result: Computed<T>) -> Outcome<T> {
    result.map_err(|reason| {
        fault!(at, "in a constant expression, {at} {reason}"; "write the value as a plain number")
    })
}

impl<'s> Value<'s> {
    pub(super) fn numbers(self) -> Computed<&'s [Number]> {
        match self {
            Self::Numbers(numbers) => Ok(numbers),
            Self::Variable(_) => Err("has an operand that is not constant"),
            _ => Err("is evaluated only for scalars and vectors"),
        }
    }

    pub(super) fn scalar(self) -> Computed<Number> {
        match *self.numbers()? {
            [number] => Ok(number),
            _ => Err(WRONG_TYPES),
        }
    }
}

impl<'s> Scope<'s> {
    pub(super) fn scalar(&self, number: Number) -> Value<'s> {
        Value::Numbers(self.arena.alloc([number]))
    }

    /// Applies a function to each component of up to three operands. A scalar stands for all.
    pub(super) fn each(
        &self,
        operands: &[Value<'s>],
        apply: &dyn Fn(&[Number]) -> Computed<Number>,
    ) -> Computed<Value<'s>> {
        let mut len = 1;
        for operand in operands {
            len = len.max(operand.numbers()?.len());
        }
        let (mut results, mut inputs) = ([Number::FALSE; 4], [Number::FALSE; 3]);
        for (index, result) in results[..len].iter_mut().enumerate() {
            for (input, operand) in inputs.iter_mut().zip(operands) {
                *input = match operand.numbers()? {
                    [scalar] => *scalar,
                    vector if vector.len() == len => vector[index],
                    _ => return Err(WRONG_TYPES),
                };
            }
            *result = apply(&inputs[..operands.len()])?;
        }
        Ok(Value::Numbers(self.arena.alloc_slice_copy(&results[..len])))
    }

    /// Joins a vector's components with a binary operator.
    pub(super) fn fold(&self, vector: Value<'s>, operator: &str) -> Computed<Value<'s>> {
        let numbers = vector.numbers()?;
        let all =
            numbers[1..].iter().try_fold(numbers[0], |all, one| all.binary(operator, *one))?;
        Ok(self.scalar(all))
    }
}
