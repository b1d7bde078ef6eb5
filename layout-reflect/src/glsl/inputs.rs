//! A shader's constants, specialization constants, workgroup size and vertex inputs.

use std::collections::HashMap;

use bumpalo::Bump;
use stridewise_core::layout::{Component, Matrix, Origin};

use super::constant::Scope;
use super::dialect::Dialect;
use super::preprocess::Expansion;
use super::syntax::{LayoutId, Type, Variable};
use crate::model::inputs::{
    Constant, EntryPoint, Flattener, Inputs, NamedLength, Override, StageInput,
};
use crate::refusal::about;
use crate::source::{Fault, FileNames, Outcome, Sources, Token};
use crate::specialize::open_workgroup_size;
use crate::{Stage, Target};

const AXES: [&str; 3] = ["local_size_x", "local_size_y", "local_size_z"];

pub(super) struct Collector<'c, 'a, 's> {
    arena: &'a Bump,
    sources: &'c Sources<'c>,
    scope: &'c Scope<'s>,
    file_names: FileNames<'a>,
}

impl<'c, 'a, 's> Collector<'c, 'a, 's> {
    pub fn new(arena: &'a Bump, sources: &'c Sources<'c>, scope: &'c Scope<'s>) -> Self {
        Self { arena, sources, scope, file_names: FileNames::new(arena) }
    }

    pub fn all(
        &mut self,
        tokens: &[Token<'_>],
        macros: &[Expansion<'s>],
        dialect: &Dialect<'_>,
    ) -> Inputs<'a> {
        let (scope, mut flattener) = (self.scope, Flattener::default());
        // A macro hides a constant of its name.
        let macros = macros.iter().map(|(name, tokens)| (name, tokens.clone().map(Some)));
        let declared = scope.unit.variables.iter().filter(|it| it.qualifiers.storage == "const");
        let mut constants = Vec::new();
        for (name, expansion) in macros.chain(declared.map(|it| (it.name, Ok(None)))) {
            let value = expansion.and_then(|tokens| scope.export(name, tokens, &mut flattener));
            constants.push(Constant {
                name: self.arena.alloc_str(name.text),
                value: value.map_err(|fault| self.sources.locate(&fault)),
                origin: self.origin(name),
            });
        }
        Inputs {
            lengths: if cfg!(feature = "resources") { self.lengths(&constants) } else { vec![] },
            constants,
            overrides: self.overrides(),
            entry_points: vec![self.main(tokens, dialect)],
        }
    }

    pub fn overrides(&mut self) -> Vec<Override<'a>> {
        let (scope, mut all) = (self.scope, Vec::new());
        for Variable { name, qualifiers, ty, .. } in &scope.unit.variables {
            let Some(id) = qualifiers.find("constant_id") else { continue };
            let component = ty.clone().and_then(|ty| match ty {
                Type::Numeric { component, rows: 1, .. } => Ok(component),
                _ => refuse!(name, "{name} has a `constant_id`, but is not a scalar"),
            });
            all.push(self.one_override(name.text, id, component));
        }
        for (name, id) in AXES.into_iter().zip(scope.workgroup_ids) {
            all.extend(id.map(|id| self.one_override(name, id, Ok(Component::U32))));
        }
        all
    }

    fn one_override(
        &mut self,
        name: &str,
        id: &LayoutId<'s>,
        component: Outcome<Component>,
    ) -> Override<'a> {
        let number = self.scope.qualifier_value(id);
        Override {
            name: self.arena.alloc_str(name),
            id: number.as_ref().ok().map(|&id| id as u32),
            component: number.and(component).map_err(|fault| self.sources.locate(&fault)),
            has_default: true,
            is_imported: false,
            origin: self.origin(id.token),
        }
    }

    fn origin(&mut self, token: &Token<'_>) -> Origin<'a> {
        self.file_names.origin(self.sources, token.span)
    }

    fn main(&mut self, tokens: &[Token<'_>], dialect: &Dialect<'_>) -> EntryPoint<'a> {
        let (scope, sources) = (self.scope, self.sources);
        let mut size = scope.declared_workgroup_size();
        let stage = dialect.stage.or_else(|| {
            tokens.iter().find_map(|token| match token.text {
                "local_size_x" | "local_size_x_id" => Some(Stage::Compute),
                "gl_Position" => Some(Stage::Vertex),
                "gl_in" | "gl_FragCoord" => Some(Stage::Fragment),
                _ => None,
            })
        });
        // The other signs only rule out a vertex shader.
        let shown = dialect.stage.or(stage.filter(|stage| *stage == Stage::Vertex));
        let mut main = EntryPoint::new("main", shown);
        if let Some(id) = scope.open_workgroup_id() {
            size = Some(Err(Fault::new(id.token.span, open_workgroup_size(&self.key_of(id)))));
        } else if matches!(dialect.stage, Some(Stage::Compute | Stage::Task | Stage::Mesh)) {
            size.get_or_insert(Ok([1; 3]));
        }
        main.workgroup_size = size.map(|size| size.map_err(|fault| sources.locate(&fault)));
        if stage.is_none_or(|stage| stage == Stage::Vertex) {
            let variables = scope.unit.variables.iter().filter(|variable| {
                matches!(variable.qualifiers.storage, "in" | "attribute")
                    && !variable.name.text.starts_with("gl_")
            });
            let inputs: Outcome<_> = variables.map(|it| self.input(it, dialect)).collect();
            main.vertex_inputs = inputs.map_err(|fault| sources.locate(&fault));
        }
        main
    }

    /// What `specialize` calls the constant with this id.
    fn key_of(&mut self, id: &LayoutId<'s>) -> String {
        let id = self.scope.qualifier_value(id).ok().map(|id| id as u32);
        self.overrides().iter().find(|it| it.id == id).map_or("", |it| it.name).to_owned()
    }

    fn input(&mut self, variable: &Variable<'s>, dialect: &Dialect<'_>) -> Outcome<StageInput<'a>> {
        let (name, mut ty, mut lengths) = (variable.name, variable.ty.clone()?, Vec::new());
        while let Type::Array(array) = ty {
            lengths.push(array.len.unwrap_or(0));
            ty = array.element;
        }
        let Type::Numeric { component, columns, rows } = ty else {
            refuse!(
                name, "the input {name} is not a number, a vector, a matrix or an array of those";
                "if its type is a macro, pass that as a define"
            );
        };
        let shape =
            Matrix { component, columns: columns.into(), rows: rows.into(), row_major: false };
        let input = StageInput::new(self.arena, name.text, shape, &lengths, self.origin(name))
            .map_err(|error| Fault::new(name.span, about(&name.to_string(), &error)))?;
        let value = |key| {
            let id = variable.qualifiers.find(key);
            id.map(|id| Ok(self.scope.qualifier_value(id)? as u32)).transpose()
        };
        Ok(StageInput {
            location: value("location")?,
            component: value("component")?.unwrap_or(0),
            is_wide: input.is_wide && dialect.target() == Target::Vulkan,
            ..input
        })
    }

    /// A macro leaves no token, so the names are taken from the text.
    fn lengths(&self, constants: &[Constant<'a>]) -> Vec<NamedLength<'a>> {
        let by_name: HashMap<_, _> = constants.iter().rev().map(|it| (it.name, it)).collect();
        let mut lengths = Vec::new();
        for structure in &self.scope.unit.structs {
            for member in structure.members.iter().flatten() {
                let (mut ty, mut dimension) = (member.ty, 0);
                while let Type::Array(array) = ty {
                    let span = array.at.span;
                    let text = &self.sources.file(span.file).text[span.offset as usize..];
                    let written = text.strip_prefix('[').and_then(|text| text.split_once(']'));
                    if let Some(&constant) = written.and_then(|it| by_name.get(it.0.trim())) {
                        lengths.push(NamedLength {
                            structure: self.arena.alloc_str(structure.name),
                            member: self.arena.alloc_str(member.name.text),
                            dimension,
                            constant: constant.clone(),
                        });
                    }
                    (ty, dimension) = (array.element, dimension + 1);
                }
            }
        }
        lengths
    }
}
