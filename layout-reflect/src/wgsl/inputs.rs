//! A shader's constants, overrides, workgroup sizes and vertex inputs.

use std::collections::{HashMap, HashSet};

use bumpalo::Bump;
use stridewise_core::layout::{Matrix, Origin};

use super::constant::{Evaluator, Member, Type};
use super::program::Meaning;
use super::syntax::{Attributes, Body, DeclarationId, ROOT};
use super::usage::Usage;
use crate::limits::{ENTRY_POINT_USES, MEMBERS};
use crate::model::inputs::{
    Constant, EntryPoint, Flattener, Inputs, NamedLength, Override, StageInput,
};
use crate::source::{Cursor, Fault, FileNames, Kind, Outcome, Span, Token};
use crate::{Error, Stage};

pub(super) fn collect<'a>(
    arena: &'a Bump,
    evaluator: &mut Evaluator<'_, '_, '_>,
    usage: &Usage,
    file: Span,
) -> Outcome<Inputs<'a>> {
    evaluator.overrides = Some(Default::default());
    let program = &mut *evaluator.program;
    let mut ids: Vec<_> = program.units[ROOT].declarations.clone().collect();
    ids.extend(program.imported_items());
    let mut used = Vec::new();
    for (_, function) in usage.functions.iter() {
        used.extend_from_slice(&function.mentions);
    }
    used.sort_unstable();
    let mut seen = HashSet::new();
    ids.extend(used);
    ids.retain(|&id| seen.insert(id));

    let (file_names, flattener) = (FileNames::new(arena), Flattener::default());
    let mut this = Collector { arena, evaluator, file_names, flattener, work: 0 };
    let (mut inputs, mut without_default) = (Inputs::default(), HashMap::new());
    for id in ids {
        let declaration = this.evaluator.program.declarations[id];
        if let Body::Override { value, .. } = declaration.body {
            without_default.extend(value.is_none().then_some((id, inputs.overrides.len())));
            inputs.overrides.push(this.one_override(id));
        } else if !matches!(declaration.body, Body::Const { .. }) {
            continue;
        }
        inputs.constants.push(this.constant(Ok(id), declaration.name));
    }
    let mut defines: Vec<_> = this.evaluator.program.defines.0.keys().copied().collect();
    defines.sort_unstable();
    for name in defines {
        inputs.constants.extend(this.define(name, file));
    }
    for &(id, stage) in &usage.entry_points {
        let mut entry_point = this.entry_point(id, stage);
        if !without_default.is_empty() {
            let reached = this.reached_from(id, usage);
            entry_point.required.extend(reached.iter().filter_map(|id| without_default.get(id)));
            entry_point.required.sort_unstable();
        }
        inputs.entry_points.push(entry_point);
    }
    if cfg!(feature = "resources") {
        inputs.lengths = this.lengths(usage);
    }
    this.evaluator.overrides.take().and_then(|it| it.misfit).map_or(Ok(inputs), Err)
}

struct Collector<'a, 'c, 'e, 'l, 's> {
    arena: &'a Bump,
    evaluator: &'c mut Evaluator<'e, 'l, 's>,
    file_names: FileNames<'a>,
    flattener: Flattener,
    /// Counts towards [`ENTRY_POINT_USES`].
    work: usize,
}

impl<'a, 's> Collector<'a, '_, '_, '_, 's> {
    fn origin(&mut self, token: &Token<'_>) -> Origin<'a> {
        self.file_names.origin(self.evaluator.program.sources, token.span)
    }

    fn located<T>(&self, outcome: Outcome<T>) -> Result<T, Error> {
        outcome.map_err(|fault| self.evaluator.program.sources.locate(&fault))
    }

    fn constant(
        &mut self,
        source: Result<DeclarationId, Cursor<'s>>,
        name: &Token<'s>,
    ) -> Constant<'a> {
        let value = self.evaluator.export(source, name, &mut self.flattener);
        let (value, origin) = (self.located(value), self.origin(name));
        Constant { name: self.arena.alloc_str(name.text), value, origin }
    }

    fn define(&mut self, text: &'s str, span: Span) -> Option<Constant<'a>> {
        let name = Token { text, span, link: 0, kind: Kind::Word };
        let tokens = self.evaluator.define(ROOT, &name).ok()??;
        Some(self.constant(Err(tokens), &name))
    }

    fn one_override(&mut self, id: DeclarationId) -> Override<'a> {
        let token = self.evaluator.program.declarations[id].name;
        let (name, origin) = (&*self.arena.alloc_str(token.text), self.origin(token));
        let described = self.evaluator.describe_override(id, name, origin);
        let component = described.clone().and_then(|_| self.evaluator.override_type(id));
        let component = self.located(component);
        match described {
            Ok(described) => Override { component, ..described },
            Err(_) => Override {
                name,
                id: None,
                component,
                has_default: true,
                is_imported: false,
                origin,
            },
        }
    }

    fn entry_point(&mut self, id: DeclarationId, stage: Stage) -> EntryPoint<'a> {
        let declaration = self.evaluator.program.declarations[id];
        let mut entry = EntryPoint::new(self.arena.alloc_str(declaration.name.text), Some(stage));
        let is_certain = self.evaluator.program.check_is_certain(id);
        if let Some(arguments) = declaration.attributes.arguments_of("workgroup_size") {
            let size = is_certain.and_then(|()| self.evaluator.workgroup_size(arguments));
            entry.workgroup_size = Some(self.located(size));
        } else if let (Stage::Vertex, Body::Function { parameters, .. }) = (stage, declaration.body)
        {
            let inputs = is_certain.and_then(|()| self.parameters(parameters));
            entry.vertex_inputs = self.located(inputs);
        }
        entry
    }

    fn parameters(&mut self, mut cursor: Cursor<'s>) -> Outcome<Vec<StageInput<'a>>> {
        let mut inputs = Vec::new();
        while !cursor.is_at_close() {
            let attributes = Attributes::parse(&mut cursor);
            let name = cursor.word("a parameter's name")?;
            cursor.expect(":")?;
            let ty = self.evaluator.whole_type(ROOT, &mut cursor)?;
            cursor.eat(",");
            let (unit, members, parameter) = match ty {
                Type::Struct(id) => {
                    let unit = self.evaluator.program.declarations[id].unit;
                    (unit, self.evaluator.members(id)?, name.text)
                }
                _ => (ROOT, &[Member { attributes, name, ty }][..], ""),
            };
            self.work += members.len();
            if self.work > ENTRY_POINT_USES || inputs.len() as u64 > MEMBERS {
                refuse!(name, "the entry points have more inputs than the limit of {MEMBERS}");
            }
            for &Member { attributes, name, ty } in members {
                if attributes.arguments_of("builtin").is_some() {
                    continue;
                }
                let location = self.evaluator.attribute(unit, attributes, "location")?;
                let (Some(_), Type::Numeric { component, columns: 1, rows }) = (location, ty)
                else {
                    refuse!(name, "the input {name} is not a scalar or vector with a `@location`");
                };
                let shape = Matrix { component, columns: 1, rows: rows.into(), row_major: false };
                let input = StageInput::new(self.arena, name.text, shape, &[], self.origin(name))
                    .map_err(|error| Fault::new(name.span, error))?;
                let parameter = self.arena.alloc_str(parameter);
                inputs.push(StageInput { parameter, location, is_wide: false, ..input });
            }
        }
        Ok(inputs)
    }

    /// What an entry point is sure to use. Past the limit that is less than all, and wgpu is left
    /// to say that an override has no value.
    fn reached_from(&mut self, entry: DeclarationId, usage: &Usage) -> HashSet<DeclarationId> {
        let (mut reached, mut pending) = (HashSet::from([entry]), vec![entry]);
        while let Some(id) = pending.pop().filter(|_| self.work < ENTRY_POINT_USES) {
            let declaration = self.evaluator.program.declarations[id];
            let mut named = usage.functions.get(id).map_or(Vec::new(), |it| it.mentions.clone());
            let expressions = match declaration.body {
                Body::Var { ty, value, .. } | Body::Override { ty, value } => ty.or(value),
                _ => declaration.attributes.arguments_of("workgroup_size"),
            };
            named.extend(expressions.map_or(Vec::new(), |it| self.named_in(declaration.unit, it)));
            self.work += named.len();
            pending.extend(named.into_iter().filter(|&id| reached.insert(id)));
        }
        reached
    }

    /// The declarations that are named up to the end of the statement or the bracket.
    fn named_in(&mut self, unit: usize, mut cursor: Cursor<'s>) -> Vec<DeclarationId> {
        let (mut named, mut depth) = (Vec::new(), 0_usize);
        while !(cursor.peek().is(";")
            || cursor.peek().is_end()
            || depth == 0 && cursor.is_at_close())
        {
            self.work += 1;
            if cursor.peek().is_word() {
                if let Ok(Meaning::Declared(id)) =
                    self.evaluator.program.resolve(unit, &mut cursor).0
                {
                    named.push(id);
                }
                continue;
            }
            let token = cursor.advance();
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close => depth -= 1,
                // A member or a swizzle.
                _ if token.is(".") => _ = cursor.skip(),
                _ => {}
            }
        }
        named
    }

    fn lengths(&mut self, usage: &Usage) -> Vec<NamedLength<'a>> {
        let mut typed = Vec::new();
        for id in self.evaluator.structs_so_far() {
            let members = self.evaluator.members(id).unwrap_or_default();
            typed.extend(members.iter().map(|member| (id, member.name.text, member.ty)));
        }
        for &id in &usage.variables {
            typed.extend(super::blocks::variable_type(self.evaluator, id).map(|ty| (id, "", ty)));
        }
        let mut lengths = Vec::new();
        for (owner, member, mut ty) in typed {
            for dimension in 0..crate::limits::TYPE_DEPTH {
                let Type::Array(element, _) = ty else { break };
                ty = *element;
                let written = self.evaluator.lengths.get(&std::ptr::from_ref(element)).copied();
                let Some(constant) = written.and_then(|(unit, at)| self.named(unit, at)) else {
                    continue;
                };
                let structure = self.evaluator.program.declarations[owner].name.text;
                let [structure, member] = [structure, member].map(|it| &*self.arena.alloc_str(it));
                lengths.push(NamedLength { structure, member, dimension, constant });
            }
        }
        lengths
    }

    /// The constant that an array's length is, if it is nothing but a name.
    fn named(&mut self, unit: usize, mut cursor: Cursor<'s>) -> Option<Constant<'a>> {
        let (meaning, name) =
            cursor.peek().is_word().then(|| self.evaluator.program.resolve(unit, &mut cursor))?;
        match meaning.ok().filter(|_| cursor.is_at_close() || cursor.peek().is(","))? {
            Meaning::Declared(id) => {
                Some(self.constant(Ok(id), self.evaluator.program.declarations[id].name))
            }
            _ => self.define(self.evaluator.program.define_name(unit, name), name.span),
        }
    }
}
