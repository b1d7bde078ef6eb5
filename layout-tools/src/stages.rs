//! Compares the blocks that two stages of one pipeline share.

use std::collections::HashMap;

use stridewise_core::compare::{Declared, Difference, Problem, Usage, between_stages};
use stridewise_core::layout::{Kind, Language, Member};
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
        // Each shader has a record of its own, and nothing ties a pointer's type to a buffer.
        (BlockKind::ShaderRecord | BlockKind::BufferReference, _) => None,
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
        let name = if block.name.is_empty() { block.kind.name() } else { block.name };
        let Block { layout, rules, origin, .. } = **other;
        let declared =
            Declared { layout, rules, stride: None, usage: Usage::Members, language, origin };
        // Stages often split push constants between them, and may reuse a name in each part.
        let found = between_stages(block.layout, &declared, block.kind == BlockKind::PushConstant);
        if found.is_empty() {
            report.notes.extend(harmless_difference(name, block, other));
        }
        let causes = found.iter().filter(|difference| !difference.is_sequel);
        report.errors.extend(causes.map(|difference| conflict(name, difference, language)));
    }
    report
}

fn conflict(block: &str, difference: &Difference<'_>, language: Language) -> Error {
    let Difference { problem, path, ours, theirs, .. } = difference;
    let strides = match *problem {
        Problem::Stride { ours, theirs, .. } => {
            [ours, theirs].map(|stride| format!(" with stride {stride}"))
        }
        _ => Default::default(),
    };
    let describe = |member: &Member<'_>, stride: &str| {
        let order = match member.layout.innermost().kind {
            Kind::Matrix { matrix, .. } if matrix.row_major => "row_major ",
            _ => "",
        };
        let declaration = format!("{order}{} {}", member.layout.type_name(language), member.name);
        format!("`{}` at offset {}{stride}", declaration.trim_end(), member.offset)
    };
    let path = path.text();
    let inside = path.as_str().find('.').map_or("", |start| &path.as_str()[start..]);
    let message = format!(
        "two stages declare `{block}{inside}` differently: {} here, but {} in {}",
        describe(ours, &strides[0]),
        describe(theirs, &strides[1]),
        theirs.origin
    );
    Error::new(message)
        .at_origin(ours.origin)
        .with_help("declare the block once, in a header that both stages include")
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
