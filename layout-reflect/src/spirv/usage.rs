//! What a module's functions do with its resources.

use std::collections::{HashMap, HashSet};

use super::binary::Instruction;
use super::index::Index;
use super::spec::{decoration, op};
use crate::Error;
use crate::Indexing;
use crate::model::handles::{self, Calls, Handle, Use};

/// Each set holds the variables that something is true of, among other ids.
pub(super) struct Usage {
    functions: HashMap<u32, Function>,
    dynamically_indexed: HashSet<u32>,
    non_uniform: HashSet<u32>,
    pub sampled: HashSet<u32>,
    pub compared: HashSet<u32>,
    /// The samplers that sample without comparing.
    pub plain: HashSet<u32>,
    pub atomic: HashSet<u32>,
    pub capabilities: Vec<u32>,
    /// Each id that is `Coherent` or `Volatile`, with that decoration.
    pub memory: HashSet<[u32; 2]>,
}

#[derive(Default)]
struct Function {
    parameters: Vec<u32>,
    /// The functions that it calls and the global variables that it names.
    mentions: Vec<u32>,
    /// Each texture and sampler that it brings together, as variables.
    samplings: Vec<[u32; 2]>,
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
    /// By callee, each with its caller.
    calls: HashMap<u32, Vec<(u32, Instruction<'b>)>>,
    /// The image and sampler of each `OpSampledImage`.
    combined: HashMap<u32, [u32; 2]>,
    /// The function and operand of each instruction that samples, and whether it compares.
    samplings: Vec<(u32, u32, bool)>,
    /// The result, base and first index of each access chain.
    chains: Vec<[u32; 3]>,
    non_uniform: HashSet<u32>,
    atomic: Vec<u32>,
    capabilities: Vec<u32>,
    memory: HashSet<[u32; 2]>,
}

impl Usage {
    pub fn new(index: &Index<'_>) -> Result<Self, Error> {
        let globals: HashSet<u32> = index.variables.iter().map(|variable| variable.id).collect();
        let mut scan = Scan::default();
        index.binary.walk(&mut |instruction| scan.note(instruction, &globals))?;
        let mut plain = HashSet::new();
        for Use { function, role: compares, handles } in scan.samplings(&globals)? {
            scan.functions.entry(function).or_default().samplings.push(handles);
            plain.extend((!compares).then_some(handles[1]));
        }
        for (callee, function) in &scan.functions {
            for (_, call) in scan.calls.get(callee).into_iter().flatten() {
                let arguments = call.operands_from(3).iter().copied();
                scan.copies.extend(function.parameters.iter().copied().zip(arguments));
            }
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
        let compared =
            scan.samplings.iter().filter(|sampling| sampling.2).map(|sampling| sampling.1);
        Ok(Self {
            dynamically_indexed: trace(&scan.copies, dynamic.map(|&[_, base, _]| base).collect()),
            non_uniform: trace(&scan.sources, non_uniform.collect()),
            sampled: trace(&scan.sources, scan.combined.into_keys().collect()),
            compared: trace(&scan.sources, compared.collect()),
            plain,
            atomic: trace(&scan.sources, scan.atomic),
            capabilities: scan.capabilities,
            memory: scan.memory,
            functions: scan.functions,
        })
    }

    /// For a variable that is an array of descriptors.
    pub fn indexing(&self, variable: u32) -> Indexing {
        if !self.dynamically_indexed.contains(&variable) {
            Indexing::Constant
        } else if self.non_uniform.contains(&variable) {
            Indexing::NonUniform
        } else {
            Indexing::Dynamic
        }
    }

    /// All that a function and its callees mention. `work` counts for all entry points together.
    pub fn reached_from(&self, function: u32, work: &mut usize) -> Result<HashSet<u32>, Error> {
        let (mut reached, mut pending) = (HashSet::new(), vec![function]);
        while let Some(id) = pending.pop() {
            let mentions = self.functions.get(&id).map_or(&[][..], |function| &function.mentions);
            handles::count(work, mentions.len())?;
            pending.extend(mentions.iter().filter(|&&id| reached.insert(id)));
        }
        Ok(reached)
    }

    /// The textures and samplers that these functions bring together, as variables.
    pub fn samplings(
        &self,
        functions: impl Iterator<Item = u32>,
        work: &mut usize,
    ) -> Result<Vec<[u32; 2]>, Error> {
        let mut pairs = Vec::new();
        for function in functions.filter_map(|id| self.functions.get(&id)) {
            handles::count(work, function.samplings.len())?;
            pairs.extend(&function.samplings);
        }
        pairs.sort_unstable();
        pairs.dedup();
        Ok(pairs)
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
            op::Decorate if matches!(operand(1)?, decoration::Coherent | decoration::Volatile) => {
                self.memory.insert([operand(0)?, operand(1)?]);
            }
            op::Function => self.current = operand(1)?,
            op::FunctionParameter => self.function().parameters.push(operand(1)?),
            op::FunctionCall => {
                self.function().mentions.push(operand(2)?);
                self.calls.entry(operand(2)?).or_default().push((self.current, instruction));
                mentioned = from(3);
            }
            op::Load | op::CopyObject | op::Select | op::Phi | op::SampledImage | op::Image => {
                let result = operand(1)?;
                mentioned = if instruction.opcode == op::Load { first(2) } else { from(2) };
                self.copies.extend(mentioned.iter().map(|&source| (result, source)));
                if instruction.opcode == op::SampledImage {
                    self.combined.insert(result, [operand(2)?, operand(3)?]);
                }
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
            | op::ImageDrefGather
            | op::ImageSparseSampleDrefImplicitLod
            | op::ImageSparseSampleDrefExplicitLod
            | op::ImageSparseDrefGather => self.samplings.push((self.current, operand(2)?, true)),
            op::ImageSampleImplicitLod..=op::ImageSampleProjDrefExplicitLod
            | op::ImageGather
            | op::ImageQueryLod
            | op::ImageSparseSampleImplicitLod
            | op::ImageSparseSampleExplicitLod
            | op::ImageSparseGather => self.samplings.push((self.current, operand(2)?, false)),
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

    /// Each texture and sampler that meet, and whether to compare. It runs before `copies` has the
    /// arguments of calls, which would mix those of one call with another's.
    fn samplings(&self, globals: &HashSet<u32>) -> Result<Vec<Use<u32, bool>>, Error> {
        if self.combined.is_empty() {
            return Ok(Vec::new());
        }
        let mut edges = [&self.sources[..], &self.copies].concat();
        edges.sort_unstable();
        let mut handles: HashMap<_, _> =
            globals.iter().map(|&id| (id, Handle::Variable(id))).collect();
        for (&function, Function { parameters, .. }) in &self.functions {
            let own = parameters.iter().enumerate();
            handles.extend(own.map(|(index, &id)| (id, Handle::Parameter { function, index })));
        }
        let flow = Flow { edges, handles, calls: &self.calls };

        let (mut uses, mut work) = (Vec::new(), 0);
        for &(function, operand, compares) in &self.samplings {
            let made_from = trace(&flow.edges, vec![operand]);
            handles::count(&mut work, made_from.len())?;
            for parts in made_from.iter().filter_map(|id| self.combined.get(id)) {
                let [images, samplers] = parts.map(|part| flow.handles_in(part, &mut work));
                uses.extend(handles::pairs(function, compares, &images, &samplers, &mut work)?);
            }
        }
        handles::resolve(uses, &flow)
    }
}

/// Where values come from, within their functions.
struct Flow<'s, 'b> {
    edges: Vec<(u32, u32)>,
    /// The global variables and the parameters.
    handles: HashMap<u32, Handle>,
    calls: &'s HashMap<u32, Vec<(u32, Instruction<'b>)>>,
}

impl Flow<'_, '_> {
    fn handles_in(&self, value: u32, work: &mut usize) -> Vec<Handle> {
        let made_from = trace(&self.edges, vec![value]);
        *work += made_from.len();
        made_from.iter().filter_map(|id| self.handles.get(id).copied()).collect()
    }
}

impl<'b> Calls for Flow<'_, 'b> {
    type Call = Instruction<'b>;

    fn to(&self, function: u32) -> &[(u32, Self::Call)] {
        self.calls.get(&function).map_or(&[], Vec::as_slice)
    }

    fn argument(&self, call: &Self::Call, _: u32, index: usize, work: &mut usize) -> Vec<Handle> {
        let argument = call.operands_from(3).get(index);
        argument.map(|&value| self.handles_in(value, work)).unwrap_or_default()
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
