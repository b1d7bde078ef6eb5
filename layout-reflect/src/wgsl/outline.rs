//! What naga does not keep of a shader: where each struct member is, and its `@align` and `@size`.
//! The same pass refuses input that would take naga's recursion past its stack.

use std::collections::HashMap;
use std::ops::Range;

use super::text::{Text, Token};
use crate::Error;
use crate::limits::{MEMBERS, WGSL_CHAIN, WGSL_DECLARATIONS};

/// The language extension that lifts the uniform address space's extra constraints.
const STANDARD_LAYOUT: &str = "uniform_buffer_standard_layout";

#[derive(Clone, Default)]
pub(super) struct MemberOutline {
    pub name: Range<usize>,
    /// Indices into [`Outline::arguments`].
    pub align: Option<usize>,
    pub size: Option<usize>,
}

#[derive(Default)]
pub(super) struct Outline<'t> {
    pub structs: HashMap<&'t str, Vec<MemberOutline>>,
    /// The text between the parentheses of each `@align` and `@size`.
    pub arguments: Vec<&'t str>,
    /// Where a `requires` directive names [`STANDARD_LAYOUT`].
    pub standard_layout: Option<Range<usize>>,
}

impl<'t> Outline<'t> {
    /// Syntax errors are left for naga to report.
    pub fn new(text: &'t Text<'_>) -> Result<Self, Error> {
        let mut outline = Self::default();
        let mut nesting = Nesting::default();
        let mut excess = None;
        let mut tokens = text.tokens().take_while(|token| {
            excess = nesting.count(token.text).map(|limit| (limit, token.span()));
            excess.is_none()
        });
        while let Some(token) = tokens.next() {
            match token.text {
                "struct" => outline.read_struct(&text.source, &mut tokens),
                "requires" => {
                    let mut names = tokens.by_ref().take_while(|token| token.text != ";");
                    let found = names.find(|token| token.text == STANDARD_LAYOUT).map(Token::span);
                    outline.standard_layout = outline.standard_layout.or(found);
                }
                _ => {}
            }
        }
        match excess {
            Some((message, span)) => Err(text.place(Error::new(message), Some(span))),
            None => Ok(outline),
        }
    }

    fn read_struct(&mut self, source: &'t str, tokens: &mut dyn Iterator<Item = Token<'t>>) {
        let Some(name) = tokens.next() else { return };
        let (mut members, mut next) = (Vec::new(), MemberOutline::default());
        let mut previous = name;
        while let Some(token) = tokens.next().filter(|token| token.text != "}") {
            match (previous.text, token.text) {
                ("@", "align") => next.align = self.read_argument(source, tokens),
                ("@", "size") => next.size = self.read_argument(source, tokens),
                (_, ":") => {
                    next.name = previous.span();
                    members.push(std::mem::take(&mut next));
                }
                _ => {}
            }
            previous = token;
        }
        self.structs.insert(name.text, members);
    }

    fn read_argument(
        &mut self,
        source: &'t str,
        tokens: &mut dyn Iterator<Item = Token<'t>>,
    ) -> Option<usize> {
        let start = tokens.next()?.span().end;
        let mut depth = 1;
        loop {
            let token = tokens.next()?;
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            if depth == 0 {
                self.arguments.push(&source[start..token.start]);
                return Some(self.arguments.len() - 1);
            }
        }
    }
}

/// An upper bound on how deep naga's trees get.
#[derive(Default)]
struct Nesting {
    /// The depth at each open bracket, which a comma or semicolon inside it returns to.
    open: Vec<usize>,
    depth: usize,
    else_branches: usize,
    declarations: usize,
    /// Of structs, and anything else that is given a type.
    members: u64,
}

impl Nesting {
    /// Gives the message for a limit that `token` goes past.
    fn count(&mut self, token: &str) -> Option<String> {
        match token.as_bytes() {
            [b'(' | b'[' | b'{'] => {
                self.depth += 1;
                self.open.push(self.depth);
            }
            [b')' | b']'] => self.depth = self.open.pop().unwrap_or(0),
            [b'}'] => {
                self.open.pop();
                self.depth = self.open.last().copied().unwrap_or(0);
            }
            [b',' | b';'] => self.depth = self.open.last().copied().unwrap_or(0),
            [b':'] => self.members += 1,
            [operator] if operator.is_ascii_punctuation() => self.depth += 1,
            b"else" => self.else_branches += 1,
            b"fn" | b"struct" | b"const" | b"override" | b"var" | b"alias"
                if self.open.is_empty() =>
            {
                self.else_branches = 0;
                self.declarations += 1;
            }
            _ => {}
        }
        if self.depth.max(self.else_branches) > WGSL_CHAIN {
            return Some(format!(
                "brackets, operators or `else` branches chain past the limit of {WGSL_CHAIN}"
            ));
        }
        if self.members > MEMBERS {
            return Some(format!(
                "the module has more members and variables than the limit of {MEMBERS}"
            ));
        }
        (self.declarations > WGSL_DECLARATIONS).then(|| {
            format!("the module has more declarations than the limit of {WGSL_DECLARATIONS}")
        })
    }
}
