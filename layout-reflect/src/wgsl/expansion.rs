//! naga copies a constant's whole value where it is used, and walks a struct's whole tree, so a few
//! lines that each name the last one twice take it gigabytes or minutes. This bounds both first.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::text::{Text, Tokens};
use crate::Error;
use crate::limits::WGSL_VALUES;

/// The values in a `vec4`, and in a `mat4x4`, which is the largest type that does not nest.
const VECTOR: u64 = 5;
const MATRIX: u64 = 1 + 4 * VECTOR;

/// Syntax errors and cycles are left for naga to report.
pub(super) fn check(text: &Text<'_>) -> Result<(), Error> {
    let mut weights = Weights::of_module(text);
    let (mut tokens, mut previous, mut depth, mut total) = (text.tokens(), "", 0_usize, 0_u64);
    // A local constant's name means it only after its own initializer.
    let mut declared = None;
    while let Some(token) = tokens.next() {
        match (previous, token.text) {
            (_, "{") => depth += 1,
            (_, "}") => depth = depth.saturating_sub(1),
            (_, "fn") => weights.locals = HashMap::new(),
            (_, ";") => {
                if let Some((name, initializer)) = declared.take() {
                    let weight =
                        weights.of_declaration("const", initializer).max(weights.of_name(name));
                    weights.locals.insert(name, weight);
                }
            }
            ("const", name) if depth > 0 => declared = Some((name, tokens.clone())),
            ("const" | "struct" | "alias" | ".", _) => {}
            (_, name) => total = total.saturating_add(weights.of_name(name)),
        }
        if total > WGSL_VALUES {
            let error = Error::new(format!(
                "constants and structs expand to more values than the limit of {WGSL_VALUES}"
            ));
            let help =
                "each use counts in full; keep a large table in a buffer or a `var<private>`";
            return Err(text.place(error.with_help(help), Some(token.span())));
        }
        previous = token.text;
    }
    Ok(())
}

/// An estimate of the values in each constant, struct and alias.
#[derive(Default)]
struct Weights<'t> {
    /// Structs and aliases.
    types: HashSet<&'t str>,
    globals: HashMap<&'t str, u64>,
    /// Those of the current function. Of the constants that share a name, the heaviest counts.
    locals: HashMap<&'t str, u64>,
}

impl<'t> Weights<'t> {
    fn of_module(text: &'t Text<'_>) -> Self {
        let mut weights = Self::default();
        let (mut unweighed, mut names) = (HashMap::new(), Vec::new());
        let (mut tokens, mut previous, mut depth) = (text.tokens(), "", 0_usize);
        while let Some(token) = tokens.next() {
            match (previous, token.text) {
                (_, "{") => depth += 1,
                (_, "}") => depth = depth.saturating_sub(1),
                ("const" | "struct" | "alias", name) if depth == 0 => {
                    if previous != "const" {
                        weights.types.insert(name);
                    }
                    unweighed.insert(name, (previous, tokens.clone()));
                    names.push(name);
                }
                _ => {}
            }
            previous = token.text;
        }
        // Declarations come in any order, so each waits on a stack for those that it names.
        let mut start = |name: &'t str| {
            let (keyword, body) = unweighed.remove(name)?;
            Some((keyword, name, body.clone(), words(body)))
        };
        for name in names {
            let mut waiting = Vec::from_iter(start(name));
            while let Some((keyword, name, body, unvisited)) = waiting.last_mut() {
                if let Some(next) = unvisited.find_map(&mut start) {
                    waiting.push(next);
                } else {
                    weights.globals.insert(name, weights.of_declaration(keyword, body.clone()));
                    waiting.pop();
                }
            }
        }
        weights
    }

    fn of_name(&self, name: &str) -> u64 {
        self.locals.get(name).or_else(|| self.globals.get(name)).copied().unwrap_or(0)
    }

    fn of_declaration(&self, keyword: &str, body: Tokens<'t>) -> u64 {
        let (mut sum, mut largest, mut nests) = (0_u64, MATRIX, false);
        for word in words(body) {
            let own = match word.get(..3) {
                Some("vec") => VECTOR,
                Some("mat") => MATRIX,
                _ => 1,
            };
            let weight = self.of_name(word).max(own);
            sum = sum.saturating_add(weight);
            largest = largest.max(weight);
            nests |= word == "array" || self.types.contains(word);
        }
        // Arithmetic is folded: only the constructor of an array or struct outgrows its operands.
        let grows = keyword == "struct" || (keyword == "const" && nests);
        if grows { sum } else { sum.min(largest) }
    }
}

/// The names and numbers up to the end of a declaration, less the names of members.
fn words(tokens: Tokens<'_>) -> impl Iterator<Item = &str> {
    let mut previous = "";
    let texts = tokens
        .map(|token| token.text)
        .take_while(|text| !matches!(*text, ";" | "}" | "const" | "struct" | "alias"));
    texts.filter(move |text| {
        let is_member =
            mem::replace(&mut previous, text) == "." && !text.starts_with(char::is_numeric);
        is_word(text) && !is_member
    })
}

fn is_word(token: &str) -> bool {
    !matches!(token.as_bytes(), [only] if only.is_ascii_punctuation())
}
