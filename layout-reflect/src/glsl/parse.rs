//! Parses global declarations. A fault inside a struct, a block or a constant stays with it, and
//! any other stops the shader.

use std::collections::HashSet;

use bumpalo::Bump;
use stridewise_core::layout::Component;

use super::constant::{Scope, Symbol};
use super::dialect::Dialect;
use super::feedback;
use super::qualifiers::Defaults;
use super::syntax::{Block, Function, Member, Qualifiers, Struct, Summary, Type, Variable};
use crate::limits::{self, BLOCKS, MEMBERS, TYPE_DEPTH};
use crate::source::Cursor;
use crate::source::Token;
use crate::source::{Fault, Outcome};
use crate::{BlockKind, Number};

/// `specializations` has the value of each `constant_id` that is not at its default.
pub(super) fn scope<'s>(
    arena: &'s Bump,
    tokens: &'s [Token<'s>],
    dialect: &Dialect<'_>,
    specializations: &'s [(u32, Number)],
) -> Outcome<Scope<'s>> {
    let mut parser = Parser {
        scope: Scope::new(arena, specializations),
        dialect,
        uniform_defaults: Defaults::default(),
        buffer_defaults: Defaults::default(),
        block_names: HashSet::new(),
        members_in_blocks: 0,
    };
    let mut cursor = Cursor(tokens);
    while !cursor.peek().is_end() {
        parser.declaration(&mut cursor)?;
    }
    Ok(parser.scope)
}

struct Parser<'p, 's> {
    scope: Scope<'s>,
    dialect: &'p Dialect<'p>,
    uniform_defaults: Defaults<'s>,
    buffer_defaults: Defaults<'s>,
    /// A `uniform` and a `buffer` block may share a name.
    block_names: HashSet<(&'s str, &'s str)>,
    members_in_blocks: u64,
}

impl<'s> Parser<'_, 's> {
    fn declaration(&mut self, cursor: &mut Cursor<'s>) -> Outcome<()> {
        let qualifiers = Qualifiers::parse(cursor, &self.scope)?;
        self.scope.unit.needs_vulkan |=
            qualifiers.layout.iter().any(|id| matches!(id.name, "set" | "push_constant"));
        if cursor.eat(";") {
            return self.defaults(&qualifiers);
        }
        let first = cursor.peek();
        if first.is_word() && !first.is("struct") && !qualifiers.is_empty {
            match cursor.ahead(1).text {
                "{" => return self.block(cursor, &qualifiers),
                // A forward declaration, a default precision, or more qualifiers for old names.
                ";" | "," => {
                    if qualifiers.block_kind() == Some(BlockKind::BufferReference) {
                        self.declare_reference(first)?;
                    }
                    while cursor.word("a name").map(|_| cursor.eat(","))? {}
                    return cursor.expect(";");
                }
                _ => {}
            }
        }
        let ty = self.type_specifier(cursor)?;
        if cursor.eat(";") {
            return Ok(());
        }
        if cursor.peek().is_word() && cursor.ahead(1).is("(") {
            return self.function(cursor, &qualifiers);
        }
        self.variables(cursor, &qualifiers, &ty)
    }

    fn defaults(&mut self, qualifiers: &Qualifiers<'s>) -> Outcome<()> {
        match qualifiers.storage {
            "uniform" => self.uniform_defaults.update(qualifiers),
            "buffer" => self.buffer_defaults.update(qualifiers),
            "in" => {
                self.scope.set_workgroup_size(qualifiers);
                Ok(())
            }
            // `NAME(…);` is a macro whose definition is missing, and may declare anything.
            "" if qualifiers.unknown.is_some_and(|word| !word.text.starts_with("spirv_")) => {
                qualifiers.check_words()
            }
            _ => Ok(()),
        }
    }

    fn function(&mut self, cursor: &mut Cursor<'s>, qualifiers: &Qualifiers<'s>) -> Outcome<()> {
        let (name, is_non_uniform) = (cursor.advance().text, qualifiers.is_non_uniform);
        let start = *cursor;
        cursor.skip();
        let parameters = start.until(*cursor);
        while cursor.peek().is("[") {
            cursor.skip();
        }
        if !cursor.peek().is("{") {
            return cursor.expect(";");
        }
        let start = *cursor;
        cursor.skip();
        let body = start.until(*cursor);
        self.scope.unit.functions.push(Function { name, is_non_uniform, parameters, body });
        Ok(())
    }

    fn variables(
        &mut self,
        cursor: &mut Cursor<'s>,
        qualifiers: &Qualifiers<'s>,
        base: &Outcome<Type<'s>>,
    ) -> Outcome<()> {
        let id = qualifiers.find("constant_id");
        loop {
            let name = cursor.word("a name")?;
            let ty = self.scope.dimensions(cursor, base.clone(), 0);
            let initializer = cursor.eat("=").then_some(*cursor);
            if initializer.is_some() {
                cursor.skip_expression()?;
            }
            match initializer.filter(|_| qualifiers.storage == "const") {
                Some(initializer) => {
                    self.scope.define_constant(name, ty.clone(), initializer, id.is_some())?;
                    id.inspect(|id| self.scope.specialize(name, id));
                }
                None => self.scope.declare_variable(name, ty.clone()),
            }
            self.scope.unit.variables.push(Variable {
                name,
                qualifiers: *qualifiers,
                ty,
                block: None,
                slot: qualifiers.slot(&self.scope, self.dialect),
                initializer: initializer.map_or(&[], |start| start.until(*cursor)),
            });
            if !cursor.eat(",") {
                return cursor.expect(";");
            }
        }
    }

    /// The outer error is one of syntax; the inner, an array length that is not known.
    fn type_specifier(&mut self, cursor: &mut Cursor<'s>) -> Outcome<Outcome<Type<'s>>> {
        let name = cursor.word("a type")?;
        let base = if name.is("struct") {
            let name = cursor.peek().is_word().then(|| cursor.advance());
            let index = self.structure(cursor, name.unwrap_or(cursor.peek()), None)?;
            let ty = Type::Struct(index);
            if let Some(name) = name {
                self.scope.unit.named_structs.push((index, name));
                self.scope.define(name, Symbol::Type(ty))?;
            }
            ty
        } else if cursor.peek().is("<") {
            cursor.skip_type_parameters()?;
            Type::Other(name)
        } else {
            self.scope.type_named(name.text).unwrap_or(Type::Other(name))
        };
        Ok(self.scope.dimensions(cursor, Ok(base), 0))
    }

    /// Parses `{ … }`, and gives its index among the structs. Only a block has a `storage`.
    fn structure(
        &mut self,
        cursor: &mut Cursor<'s>,
        name: &'s Token<'s>,
        storage: Option<&str>,
    ) -> Outcome<usize> {
        if !cursor.peek().is("{") {
            return Err(cursor.unexpected("`{`"));
        }
        let mut members = self.members(cursor.skip(), storage);
        let unit = &mut self.scope.unit;
        let mut summary = members.as_ref().map_or(Summary::default(), |all| unit.summarize(all));
        if summary.depth > TYPE_DEPTH || summary.members > MEMBERS {
            let is_too_deep = summary.depth > TYPE_DEPTH;
            let error = if is_too_deep { limits::too_deep() } else { limits::too_many_members() };
            (members, summary) = (Err(Fault::new(name.span, error)), Summary::default());
        }
        let name = if name.is_word() { name.text } else { "" };
        unit.structs.push(Struct { name, members, summary });
        Ok(unit.structs.len() - 1)
    }

    fn members(
        &mut self,
        mut cursor: Cursor<'s>,
        storage: Option<&str>,
    ) -> Outcome<Vec<Member<'s>>> {
        let (mut members, mut names) = (Vec::new(), HashSet::new());
        loop {
            let qualifiers = Qualifiers::parse(&mut cursor, &self.scope)?;
            let layout = match storage {
                Some("out") => feedback::member_layout(&qualifiers, &self.scope)?,
                _ => qualifiers.of_member(&self.scope, storage.is_some())?,
            };
            let type_name = cursor.peek();
            let base = self.type_specifier(&mut cursor)??;
            let reference = base.is_reference().then_some(type_name);
            loop {
                let name = cursor.word("a member's name")?;
                if !names.insert(name.text) {
                    refuse!(name, "there are two members named {name}"; "rename one");
                }
                if members.len() as u64 == MEMBERS {
                    return Err(Fault::new(name.span, limits::too_many_members()));
                }
                let ty = self.scope.dimensions(&mut cursor, Ok(base), 0)?;
                members.push(Member { name, ty, reference, layout });
                if !cursor.eat(",") {
                    break;
                }
            }
            cursor.expect(";")?;
            while cursor.eat(";") {}
            if cursor.peek().is("}") {
                return Ok(members);
            }
        }
    }

    fn block(&mut self, cursor: &mut Cursor<'s>, qualifiers: &Qualifiers<'s>) -> Outcome<()> {
        let name = cursor.advance();
        let kind = qualifiers.block_kind();
        if kind == Some(BlockKind::BufferReference) {
            self.declare_reference(name)?;
        }
        let members = self.structure(cursor, name, Some(qualifiers.storage))?;
        let variable = cursor.peek().is_word().then(|| cursor.advance());
        let ty = self.scope.dimensions(cursor, Ok(Type::Struct(members)), 0);
        cursor.expect(";")?;
        match variable {
            Some(variable) => self.scope.declare_variable(variable, ty.clone()),
            None if kind == Some(BlockKind::BufferReference) => {}
            None => self.scope.declare_members(members),
        }
        if qualifiers.storage == "out" {
            return self.output_block(qualifiers, name, variable, members);
        }
        let Some(kind) = kind else {
            // An unknown macro may hide the storage qualifier. Those of extensions end alike.
            let is_extension = |word: &Token<'_>| {
                ["EXT", "NV", "heap"].iter().any(|suffix| word.text.ends_with(suffix))
            };
            return match qualifiers.storage.is_empty() {
                true if !qualifiers.unknown.is_some_and(is_extension) => {
                    qualifiers.check_words()?;
                    refuse!(name, "{name} has no storage qualifier"; "write `uniform` or `buffer`")
                }
                _ => Ok(()),
            };
        };

        self.count_block(name, members)?;
        let defaults = match qualifiers.storage {
            "uniform" => self.uniform_defaults,
            _ => self.buffer_defaults,
        };
        let slot = qualifiers.slot(&self.scope, self.dialect);
        let [set, binding] = slot.clone().unwrap_or_default();
        let layout = if self.block_names.insert((qualifiers.storage, name.text)) {
            slot.clone().and(qualifiers.of_block(name, kind, defaults, &self.scope, self.dialect))
        } else {
            Err(fault!(
                name, "there are two {} blocks named {name}", qualifiers.storage; "rename one"
            ))
        };
        self.scope.unit.variables.push(Variable {
            name: variable.unwrap_or(name),
            qualifiers: *qualifiers,
            ty,
            block: Some(self.scope.unit.blocks.len()),
            slot,
            initializer: &[],
        });
        self.scope.unit.blocks.push(Block { name, variable, members, kind, set, binding, layout });
        Ok(())
    }

    fn output_block(
        &mut self,
        qualifiers: &Qualifiers<'s>,
        name: &'s Token<'s>,
        variable: Option<&'s Token<'s>>,
        declared: usize,
    ) -> Outcome<()> {
        let all = self.scope.unit.structs[declared].members.as_deref().unwrap_or_default();
        let Some(captured) = feedback::captured(qualifiers, all, &self.scope) else {
            return Ok(());
        };
        let unit = &mut self.scope.unit;
        let (members, summary) = (unit.structs.len(), unit.summarize(&captured));
        unit.structs.push(Struct { name: name.text, members: Ok(captured), summary });
        self.count_block(name, members)?;
        let (kind, layout) = (BlockKind::TransformFeedback, Ok(feedback::LAYOUT));
        self.scope.unit.blocks.push(Block {
            name,
            variable,
            members,
            kind,
            set: None,
            binding: None,
            layout,
        });
        Ok(())
    }

    fn count_block(&mut self, name: &Token<'_>, members: usize) -> Outcome<()> {
        let summary = self.scope.unit.structs[members].summary;
        self.members_in_blocks += summary.members + summary.dimensions;
        if self.scope.unit.blocks.len() == BLOCKS {
            refuse!(name, "the shader has more blocks than the limit of {BLOCKS}");
        }
        limits::check_shader_members(self.members_in_blocks)
            .map_err(|error| Fault::new(name.span, error))
    }

    fn declare_reference(&mut self, name: &'s Token<'s>) -> Outcome<()> {
        match self.scope.type_named(name.text) {
            Some(Type::Numeric { component: Component::Address, .. }) => Ok(()),
            _ => self.scope.define(name, Symbol::Type(Type::scalar(Component::Address))),
        }
    }
}
