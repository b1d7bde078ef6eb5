//! What a module's functions do with its resources.

use std::collections::{HashMap, HashSet};

use super::binary::Instruction;
use super::index::Index;
use super::spec::{decoration, op};
use crate::Error;
use crate::Indexing;
use crate::limits::ENTRY_POINT_USES;

/// Each set holds the variables that something is true of, among other ids.
pub(super) struct Usage {
    functions: HashMap<u32, Function>,
    dynamically_indexed: HashSet<u32>,
    non_uniform: HashSet<u32>,
    pub sampled: HashSet<u32>,
    pub compared: HashSet<u32>,
    pub atomic: HashSet<u32>,
    pub capabilities: Vec<u32>,
}

#[derive(Default)]
struct Function {
    parameters: Vec<u32>,
    /// The functions that it calls and the global variables that it names.
    mentions: Vec<u32>,
}

/// One pass over the instructions.
#[derive(Default)]
struct Scan<'b> {
    functions: HashMap<u32, Function>,
    current: u32,
    /// A value or pointer, and one that it is made from.
    sources: Vec<(u32, u32)>,
    /// The same, only where it is the very same value or pointer.
    copies: Vec<(u32, u32)>,
    calls: Vec<Instruction<'b>>,
    /// The result, base and first index of each access chain.
    chains: Vec<[u32; 3]>,
    non_uniform: HashSet<u32>,
    sampled: Vec<u32>,
    compared: Vec<u32>,
    atomic: Vec<u32>,
    capabilities: Vec<u32>,
}

impl Usage {
    pub fn new(index: &Index<'_>) -> Result<Self, Error> {
        let globals: HashSet<u32> = index.variables.iter().map(|variable| variable.id).collect();
        let mut scan = Scan::default();
        index.binary.walk(&mut |instruction| scan.note(instruction, &globals))?;
        for call in &scan.calls {
            let parameters = scan.functions.get(&call.operand(2)?).map(|callee| &callee.parameters);
            let arguments = call.operands_from(3).iter().copied();
            scan.copies.extend(parameters.into_iter().flatten().copied().zip(arguments));
        }
        scan.sources.extend(&scan.copies);
        scan.sources.sort_unstable();
        scan.copies.sort_unstable();

        let is_constant = |id| {
            index.definition(id).is_some_and(|found| {
                (op::ConstantTrue..=op::SpecConstantOp).contains(&found.opcode)
            })
        };
        let dynamic = scan.chains.iter().filter(|&&[_, _, first]| !is_constant(first));
        // Compilers decorate the index, the pointer, or what is loaded from it.
        let by_index = scan.chains.iter().filter(|[_, _, first]| scan.non_uniform.contains(first));
        let non_uniform =
            by_index.map(|&[result, ..]| result).chain(scan.non_uniform.iter().copied());
        Ok(Self {
            dynamically_indexed: trace(&scan.copies, dynamic.map(|&[_, base, _]| base).collect()),
            non_uniform: trace(&scan.sources, non_uniform.collect()),
            sampled: trace(&scan.sources, scan.sampled),
            compared: trace(&scan.sources, scan.compared),
            atomic: trace(&scan.sources, scan.atomic),
            capabilities: scan.capabilities,
            functions: scan.functions,
        })
    }

    /// For a variable that is an array of descriptors.
    pub fn indexing(&self, variable: u32) -> Indexing {
        match self.dynamically_indexed.contains(&variable) {
            false => Indexing::Constant,
            true if self.non_uniform.contains(&variable) => Indexing::NonUniform,
            true => Indexing::Dynamic,
        }
    }

    /// All that a function and its callees mention. `work` counts for all entry points together.
    pub fn reached_from(&self, function: u32, work: &mut usize) -> Result<HashSet<u32>, Error> {
        let (mut reached, mut pending) = (HashSet::new(), vec![function]);
        while let Some(id) = pending.pop() {
            let mentions = self.functions.get(&id).map_or(&[][..], |function| &function.mentions);
            *work += mentions.len();
            if *work > ENTRY_POINT_USES {
                return Err(Error::new(format!(
                    "the entry points make more calls and uses than the limit of {ENTRY_POINT_USES}"
                )));
            }
            pending.extend(mentions.iter().filter(|&&id| reached.insert(id)));
        }
        Ok(reached)
    }
}

impl<'b> Scan<'b> {
    fn note(&mut self, instruction: Instruction<'b>, globals: &HashSet<u32>) -> Result<(), Error> {
        let operand = |at| instruction.operand(at);
        let from = |at| instruction.operands_from(at);
        let first = |at| &from(at)[..from(at).len().min(1)];
        let mut mentioned: &[u32] = &[];
        match instruction.opcode {
            op::Capability => self.capabilities.push(operand(0)?),
            op::Decorate if operand(1)? == decoration::NonUniform => {
                self.non_uniform.insert(operand(0)?);
            }
            op::Function => self.current = operand(1)?,
            op::FunctionParameter => self.function().parameters.push(operand(1)?),
            op::FunctionCall => {
                self.function().mentions.push(operand(2)?);
                self.calls.push(instruction);
                mentioned = from(3);
            }
            op::Load | op::CopyObject | op::Select | op::Phi | op::SampledImage | op::Image => {
                let result = operand(1)?;
                mentioned = if instruction.opcode == op::Load { first(2) } else { from(2) };
                self.copies.extend(mentioned.iter().map(|&source| (result, source)));
                self.sampled.extend((instruction.opcode == op::SampledImage).then_some(result));
            }
            op::Store | op::CopyMemory => {
                self.copies.push((operand(0)?, operand(1)?));
                mentioned = &from(0)[..2];
            }
            op::AccessChain
            | op::InBoundsAccessChain
            | op::PtrAccessChain
            | op::UntypedAccessChainKHR => {
                let base = if instruction.opcode == op::UntypedAccessChainKHR { 3 } else { 2 };
                self.sources.push((operand(1)?, operand(base)?));
                match first(base + 1) {
                    &[index] => self.chains.push([operand(1)?, operand(base)?, index]),
                    _ => self.copies.push((operand(1)?, operand(base)?)),
                }
                mentioned = first(base);
            }
            op::ImageTexelPointer => {
                self.sources.push((operand(1)?, operand(2)?));
                self.atomic.push(operand(2)?);
                mentioned = first(2);
            }
            op::ArrayLength => mentioned = first(2),
            op::UntypedArrayLengthKHR => mentioned = first(3),
            op::ImageSampleDrefImplicitLod
            | op::ImageSampleDrefExplicitLod
            | op::ImageSampleProjDrefImplicitLod
            | op::ImageSampleProjDrefExplicitLod
            | op::ImageDrefGather => self.compared.push(operand(2)?),
            _ => {}
        }
        for id in mentioned.iter().filter(|id| globals.contains(id)) {
            self.function().mentions.push(*id);
        }
        Ok(())
    }

    fn function(&mut self) -> &mut Function {
        self.functions.entry(self.current).or_default()
    }
}

/// `pending` and all that they are made from. `edges` is sorted.
fn trace(edges: &[(u32, u32)], mut pending: Vec<u32>) -> HashSet<u32> {
    let mut reached = HashSet::new();
    while let Some(id) = pending.pop() {
        if reached.insert(id) {
            let own = &edges[edges.partition_point(|&(result, _)| result < id)..];
            pending.extend(
                own.iter().take_while(|&&(result, _)| result == id).map(|&(_, source)| source),
            );
        }
    }
    reached
}
