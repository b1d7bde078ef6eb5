//! Makes a block of each buffer variable, and lists the structs that none of them holds.

use bumpalo::Bump;
use stridewise_core::layout::{Kind, Layout, Member, Origin};

use super::constant::{Evaluator, Type};
use super::id_map::IdMap;
use super::offsets::{Placer, RULES};
use super::syntax::{Body, Declaration, DeclarationId, ROOT};
use super::usage::Usage;
use crate::model::{self, Module};
use crate::refusal::{about, refuse};
use crate::source::{Fault, Outcome};
use crate::{Block, BlockKind, Error, RefusedBlock, Target, limits, wgsl_uniform};

pub(super) fn kind_of(space: &str) -> Option<BlockKind> {
    match space {
        "uniform" => Some(BlockKind::Uniform),
        "storage" => Some(BlockKind::Storage),
        // wgpu called immediates push constants up to version 27.
        "immediate" | "push_constant" => Some(BlockKind::PushConstant),
        _ => None,
    }
}

/// Gives the block of each buffer variable.
pub(super) fn collect<'a>(
    arena: &'a Bump,
    evaluator: &mut Evaluator<'_, '_, '_>,
    usage: &Usage,
    target: Option<Target>,
    module: &mut Module<'a>,
) -> Outcome<IdMap<model::Placed>> {
    let mut collector =
        Collector { placer: Placer::new(arena, evaluator), usage, target, nodes: 0 };
    let mut variables = usage.variables.clone();
    // The shader's own come first, in the order that they are written in.
    variables.sort_unstable();
    let mut placed = IdMap::default();
    for id in variables {
        let declaration = collector.placer.evaluator.program.declarations[id];
        if let Body::Var { space, .. } = declaration.body
            && let Some(kind) = kind_of(space)
        {
            let block = collector.block(id, kind, module);
            *placed.slot(id) = Some(module.add_block(block));
            limits::check_shader_members(collector.nodes)
                .map_err(|error| Fault::new(declaration.name.span, error))?;
        }
    }
    collector.add_structs(module);
    Ok(placed)
}

struct Collector<'a, 'p, 'e, 'l, 's> {
    placer: Placer<'a, 'p, 'e, 'l, 's>,
    usage: &'p Usage,
    target: Option<Target>,
    /// Counts towards [`limits::SHADER_MEMBERS`].
    nodes: u64,
}

impl<'a, 's> Collector<'a, '_, '_, '_, 's> {
    fn locate(&self, fault: &Fault) -> Error {
        self.placer.evaluator.program.sources.locate(fault)
    }

    fn block(
        &mut self,
        id: DeclarationId,
        kind: BlockKind,
        module: &mut Module<'a>,
    ) -> Result<Block<'a>, RefusedBlock<'a>> {
        let (arena, evaluator) = (self.placer.arena, &mut *self.placer.evaluator);
        let declaration = evaluator.program.declarations[id];
        let variable: &str = arena.alloc_str(declaration.name.text);
        let ty = variable_type(evaluator, id)
            .map(|ty| if let Type::BindingArray(element, _) = ty { *element } else { ty });
        let name = match ty {
            Ok(Type::Struct(id)) => arena.alloc_str(evaluator.program.declarations[id].name.text),
            _ => variable,
        };
        let (set, binding) = match slot(evaluator, declaration) {
            Ok(slot) => slot.unzip(),
            Err(fault) => {
                module.unbound.get_or_insert(self.locate(&fault));
                (None, None)
            }
        };
        let origin = self.placer.origin(declaration.name);
        let layout = ty
            .and_then(|ty| self.layout(ty, declaration, variable, origin))
            .map_err(|fault| self.locate(&fault));
        let layout =
            layout.and_then(|layout| self.check_space(kind, layout, declaration).map(|()| layout));
        let variable = Some(variable);
        match layout {
            Ok(layout) => Ok(Block {
                variable,
                kind,
                set,
                binding,
                length_is_queried: self.usage.length_is_queried(id, layout),
                ..Block::of_struct(name, RULES, layout, origin)
            }),
            Err(error) => Err(RefusedBlock { name, variable, set, binding, error }),
        }
    }

    /// A bare array or value becomes the one nameless member of a struct called `name`.
    fn layout(
        &mut self,
        ty: Type<'s>,
        declaration: Declaration<'s>,
        name: &'a str,
        origin: Origin<'a>,
    ) -> Outcome<&'a Layout<'a>> {
        let placed = self.placer.place(ty, &|| name.to_owned(), declaration.name, 0)?;
        self.nodes += placed.nodes.min(limits::MEMBERS);
        let blame =
            |error: Error| Fault::new(declaration.name.span, about(&format!("`{name}`"), &error));
        let (arena, mut layout) = (self.placer.arena, placed.layout);
        if layout.members().is_empty() {
            let only = arena.alloc([Member { origin, ..Member::new("", layout) }]);
            let wrapper = RULES.structure(name, only).map_err(|error| blame(refuse(error)))?;
            // A bare `vec3f` takes 12 bytes, not a struct's 16.
            layout = arena.alloc(Layout { size: layout.size, ..wrapper });
        }
        limits::check_block(layout).map(|()| layout).map_err(blame)
    }

    /// The constraints of each address space.
    fn check_space(
        &self,
        kind: BlockKind,
        layout: &Layout<'a>,
        variable: Declaration<'s>,
    ) -> Result<(), Error> {
        let name = variable.name;
        let units = &self.placer.evaluator.program.units;
        let fault = match kind {
            BlockKind::PushConstant if holds_array(layout) => fault!(
                name, "{name} holds an array, which WGSL does not allow in immediates";
                "declare a member for each element, or use a uniform buffer"
            ),
            BlockKind::Uniform if layout.runtime_array().is_some() => fault!(
                name, "{name}: a uniform buffer cannot hold a runtime array";
                "declare it `var<storage>`, or give the array a length"
            ),
            // naga does not have that extension, so none of wgpu's backends sees such a shader.
            BlockKind::Uniform
                if !units[ROOT].has_standard_layout
                    && !units[variable.unit].has_standard_layout =>
            {
                check_uniform(layout)?;
                return if self.target == Some(Target::WebGpu) {
                    Ok(())
                } else {
                    wgsl_uniform::check_on_gl(layout)
                };
            }
            _ => return Ok(()),
        };
        Err(self.locate(&fault))
    }

    /// Those that the shader declares or imports by name.
    fn add_structs(&mut self, module: &mut Module<'a>) {
        let program = &mut *self.placer.evaluator.program;
        let mut ids: Vec<_> =
            program.units[ROOT].declarations.clone().chain(program.imported_items()).collect();
        let mut seen = std::collections::HashSet::new();
        ids.retain(|&id| {
            matches!(program.declarations[id].body, Body::Struct(_)) && seen.insert(id)
        });
        // One that only a refused block holds has the same layout anywhere, so it is listed too.
        if module.refused.is_empty() {
            ids.retain(|&id| !self.placer.has_met(id));
        }
        for id in ids {
            let declaration = self.placer.evaluator.program.declarations[id];
            let name: &str = self.placer.arena.alloc_str(declaration.name.text);
            let origin = self.placer.origin(declaration.name);
            let layout = limits::check_shader_members(self.nodes)
                .map_err(|error| Fault::new(declaration.name.span, error))
                .and_then(|()| self.layout(Type::Struct(id), declaration, name, origin));
            let layout = layout.map_err(|fault| self.locate(&fault));
            module.add_struct(
                name,
                layout.map(|layout| vec![Block::of_struct(name, RULES, layout, origin)]),
            );
        }
    }
}

pub(super) fn variable_type<'s>(
    evaluator: &mut Evaluator<'_, '_, 's>,
    id: DeclarationId,
) -> Outcome<Type<'s>> {
    evaluator.program.check_is_certain(id)?;
    let Declaration { name, unit, body, .. } = evaluator.program.declarations[id];
    match body {
        Body::Var { ty: Some(mut ty), .. } => evaluator.whole_type(unit, &mut ty),
        _ => refuse!(name, "{name} has no type"),
    }
}

/// The group and the binding, if both are written.
pub(super) fn slot<'s>(
    evaluator: &mut Evaluator<'_, '_, 's>,
    variable: Declaration<'s>,
) -> Outcome<Option<(u32, u32)>> {
    let mut value = |name| evaluator.attribute(variable.unit, variable.attributes, name);
    Ok(value("group")?.zip(value("binding")?))
}

fn holds_array(layout: &Layout<'_>) -> bool {
    matches!(layout.kind, Kind::Array { .. })
        || layout.members().iter().any(|member| holds_array(member.layout))
}

fn check_uniform(layout: &Layout<'_>) -> Result<(), Error> {
    let Kind::Struct { name, members } = layout.kind else { return Ok(()) };
    let mut before = None;
    for member in members {
        let blame = |cause: String, fix: &str| {
            let dot = if member.name.is_empty() { "" } else { "." };
            Error::new(format!("`{name}{dot}{}`: {cause}", member.name))
                .at_origin(member.origin)
                .with_help(fix)
        };
        check_uniform(member.layout.innermost())?;
        let mut level = member.layout;
        while let Kind::Array { element, stride, .. } = level.kind {
            let fix = "use `vec4` elements, or a struct padded with members, or `var<storage>`";
            if !matches!(element.kind, Kind::Array { stride, .. } if wgsl_uniform::check_stride(stride).is_err())
            {
                wgsl_uniform::check_stride(stride).map_err(|cause| blame(cause, fix))?;
            }
            level = element;
        }
        wgsl_uniform::check_offset(before.replace(member), member).map_err(|cause| {
            blame(cause, "put `@align(16)` on this member, or use `var<storage>`")
        })?;
    }
    Ok(())
}
