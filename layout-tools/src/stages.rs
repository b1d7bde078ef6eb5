//! Compares the blocks that two stages of one pipeline share.

use std::collections::HashMap;

use stridewise_core::layout::{Kind, Language, Layout, Member};
use stridewise_reflect::{Block, BlockKind, Error};

/// How two stages differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// Bytes that the stages read differently.
    pub errors: Vec<Error>,
    /// Differences that move no byte.
    pub notes: Vec<Error>,
}

/// What makes two declarations the same buffer.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Binding(BlockKind, u32, u32),
    Name(BlockKind, &'a str),
    PushConstants,
}

fn identity<'a>(block: &Block<'a>) -> Option<Identity<'a>> {
    match (block.kind, block.binding) {
        (BlockKind::TransformFeedback, _) => None,
        (BlockKind::PushConstant, _) => Some(Identity::PushConstants),
        // Each shader has a record of its own.
        (BlockKind::ShaderRecord, _) => None,
        (kind, Some(binding)) => Some(Identity::Binding(kind, block.set.unwrap_or(0), binding)),
        (kind, None) => (!block.name.is_empty()).then_some(Identity::Name(kind, block.name)),
    }
}

fn by_identity<'a>(all: &'a [Block<'a>]) -> HashMap<Identity<'a>, Vec<&'a Block<'a>>> {
    let mut blocks: HashMap<_, Vec<_>> = HashMap::new();
    for block in all {
        if let Some(identity) = identity(block) {
            blocks.entry(identity).or_default().push(block);
        }
    }
    blocks
}

/// Pairs the blocks of two stages and compares each pair. Types are spelled in `language`.
pub fn compare(language: Language, earlier: &[Block<'_>], later: &[Block<'_>]) -> Findings {
    let mut report = Findings::default();
    let (theirs, ours) = (by_identity(earlier), by_identity(later));
    for block in later {
        let Some(identity) = identity(block) else { continue };
        let other = match (&ours[&identity][..], theirs.get(&identity).map(Vec::as_slice)) {
            ([_], Some([only])) => Some(only),
            // Blocks that alias one binding differ on purpose, so only their names pair them.
            (_, Some(aliases)) => aliases.iter().find(|other| other.name == block.name),
            // OpenGL links by name, and one stage's binding serves them all.
            (_, None) => theirs.values().flatten().find(|other| {
                (other.kind, other.name) == (block.kind, block.name)
                    && other.binding.is_some() != block.binding.is_some()
            }),
        };
        let Some(other) = other else { continue };
        let pair = Pair { language, kind: block.kind };
        let name = if block.name.is_empty() { block.kind.name() } else { block.name };
        match pair.conflict(name, block.layout, other.layout) {
            Some(error) => report.errors.push(
                error.with_help("declare the block once, in a header that both stages include"),
            ),
            None => report.notes.extend(harmless_difference(name, block, other)),
        }
    }
    report
}

struct Pair {
    language: Language,
    kind: BlockKind,
}

impl Pair {
    /// The first member whose bytes the two structs read differently.
    fn conflict(&self, path: &str, ours: &Layout<'_>, theirs: &Layout<'_>) -> Option<Error> {
        let mut in_memory: Vec<_> = theirs.members().iter().collect();
        in_memory.sort_by_key(|member| member.offset);
        let named: HashMap<_, _> = in_memory.iter().map(|member| (member.name, *member)).collect();
        ours.members().iter().find_map(|member| {
            let next = in_memory.partition_point(|other| end(other) <= member.offset);
            let overlapping = in_memory.get(next).filter(|other| other.offset < end(member));
            // Stages often split push constants between them, and may reuse a name in each part.
            let namesake = named.get(member.name).filter(|_| {
                !member.name.is_empty()
                    && (self.kind != BlockKind::PushConstant || overlapping.is_some())
            });
            self.member_conflict(path, member, namesake.or(overlapping)?)
        })
    }

    fn member_conflict(&self, path: &str, ours: &Member<'_>, theirs: &Member<'_>) -> Option<Error> {
        let path = format!("{path}.{}", ours.name);
        let inner = self.conflict(&path, ours.layout.innermost(), theirs.layout.innermost());
        if inner.is_some() || (ours.offset == theirs.offset && alike(ours.layout, theirs.layout)) {
            return inner;
        }
        let shows_strides = ours.offset == theirs.offset
            && ours.layout.type_name(self.language) == theirs.layout.type_name(self.language);
        let describe = |member: &Member<'_>| {
            let order = match member.layout.innermost().kind {
                Kind::Matrix { matrix, .. } if matrix.row_major => "row_major ",
                _ => "",
            };
            let stride = match member.layout.kind {
                Kind::Array { stride, .. } | Kind::Matrix { stride, .. } if shows_strides => {
                    format!(" with stride {stride}")
                }
                _ => String::new(),
            };
            let declaration =
                format!("{order}{} {}", member.layout.type_name(self.language), member.name);
            format!("`{}` at offset {}{stride}", declaration.trim_end(), member.offset)
        };
        let message = format!(
            "two stages declare `{path}` differently: {} here, but {} in {}",
            describe(ours),
            describe(theirs),
            theirs.origin
        );
        Some(Error::new(message).at_origin(ours.origin))
    }
}

fn end(member: &Member<'_>) -> u64 {
    if member.layout.runtime_array().is_some() { u64::MAX } else { member.end() }
}

/// Compares all but the members of structs.
fn alike(ours: &Layout<'_>, theirs: &Layout<'_>) -> bool {
    match (ours.kind, theirs.kind) {
        (Kind::Struct { .. }, Kind::Struct { .. }) => true,
        (
            Kind::Array { element: a, len: a_len, stride: a_stride },
            Kind::Array { element: b, len: b_len, stride: b_stride },
        ) => (a_len, a_stride) == (b_len, b_stride) && alike(a, b),
        (ours, theirs) => ours == theirs,
    }
}

/// Vulkan lets a stage leave members out or name them otherwise. OpenGL does not link that.
fn harmless_difference(name: &str, ours: &Block<'_>, theirs: &Block<'_>) -> Option<Error> {
    let (here, there) = (ours.layout.members(), theirs.layout.members());
    let renamed = here.iter().zip(there).find(|(a, b)| a.offset == b.offset && a.name != b.name);
    let difference = match renamed {
        _ if ours.kind == BlockKind::PushConstant => return None,
        Some((a, b)) => format!("`{name}.{}` is named `{}` in {}", a.name, b.name, b.origin),
        None if here.len() == there.len() => return None,
        None => {
            let (here, there) = (here.len(), there.len());
            format!("the members of `{name}` number {here} here, but {there} in {}", theirs.origin)
        }
    };
    let message = format!("{difference}; the bytes that both stages declare agree");
    Some(Error::new(message).at_origin(ours.origin))
}
