//! The modules of a shader, opened as their names are needed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;

use super::defines::Defines;
use super::directives::{self, Preprocessor};
use super::imports::Import;
use super::lexer::Lexer;
use super::locate::{Locator, joined};
use super::syntax::{Declaration, DeclarationId, ROOT, UnitId};
use super::{brackets, conditional, parse};
use crate::limits::{INCLUDES, NESTING, WGSL_DECLARATIONS};
use crate::settings::Settings;
use crate::source::{Cursor, Fault, FileId, Kind, Outcome, Sources, Span, Token, too_deep};

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Declared(DeclarationId),
    /// `constants::NAME`, which is a define.
    Define,
    /// A name without a path that the module neither declares nor imports.
    Unknown,
}

pub(super) struct Unit<'s> {
    file: FileId,
    names: HashMap<&'s str, Outcome<DeclarationId>>,
    imports: HashMap<&'s str, Outcome<Import<'s>>>,
    /// The keys of `imports`, in the order that they are written in.
    imported: Vec<Token<'s>>,
    /// Whether it names modules as naga_oil does, and whether it is such a module itself.
    is_oil: bool,
    pub is_oil_module: bool,
    pub declarations: Range<DeclarationId>,
    /// Why declarations may be missing from it.
    pub gaps: Vec<Fault>,
    pub has_standard_layout: bool,
}

pub(super) struct Program<'l, 's> {
    pub locator: Locator<'l, 's>,
    pub units: Vec<Unit<'s>>,
    pub declarations: Vec<Declaration<'s>>,
    /// Those given, and those of the shader's own `#define`s.
    pub defines: Defines<'s>,
    by_file: HashMap<PathBuf, Outcome<UnitId>>,
    /// The module that each path means in each module.
    by_path: HashMap<(UnitId, String), Outcome<UnitId>>,
    /// Which naga_oil module uses which, and where.
    oil_edges: Vec<(UnitId, UnitId, Span)>,
}

impl<'l, 's> std::ops::Deref for Program<'l, 's> {
    type Target = Locator<'l, 's>;

    fn deref(&self) -> &Self::Target {
        &self.locator
    }
}

impl<'l, 's> Program<'l, 's> {
    pub fn new(
        sources: &'l mut Sources<'s>,
        settings: &'l Settings,
        file: FileId,
    ) -> Outcome<Self> {
        let mut files = sources.open_preludes(&settings.preludes, file)?;
        files.push(file);
        let text = |text: &str| &*sources.arena.alloc_str(text);
        let mut defines = Defines(
            settings.defines.iter().map(|(name, value)| (text(name), text(value))).collect(),
        );
        let own = sources.file(file).text;
        if own.contains("define ") || own.contains("define\t") {
            directives::hoist_defines(Lexer::new(file, own), &mut defines)?;
        }
        let identity = sources.identity(file);
        let mut program = Self {
            locator: Locator { sources, settings, includes: 0, searches: 0, fatal: None },
            units: Vec::new(),
            declarations: Vec::new(),
            defines: Defines::default(),
            by_file: HashMap::from([(identity, Ok(ROOT))]),
            by_path: HashMap::new(),
            oil_edges: Vec::new(),
        };
        program.add_unit(&files, &mut defines)?;
        program.defines = defines;
        Ok(program)
    }

    /// What the name or path at the cursor stands for in `unit`, and its last segment.
    pub fn resolve(
        &mut self,
        unit: UnitId,
        cursor: &mut Cursor<'s>,
    ) -> (Outcome<Meaning>, &'s Token<'s>) {
        let mut last = cursor.advance();
        if !cursor.peek().is("::") {
            return (self.item(unit, last, 0), last);
        }
        let mut path = vec![*last];
        while cursor.peek().is("::") && cursor.ahead(1).is_word() {
            cursor.advance();
            last = cursor.advance();
            path.push(*last);
        }
        let meaning = match self.units[unit].imports.get(path[0].text).cloned() {
            Some(import) => {
                import.and_then(|import| self.item_at(unit, &[import.path, &path[1..]].concat(), 0))
            }
            None => self.item_at(unit, &path, 0),
        };
        (meaning, last)
    }

    /// The declarations that the shader itself imports by name, in the order of their imports.
    pub fn imported_items(&mut self) -> Vec<DeclarationId> {
        let names = self.units[ROOT].imported.clone();
        let declared = |name: &Token<'s>| match self.item(ROOT, name, 0) {
            Ok(Meaning::Declared(id)) => Some(id),
            _ => None,
        };
        names.iter().filter_map(declared).collect()
    }

    /// The define that a name stands for, if it is imported from `constants` or is no declaration.
    pub fn define_name(&self, unit: UnitId, name: &Token<'s>) -> &'s str {
        match self.units[unit].imports.get(name.text) {
            Some(Ok(Import { path: [constants, real], .. })) if constants.is("constants") => {
                real.text
            }
            _ => name.text,
        }
    }

    /// The fault for a name that `unit` neither declares nor imports.
    pub fn unknown(&self, unit: UnitId, name: &Token<'_>) -> Fault {
        match self.units[unit].gaps.split_first() {
            Some((gap, others)) => {
                let cause = gap.error();
                let elsewhere = match others.len() {
                    0 => String::new(),
                    1 => ", or in one other part that cannot be read".to_owned(),
                    count => format!(", or in {count} other parts that cannot be read"),
                };
                let message =
                    format!("{}; {name} may be declared there{elsewhere}", cause.message());
                Fault::new(gap.span(), cause.clone().with_message(message))
            }
            None => fault!(
                name, "{name} is not declared";
                "declare or import it, or set the condition that declares it; if your program joins \
                 this file to another, give that as `prelude`"
            ),
        }
    }

    /// What stops the whole shader, though it shows only once the modules are open.
    pub fn check_is_sound(&self) -> Outcome<()> {
        if let Some(fault) = &self.locator.fatal {
            return Err(fault.clone());
        }
        // A module that uses none of those left is in no cycle. What remains is in one, or leads to one.
        let mut edges = self.oil_edges.clone();
        loop {
            let users: HashSet<UnitId> = edges.iter().map(|edge| edge.0).collect();
            let used: HashSet<UnitId> = edges.iter().map(|edge| edge.1).collect();
            let before = edges.len();
            edges.retain(|(user, module, _)| users.contains(module) && used.contains(user));
            match edges.last() {
                None => return Ok(()),
                Some(&(_, module, span)) if edges.len() == before => {
                    let name = self.sources.file(self.units[module].file).path.display();
                    let error = crate::Error::new(format!(
                        "the imports form a cycle through `{name}`, which naga_oil refuses"
                    ));
                    return Err(Fault::new(
                        span,
                        error
                            .with_help("move what the modules share into a third that both import"),
                    ));
                }
                _ => {}
            }
        }
    }

    /// `depth` counts the imports that were followed to get here.
    fn item(&mut self, unit: UnitId, name: &Token<'s>, depth: usize) -> Outcome<Meaning> {
        if let Some(declared) = self.units[unit].names.get(name.text) {
            return declared.clone().map(Meaning::Declared);
        }
        match self.units[unit].imports.get(name.text).cloned().transpose()? {
            Some(_) if depth > NESTING => refuse!(
                name, "the imports of {name} form a cycle, and never reach a declaration";
                "declare it in one of the modules"
            ),
            Some(Import { path: path @ [_, _, ..], .. }) => self.item_at(unit, path, depth + 1),
            _ => Ok(Meaning::Unknown),
        }
    }

    fn item_at(&mut self, unit: UnitId, path: &[Token<'s>], depth: usize) -> Outcome<Meaning> {
        let [module @ .., name] = path else { return Ok(Meaning::Unknown) };
        if module.is_empty() {
            refuse!(name, "expected a name after `::`");
        } else if module.len() > NESTING {
            return Err(too_deep(name, "paths"));
        }
        if matches!(module, [only] if only.is("constants") && self.settings.package(only.text).is_none() && !self.units[unit].is_oil)
        {
            return Ok(Meaning::Define);
        }
        let found = self.module(unit, module)?;
        match self.item(found, name, depth)? {
            Meaning::Unknown if self.units[found].gaps.is_empty() => refuse!(
                name, "the module `{}` does not declare {name}", joined(module);
                "correct the name, or set the condition that declares it"
            ),
            Meaning::Unknown => Err(self.unknown(found, name)),
            meaning => Ok(meaning),
        }
    }

    fn module(&mut self, unit: UnitId, path: &[Token<'s>]) -> Outcome<UnitId> {
        let key = (unit, joined(path));
        if let Some(known) = self.by_path.get(&key) {
            return known.clone();
        }
        let Unit { file, is_oil, .. } = self.units[unit];
        let is_wesl = matches!(path[0].text, "package" | "super");
        let is_oil = path[0].kind == Kind::String || (is_oil && !is_wesl);
        let found = if is_oil {
            self.locator.oil_module(path)
        } else {
            // A file with no directive may still name a module of naga_oil's.
            let found = self.locator.wesl_module(path, file);
            found.or_else(|fault| {
                if is_wesl { Err(fault) } else { self.locator.oil_module(path).map_err(|_| fault) }
            })
        };
        let found = found.and_then(|file| self.open(file, &path[0]));
        if let (Ok(module), true) = (&found, is_oil)
            && *module != unit
        {
            self.units[*module].is_oil_module = true;
            self.oil_edges.push((unit, *module, path[0].span));
        }
        self.by_path.insert(key, found.clone());
        found
    }

    fn open(&mut self, file: FileId, at: &Token<'_>) -> Outcome<UnitId> {
        let identity = self.sources.identity(file);
        if let Some(known) = self.by_file.get(&identity) {
            return known.clone();
        }
        if self.by_file.len() > INCLUDES {
            refuse!(at, "the shader has more modules than the limit of {INCLUDES}");
        }
        self.locator.sources.count_text(file, at.span)?;
        let unit = self.add_unit(&[file], &mut self.defines.clone());
        self.by_file.insert(identity, unit.clone());
        unit
    }

    fn add_unit(&mut self, files: &[FileId], defines: &mut Defines<'s>) -> Outcome<UnitId> {
        let (id, arena) = (self.units.len(), self.sources.arena);
        let mut text = Preprocessor::run(&mut self.locator, defines, files)?;
        brackets::pair(&mut text.tokens)?;
        if conditional::has_conditions(&text.tokens) {
            conditional::translate(self.locator.sources, defines, &mut text.tokens)?;
            brackets::pair(&mut text.tokens)?;
        }
        let tokens = arena.alloc_slice_copy(&text.tokens);
        let parsed = parse::unit(arena, id, tokens)?;
        let first = self.declarations.len();
        let mut names = HashMap::with_capacity(parsed.declarations.len());
        for declaration in parsed.declarations {
            self.declare(&mut names, declaration)?;
        }
        let (mut imports, mut imported) = (HashMap::new(), Vec::new());
        for import in text.imports.into_iter().chain(parsed.imports) {
            if !imports.contains_key(import.name.text) {
                imported.push(import.name);
            }
            add_import(&mut imports, import);
        }
        self.units.push(Unit {
            file: files[files.len() - 1],
            names,
            imports,
            imported,
            is_oil: text.is_oil,
            is_oil_module: text.has_import_path,
            declarations: first..self.declarations.len(),
            gaps: text.gaps,
            has_standard_layout: parsed.has_standard_layout,
        });
        Ok(id)
    }

    fn declare(
        &mut self,
        names: &mut HashMap<&'s str, Outcome<DeclarationId>>,
        declaration: Declaration<'s>,
    ) -> Outcome<()> {
        let name = declaration.name;
        if self.declarations.len() == WGSL_DECLARATIONS {
            refuse!(name, "the shader has more declarations than the limit of {WGSL_DECLARATIONS}");
        }
        let id = match names.get(name.text) {
            None => Ok(self.declarations.len()),
            Some(Err(_)) => return Ok(()),
            Some(&Ok(earlier)) => {
                let earlier = self.declarations[earlier].name.span;
                let is_same_file =
                    || self.sources.identity(earlier.file) == self.sources.identity(name.span.file);
                // One file that is pasted twice declares nothing new.
                if earlier.offset == name.span.offset && is_same_file() {
                    return Ok(());
                }
                Err(fault!(
                    name, "{name} is already declared at {}:{}",
                    self.sources.file(earlier.file).path.display(), earlier.line;
                    "rename one, or put them under conditions that exclude each other"
                ))
            }
        };
        names.insert(name.text, id);
        self.declarations.push(declaration);
        Ok(())
    }

    /// Refuses a declaration that may not be there, or is there twice.
    pub fn check_is_certain(&self, id: DeclarationId) -> Outcome<()> {
        let Declaration { name, unit, undecided, .. } = self.declarations[id];
        if let Some(define) = undecided {
            return Err(define.unset());
        }
        self.units[unit].names.get(name.text).cloned().transpose().map(drop)
    }
}

fn add_import<'s>(imports: &mut HashMap<&'s str, Outcome<Import<'s>>>, import: Import<'s>) {
    let name = import.name;
    let known = imports.entry(name.text).or_insert(Ok(import));
    if let Ok(earlier) = known
        && joined(earlier.path) != joined(import.path)
    {
        *known = Err(fault!(
            name, "{name} is imported as both `{}` and `{}`", joined(earlier.path), joined(import.path);
            "rename one with `as`"
        ));
    }
}
