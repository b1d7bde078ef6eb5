//! Lists the declarations of one module, without looking inside them.

use bumpalo::Bump;

use super::imports::{self, Import};
use super::syntax::{Attributes, Body, Declaration, UnitId};
use crate::source::{Cursor, Kind, Outcome, Token};

#[derive(Default)]
pub(super) struct Parsed<'s> {
    pub declarations: Vec<Declaration<'s>>,
    pub imports: Vec<Import<'s>>,
    /// Whether it `requires` the extension that lifts the constraints on uniform buffers.
    pub has_standard_layout: bool,
}

pub(super) fn unit<'s>(
    arena: &'s Bump,
    unit: UnitId,
    tokens: &'s [Token<'s>],
) -> Outcome<Parsed<'s>> {
    let (mut cursor, mut parsed) = (Cursor(tokens), Parsed::default());
    while !cursor.peek().is_end() {
        let (mut attributes, mut undecided) = (Attributes::parse(&mut cursor), None);
        while cursor.peek().kind == Kind::Undecided {
            undecided = Some(cursor.advance());
            attributes = attributes.through(Attributes::parse(&mut cursor));
        }
        // WESL's visibility, and naga_oil's functions that another module may replace.
        if matches!(cursor.peek().text, "public" | "private" | "virtual") {
            cursor.advance();
        }
        let keyword = cursor.advance();
        let (name, body) = match keyword.text {
            ";" => continue,
            "import" => {
                imports::of_statement(arena, &mut cursor, &mut parsed.imports)?;
                continue;
            }
            "enable" | "requires" | "diagnostic" | "const_assert" => {
                let start = cursor;
                skip_statement(&mut cursor, keyword)?;
                let mut words = start.until(cursor).iter();
                parsed.has_standard_layout |=
                    words.any(|word| word.is("uniform_buffer_standard_layout"));
                continue;
            }
            "override" if cursor.peek().is("fn") => refuse!(
                keyword, "naga_oil's `override fn` is not read";
                "check the module that declares the buffers instead"
            ),
            "struct" => (cursor.word("the struct's name")?, Body::Struct(group(&mut cursor, "{")?)),
            "fn" => function(&mut cursor)?,
            // Before WGSL 1.0, and so in older wgpu, `let` and `type` stood for `const` and `alias`.
            "alias" | "const" | "override" | "var" | "let" | "type" => value(&mut cursor, keyword)?,
            _ if keyword.kind == Kind::Unset => refuse!(
                keyword, "`#{}` is not a directive that is known here", keyword.text;
                "if it stands for a define, give that a value"
            ),
            _ => refuse!(keyword, "expected a declaration, found {keyword}"),
        };
        parsed.declarations.push(Declaration { name, unit, attributes, body, undecided });
    }
    Ok(parsed)
}

/// Passes a bracket and gives a cursor inside it.
fn group<'s>(cursor: &mut Cursor<'s>, open: &str) -> Outcome<Cursor<'s>> {
    if cursor.peek().is(open) {
        Ok(cursor.skip())
    } else {
        Err(cursor.unexpected(&format!("`{open}`")))
    }
}

fn function<'s>(cursor: &mut Cursor<'s>) -> Outcome<(&'s Token<'s>, Body<'s>)> {
    let name = cursor.word("the function's name")?;
    let parameters = group(cursor, "(")?;
    while !cursor.peek().is("{") && !cursor.is_at_close() && !starts_declaration(cursor.peek()) {
        cursor.skip();
    }
    let start = *cursor;
    group(cursor, "{")?;
    Ok((name, Body::Function { parameters, statements: start.until(*cursor) }))
}

fn value<'s>(cursor: &mut Cursor<'s>, keyword: &Token<'s>) -> Outcome<(&'s Token<'s>, Body<'s>)> {
    let (mut space, mut access) = ("", "");
    if keyword.is("var") && cursor.peek().is("<") {
        let mut list = cursor.skip();
        space = list.word("an address space")?.text;
        if list.eat(",") && !list.is_at_close() {
            access = list.word("an access mode")?.text;
        }
    }
    let name = cursor.word("a name")?;
    let ty = cursor.eat(":").then_some(*cursor);
    while !matches!(cursor.peek().text, "=" | ";" | "") && !starts_declaration(cursor.peek()) {
        cursor.skip();
    }
    let value = cursor.eat("=").then_some(*cursor);
    skip_statement(cursor, name)?;
    let body = match (keyword.text, value) {
        ("var", _) => Body::Var { space, access, ty, value },
        ("override", _) => Body::Override { ty, value },
        ("alias" | "type", Some(ty)) => Body::Alias(ty),
        (_, Some(value)) => Body::Const { ty, value },
        (_, None) => {
            refuse!(name, "{name} has no value"; "write `{} {} = …;`", keyword.text, name.text)
        }
    };
    Ok((name, body))
}

fn skip_statement(cursor: &mut Cursor<'_>, subject: &Token<'_>) -> Outcome<()> {
    while !cursor.eat(";") {
        if cursor.is_at_close() || starts_declaration(cursor.peek()) {
            refuse!(subject, "the declaration of {subject} does not end"; "add a `;` after it");
        }
        cursor.skip();
    }
    Ok(())
}

pub(super) fn starts_declaration(token: &Token<'_>) -> bool {
    matches!(token.text.as_bytes(), b"struct" | b"fn" | b"var" | b"const" | b"alias" | b"override")
}
