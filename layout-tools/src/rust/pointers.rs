//! The `Pointer` types of a set of shaders.
//!
//! A struct may point to itself, so a pointer cannot be told apart by its target's index, as a
//! nested struct is. Two are the same type if all that they lead to is alike.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ptr;

use bumpalo::Bump;
use stridewise_core::layout::{Kind, Layout, Member};
use stridewise_reflect::{Block, Pointee, Shader};

use super::best_fit;
use crate::relayout::Fit;

/// What one `Pointer` type points to.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub shader: &'a Shader,
    pub block: &'a Block<'a>,
    pub is_bare: bool,
    pub fit: Fit<'a>,
    /// The strictest that any shader asks for.
    pub align: u64,
}

/// A target without what its own pointers lead to.
struct Outline<'a> {
    target: Target<'a>,
    hash: u64,
    pointees: Vec<&'a Pointee<'a>>,
}

pub(super) struct Pointers<'a> {
    arena: &'a Bump,
    pub targets: Vec<Target<'a>>,
    /// Indices into `targets`, by the hash of all that one leads to.
    indices: HashMap<u64, usize>,
    known: HashMap<*const Pointee<'a>, Option<usize>>,
    outlines: HashMap<*const Pointee<'a>, Option<Outline<'a>>>,
}

impl<'a> Pointers<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        let (indices, known, outlines) = Default::default();
        Self { arena, targets: Vec::new(), indices, known, outlines }
    }

    /// The index of the member's target, if it is a pointer and a Rust type can stand for that.
    pub fn add(&mut self, shader: &'a Shader, member: &Member<'_>) -> Option<usize> {
        let pointee = shader.pointee(member)?;
        if let Some(&known) = self.known.get(&ptr::from_ref(pointee)) {
            return known;
        }
        let index = self.outline(shader, pointee).map(|it| it.target).map(|target| {
            let (hash, fresh) = (self.hash_of_all(shader, pointee), self.targets.len());
            let index = *self.indices.entry(hash).or_insert(fresh);
            match self.targets.get_mut(index) {
                Some(known) => known.align = known.align.max(target.align),
                None => self.targets.push(target),
            }
            index
        });
        self.known.insert(pointee, index);
        index
    }

    fn hash_of_all(&mut self, shader: &'a Shader, first: &'a Pointee<'a>) -> u64 {
        let (mut hasher, mut order) = (DefaultHasher::new(), vec![first]);
        let (mut numbers, mut next) = (HashMap::from([(ptr::from_ref(first), 0)]), 0);
        while let Some(&pointee) = order.get(next) {
            let outline = self.outline(shader, pointee);
            outline.map(|it| it.hash).hash(&mut hasher);
            for &other in outline.iter().flat_map(|it| &it.pointees) {
                let number = numbers.entry(other).or_insert_with(|| {
                    order.push(other);
                    order.len() - 1
                });
                number.hash(&mut hasher);
            }
            next += 1;
        }
        hasher.finish()
    }

    fn outline(&mut self, shader: &'a Shader, pointee: &'a Pointee<'a>) -> Option<&Outline<'a>> {
        let outline = self.outlines.entry(pointee).or_insert_with(|| {
            let block = pointee.block.as_ref().ok()?;
            shader.check_language_is_known(block.layout).ok()?;
            let fit = best_fit(self.arena, block).ok()?;
            let (mut hasher, mut pointees) = (DefaultHasher::new(), Vec::new());
            fit.rules.hash(&mut hasher);
            describe(fit.layout, shader, &mut hasher, &mut pointees);
            let is_bare = pointee.bare().is_some();
            let target = Target { shader, block, is_bare, fit, align: pointee.align };
            Some(Outline { target, hash: hasher.finish(), pointees })
        });
        outline.as_ref()
    }
}

/// Hashes all but where it is declared and the keys of its pointers, and lists their targets.
fn describe<'a>(
    layout: &Layout<'_>,
    shader: &'a Shader,
    hasher: &mut DefaultHasher,
    pointees: &mut Vec<&'a Pointee<'a>>,
) {
    match layout.kind {
        Kind::Array { element, len, stride } => {
            (len, stride).hash(hasher);
            describe(element, shader, hasher, pointees);
        }
        Kind::Struct { name, members } => {
            (name, members.len()).hash(hasher);
            for member in members {
                let pointee = shader.pointee(member);
                (member.name, member.offset, member.placement, pointee.is_some()).hash(hasher);
                pointees.extend(pointee);
                describe(member.layout, shader, hasher, pointees);
            }
        }
        numbers => numbers.hash(hasher),
    }
}
