//! Which buffers the module calls `OpArrayLength` on.

use std::collections::HashSet;

use super::index::Index;
use super::spec::op;
use crate::Error;

/// The most copies and access chains between a variable and the pointer that is asked about.
const LONGEST_CHAIN: usize = 16;

pub(super) struct LengthQueries {
    variables: HashSet<u32>,
    /// Whether some pointer came through a parameter, a selection or memory.
    has_untraced: bool,
}

impl LengthQueries {
    pub fn new(index: &Index<'_>) -> Result<Self, Error> {
        let mut queries = Self { variables: HashSet::new(), has_untraced: false };
        for &pointer in &index.length_operands {
            match trace(index, pointer)? {
                Some(variable) => _ = queries.variables.insert(variable),
                None => queries.has_untraced = true,
            }
        }
        Ok(queries)
    }

    pub fn is_queried(&self, variable: u32) -> Option<bool> {
        let is_traced = self.variables.contains(&variable);
        (is_traced || !self.has_untraced).then_some(is_traced)
    }
}

/// The variable that `pointer` points into.
fn trace(index: &Index<'_>, mut pointer: u32) -> Result<Option<u32>, Error> {
    let mut is_indexed = false;
    for _ in 0..LONGEST_CHAIN {
        let Some(definition) = index.definition(pointer) else { break };
        let base = match definition.opcode {
            op::CopyObject | op::AccessChain | op::InBoundsAccessChain => 2,
            op::UntypedAccessChainKHR => 3,
            op::UntypedVariableKHR => return Ok(Some(pointer)),
            op::Variable => {
                let ty = index.operand_of(definition, 0)?.operand(2)?;
                if !is_indexed
                    && (index.is(ty, op::TypeRuntimeArray) || index.is(ty, op::TypeArray))
                {
                    return Err(on_descriptor_array(index, pointer));
                }
                return Ok(Some(pointer));
            }
            _ => break,
        };
        is_indexed |= definition.operands.len() > base + 1;
        pointer = definition.operand(base)?;
    }
    Ok(None)
}

fn on_descriptor_array(index: &Index<'_>, variable: u32) -> Error {
    let name = match index.name(variable).as_str() {
        "" => format!("variable %{variable}"),
        name => format!("`{name}`"),
    };
    Error::new(format!(
        "`OpArrayLength` is used on {name}, a descriptor array, which has no length"
    ))
    .with_help("pass the number of descriptors to the shader, in a push constant for one")
}

pub(super) fn on_uniform_buffer(name: &str) -> Error {
    let name = if name.is_empty() { String::new() } else { format!("`{name}`, ") };
    Error::new(format!("`OpArrayLength` is used on {name}a uniform buffer, which Vulkan forbids"))
        .with_help("make it a storage buffer, or pass the length to the shader")
}
