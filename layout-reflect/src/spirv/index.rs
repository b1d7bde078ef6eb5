//! One pass over a module, which notes where each declaration, name and decoration is.

use super::binary::{Binary, Instruction, damaged};
use super::spec::{DEBUG_COMPILATION_UNIT, capability, class, decoration, model, op, source};
use crate::limits::{SPIRV_DECLARATIONS, SPIRV_NAME_LENGTH};
use crate::{Error, Number, Stage};

/// What a name or decoration is attached to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Target(u64);

impl Target {
    pub fn id(id: u32) -> Self {
        Self::member(id, u32::MAX)
    }

    pub fn member(structure: u32, index: u32) -> Self {
        Self(u64::from(structure) << 32 | u64::from(index))
    }
}

/// A decoration, or a member's name.
#[derive(Clone, Copy)]
struct Mark {
    target: Target,
    kind: u32,
    value: u32,
}

/// The kind of a [`Mark`] whose value is the position of an `OpMemberName`.
const MEMBER_NAME: u32 = u32::MAX;

const DECORATIONS_READ: [u32; 14] = {
    use decoration::*;
    [
        Offset,
        MatrixStride,
        RowMajor,
        ArrayStride,
        Block,
        BufferBlock,
        Binding,
        DescriptorSet,
        NonWritable,
        NonReadable,
        SpecId,
        BuiltIn,
        Location,
        Component,
    ]
};

/// A variable outside any function.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub id: u32,
    pub class: u32,
    /// The type of what it holds.
    pub ty: u32,
}

pub(super) struct Index<'b> {
    pub binary: &'b Binary,
    /// By id, the position of the instruction that defines it. 0 where there is none of interest.
    definitions: Vec<u32>,
    /// By id, the position of its `OpName`, or 0.
    names: Vec<u32>,
    /// Sorted by target and kind.
    marks: Vec<Mark>,
    pub source_language: Option<u32>,
    /// Whether its debug strings hold GLSL source, or slangc's option to take that.
    pub mentions_glsl: bool,
    pub entry_points: Vec<Instruction<'b>>,
    pub variables: Vec<Variable>,
    /// Every `OpTypePointer` to a device address.
    pub physical_pointers: Vec<u32>,
    /// The types that something is cast to, which is the one way to a pointer that no block holds.
    pub cast_types: Vec<u32>,
    /// The pointer that each `OpArrayLength` is given.
    pub length_operands: Vec<u32>,
    /// The buffers that are taken from a descriptor heap. They have no variable, so their id is 0.
    pub heap_buffers: Vec<Variable>,
    /// The value of each `SpecId` that is not at its default.
    pub specializations: Vec<(u32, Number)>,
    groups: Vec<Instruction<'b>>,
    callees: Vec<u32>,
    debug_info: Option<u32>,
    has_memory_model: bool,
    /// A library or a graph module.
    may_lack_functions: bool,
    is_in_function: bool,
}

impl<'b> Index<'b> {
    pub fn new(binary: &'b Binary) -> Result<Self, Error> {
        let mut index = Self {
            binary,
            definitions: vec![0; binary.bound() as usize],
            names: vec![0; binary.bound() as usize],
            marks: Vec::new(),
            source_language: None,
            mentions_glsl: false,
            debug_info: None,
            may_lack_functions: false,
            entry_points: Vec::new(),
            variables: Vec::new(),
            physical_pointers: Vec::new(),
            cast_types: Vec::new(),
            length_operands: Vec::new(),
            heap_buffers: Vec::new(),
            specializations: Vec::new(),
            groups: Vec::new(),
            callees: Vec::new(),
            has_memory_model: false,
            is_in_function: false,
        };
        binary.walk(&mut |instruction| index.note(instruction))?;
        index.check_is_whole()?;
        index.sort_marks();
        index.apply_groups()?;
        Ok(index)
    }

    fn note(&mut self, instruction: Instruction<'b>) -> Result<(), Error> {
        let operand = |index| instruction.operand(index);
        match instruction.opcode {
            op::Source => self.note_language(operand(0)?),
            op::String => {
                let text = instruction.string(1, SPIRV_NAME_LENGTH);
                self.mentions_glsl |= text.starts_with("#version") || text.contains(" -allow-glsl");
            }
            op::ExtInstImport
                if instruction.string(1, 64) == "NonSemantic.Shader.DebugInfo.100" =>
            {
                self.debug_info = Some(operand(0)?);
            }
            op::ExtInst
                if self.debug_info == Some(operand(2)?)
                    && operand(3)? == DEBUG_COMPILATION_UNIT =>
            {
                self.note_language(self.operand_of(instruction, 7)?.operand(2)?);
            }
            op::Capability => self.may_lack_functions |= operand(0)? == capability::Linkage,
            op::GraphARM => self.is_in_function = true,
            op::GraphEndARM => (self.is_in_function, self.may_lack_functions) = (false, true),
            op::MemoryModel => self.has_memory_model = true,
            op::EntryPoint => push_within_limit(&mut self.entry_points, instruction)?,
            op::Name => *slot(&mut self.names, instruction, 0)? = instruction.position,
            op::MemberName => {
                let target = Target::member(operand(0)?, operand(1)?);
                let name = Mark { target, kind: MEMBER_NAME, value: instruction.position };
                push_within_limit(&mut self.marks, name)?;
            }
            op::Decorate => self.decorate(Target::id(operand(0)?), instruction, 1)?,
            op::MemberDecorate => {
                self.decorate(Target::member(operand(0)?, operand(1)?), instruction, 2)?;
            }
            op::GroupDecorate | op::GroupMemberDecorate => {
                push_within_limit(&mut self.groups, instruction)?;
            }
            op::TypeVoid..=op::TypePointer
            | op::TypeUntypedPointerKHR
            | op::TypeAccelerationStructureKHR => {
                self.define(instruction, 0)?;
                if instruction.opcode == op::TypePointer
                    && operand(1)? == class::PhysicalStorageBuffer
                {
                    push_within_limit(&mut self.physical_pointers, operand(0)?)?;
                }
            }
            op::ConstantTrue..=op::ConstantComposite
            | op::SpecConstantTrue..=op::SpecConstantOp
            | op::AccessChain
            | op::InBoundsAccessChain
            | op::ConvertPtrToU
            | op::IAdd
            | op::ISub
            | op::IMul
            | op::CopyObject => self.define(instruction, 1)?,
            op::Variable | op::UntypedVariableKHR => self.declare_variable(instruction)?,
            op::BufferPointerEXT | op::UntypedAccessChainKHR => {
                self.define(instruction, 1)?;
                self.note_heap_buffer(instruction)?;
            }
            op::Function => {
                self.is_in_function = true;
                self.define(instruction, 1)?;
            }
            op::FunctionCall => self.callees.push(operand(2)?),
            op::FunctionEnd => self.is_in_function = false,
            op::ConvertUToPtr | op::Bitcast if self.physical_pointee(operand(0)?).is_some() => {
                self.define(instruction, 1)?;
                push_within_limit(&mut self.cast_types, operand(0)?)?;
            }
            op::ArrayLength => push_within_limit(&mut self.length_operands, operand(2)?)?,
            op::UntypedArrayLengthKHR => push_within_limit(&mut self.length_operands, operand(3)?)?,
            _ => {}
        }
        Ok(())
    }

    fn note_language(&mut self, language: u32) {
        if language != source::Unknown {
            self.source_language.get_or_insert(language);
        }
    }

    fn define(&mut self, instruction: Instruction<'_>, id_at: usize) -> Result<(), Error> {
        match std::mem::replace(
            slot(&mut self.definitions, instruction, id_at)?,
            instruction.position,
        ) {
            0 => Ok(()),
            _ => Err(instruction.fault("defines an id for the second time")),
        }
    }

    fn declare_variable(&mut self, instruction: Instruction<'_>) -> Result<(), Error> {
        self.define(instruction, 1)?;
        let (id, class) = (instruction.operand(1)?, instruction.operand(2)?);
        if class == class::Function {
            return Ok(());
        }
        let ty = if instruction.opcode == op::UntypedVariableKHR {
            // A descriptor heap is the one variable with no type at all.
            instruction.operands.get(3).copied().unwrap_or(0)
        } else {
            match self.definition(instruction.operand(0)?) {
                Some(pointer) if pointer.opcode == op::TypePointer => pointer.operand(2)?,
                _ => return Err(instruction.fault("declares a variable with no pointer type")),
            }
        };
        push_within_limit(&mut self.variables, Variable { id, class, ty })
    }

    /// A typed pointer names the block itself, and an untyped one leaves that to its access chains.
    fn note_heap_buffer(&mut self, access: Instruction<'_>) -> Result<(), Error> {
        let pointer = self.operand_of(access, 0)?;
        let ty = match access.opcode {
            op::BufferPointerEXT if pointer.opcode == op::TypePointer => pointer.operand(2)?,
            op::UntypedAccessChainKHR if self.is(access.operand(3)?, op::BufferPointerEXT) => {
                access.operand(2)?
            }
            _ => return Ok(()),
        };
        push_within_limit(
            &mut self.heap_buffers,
            Variable { id: 0, class: pointer.operand(1)?, ty },
        )
    }

    fn decorate(&mut self, target: Target, from: Instruction<'_>, at: usize) -> Result<(), Error> {
        use decoration::{Block, BufferBlock, NonReadable, NonWritable, RowMajor};
        let kind = from.operand(at)?;
        if !DECORATIONS_READ.contains(&kind) {
            return Ok(());
        }
        let has_value = ![RowMajor, Block, BufferBlock, NonWritable, NonReadable].contains(&kind);
        let value = if has_value { from.operand(at + 1)? } else { 0 };
        push_within_limit(&mut self.marks, Mark { target, kind, value })
    }

    /// A file cut between two instructions would otherwise pass for one with fewer blocks.
    fn check_is_whole(&self) -> Result<(), Error> {
        let mut is_whole = self.has_memory_model && !self.is_in_function;
        for entry_point in &self.entry_points {
            is_whole &= self.is(entry_point.operand(1)?, op::Function);
        }
        is_whole &= self.callees.iter().all(|&callee| self.is(callee, op::Function));
        is_whole &= !self.entry_points.is_empty()
            || self.may_lack_functions
            || (0..self.binary.bound()).any(|id| self.is(id, op::Function));
        if is_whole { Ok(()) } else { Err(damaged("it ends before its functions do")) }
    }

    fn sort_marks(&mut self) {
        self.marks.sort_by_key(|mark| (mark.target, mark.kind));
    }

    fn apply_groups(&mut self) -> Result<(), Error> {
        let mut copies = Vec::new();
        for group in &self.groups {
            let source = Target::id(group.operand(0)?);
            let width = if group.opcode == op::GroupDecorate { 1 } else { 2 };
            for kind in DECORATIONS_READ {
                let Some(value) = self.decoration(source, kind) else { continue };
                for words in group.operands_from(1).chunks_exact(width) {
                    let target = words
                        .get(1)
                        .map_or(Target::id(words[0]), |&member| Target::member(words[0], member));
                    push_within_limit(&mut copies, Mark { target, kind, value })?;
                }
            }
        }
        if !copies.is_empty() {
            self.marks.append(&mut copies);
            self.sort_marks();
        }
        let contradict = |pair: &[Mark]| {
            (pair[0].target, pair[0].kind) == (pair[1].target, pair[1].kind)
                && pair[0].kind != MEMBER_NAME
                && pair[0].value != pair[1].value
        };
        if self.marks.windows(2).any(contradict) {
            Err(damaged("it gives one decoration two values"))
        } else {
            Ok(())
        }
    }

    pub fn definition(&self, id: u32) -> Option<Instruction<'b>> {
        let position = *self.definitions.get(id as usize)?;
        (position != 0).then(|| self.binary.instruction_at(position))
    }

    /// The definition of an operand. It must precede its user, which rules out cycles; only a
    /// pointer may be declared ahead.
    pub fn operand_of(&self, user: Instruction<'_>, at: usize) -> Result<Instruction<'b>, Error> {
        match self.definition(user.operand(at)?) {
            Some(found) if found.position < user.position || found.opcode == op::TypePointer => {
                Ok(found)
            }
            _ => Err(user.fault("uses an id that is not a type or constant defined before it")),
        }
    }

    pub fn is(&self, id: u32, opcode: u32) -> bool {
        self.definition(id).is_some_and(|found| found.opcode == opcode)
    }

    /// The decoration's operand, or 0 for one that has none.
    pub fn decoration(&self, target: Target, kind: u32) -> Option<u32> {
        let at = self.marks.binary_search_by_key(&(target, kind), |mark| (mark.target, mark.kind));
        Some(self.marks[at.ok()?].value)
    }

    pub fn has(&self, target: Target, kind: u32) -> bool {
        self.decoration(target, kind).is_some()
    }

    /// The value that `specialize` gives to a constant.
    pub fn specialized(&self, constant: u32) -> Option<Number> {
        let id = self.decoration(Target::id(constant), decoration::SpecId)?;
        Some(self.specializations.iter().find(|(known, _)| *known == id)?.1)
    }

    /// Empty if it was stripped.
    pub fn name(&self, id: u32) -> String {
        self.string(self.names.get(id as usize).copied().unwrap_or(0), 1)
    }

    pub fn member_name(&self, member: Target) -> String {
        self.string(self.decoration(member, MEMBER_NAME).unwrap_or(0), 2)
    }

    fn string(&self, position: u32, operand: usize) -> String {
        match position {
            0 => String::new(),
            _ => self.binary.instruction_at(position).string(operand, SPIRV_NAME_LENGTH),
        }
    }

    /// What a pointer type points to, if it is a device address.
    pub fn physical_pointee(&self, pointer: u32) -> Option<u32> {
        match self.definition(pointer)? {
            Instruction {
                opcode: op::TypePointer,
                operands: &[_, class::PhysicalStorageBuffer, pointee],
                ..
            } => Some(pointee),
            _ => None,
        }
    }
}

fn slot<'t>(
    table: &'t mut [u32],
    instruction: Instruction<'_>,
    id_at: usize,
) -> Result<&'t mut u32, Error> {
    let id = instruction.operand(id_at)?;
    table.get_mut(id as usize).ok_or_else(|| instruction.fault("has an id past the header's bound"))
}

fn push_within_limit<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    if list.len() >= SPIRV_DECLARATIONS {
        return Err(Error::new(format!(
            "the module has more declarations of one kind than the limit of {SPIRV_DECLARATIONS}"
        )));
    }
    list.push(item);
    Ok(())
}

/// The stage of an `OpEntryPoint`. An OpenCL kernel has none.
pub(super) fn stage(entry_point: &Instruction<'_>) -> Option<Stage> {
    Some(match *entry_point.operands.first()? {
        model::Vertex => Stage::Vertex,
        model::TessellationControl => Stage::TessellationControl,
        model::TessellationEvaluation => Stage::TessellationEvaluation,
        model::Geometry => Stage::Geometry,
        model::Fragment => Stage::Fragment,
        model::GLCompute => Stage::Compute,
        model::TaskNV | model::TaskEXT => Stage::Task,
        model::MeshNV | model::MeshEXT => Stage::Mesh,
        model::RayGenerationKHR => Stage::Raygen,
        model::IntersectionKHR => Stage::Intersection,
        model::AnyHitKHR => Stage::AnyHit,
        model::ClosestHitKHR => Stage::ClosestHit,
        model::MissKHR => Stage::Miss,
        model::CallableKHR => Stage::Callable,
        _ => return None,
    })
}
