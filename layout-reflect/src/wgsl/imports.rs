//! Parses the import lists of WESL and naga_oil: `a::{B, c::D as E}`.

use bumpalo::Bump;

use crate::limits::NESTING;
use crate::source::{Cursor, Kind, Outcome, Token, too_deep};

/// A name that stands for a module or for one of its items. Only its use tells which.
#[derive(Clone, Copy)]
pub(super) struct Import<'s> {
    pub name: Token<'s>,
    pub path: &'s [Token<'s>],
}

/// After WESL's `import`, up to and with the `;`.
pub(super) fn of_statement<'s>(
    arena: &'s Bump,
    cursor: &mut Cursor<'s>,
    found: &mut Vec<Import<'s>>,
) -> Outcome<()> {
    tree(arena, cursor, &mut Vec::new(), found)?;
    cursor.expect(";")
}

/// After naga_oil's `#import`. It also takes several paths, and the older `#import module A, B`.
pub(super) fn of_directive<'s>(
    arena: &'s Bump,
    line: &[Token<'s>],
    found: &mut Vec<Import<'s>>,
) -> Outcome<()> {
    let (mut cursor, mut prefix) = (Cursor(arena.alloc_slice_copy(line)), Vec::new());
    while !cursor.peek().is_end() && !cursor.eat(";") {
        tree(arena, &mut cursor, &mut prefix, found)?;
        if cursor.peek().is_word()
            && let Some(module) = found.pop()
        {
            prefix = module.path.to_vec();
        }
        cursor.eat(",");
    }
    Ok(())
}

/// `path` holds the segments before the cursor, and is the same again afterwards.
fn tree<'s>(
    arena: &'s Bump,
    cursor: &mut Cursor<'s>,
    path: &mut Vec<Token<'s>>,
    found: &mut Vec<Import<'s>>,
) -> Outcome<()> {
    let outer = path.len();
    loop {
        let token = cursor.peek();
        if path.len() > NESTING {
            return Err(too_deep(token, "paths"));
        }
        if cursor.eat("{") {
            while !cursor.eat("}") {
                if cursor.peek().is("{") {
                    return Err(cursor.unexpected("a name"));
                }
                tree(arena, cursor, path, found)?;
                if !cursor.peek().is("}") {
                    cursor.expect(",")?;
                }
            }
            break;
        }
        if !matches!(token.kind, Kind::Word | Kind::String) {
            return Err(cursor.unexpected("a name to import"));
        }
        path.push(*cursor.advance());
        if !cursor.eat("::") {
            let name = *if cursor.eat("as") { cursor.word("a name")? } else { token };
            found.push(Import { name, path: arena.alloc_slice_copy(path) });
            break;
        }
    }
    path.truncate(outer);
    Ok(())
}
