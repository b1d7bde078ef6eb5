//! The few facts that the suite takes from a SPIR-V module, without the reader that it tests. The
//! numbers are those of the SPIR-V specification.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use anyhow::Result;
use stridewise_core::layout::Component;
use stridewise_reflect::Number;

#[derive(Default)]
pub struct Module {
    pub names: HashMap<u32, String>,
    pub scalars: HashMap<u32, (Component, Number)>,
    /// The `SpecId` of each constant that has one.
    pub spec_ids: BTreeMap<u32, u32>,
    /// The function and the argument of each call that has one argument.
    pub calls: Vec<(u32, u32)>,
    pub workgroup_size: Option<[u32; 3]>,
}

impl Module {
    pub fn read(path: &Path) -> Result<Self> {
        let words: Vec<u32> = bytemuck::pod_collect_to_vec(&fs::read(path)?);
        let (mut this, mut types, mut rest) = (Self::default(), HashMap::new(), &words[5..]);
        let mut size_constant = None;
        while let [head, ..] = rest {
            let (instruction, after) = rest.split_at((head >> 16) as usize);
            match (head & 0xffff, &instruction[1..]) {
                (5, [id, text @ ..]) => {
                    let text = String::from_utf8_lossy(bytemuck::cast_slice(text));
                    this.names.insert(*id, text.trim_end_matches('\0').to_owned());
                }
                (16, &[_, 17, x, y, z]) => this.workgroup_size = Some([x, y, z]),
                (71, &[id, 1, spec_id]) => _ = this.spec_ids.insert(id, spec_id),
                (71, &[id, 11, 25]) => size_constant = Some(id),
                (20..=22, [id, details @ ..]) => _ = types.insert(*id, component(details)),
                (opcode @ (41 | 42 | 48 | 49), &[_, id]) => {
                    let value = Number::Bool(matches!(opcode, 41 | 48));
                    this.scalars.insert(id, (Component::Bool, value));
                }
                (43 | 50, [ty, id, bits @ ..]) => {
                    this.scalars.insert(*id, (types[ty], number(types[ty], bits)));
                }
                (44 | 51, &[_, id, x, y, z]) if size_constant == Some(id) => {
                    this.workgroup_size = Some([x, y, z].map(|id| match this.scalars[&id].1 {
                        Number::Integer(side) => side as u32,
                        _ => 0,
                    }));
                }
                (57, &[_, _, function, argument]) => this.calls.push((function, argument)),
                _ => {}
            }
            rest = after;
        }
        Ok(this)
    }
}

/// From the operands of `OpTypeBool`, `OpTypeInt` or `OpTypeFloat`.
fn component(details: &[u32]) -> Component {
    use Component::{Bool, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
    let rank = |width: u32| width.ilog2() as usize - 3;
    match *details {
        [width, 0] => [U8, U16, U32, U64][rank(width)],
        [width, _] => [I8, I16, I32, I64][rank(width)],
        [width] => [F16, F32, F64][rank(width) - 1],
        _ => Bool,
    }
}

fn number(component: Component, words: &[u32]) -> Number {
    let bits = words.iter().rfold(0, |bits, &word| bits << 32 | u64::from(word));
    match component {
        Component::F32 => Number::Float(f32::from_bits(words[0]).into()),
        Component::F64 => Number::Float(f64::from_bits(bits)),
        // A narrow signed integer fills its word with its sign.
        Component::I8 | Component::I16 | Component::I32 => Number::Integer((bits as i32).into()),
        Component::I64 => Number::Integer((bits as i64).into()),
        _ => Number::Integer(bits.into()),
    }
}
