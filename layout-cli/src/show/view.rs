//! A block as it is shown, and what is said about it in every format.

use bumpalo::Bump;
use stridewise_core::layout::{Kind, Language, Layout, Member, RuleSet};
use stridewise_reflect::{Block, BlockKind, Shader};
use stridewise_tools::relayout::{self, Fit, Misfit};

use super::subject::Subject;
use super::tree;
use crate::text::{counted, printable};

pub struct View<'a> {
    /// As in [`Subject`], like the next two.
    pub block: Block<'a>,
    pub is_struct: bool,
    pub language: Language,
    /// The derives that reproduce the block with the fewest explicit offsets.
    pub derives: Vec<Fit<'a>>,
}

impl<'a> View<'a> {
    pub fn declared(arena: &'a Bump, shader: &Shader, subject: Subject<'a>) -> Self {
        let Subject { mut block, is_struct } = subject;
        let mut derives = relayout::derives(arena, &block);
        let fewest = derives.first().map_or(0, |fit| fit.explicit);
        derives.retain(|fit| fit.explicit == fewest);

        // SPIR-V states no sizes or alignments, so show those of the rules that fit it.
        if let (None, Some(fit)) = (block.rules, derives.first())
            && is_in_memory_order(block.layout)
        {
            block.layout = fit.layout;
        }
        // A structured buffer's array goes by the buffer's name.
        if let Kind::Struct { name, members: &[only @ Member { name: "", .. }] } = block.layout.kind
            && !is_struct
        {
            let members = arena.alloc([Member { name: block.variable.unwrap_or(name), ..only }]);
            block.layout =
                arena.alloc(Layout { kind: Kind::Struct { name, members }, ..*block.layout });
        }
        Self { block, is_struct, language: shader.language(), derives }
    }

    /// The block as it would be if it named `rules`.
    pub fn under(
        arena: &'a Bump,
        shader: &Shader,
        mut subject: Subject<'a>,
        rules: RuleSet,
    ) -> Result<Self, Misfit> {
        let block = &mut subject.block;
        block.layout = relayout::apply(arena, block.layout, rules)?;
        (block.rules, block.rules_are_default) = (Some(rules), false);
        block.stride = block.stride.map(|_| rules.stride(block.layout)).transpose()?;
        Ok(Self::declared(arena, shader, subject))
    }

    pub fn title(&self) -> String {
        let names = [self.block.name, self.block.variable.unwrap_or("")];
        printable(names.into_iter().find(|name| !name.is_empty()).unwrap_or("(no name)"))
    }

    pub fn details(&self) -> Vec<String> {
        let Block { kind, rules, rules_are_default, set, binding, origin, .. } = self.block;
        let kind = match kind {
            _ if self.is_struct => "struct",
            BlockKind::Uniform => "uniform buffer",
            BlockKind::Storage => "storage buffer",
            BlockKind::PushConstant => "push constants",
            BlockKind::ShaderRecord => "shader record",
            BlockKind::BufferReference => "buffer reference",
            BlockKind::TransformFeedback => "transform feedback",
        };
        let default = if rules_are_default { " by default" } else { "" };
        let set = set.map(|set| format!("set {set}, ")).unwrap_or_default();
        let details = [
            Some(kind.to_owned()),
            rules.map(|rules| format!("{}{default}", rules.name())),
            binding.map(|binding| format!("{set}binding {binding}")),
            self.block.stride.map(|stride| format!("stride {stride}")),
            Some(origin.to_string().replace(char::is_control, "\u{fffd}")),
        ];
        details.into_iter().flatten().collect()
    }

    /// Labelled sentences on the size, the padding and the length.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = vec![("size", self.size()), ("padding", self.padding())];
        facts.extend(self.length().map(|length| ("length", length)));
        if self.block.rules.is_none() {
            facts.push(("derive", self.derive_advice()));
        }
        facts
    }

    fn size(&self) -> String {
        let layout = self.block.layout;
        let (size, end) = (fixed_size(layout), layout.unpadded_size());
        match layout.runtime_array() {
            Some(_) => format!("{} bytes for n elements", size_formula(layout)),
            None if end < size => format!("{}; the members end at {end}", counted(size, "byte")),
            None => counted(size, "byte"),
        }
    }

    fn padding(&self) -> String {
        let (layout, size) = (self.block.layout, fixed_size(self.block.layout));
        let share = |wasted: u64, of: u64| format!("{wasted} of {}", counted(of, "byte"));
        match (padding(layout), element_padding(layout).zip(layout.runtime_array())) {
            (0, None | Some((0, _))) => "none".to_owned(),
            (fixed, None) => {
                format!("{} ({:.0}%)", share(fixed, size), 100.0 * fixed as f64 / size as f64)
            }
            (fixed, Some((0, _))) => {
                format!("{} before the array, none in its elements", counted(fixed, "byte"))
            }
            (0, Some((each, array))) => format!("{} in each element", share(each, array.stride())),
            (fixed, Some((each, array))) => format!(
                "{} before the array, and {} in each element",
                counted(fixed, "byte"),
                share(each, array.stride())
            ),
        }
    }

    fn length(&self) -> Option<String> {
        let array = self.block.layout.runtime_array()?;
        let members = self.block.layout.members();
        let name = tree::name(members.last()?, members.len() - 1);
        let call = match self.language {
            Language::Glsl => format!("{name}.length()"),
            Language::Wgsl => format!("arrayLength(&{name})"),
            Language::Hlsl | Language::Slang => "the count from GetDimensions".to_owned(),
        };
        let rest = match array.offset() {
            0 => "range".to_owned(),
            offset => format!("(range - {offset})"),
        };
        let usage = match self.block.length_is_queried {
            _ if self.block.kind != BlockKind::Storage => {
                return Some("the shader cannot ask for it here; pass it as a member".to_owned());
            }
            Some(true) => "; the shader asks for it",
            Some(false) => "; the shader never asks for it",
            None => "",
        };
        Some(format!("{call} = {rest} / {}, rounded down{usage}", array.stride()))
    }

    fn derive_advice(&self) -> String {
        let spell = |fit: &Fit<'_>| {
            let relaxed = if fit.is_relaxed { " with #[layout(relaxed)]" } else { "" };
            format!("{}{relaxed}", fit.rules.derive_name())
        };
        match &self.derives[..] {
            [] => "none has these strides; `stridewise rust` pads the elements".to_owned(),
            [best, ..] if best.explicit > 0 => {
                format!("{}, and the explicit offsets that `stridewise rust` writes", spell(best))
            }
            [others @ .., last] if !others.is_empty() => {
                let others: Vec<_> = others.iter().map(spell).collect();
                format!("{} or {}", others.join(", "), spell(last))
            }
            [only, ..] => spell(only),
        }
    }
}

fn is_in_memory_order(layout: &Layout<'_>) -> bool {
    let members = layout.innermost().members();
    members.is_sorted_by_key(|member| member.offset)
        && members.iter().all(|member| is_in_memory_order(member.layout))
}

/// The bytes before a runtime array, or all of them.
pub fn fixed_size(layout: &Layout<'_>) -> u64 {
    layout.runtime_array().map_or(layout.size, |array| array.offset())
}

/// "48", or "16 + 32 × n".
pub fn size_formula(layout: &Layout<'_>) -> String {
    match layout.runtime_array() {
        Some(array) if array.offset() == 0 => format!("{} × n", array.stride()),
        Some(array) => format!("{} + {} × n", array.offset(), array.stride()),
        None => layout.size.to_string(),
    }
}

/// The bytes of [`fixed_size`] that hold no value, at any depth.
pub fn padding(layout: &Layout<'_>) -> u64 {
    fixed_size(layout).saturating_sub(value_bytes(layout))
}

/// The same for each element of a block's runtime array.
pub fn element_padding(block: &Layout<'_>) -> Option<u64> {
    match block.members().last()?.layout.kind {
        Kind::Array { element, len: None, stride } => {
            Some(stride.saturating_sub(value_bytes(element)))
        }
        _ => None,
    }
}

pub fn value_bytes(layout: &Layout<'_>) -> u64 {
    match layout.kind {
        Kind::Scalar(_) => layout.size,
        // Metal's vectors of three are padded to four, and only its bools take one byte.
        Kind::Vector { component, len } => {
            len * RuleSet::Std430.component_size(component).min(layout.size / len)
        }
        Kind::Matrix { matrix, .. } => {
            matrix.columns * matrix.rows * RuleSet::Std430.component_size(matrix.component)
        }
        Kind::Array { element, len, .. } => value_bytes(element).saturating_mul(len.unwrap_or(0)),
        Kind::Struct { members, .. } => {
            members.iter().map(|member| value_bytes(member.layout)).fold(0, u64::saturating_add)
        }
    }
}
