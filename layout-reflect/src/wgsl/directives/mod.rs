//! The `#` directives of naga_oil, and of the preprocessors that paste files as text.

mod foreign;
mod lines;

use std::collections::HashSet;
use std::path::PathBuf;

pub(super) use self::lines::hoist_defines;
use self::lines::{definition, rest_of_line};
use super::defines::{Defines, Verdict};
use super::imports::{self, Import};
use super::lexer::Lexer;
use super::locate::Locator;
use crate::limits::{DEFINES, INCLUDE_DEPTH, INCLUDES, NESTING, TOKENS};
use crate::source::{Fault, FileId, Kind, Outcome, Token, too_deep};

/// One module's text, with its directives carried out.
#[derive(Default)]
pub(super) struct Text<'s> {
    pub tokens: Vec<Token<'s>>,
    pub imports: Vec<Import<'s>>,
    /// Why declarations may be missing from it.
    pub gaps: Vec<Fault>,
    /// Whether it names modules as naga_oil does.
    pub is_oil: bool,
    pub has_import_path: bool,
}

pub(super) struct Preprocessor<'p, 'l, 's> {
    locator: &'p mut Locator<'l, 's>,
    defines: &'p mut Defines<'s>,
    text: Text<'s>,
    conditionals: Vec<Conditional<'s>>,
    /// The files that are being read, outermost first.
    including: Vec<PathBuf>,
    included_once: HashSet<PathBuf>,
    /// An include that is missing, and so may have defined anything.
    missing_include: Option<Fault>,
    braces: usize,
    /// The struct that the outermost brace belongs to.
    in_struct: Option<&'s str>,
}

/// An `#if` whose `#endif` is still to come.
struct Conditional<'s> {
    opening: Token<'s>,
    is_active: bool,
    /// Whether a branch was taken, or none can be.
    is_settled: bool,
    unset: Vec<&'s str>,
    /// The define that this or an outer conditional compares, and that has no value.
    undecided: Option<Token<'s>>,
}

impl<'p, 'l, 's> Preprocessor<'p, 'l, 's> {
    pub fn run(
        locator: &'p mut Locator<'l, 's>,
        defines: &'p mut Defines<'s>,
        files: &[FileId],
    ) -> Outcome<Text<'s>> {
        let mut this = Self {
            locator,
            defines,
            text: Text::default(),
            conditionals: Vec::new(),
            including: Vec::new(),
            included_once: HashSet::new(),
            missing_include: None,
            braces: 0,
            in_struct: None,
        };
        let mut end = None;
        for &file in files {
            this.included_once.insert(this.locator.sources.identity(file));
            end = Some(this.file(file)?);
        }
        let last = this.text.tokens.last().map(|last| last.span);
        this.text.tokens.extend(end.map(|end| Token { span: last.unwrap_or(end.span), ..end }));
        Ok(this.text)
    }

    /// Gives the file's [`Kind::End`].
    fn file(&mut self, file: FileId) -> Outcome<Token<'s>> {
        let mut lexer = Lexer::new(file, self.locator.sources.file(file).text);
        // Code has about one token for every four bytes.
        self.text.tokens.reserve((lexer.text.len() / 4).min(TOKENS));
        let outer = self.conditionals.len();
        self.including.push(self.locator.sources.identity(file));
        let (mut is_active, mut undecided) = self.state();
        loop {
            let token = lexer.next()?;
            self.locator.count_tokens(1, &token)?;
            match token.kind {
                Kind::Directive => {
                    self.directive(&mut lexer, token, outer)?;
                    (is_active, undecided) = self.state();
                }
                Kind::End => {
                    if let Some(Conditional { opening, .. }) = self.conditionals.get(outer) {
                        refuse!(opening, "this `#{}` has no `#endif`", opening.text; "add one");
                    }
                    self.including.pop();
                    return Ok(token);
                }
                _ if !is_active => {}
                Kind::Word if undecided.is_some() => {
                    if matches!(
                        token.text,
                        "struct" | "const" | "alias" | "var" | "override" | "fn"
                    ) {
                        self.text.tokens.extend(undecided);
                    }
                    self.text.tokens.push(token);
                }
                Kind::Open if self.braces == 0 && self.template_include(&mut lexer, token)? => {}
                Kind::Open | Kind::Close => self.bracket(token),
                _ => self.text.tokens.push(token),
            }
        }
    }

    fn state(&self) -> (bool, Option<Token<'s>>) {
        self.conditionals.last().map_or((true, None), |last| (last.is_active, last.undecided))
    }

    fn is_between_declarations(&self) -> bool {
        self.braces == 0
            && self.text.tokens.last().is_none_or(|last| matches!(last.text, ";" | "}"))
    }

    fn bracket(&mut self, token: Token<'s>) {
        match (token.text.as_bytes(), &self.text.tokens[..]) {
            (b"{", [.., keyword, name]) if self.braces == 0 => {
                (self.braces, self.in_struct) = (1, keyword.is("struct").then_some(name.text));
            }
            (b"{", _) => self.braces += 1,
            (b"}", _) => self.braces = self.braces.saturating_sub(1),
            _ => {}
        }
        self.text.tokens.push(token);
    }

    /// `outer` conditionals belong to the files that include this one.
    fn directive(&mut self, lexer: &mut Lexer<'s>, hash: Token<'s>, outer: usize) -> Outcome<()> {
        let Some(name) = lexer.next_on(hash.span.line)? else {
            self.text.tokens.extend(self.state().0.then_some(Token { kind: Kind::Stray, ..hash }));
            return Ok(());
        };
        match name.text {
            "if" | "ifdef" | "ifndef" => self.open_conditional(lexer, name),
            "else" | "elif" | "elifdef" | "elifndef" | "endif"
                if self.conditionals.len() == outer =>
            {
                refuse!(name, "this `#{}` has no `#if` or `#ifdef`", name.text; "remove it, or add one")
            }
            "else" | "elif" | "elifdef" | "elifndef" => self.next_branch(lexer, name),
            "endif" => self.close_conditional(lexer, name),
            _ if !self.state().0 => Ok(()),
            "import" => self.import(lexer, name),
            "include" => self.include(lexer, name, false),
            "define" | "undef" => self.define(lexer, name),
            "define_import_path" | "enable" | "pragma" => {
                self.text.has_import_path |= name.is("define_import_path");
                self.text.is_oil |= self.text.has_import_path;
                if rest_of_line(lexer, &name)?[0].is("once") {
                    self.included_once.extend(self.including.last().cloned());
                }
                Ok(())
            }
            _ if self.unknown_directive(lexer, name)? => Ok(()),
            _ => self.substitute(lexer, hash, name),
        }
    }

    fn open_conditional(&mut self, lexer: &mut Lexer<'s>, opening: Token<'s>) -> Outcome<()> {
        if self.conditionals.len() == NESTING {
            return Err(too_deep(&opening, "conditionals"));
        }
        let (is_reached, undecided) = self.state();
        let (is_active, is_settled, unset) = (false, !is_reached, Vec::new());
        self.conditionals.push(Conditional { opening, is_active, is_settled, unset, undecided });
        self.next_branch(lexer, opening)
    }

    fn next_branch(&mut self, lexer: &mut Lexer<'s>, directive: Token<'s>) -> Outcome<()> {
        let line = rest_of_line(lexer, &directive)?;
        let Some(conditional) = self.conditionals.last_mut() else { return Ok(()) };
        conditional.is_active = false;
        if conditional.is_settled {
            return Ok(());
        }
        let (test, rest) = match (directive.text, &line[..]) {
            ("else", [test, rest @ ..]) if matches!(test.text, "if" | "ifdef" | "ifndef") => {
                (test.text, rest)
            }
            (test, rest) => (test, rest),
        };
        let verdict = match test.trim_start_matches("el") {
            "if" => self.defines.judge(rest, true)?,
            // `#ifdef 0` stands for `#if 0` in naga_oil.
            test @ ("ifdef" | "ifndef") if matches!(rest[0].kind, Kind::Word | Kind::Number) => {
                self.defines.is_defined(&rest[0], test == "ifdef")
            }
            "ifdef" | "ifndef" => refuse!(directive, "expected a name after `#{test}`"),
            _ => Verdict { holds: true, ..Verdict::default() },
        };
        if let Some(missing) = self.missing_include.as_ref().filter(|_| !verdict.unset.is_empty()) {
            return Err(missing.clone());
        }
        (conditional.is_active, conditional.is_settled) = (verdict.holds, verdict.holds);
        conditional.unset.extend(verdict.unset);
        if let Some(name) = verdict.compared {
            let marker = Token { kind: Kind::Undecided, ..name };
            conditional.undecided = Some(marker);
            self.text.gaps.extend((self.braces == 0).then(|| marker.unset()));
            self.text.tokens.extend((!self.is_between_declarations()).then_some(marker));
        }
        Ok(())
    }

    fn close_conditional(&mut self, lexer: &mut Lexer<'s>, endif: Token<'s>) -> Outcome<()> {
        if let Some(Conditional { opening, unset, .. }) = self.conditionals.pop() {
            let is_in_function = self.braces > 0 && self.in_struct.is_none();
            let owner = self.in_struct.filter(|_| self.braces > 0).unwrap_or("");
            let region = (!is_in_function).then_some((opening.span, endif.span));
            self.locator.sources.note_unset(&unset, region, owner);
        }
        rest_of_line(lexer, &endif).map(drop)
    }

    fn define(&mut self, lexer: &mut Lexer<'s>, directive: Token<'s>) -> Outcome<()> {
        let (name, value) = definition(lexer, &directive)?;
        if directive.is("undef") {
            self.defines.0.remove(name);
        } else if self.defines.0.len() >= DEFINES {
            refuse!(directive, "the shader has more defines than the limit of {DEFINES}");
        } else {
            self.defines.0.insert(name, value);
        }
        Ok(())
    }

    /// `#NAME` or `#{NAME}`, joined to the letters on either side as in `#{COUNT}u`.
    fn substitute(
        &mut self,
        lexer: &mut Lexer<'s>,
        hash: Token<'s>,
        first: Token<'s>,
    ) -> Outcome<()> {
        let (name, suffix) = match first.text {
            "{" => match (lexer.next()?, lexer.next()?) {
                (name, close) if name.is_word() && close.is("}") => (name, lexer.suffix()),
                _ => refuse!(first, "expected `#{{NAME}}`"),
            },
            _ => (first, ""),
        };
        let joins = |last: &mut Token<'_>| last.is_word() && last.touches(&hash);
        let prefix = self.text.tokens.pop_if(joins).map_or("", |last| last.text);
        let Some(value) = self.defines.0.get(name.text) else {
            self.locator.sources.note_unset(&[name.text], None, "");
            self.text.tokens.push(Token { kind: Kind::Unset, ..name });
            return Ok(());
        };
        let text = self.locator.sources.arena.alloc_str(&[prefix, value, suffix].concat());
        let mut tokens = self.locator.tokens_of(text, name.span)?;
        tokens.pop();
        self.text.tokens.append(&mut tokens);
        Ok(())
    }

    fn import(&mut self, lexer: &mut Lexer<'s>, directive: Token<'s>) -> Outcome<()> {
        let start = *lexer;
        let mut line = rest_of_line(lexer, &directive)?;
        match line[..] {
            [first, ..] if first.is("<") => {
                *lexer = start;
                return self.include(lexer, directive, true);
            }
            [name, _] | [name, Token { text: ";", .. }, _] => {
                if let Some(file) = self.locator.text_import(&name)? {
                    return self.paste(file, &name, name.kind == Kind::String);
                }
            }
            _ => {}
        }
        // A list in braces may go on over several lines.
        let unclosed = |tokens: &[Token<'_>]| {
            tokens
                .iter()
                .map(|token| i64::from(token.is("{")) - i64::from(token.is("}")))
                .sum::<i64>()
        };
        let (mut depth, end) = (unclosed(&line), line.pop());
        while depth > 0 {
            let token = lexer.next()?;
            if token.is_end() || line.len() > TOKENS {
                refuse!(directive, "the list of this `#import` is never closed"; "end it with `}}`");
            }
            depth += unclosed(&[token]);
            line.push(token);
        }
        line.extend(end);
        self.locator.count_tokens(line.len(), &directive)?;
        let known = self.text.imports.len();
        imports::of_directive(self.locator.sources.arena, &line, &mut self.text.imports)?;
        if let [only] = self.text.imports[known..]
            && let Err(missing) = self.locator.check_lone_import(&only)
        {
            self.note_missing(missing, only.name);
        }
        self.text.is_oil = true;
        Ok(())
    }

    fn include(
        &mut self,
        lexer: &mut Lexer<'s>,
        directive: Token<'s>,
        is_once: bool,
    ) -> Outcome<()> {
        let line = rest_of_line(lexer, &directive)?;
        let at = line[0];
        let name = match at.kind {
            Kind::String => Some(at.text.trim_matches('"')),
            _ => lexer.text[at.span.offset as usize..lexer.at.max(at.span.offset as usize)]
                .strip_prefix('<')
                .and_then(|rest| Some(rest.split_once('>')?.0)),
        };
        let Some(name) = name else {
            refuse!(directive, "expected `#{0} \"file\"` or `#{0} <file>`", directive.text);
        };
        self.include_file(name, at, is_once)
    }

    fn include_file(&mut self, name: &str, at: Token<'s>, is_once: bool) -> Outcome<()> {
        match self.locator.include(name, &at)? {
            Ok(file) => self.paste(file, &at, is_once),
            Err(missing) => {
                self.missing_include.get_or_insert(missing.clone());
                self.note_missing(missing, at);
                Ok(())
            }
        }
    }

    /// Between declarations, a missing file matters only to what names something of it.
    fn note_missing(&mut self, missing: Fault, at: Token<'s>) {
        if self.braces > 0 {
            self.locator.fatal.get_or_insert(Fault::new(at.span, missing.error().clone()));
        }
        self.text.gaps.push(missing);
    }

    fn paste(&mut self, file: FileId, at: &Token<'s>, is_once: bool) -> Outcome<()> {
        let identity = self.locator.sources.identity(file);
        if self.included_once.contains(&identity)
            && (is_once || !self.including.contains(&identity))
        {
            return Ok(());
        }
        // A file with a guard is entered a second time, and then includes nothing more.
        if self.including.iter().filter(|open| **open == identity).count() > 1 {
            refuse!(
                at, "the imports form a cycle: `{}` ends up importing itself",
                self.locator.sources.file(file).path.display();
                "move what the files share into a third that both import"
            );
        }
        self.locator.includes += 1;
        if self.including.len() > INCLUDE_DEPTH || self.locator.includes > INCLUDES {
            refuse!(
                at, "the shader pastes more than {INCLUDES} files, or more than {INCLUDE_DEPTH} \
                     inside one another, which are the limits";
                "import each file once"
            );
        }
        self.locator.sources.count_text(file, at.span)?;
        self.locator.sources.note_included(file);
        self.included_once.extend(is_once.then_some(identity));
        self.file(file).map(drop)
    }
}
