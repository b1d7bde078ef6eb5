//! The resources of one shader, and which entry points use them.
#![allow(missing_docs, reason = "only our own crates see what has none")]

use std::collections::{HashMap, HashSet};

use super::resource::{DescriptorType, Indexing, Resource};
use super::{BlockKind, Placed, Stage};
use crate::Error;

#[derive(Clone, Debug, Default)]
pub struct Resources {
    pub resources: Vec<Resource>,
    pub push_blocks: Vec<PushBlock>,
    pub entry_points: Vec<EntryPoint>,
    /// What the shader asks for itself, as SPIR-V does with capabilities.
    pub capabilities: Vec<Capability>,
    /// What is unusual about the resource at a set and binding.
    pub remarks: HashSet<(u32, u32, Remark)>,
    /// The first thing that rules out a pipeline layout, such as a resource with no binding.
    pub fault: Option<Error>,
}

#[derive(Clone, Debug)]
pub struct PushBlock {
    pub name: String,
    /// An index into the shader's blocks.
    pub block: usize,
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub name: String,
    pub stage: Stage,
    /// What it uses, in the order of the variables in the shader's SPIR-V.
    pub uses: Vec<Item>,
    /// Each texture and a sampler that it may sample it with, as indices of resources. Fetching a
    /// texel or asking for a size does not count.
    pub samplings: Vec<(usize, usize)>,
    /// Why `uses` cannot be relied on, which only source can leave in doubt.
    pub doubt: Option<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Resource(usize),
    PushBlock(usize),
}

impl Item {
    pub(crate) fn resource(self) -> Option<usize> {
        if let Self::Resource(at) = self { Some(at) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capability {
    UnboundedArrays,
    DeviceAddresses,
    DescriptorHeap,
    Int64Images,
    CubeArrays,
    MultisampledStorage,
    ReadsWithoutFormat,
    WritesWithoutFormat,
    RayQueries,
    /// 8-bit numbers in this kind of block.
    Bytes(BlockKind),
    /// 16-bit numbers in this kind of block.
    Halves(BlockKind),
    /// A storage buffer in SPIR-V's `Uniform` class, as before version 1.3.
    StorageAsUniform,
    /// A buffer that is declared so.
    Coherent,
    Volatile,
    Indexing(DescriptorType, Indexing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Remark {
    /// A sampler that is used both with and without comparison.
    SometimesCompares,
    /// A variable of SPIR-V's `StorageBuffer` class, where only the members are `NonWritable`.
    OnlyMembersAreReadOnly,
}

impl Resources {
    /// Only the entry points of these names, and what they use.
    pub(crate) fn used_by(&self, names: &[&str]) -> Self {
        let mut kept = Self { resources: Vec::new(), push_blocks: Vec::new(), ..self.clone() };
        let mut entry_points = std::mem::take(&mut kept.entry_points);
        entry_points.retain(|entry_point| names.contains(&entry_point.name.as_str()));
        let mut renumbered = HashMap::new();
        for entry_point in &mut entry_points {
            for item in &mut entry_point.uses {
                *item = *renumbered.entry(*item).or_insert_with(|| kept.copy_from(self, *item));
            }
            let index = |old| renumbered.get(&Item::Resource(old))?.resource();
            let pairs = entry_point.samplings.iter();
            entry_point.samplings =
                pairs.filter_map(|&(image, sampler)| index(image).zip(index(sampler))).collect();
        }
        kept.entry_points = entry_points;
        kept.give_stages_by_use();
        kept
    }

    fn copy_from(&mut self, other: &Self, item: Item) -> Item {
        match item {
            Item::Resource(at) => {
                self.add_resource(Resource { stages: Vec::new(), ..other.resources[at].clone() })
            }
            Item::PushBlock(at) => {
                let block = PushBlock { stages: Vec::new(), ..other.push_blocks[at].clone() };
                self.push_blocks.push(block);
                Item::PushBlock(self.push_blocks.len() - 1)
            }
        }
    }

    pub(crate) fn add_fault(&mut self, fault: Error) {
        self.fault.get_or_insert(fault);
    }

    pub(crate) fn add_resource(&mut self, resource: Resource) -> Item {
        self.resources.push(resource);
        Item::Resource(self.resources.len() - 1)
    }

    /// A refused block has no certain range, which is a fault.
    pub(crate) fn add_push_block(&mut self, name: &str, block: &Placed) -> Option<Item> {
        let block = block.clone().map_err(|error| self.add_fault(error)).ok()?;
        self.push_blocks.push(PushBlock { name: name.to_owned(), block, stages: Vec::new() });
        Some(Item::PushBlock(self.push_blocks.len() - 1))
    }

    /// Gives each resource the stages of the entry points that use it.
    pub(crate) fn give_stages_by_use(&mut self) {
        for entry_point in &self.entry_points {
            for item in &entry_point.uses {
                let stages = match *item {
                    Item::Resource(at) => &mut self.resources[at].stages,
                    Item::PushBlock(at) => &mut self.push_blocks[at].stages,
                };
                add_stages(stages, &[entry_point.stage]);
            }
        }
    }

    /// With one entry point, all that is declared is its own, whether this build uses it or not.
    pub(crate) fn give_stages(&mut self) {
        let [EntryPoint { stage, .. }] = self.entry_points[..] else {
            return self.give_stages_by_use();
        };
        self.resources.iter_mut().for_each(|resource| resource.stages = vec![stage]);
        self.push_blocks.iter_mut().for_each(|block| block.stages = vec![stage]);
    }
}

/// Keeps `stages` sorted and distinct.
pub fn add_stages(stages: &mut Vec<Stage>, more: &[Stage]) {
    for stage in more {
        if let Err(at) = stages.binary_search(stage) {
            stages.insert(at, *stage);
        }
    }
}
