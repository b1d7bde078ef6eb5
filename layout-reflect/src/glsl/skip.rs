//! Passes over the parts of GLSL that need no parsing.

use crate::source::{Cursor, Kind, Outcome};

impl Cursor<'_> {
    /// Goes to the `,`, `;` or closing bracket after an expression.
    pub(super) fn skip_expression(&mut self) -> Outcome<()> {
        let mut follows_operand = false;
        loop {
            let token = self.peek();
            match (token.kind, token.text.as_bytes()) {
                (Kind::Close | Kind::End, _) | (_, b"," | b";") => return Ok(()),
                (Kind::Word, _) if follows_operand => return Err(self.unexpected("`;`")),
                _ => follows_operand = matches!(token.kind, Kind::Word | Kind::Number),
            }
            self.skip();
            // The commas in `coopmat<…>(0.0)` separate nothing.
            if self.0[0].text.as_bytes() == b"<" && takes_type_parameters(token.text) {
                let mut after = *self;
                if after.skip_type_parameters().is_ok() {
                    (*self, follows_operand) = (after, false);
                }
            }
        }
    }

    /// Passes the `<…>` of a cooperative matrix, a tensor or a long vector.
    pub(super) fn skip_type_parameters(&mut self) -> Outcome<()> {
        let mut depth = 0;
        loop {
            let token = self.peek();
            depth += match token.text {
                "<" => 1,
                ">" => -1,
                ">>" => -2,
                _ => 0,
            };
            if matches!(token.kind, Kind::Close | Kind::End) || token.is(";") || depth > 2 {
                return Err(self.unexpected("`>`"));
            }
            self.skip();
            if depth <= 0 {
                return Ok(());
            }
        }
    }
}

fn takes_type_parameters(name: &str) -> bool {
    name == "vector" || ["coopmat", "coopvec", "tensor"].iter().any(|part| name.contains(part))
}
