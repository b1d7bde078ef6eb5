//! What functions do with global variables, judged from the names in their bodies. Following those
//! names is also what finds the variables of other modules that are part of the shader.

mod body;

use std::collections::HashSet;

use stridewise_core::layout::Layout;

use self::body::Function;
#[cfg(feature = "resources")]
pub(super) use self::body::{Handle, Variation};
use super::id_map::IdMap;
use super::program::Program;
use super::syntax::{Body, DeclarationId, ROOT};
use crate::Stage;
use crate::source::Fault;

#[derive(Default)]
pub(super) struct Usage {
    /// The shader's own variables and those that its functions reach, in naga's order: each
    /// declaration comes after those that it names.
    pub variables: Vec<DeclarationId>,
    pub functions: IdMap<Function>,
    pub entry_points: Vec<(DeclarationId, Stage)>,
    /// The names that could not be followed, behind which there may be more variables.
    pub unresolved: Vec<Fault>,
    /// The variables that `arrayLength` is given.
    measured: HashSet<DeclarationId>,
    /// It is also given a pointer whose variable is not known.
    measures_unknown: bool,
}

impl Usage {
    pub fn new(program: &mut Program<'_, '_>) -> Self {
        let mut usage = Self { unresolved: program.units[ROOT].gaps.clone(), ..Self::default() };
        let mut seen = HashSet::new();
        for root in program.units[ROOT].declarations.clone() {
            let declaration = program.declarations[root];
            if let Some(stage) = declaration.attributes.all().find_map(|(name, _)| stage(name.text))
            {
                usage.entry_points.push((root, stage));
            }
            // Each function waits on the stack for those that it names, as calls may go deep.
            let mut waiting = Vec::from_iter(usage.enter(program, root, &mut seen));
            while let Some((id, next)) = waiting.last_mut() {
                match usage.functions[*id].mentions.get(*next).copied() {
                    Some(mentioned) => {
                        *next += 1;
                        waiting.extend(usage.enter(program, mentioned, &mut seen));
                    }
                    None => _ = waiting.pop(),
                }
            }
        }
        usage
    }

    /// Gives a function that is new, with the index of its first mention.
    fn enter(
        &mut self,
        program: &mut Program<'_, '_>,
        id: DeclarationId,
        seen: &mut HashSet<DeclarationId>,
    ) -> Option<(DeclarationId, usize)> {
        match program.declarations[id].body {
            Body::Var { .. } if seen.insert(id) => self.variables.push(id),
            Body::Function { .. } if seen.insert(id) => {
                let mut function = Function::scan(program, id);
                for &measured in &function.measured {
                    match measured {
                        Some(variable) => _ = self.measured.insert(variable),
                        None => self.measures_unknown = true,
                    }
                }
                self.unresolved.extend(function.unresolved.take());
                *self.functions.slot(id) = Some(function);
                return Some((id, 0));
            }
            _ => {}
        }
        None
    }

    pub fn length_is_queried(&self, variable: DeclarationId, layout: &Layout<'_>) -> Option<bool> {
        let is_traced = self.measured.contains(&variable);
        let is_doubtful = self.measures_unknown || !self.unresolved.is_empty();
        (is_traced || !is_doubtful || layout.runtime_array().is_none()).then_some(is_traced)
    }
}

fn stage(attribute: &str) -> Option<Stage> {
    Some(match attribute {
        "vertex" => Stage::Vertex,
        "fragment" => Stage::Fragment,
        "compute" => Stage::Compute,
        "task" => Stage::Task,
        "mesh" => Stage::Mesh,
        "ray_generation" => Stage::Raygen,
        "miss" => Stage::Miss,
        "any_hit" => Stage::AnyHit,
        "closest_hit" => Stage::ClosestHit,
        _ => return None,
    })
}
