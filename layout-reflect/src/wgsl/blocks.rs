//! Makes a block of each buffer variable.

use std::collections::{HashMap, HashSet};

use bumpalo::Bump;
use naga::{AddressSpace, Expression, GlobalVariable, Handle, TypeInner};
use stridewise_core::layout::Kind;

use super::parse::Parsed;
use super::text::Text;
use super::types::{RULES, Types};
use crate::model::{Module, Placed};
use crate::{Block, BlockKind, Error, RefusedBlock, limits};

pub(super) fn collect<'a>(
    arena: &'a Bump,
    target: Option<crate::Target>,
    text: &Text<'a>,
    parsed: &Parsed<'_>,
    module: &mut Module<'a>,
) -> Result<HashMap<Handle<GlobalVariable>, Placed>, Error> {
    let mut placed = HashMap::new();
    let ir = &parsed.module;
    let mut types = Types::new(arena, text, parsed);
    let queried = length_operands(ir);
    // naga orders declarations by their dependencies.
    let mut globals: Vec<_> = ir.global_variables.iter().collect();
    let span = |handle| ir.global_variables.get_span(handle).to_range().unwrap_or_default();
    globals.sort_by_key(|&(handle, _)| span(handle).start);
    for (handle, global) in globals {
        let kind = match global.space {
            AddressSpace::Uniform => BlockKind::Uniform,
            AddressSpace::Storage { .. } => BlockKind::Storage,
            AddressSpace::Immediate => BlockKind::PushConstant,
            _ => continue,
        };
        let ty = match ir.types[global.ty].inner {
            TypeInner::BindingArray { base, .. } => base,
            _ => global.ty,
        };
        let variable: &str = arena.alloc_str(global.name.as_deref().unwrap_or_default());
        let (set, binding) = global.binding.map(|at| (at.group, at.binding)).unzip();
        let layout = types.block(ty, kind == BlockKind::Uniform, variable, span(handle));
        let layout = layout.and_then(|layout| {
            if kind == BlockKind::Uniform && target != Some(crate::Target::WebGpu) {
                crate::wgsl_uniform::check_on_gl(layout)?;
            }
            Ok(layout)
        });
        limits::check_shader_members(types.work).map_err(|error| error.in_file(text.file))?;
        let name = match (&layout, &ir.types[ty]) {
            (Ok(layout), _) => match layout.kind {
                Kind::Struct { name, .. } => name,
                _ => variable,
            },
            (Err(_), naga::Type { name: Some(name), inner: TypeInner::Struct { .. } }) => {
                arena.alloc_str(name)
            }
            (Err(_), _) => variable,
        };
        let variable = Some(variable);
        let block = match layout {
            Ok(layout) => {
                let is_traced = queried.contains(&Some(handle));
                let is_known =
                    is_traced || !queried.contains(&None) || layout.runtime_array().is_none();
                Ok(Block {
                    name,
                    variable,
                    kind,
                    rules: Some(RULES),
                    rules_are_default: false,
                    set,
                    binding,
                    layout,
                    stride: None,
                    length_is_queried: is_known.then_some(is_traced),
                    origin: text.origin(span(handle).start),
                })
            }
            Err(error) => Err(RefusedBlock { name, variable, set, binding, error }),
        };
        placed.insert(handle, module.add_block(block));
    }
    Ok(placed)
}

/// The variable of each `arrayLength`, or `None` where it is given a function's parameter.
fn length_operands(module: &naga::Module) -> HashSet<Option<Handle<GlobalVariable>>> {
    let mut operands = HashSet::new();
    let entry_points = module.entry_points.iter().map(|entry_point| &entry_point.function);
    for function in module.functions.iter().map(|(_, function)| function).chain(entry_points) {
        for (_, expression) in function.expressions.iter() {
            if let Expression::ArrayLength(pointer) = *expression {
                operands.insert(root_variable(function, pointer));
            }
        }
    }
    operands
}

fn root_variable(
    function: &naga::Function,
    mut pointer: Handle<Expression>,
) -> Option<Handle<GlobalVariable>> {
    loop {
        match function.expressions[pointer] {
            Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => {
                pointer = base
            }
            Expression::GlobalVariable(variable) => return Some(variable),
            _ => return None,
        }
    }
}
