//! The preprocessor's main loop and its simpler directives.

mod condition;
mod extensions;
mod include;
mod macros;
mod predefined;
mod values;

use std::collections::HashSet;
use std::path::PathBuf;

use self::condition::Conditional;
use self::macros::{Macros, Pending};
pub(super) use self::values::Expansion;
use super::dialect::{self, Dialect, Profile};
use super::lexer::Lexer;
use crate::limits::{NESTING, TOKENS};
use crate::settings::Settings;
use crate::source::{Fault, Outcome};
use crate::source::{FileId, Sources, Span};
use crate::source::{Kind, Token};
use crate::source::{close_bracket, too_deep};

/// The tokens that the compiler would parse, ending in [`Kind::End`], with brackets paired. Also
/// the macros, if the settings ask for constants.
pub(super) fn run<'s>(
    sources: &mut Sources<'s>,
    settings: &Settings,
    file: FileId,
    dialect: &mut Dialect<'s>,
) -> Outcome<(Vec<Token<'s>>, Vec<Expansion<'s>>)> {
    let mut preprocessor = Preprocessor {
        input: Input::new(sources, file),
        sources,
        settings,
        dialect,
        includers: Vec::new(),
        included_once: HashSet::new(),
        includes: 0,
        conditionals: Vec::new(),
        macros: Macros::new(),
        pending: Vec::new(),
        tokens_read: 0,
        unset: Vec::new(),
        owner: Some(""),
        tokens_expanded: 0,
    };
    preprocessor.define_from_outside()?;
    preprocessor.input = Input::new(preprocessor.sources, file);
    preprocessor.sources.text_size = preprocessor.sources.file(file).text.len();
    // Each prelude is read as if the next one included it before its first line.
    for prelude in preprocessor.sources.open_preludes(&settings.preludes, file)?.into_iter().rev() {
        let later = preprocessor.resume(Input::new(preprocessor.sources, prelude));
        preprocessor.includers.push(later);
    }
    let tokens = preprocessor.tokens()?;
    Ok((tokens, if settings.wants_inputs { preprocessor.expansions() } else { Vec::new() }))
}

struct Preprocessor<'p, 's> {
    sources: &'p mut Sources<'s>,
    settings: &'p Settings,
    dialect: &'p mut Dialect<'s>,
    input: Input<'s>,
    includers: Vec<Input<'s>>,
    included_once: HashSet<PathBuf>,
    includes: usize,
    conditionals: Vec<Conditional<'s>>,
    macros: Macros<'s>,
    /// What is read before `input`, last first.
    pending: Vec<Pending<'s>>,
    tokens_read: usize,
    /// The names that the current condition tests and that are not defined.
    unset: Vec<&'s str>,
    /// The struct or block that a directive is in, which is empty between declarations. `None` in a
    /// function.
    owner: Option<&'s str>,
    tokens_expanded: usize,
}

/// A file that is being read.
struct Input<'s> {
    lexer: Lexer<'s>,
    /// What `#line` adds to `__LINE__`.
    line_shift: i64,
    /// `__FILE__`.
    number: i32,
}

impl<'s> Input<'s> {
    fn new(sources: &Sources<'s>, file: FileId) -> Self {
        Self { lexer: Lexer::new(file, sources.file(file)), line_shift: 0, number: 0 }
    }
}

impl<'s> Preprocessor<'_, 's> {
    fn tokens(&mut self) -> Outcome<Vec<Token<'s>>> {
        let mut tokens: Vec<Token<'s>> =
            Vec::with_capacity((self.sources.text_size / 4).min(1 << 14));
        let mut open: Vec<usize> = Vec::new();
        loop {
            let mut token = self.next_expanded(0)?;
            match token.kind {
                Kind::Directive => {
                    self.owner = match open.first().map(|&outermost| &tokens[..=outermost]) {
                        Some([.., before, brace]) if brace.is("{") => {
                            before.is_word().then_some(before.text)
                        }
                        _ => Some(""),
                    };
                    self.directive(!tokens.is_empty())?;
                    continue;
                }
                Kind::End => match self.includers.pop() {
                    Some(includer) => {
                        self.resume(includer);
                        continue;
                    }
                    None => {
                        self.check_conditionals_are_closed()?;
                        if let Some(&index) = open.last() {
                            let bracket = tokens[index];
                            refuse!(bracket, "this {bracket} is never closed");
                        }
                        token.span = tokens.last().map_or(token.span, |last| last.span);
                        tokens.push(token);
                        return Ok(tokens);
                    }
                },
                Kind::SpentWord => token.kind = Kind::Word,
                Kind::Open if open.len() == NESTING => return Err(too_deep(&token, "brackets")),
                Kind::Open => open.push(tokens.len()),
                Kind::Close => close_bracket(&mut tokens, open.pop(), &token)?,
                Kind::Stray => refuse!(
                    token, "GLSL has no character {token} outside comments";
                    "retype or remove it"
                ),
                _ => {}
            }
            tokens.push(token);
        }
    }

    /// The next token of the file, not expanded.
    fn lex(&mut self, within_line: bool) -> Outcome<Token<'s>> {
        let token = self.input.lexer.next(within_line)?;
        self.tokens_read += 1;
        if self.tokens_read > TOKENS {
            refuse!(token, "the shader has more tokens than the limit of {TOKENS}");
        }
        Ok(token)
    }

    /// The rest of a directive, with the [`Kind::End`] after it.
    fn line(&mut self) -> Outcome<Vec<Token<'s>>> {
        let mut tokens = Vec::new();
        loop {
            let token = self.lex(true)?;
            tokens.push(token);
            if token.is_end() {
                return Ok(tokens);
            }
        }
    }

    fn macro_name(&mut self) -> Outcome<Token<'s>> {
        let name = self.lex(true)?;
        if !name.is_word() {
            refuse!(name, "expected the name of a macro, found {name}");
        }
        Ok(name)
    }

    fn resume(&mut self, input: Input<'s>) -> Input<'s> {
        let left = std::mem::replace(&mut self.input, input);
        self.input.lexer.continues_comments = self.dialect.continues_comments();
        left
    }

    fn define_from_outside(&mut self) -> Outcome<()> {
        for (name, value) in &self.settings.defines {
            let text = format!("{name} {value}").replace(['\n', '\r'], " ");
            let file = self.sources.add_define(&text);
            let file = file.map_err(|error| Fault::new(Span::default(), error))?;
            self.input = Input::new(self.sources, file);
            let name = self.lex(false)?;
            if !name.is_word() {
                refuse!(name, "a define must start with a name, not {name}"; "write `NAME=value`");
            }
            self.dialect.stage = self.dialect.stage.or(dialect::stage_of_macro(name.text));
            self.define(name)?;
        }
        Ok(())
    }

    fn directive(&mut self, follows_code: bool) -> Outcome<()> {
        let name = self.lex(true)?;
        match name.text {
            "" => {}
            "define" => {
                let name = self.macro_name()?;
                self.define(name)?;
            }
            "undef" => {
                let name = self.macro_name()?;
                self.macros.undefine(name.text);
                self.line()?;
            }
            "if" | "ifdef" | "ifndef" => self.open_conditional(name)?,
            "elif" | "else" | "endif" => self.leave_branch(name)?,
            "include" => self.include(name)?,
            "version" if follows_code || self.dialect.version.is_some() => {
                refuse!(name, "`#version` must come first, and only once"; "remove or move it")
            }
            "version" => self.version()?,
            "extension" => self.extension(name)?,
            "pragma" => self.pragma()?,
            "line" => self.renumber()?,
            "error" => refuse!(
                name, "#error {:.200}",
                self.input.lexer.rest_of_line().trim().replace(char::is_control, " ");
                "pass the defines that the shader is compiled with"
            ),
            _ => refuse!(name, "there is no directive {name} in GLSL"),
        }
        self.input.lexer.continues_comments = self.dialect.continues_comments();
        Ok(())
    }

    fn version(&mut self) -> Outcome<()> {
        let line = self.line()?;
        let Ok(version) = line[0].text.parse() else {
            refuse!(line[0], "expected a version such as 460, found {}", line[0]);
        };
        self.dialect.version = Some(version);
        self.dialect.profile = match line[1].text {
            "es" => Profile::Es,
            "" if matches!(version, 100 | 300 | 310 | 320) => Profile::Es,
            "" | "core" => Profile::Core,
            "compatibility" => Profile::Compatibility,
            _ => refuse!(line[1], "expected `core`, `compatibility` or `es`, found {}", line[1]),
        };
        Ok(())
    }

    fn extension(&mut self, directive: Token<'s>) -> Outcome<()> {
        match self.line()?[..] {
            [name, colon, behavior, _] if colon.is(":") => {
                if !behavior.is("disable") {
                    self.dialect.extensions.insert(name.text);
                }
                Ok(())
            }
            _ => refuse!(directive, "expected `#extension NAME : BEHAVIOR`"),
        }
    }

    fn pragma(&mut self) -> Outcome<()> {
        match self.line()?[..] {
            [name, _] if name.is("once") => {
                self.included_once.insert(self.sources.identity(self.input.lexer.id));
            }
            [name, _, stage, _, _] if name.is("shader_stage") => {
                self.dialect.stage = dialect::stage_of_pragma(stage.text).or(self.dialect.stage);
            }
            _ => {}
        }
        Ok(())
    }

    /// `#line` changes `__LINE__` and `__FILE__`. Messages keep to the file that can be opened.
    fn renumber(&mut self) -> Outcome<()> {
        let line = self.line()?;
        let tokens = self.expand_line(&line)?;
        let mut rest = &tokens[..];
        let number = i64::from(condition::evaluate(&mut rest)?);
        let sets_next_line = self.dialect.is_es() || self.dialect.version.is_none_or(|v| v >= 330);
        let this_line = self.input.lexer.line();
        self.input.line_shift = number - i64::from(sets_next_line) - i64::from(this_line);
        if !matches!(rest[0].kind, Kind::End | Kind::String) {
            self.input.number = condition::evaluate(&mut rest)?;
        }
        Ok(())
    }
}
