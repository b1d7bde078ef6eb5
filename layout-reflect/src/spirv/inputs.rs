//! A module's specialization constants, workgroup sizes and vertex inputs.

use std::collections::HashMap;

use bumpalo::Bump;
use stridewise_core::layout::{Component, Matrix, Origin};

use super::binary::Instruction;
use super::constants::{array_length, integer_value};
use super::dialect::{self, Dialect};
use super::index::{self, Index, Target};
use super::spec::{built_in, class, decoration, mode, op};
use super::types::number_type;
use crate::limits::{self, SPIRV_NAME_LENGTH};
use crate::model::inputs::{
    Constant, ConstantValue, EntryPoint, Inputs, NamedLength, Number, Override, StageInput,
};
use crate::refusal::about;
use crate::settings::Settings;
use crate::specialize::{open_workgroup_size, values_by_id};
use crate::{Error, Stage};

const AXES: [&str; 3] = ["local_size_x", "local_size_y", "local_size_z"];

/// Also gives `index` the values that `specialize` sets.
pub(super) fn collect<'a>(
    arena: &'a Bump,
    index: &mut Index<'_>,
    dialect: Dialect,
    settings: &Settings,
    file: &'a str,
) -> Result<Inputs<'a>, Error> {
    let (mut sizes, mut constants, mut structs) = (Sizes::default(), Vec::new(), Vec::new());
    index.binary.walk(&mut |instruction| {
        match (instruction.opcode, instruction.operands) {
            (op::ExecutionMode, &[function, mode::LocalSize, x, y, z]) => {
                sizes.declared.insert(function, ([x, y, z], false));
            }
            (op::ExecutionModeId, &[function, mode::LocalSizeId, x, y, z]) => {
                sizes.declared.insert(function, ([x, y, z], true));
            }
            (op::ConstantComposite | op::SpecConstantComposite, &[_, id, x, y, z])
                if index.decoration(Target::id(id), decoration::BuiltIn)
                    == Some(built_in::WorkgroupSize) =>
            {
                sizes.built_in = Some([x, y, z]);
            }
            (op::ConstantComposite | op::SpecConstantComposite, _) => {}
            (op::ConstantTrue..=op::Constant | op::SpecConstantTrue..=op::SpecConstantOp, _) => {
                constants.push(instruction);
            }
            (op::TypeStruct, _) if cfg!(feature = "resources") => structs.push(instruction),
            _ => {}
        }
        Ok(())
    })?;

    let (origin, mut inputs, mut named) = (Origin { file, line: 0 }, Inputs::default(), Vec::new());
    let axes = sizes.declared.values().filter(|size| size.1).map(|size| size.0);
    let axes: HashMap<_, _> =
        axes.chain(sizes.built_in).flat_map(|ids| ids.into_iter().zip(AXES)).collect();
    let mut unnamed = Vec::new();
    for constant in constants {
        let id = constant.operand(1)?;
        let name: &str = arena.alloc_str(&index.name(id));
        named.extend((!name.is_empty()).then_some((name, constant)));
        if let id @ Some(_) = index.decoration(Target::id(id), decoration::SpecId) {
            let component = component_of(index, index.operand_of(constant, 0)?);
            let (list, name) = match name {
                "" => (&mut unnamed, axes.get(&constant.operand(1)?).copied().unwrap_or("")),
                name => (&mut inputs.overrides, name),
            };
            let component = component.map_err(|error| error.in_file(file));
            list.push(Override {
                name,
                id,
                component,
                has_default: true,
                is_imported: false,
                origin,
            });
        }
    }
    // glslang declares a `local_size_x_id` once for each way of saying the size.
    unnamed.sort_by_key(|it| (it.id, it.name.is_empty()));
    unnamed.dedup_by_key(|it| it.id);
    inputs.overrides.append(&mut unnamed);
    index.specializations = values_by_id(settings, &inputs.overrides)?;

    let reader = Reader { arena, index, dialect, origin };
    let mut positions = HashMap::new();
    for (name, constant) in named {
        positions.insert(constant.operand(1)?, inputs.constants.len());
        inputs.constants.push(Constant { name, value: reader.value(constant), origin });
    }
    for structure in structs {
        reader.add_lengths(structure, &positions, &mut inputs)?;
    }
    for &declared in &index.entry_points {
        let Some(stage) = index::stage(&declared) else { continue };
        let name = arena.alloc_str(&declared.string(2, SPIRV_NAME_LENGTH));
        let mut entry = EntryPoint::new(name, Some(stage));
        if stage == Stage::Vertex {
            entry.vertex_inputs = reader.inputs(declared).map_err(|error| error.in_file(file));
        } else if matches!(stage, Stage::Compute | Stage::Task | Stage::Mesh) {
            // The built-in constant wins over the execution mode.
            let size = sizes.built_in.map(|ids| (ids, true));
            entry.workgroup_size = match size.or(sizes.declared.get(&declared.operand(1)?).copied())
            {
                Some((ids, true)) => Some(reader.size(ids, &inputs).map_err(|it| it.in_file(file))),
                other => other.map(|(size, _)| Ok(size)),
            };
        }
        inputs.entry_points.push(entry);
    }
    Ok(inputs)
}

#[derive(Default)]
struct Sizes {
    /// Each function's workgroup size, and whether that is the ids of constants.
    declared: HashMap<u32, ([u32; 3], bool)>,
    built_in: Option<[u32; 3]>,
}

fn component_of(index: &Index<'_>, ty: Instruction<'_>) -> Result<Component, Error> {
    match ty.opcode {
        op::TypeBool => Ok(Component::Bool),
        op::TypeVector => number_type(index.operand_of(ty, 1)?),
        _ => number_type(ty),
    }
}

struct Reader<'a, 'i> {
    arena: &'a Bump,
    index: &'i Index<'i>,
    dialect: Dialect,
    origin: Origin<'a>,
}

impl<'a> Reader<'a, '_> {
    fn value(&self, constant: Instruction<'_>) -> Result<ConstantValue, Error> {
        let component = component_of(self.index, self.index.operand_of(constant, 0)?)?;
        let set = self.index.specialized(constant.operand(1)?);
        let number = match (component, set, constant.operands_from(2)) {
            (Component::F32 | Component::F64, Some(number @ Number::Float(_)), _) => number,
            (Component::F32, _, &[bits]) => Number::Float(f32::from_bits(bits).into()),
            (Component::F64, _, &[low, high]) if constant.opcode != op::SpecConstantOp => {
                Number::Float(f64::from_bits(u64::from(high) << 32 | u64::from(low)))
            }
            _ => match integer_value(self.index, constant) {
                Some((value, _)) if component == Component::Bool => Number::Bool(value != 0),
                Some((value, _)) => Number::Integer(value),
                None => {
                    return Err(Error::new("its type or one of its operations is not evaluated"));
                }
            },
        };
        ConstantValue::new(Some(component), Vec::new(), vec![number])
    }

    fn size(&self, ids: [u32; 3], inputs: &Inputs<'_>) -> Result<[u32; 3], Error> {
        let mut size = [0; 3];
        for (side, id) in size.iter_mut().zip(ids) {
            match self.index.definition(id).and_then(|it| integer_value(self.index, it)) {
                Some((value, None)) => *side = value as u32,
                Some((_, id @ Some(number))) => {
                    let named =
                        inputs.overrides.iter().find(|it| it.id == id && !it.name.is_empty());
                    let key = named.map_or(number.to_string(), |it| it.name.to_owned());
                    return Err(open_workgroup_size(&key));
                }
                None => return Err(Error::new("the workgroup's size cannot be worked out")),
            }
        }
        Ok(size)
    }

    fn inputs(&self, entry_point: Instruction<'_>) -> Result<Vec<StageInput<'a>>, Error> {
        let after_name = entry_point.operands_from(2).iter().skip_while(|&&word| word >> 24 != 0);
        let mut inputs = Vec::new();
        for &id in after_name.skip(1) {
            let variable = self.index.definition(id).filter(|it| it.opcode == op::Variable);
            if let Some(variable) = variable
                && variable.operand(2)? == class::Input
                && !self.index.has(Target::id(id), decoration::BuiltIn)
            {
                let subject = format!("the input `{}`", self.index.name(id));
                inputs.push(self.input(variable).map_err(|error| about(&subject, &error))?);
            }
        }
        inputs.sort_by_key(|input| (input.location, input.component));
        inputs.dedup();
        Ok(inputs)
    }

    fn input(&self, variable: Instruction<'_>) -> Result<StageInput<'a>, Error> {
        let (index, id, mut lengths) = (self.index, variable.operand(1)?, Vec::new());
        let mut ty = index.operand_of(index.operand_of(variable, 0)?, 2)?;
        // Slang wraps arrays in structs, and makes a matrix a wrapped array of its rows or columns.
        let mut wraps_rows = None;
        for _ in 0..limits::TYPE_DEPTH {
            if ty.opcode == op::TypeArray {
                lengths.push(array_length(index, ty)?.value);
            } else if ty.opcode == op::TypeStruct {
                let name = index.name(ty.operand(0)?);
                let is_matrix = name.starts_with("_MatrixStorage_");
                if ty.operands.len() != 2 || !(is_matrix || name.starts_with("_Array_")) {
                    return Err(Error::new("it is a struct; make each member an input of its own"));
                }
                wraps_rows = is_matrix.then(|| !name.contains("_ColMajor"));
            } else {
                break;
            }
            ty = index.operand_of(ty, 1)?;
        }
        let mut columns = 1;
        if ty.opcode == op::TypeMatrix {
            (columns, ty) = (ty.operand(2)?.into(), index.operand_of(ty, 1)?);
        }
        let rows = if ty.opcode == op::TypeVector { ty.operand(2)?.into() } else { 1 };
        let mut shape =
            Matrix { component: component_of(index, ty)?, columns, rows, row_major: false };
        if columns > 1 {
            shape = dialect::matrix(self.dialect.language, shape);
        } else if let (Some(row_major), Some(&count @ 2..=4), 2..) =
            (wraps_rows, lengths.last(), rows)
            && shape.component.is_float()
        {
            let (columns, rows) = if row_major { (rows, count) } else { (count, rows) };
            shape = Matrix { columns, rows, row_major, ..shape };
            lengths.pop();
        }
        // DXC writes `in.var.TEXCOORD0`, and Slang `input.uv`.
        let path = index.name(id);
        let path = path.strip_prefix("in.var.").unwrap_or(&path);
        let (parameter, name) = path.rsplit_once('.').unwrap_or(("", path));
        Ok(StageInput {
            parameter: self.arena.alloc_str(parameter),
            location: index.decoration(Target::id(id), decoration::Location),
            component: index.decoration(Target::id(id), decoration::Component).unwrap_or(0),
            ..StageInput::new(self.arena, name, shape, &lengths, self.origin)?
        })
    }

    /// `positions` has the index of each named constant, by its id.
    fn add_lengths(
        &self,
        structure: Instruction<'_>,
        positions: &HashMap<u32, usize>,
        inputs: &mut Inputs<'a>,
    ) -> Result<(), Error> {
        let (index, id) = (self.index, structure.operand(0)?);
        for (position, &ty) in (0..).zip(structure.operands_from(1)) {
            let mut ty = index.definition(ty);
            for dimension in 0..limits::TYPE_DEPTH {
                let Some(array @ Instruction { opcode: op::TypeArray | op::TypeRuntimeArray, .. }) =
                    ty
                else {
                    break;
                };
                if let Some(&at) = array.operands.get(2).and_then(|length| positions.get(length)) {
                    let (name, member) =
                        (index.name(id), index.member_name(Target::member(id, position)));
                    let name = dialect::struct_name(self.dialect.compiler, &name);
                    inputs.lengths.push(NamedLength {
                        structure: self.arena.alloc_str(name),
                        member: self.arena.alloc_str(&member),
                        dimension,
                        constant: inputs.constants[at].clone(),
                    });
                }
                ty = index.definition(array.operand(1)?);
            }
        }
        Ok(())
    }
}
