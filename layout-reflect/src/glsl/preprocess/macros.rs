//! Defines and expands macros. Only arguments are expanded by recursion; a macro's result goes
//! back in front of the input.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use super::Preprocessor;
use crate::glsl::lexer;
use crate::limits::{MACRO_PARAMETERS, NESTING, TOKEN_LENGTH, TOKENS};
use crate::source::Outcome;
use crate::source::too_deep;
use crate::source::{Kind, Token};

pub(super) struct Macro<'s> {
    /// `None` for a macro that is used without brackets.
    parameters: Option<usize>,
    body: &'s [Token<'s>],
    name: Token<'s>,
    pub is_expanding: Cell<bool>,
}

pub(super) enum Pending<'s> {
    Token(Token<'s>),
    EndOf(&'s Macro<'s>),
}

const SIEVE_SIZE: usize = 4096;

pub(super) struct Macros<'s> {
    /// `None` after `#undef`, which also hides a predefined macro.
    by_name: HashMap<&'s str, Option<&'s Macro<'s>>>,
    /// Spares most words the hashing: false where no name in `by_name` falls.
    sieve: [bool; SIEVE_SIZE],
    /// The names that lost a definition to `#undef`.
    pub undefined: HashSet<&'s str>,
}

impl<'s> Macros<'s> {
    pub fn new() -> Self {
        Self { by_name: HashMap::new(), sieve: [false; SIEVE_SIZE], undefined: HashSet::new() }
    }

    pub fn set(&mut self, name: &'s str, definition: Option<&'s Macro<'s>>) {
        self.sieve[sieve_index(name)] = true;
        self.by_name.insert(name, definition);
    }

    pub fn undefine(&mut self, name: &'s str) {
        self.undefined.extend(self.get(name).flatten().map(|_| name));
        self.set(name, None);
    }

    /// Those of the macros that have a body and no parameters, in the order of the text.
    pub fn plain_names(&self) -> Vec<Token<'s>> {
        let all = self.by_name.values().flatten();
        let plain = all.filter(|it| it.parameters.is_none() && !it.body.is_empty());
        let mut names: Vec<_> = plain.map(|it| it.name).collect();
        names.sort_unstable_by_key(|name| (name.span.file, name.span.offset));
        names
    }

    fn get(&self, name: &str) -> Option<Option<&'s Macro<'s>>> {
        if self.sieve[sieve_index(name)] { self.by_name.get(name).copied() } else { None }
    }
}

fn sieve_index(name: &str) -> usize {
    let (bytes, len) = (name.as_bytes(), name.len());
    (bytes[0] as usize * 967 + bytes[len - 1] as usize * 31 + len) % SIEVE_SIZE
}

impl<'s> Preprocessor<'_, 's> {
    pub(super) fn define(&mut self, name: Token<'s>) -> Outcome<()> {
        let parameters =
            if self.input.lexer.touches(b'(') { Some(self.parameters()?) } else { None };
        let mut body = self.line()?;
        body.pop();
        for token in &mut body {
            if let Some(index) = parameters.iter().flatten().position(|name| token.is(name)) {
                (token.kind, token.link) = (Kind::Parameter, index as u32);
            }
        }
        if let Some(paste) = [body.first(), body.last()].iter().flatten().find(|end| end.is("##")) {
            refuse!(paste, "`##` needs a token on each side");
        }
        let parameters = parameters.map(|names| names.len());
        if let Some(Some(earlier)) = self.macros.get(name.text) {
            let spelling = |token: &Token<'s>| (token.text, token.link);
            if earlier.parameters != parameters
                || !earlier.body.iter().map(spelling).eq(body.iter().map(spelling))
            {
                refuse!(
                    name, "{name} is already defined differently, at line {}", earlier.name.span.line;
                    "remove one definition, or guard this one with `#ifndef {}`", name.text
                );
            }
        }
        let arena = self.sources.arena;
        let body = arena.alloc_slice_copy(&body);
        let definition = Macro { parameters, body, name, is_expanding: Cell::new(false) };
        // An include guard, or a default that the shader gives itself, is no open condition.
        self.conditionals.iter_mut().for_each(|open| open.forget(name.text));
        self.macros.set(name.text, Some(arena.alloc(definition)));
        Ok(())
    }

    fn parameters(&mut self) -> Outcome<Vec<&'s str>> {
        let mut names = Vec::new();
        self.lex(true)?;
        loop {
            let name = self.lex(true)?;
            if name.is(")") && names.is_empty() {
                return Ok(names);
            }
            if !name.is_word() || names.contains(&name.text) {
                refuse!(name, "expected the name of a new parameter, found {name}");
            }
            if names.len() == MACRO_PARAMETERS {
                refuse!(name, "the macro has more parameters than the limit of {MACRO_PARAMETERS}");
            }
            names.push(name.text);
            let separator = self.lex(true)?;
            match separator.text {
                "," => {}
                ")" => return Ok(names),
                _ => refuse!(separator, "expected `,` or `)`, found {separator}"),
            }
        }
    }

    pub(super) fn is_defined(&mut self, name: &Token<'s>) -> Outcome<bool> {
        Ok(match self.macros.get(name.text) {
            Some(definition) => definition.is_some(),
            // These are not macros to glslang, though it expands them.
            None if name.text.starts_with("__") => false,
            None => {
                let is_predefined = self.predefined(name)?.is_some();
                let is_the_compilers = name.text.starts_with("GL_") || name.is("VULKAN");
                self.unset.extend((!is_predefined && !is_the_compilers).then_some(name.text));
                is_predefined
            }
        })
    }

    /// The next token that is not a macro. `depth` counts the arguments around it.
    pub(super) fn next_expanded(&mut self, depth: usize) -> Outcome<Token<'s>> {
        loop {
            let mut token = self.next_unexpanded()?;
            if !matches!(token.kind, Kind::Word) {
                return Ok(token);
            }
            match self.macros.get(token.text) {
                Some(Some(definition)) if definition.is_expanding.get() => {
                    token.kind = Kind::SpentWord;
                }
                Some(Some(definition)) if self.expand(&token, definition, depth)? => continue,
                Some(_) => {}
                None => {
                    if let Some(value) = self.predefined(&token)? {
                        token.text = self.sources.arena.alloc_str(&(value as u32).to_string());
                        token.kind = Kind::Number;
                    }
                }
            }
            return Ok(token);
        }
    }

    /// Expands the rest of a directive, and answers each `defined` in it.
    pub(super) fn expand_line(&mut self, line: &[Token<'s>]) -> Outcome<Vec<Token<'s>>> {
        self.put_back(line);
        let mut tokens = Vec::new();
        loop {
            let mut token = self.next_expanded(0)?;
            if token.is("defined") {
                let first = self.next_unexpanded()?;
                let name = if first.is("(") { self.next_unexpanded()? } else { first };
                if !name.is_word() || (first.is("(") && !self.next_unexpanded()?.is(")")) {
                    refuse!(token, "expected `defined NAME` or `defined(NAME)`");
                }
                token.text = if self.is_defined(&name)? { "1" } else { "0" };
                token.kind = Kind::Number;
            }
            tokens.push(token);
            if token.is_end() {
                return Ok(tokens);
            }
        }
    }

    fn next_unexpanded(&mut self) -> Outcome<Token<'s>> {
        loop {
            match self.pending.pop() {
                None => return self.lex(false),
                Some(Pending::Token(token)) => return Ok(token),
                Some(Pending::EndOf(definition)) => definition.is_expanding.set(false),
            }
        }
    }

    fn put_back(&mut self, mut tokens: &[Token<'s>]) {
        while let [rest @ .., last] = tokens {
            self.pending.push(Pending::Token(*last));
            tokens = rest;
        }
    }

    fn spend(&mut self, name: &Token<'_>, tokens: usize) -> Outcome<()> {
        self.tokens_expanded += tokens;
        if self.tokens_expanded > TOKENS {
            refuse!(name, "macros expand to more tokens than the limit of {TOKENS}");
        }
        Ok(())
    }

    /// False if the macro needs arguments and none follow.
    fn expand(
        &mut self,
        name: &Token<'s>,
        definition: &'s Macro<'s>,
        depth: usize,
    ) -> Outcome<bool> {
        let mut arguments = Vec::new();
        if let Some(expected) = definition.parameters {
            let next = self.next_unexpanded()?;
            if !next.is("(") {
                self.pending.push(Pending::Token(next));
                return Ok(false);
            }
            arguments = self.arguments(name, expected)?;
        }
        let result = self.substitute(name, definition.body, &arguments, depth)?;
        definition.is_expanding.set(true);
        self.pending.push(Pending::EndOf(definition));
        self.put_back(&result);
        Ok(true)
    }

    fn arguments(&mut self, name: &Token<'s>, expected: usize) -> Outcome<Vec<Vec<Token<'s>>>> {
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        loop {
            let token = self.next_unexpanded()?;
            self.spend(name, 1)?;
            match (token.kind, token.text.as_bytes()) {
                (Kind::End, _) => refuse!(name, "the arguments of {name} are never closed"),
                (Kind::Directive, _) => {
                    refuse!(token, "a directive is inside the arguments of {name}")
                }
                (_, [last @ (b',' | b')')]) if depth == 0 => {
                    if expected > 0 || !current.is_empty() || *last == b',' {
                        arguments.push(std::mem::take(&mut current));
                    }
                    if *last == b',' {
                        continue;
                    }
                    if arguments.len() != expected {
                        refuse!(name, "{name} takes {expected} arguments, not {}", arguments.len());
                    }
                    return Ok(arguments);
                }
                (_, b"(") if depth == NESTING => return Err(too_deep(&token, "brackets")),
                (_, b"(") => depth += 1,
                (_, b")") => depth -= 1,
                _ => {}
            }
            current.push(token);
        }
    }

    fn substitute(
        &mut self,
        name: &Token<'s>,
        mut body: &[Token<'s>],
        arguments: &[Vec<Token<'s>>],
        depth: usize,
    ) -> Outcome<Vec<Token<'s>>> {
        let mut result: Vec<Token<'s>> = Vec::with_capacity(body.len());
        let mut expanded: Vec<Option<Vec<_>>> = vec![None; arguments.len()];
        // Where the left operand of a `##` starts in `result`; it may be empty.
        let (mut operand_start, mut pastes) = (0, false);
        while let [token, rest @ ..] = body {
            body = rest;
            let mut moved = [Token { span: name.span, ..*token }];
            let piece: &[Token<'s>] = match (token.kind, token.text.as_bytes(), rest) {
                (Kind::Symbol, b"##", _) => {
                    pastes = true;
                    continue;
                }
                // A string has no bearing on a layout, so its text is not made.
                (Kind::Symbol, b"#", [Token { kind: Kind::Parameter, .. }, rest @ ..]) => {
                    body = rest;
                    moved[0].kind = Kind::String;
                    &moved
                }
                (Kind::Parameter, ..) => {
                    let index = token.link as usize;
                    if pastes || rest.first().is_some_and(|next| next.is("##")) {
                        &arguments[index]
                    } else {
                        match &mut expanded[index] {
                            Some(tokens) => tokens,
                            slot => {
                                slot.insert(self.expand_argument(name, &arguments[index], depth)?)
                            }
                        }
                    }
                }
                _ => &moved,
            };
            self.spend(name, piece.len().max(1))?;
            if !pastes {
                operand_start = result.len();
            }
            match (&mut result[operand_start..], piece) {
                ([.., left], [right, others @ ..]) => {
                    *left = self.paste(name, left, right)?;
                    result.extend_from_slice(others);
                }
                _ => result.extend_from_slice(piece),
            }
            pastes = false;
        }
        Ok(result)
    }

    pub(super) fn expand_argument(
        &mut self,
        name: &Token<'s>,
        argument: &[Token<'s>],
        depth: usize,
    ) -> Outcome<Vec<Token<'s>>> {
        if depth == NESTING {
            return Err(too_deep(name, "macro arguments"));
        }
        self.pending.push(Pending::Token(Token { text: "", kind: Kind::End, ..*name }));
        self.put_back(argument);
        let mut tokens = Vec::with_capacity(argument.len());
        loop {
            match self.next_expanded(depth + 1)? {
                Token { kind: Kind::End, .. } => return Ok(tokens),
                token => tokens.push(token),
            }
        }
    }

    fn paste(
        &mut self,
        name: &Token<'s>,
        left: &Token<'s>,
        right: &Token<'s>,
    ) -> Outcome<Token<'s>> {
        let text = self.sources.arena.alloc_str(&[left.text, right.text].concat());
        if text.len() > TOKEN_LENGTH {
            refuse!(name, "`##` makes a name longer than the limit of {TOKEN_LENGTH}");
        }
        self.spend(name, text.len() / 16)?;
        match lexer::scan(text, 0) {
            (kind, end) if end == text.len() => Ok(Token { text, kind, span: name.span, link: 0 }),
            _ => refuse!(name, "`##` cannot make one token of {left} and {right}"),
        }
    }
}
