//! What is said about a block in every format.

use stridewise_core::__private::Visible;
use stridewise_core::layout::Language;
use stridewise_reflect::{Block, BlockKind};

use super::members;
use super::view::View;
use super::words::counted;
use crate::relayout::Fit;

impl View<'_> {
    /// What follows the title: the kind, the rules, the binding, the stride and the origin.
    pub fn details(&self) -> Vec<String> {
        let Block { kind, rules, rules_are_default, set, binding, origin, .. } = *self.block();
        let kind = match kind {
            _ if self.is_struct() => "struct",
            BlockKind::Uniform => "uniform buffer",
            BlockKind::Storage => "storage buffer",
            BlockKind::PushConstant => "push constants",
            BlockKind::ShaderRecord => "shader record",
            BlockKind::BufferReference => "buffer reference",
            BlockKind::TransformFeedback => "transform feedback",
            other => other.name(),
        };
        let default = if rules_are_default { " by default" } else { "" };
        let set = set.map(|set| format!("set {set}, ")).unwrap_or_default();
        let details = [
            Some(kind.to_owned()),
            rules.map(|rules| format!("{}{default}", rules.name())),
            binding.map(|binding| format!("{set}binding {binding}")),
            self.block().stride.map(|stride| format!("stride {stride}")),
            self.variant().map(|name| format!("variant {}", Visible(name))),
            Some(Visible(&origin.to_string()).to_string()),
        ];
        details.into_iter().flatten().collect()
    }

    /// Labelled sentences on the size, the padding, the length and, for SPIR-V, the derives that fit.
    pub fn measures(&self) -> Vec<(&'static str, String)> {
        let mut facts = vec![("size", self.size_fact()), ("padding", self.padding_fact())];
        facts.extend(self.length().map(|length| ("length", length)));
        if self.block().rules.is_none() {
            facts.push(("derive", self.derive_advice()));
        }
        facts
    }

    /// The [measures](Self::measures), and what was assumed: the language of matrices, and the
    /// conditions that nobody set. Finding those reads the shader again.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = self.measures();
        if self.language_is_assumed() {
            let advice = "read as GLSL's, since the module names no language; see `--language`";
            facts.push(("matrices", advice.to_owned()));
        }
        if let names @ [_, ..] = &self.conditions()[..] {
            let names = Visible(&names.join(", ")).to_string();
            facts.push(("unset", format!("defining any of these changes the layout: {names}")));
        }
        facts
    }

    fn size_fact(&self) -> String {
        let (size, end) = (self.size(), self.block().layout.unpadded_size());
        match size.each {
            Some(_) => format!("{size} bytes for n elements"),
            None if end < size.fixed => {
                format!("{}; the members end at {end}", counted(size.fixed, "byte"))
            }
            None => counted(size.fixed, "byte"),
        }
    }

    fn padding_fact(&self) -> String {
        let (size, padding) = (self.size(), self.padding());
        let share = |wasted: u64, of: u64| format!("{wasted} of {}", counted(of, "byte"));
        match (padding.fixed, padding.each.zip(size.each)) {
            (0, None | Some((0, _))) => "none".to_owned(),
            (fixed, None) => {
                let percent = 100.0 * fixed as f64 / size.fixed as f64;
                format!("{} ({percent:.0}%)", share(fixed, size.fixed))
            }
            (fixed, Some((0, _))) => {
                format!("{} before the array, none in its elements", counted(fixed, "byte"))
            }
            (0, Some((each, stride))) => format!("{} in each element", share(each, stride)),
            (fixed, Some((each, stride))) => format!(
                "{} before the array, and {} in each element",
                counted(fixed, "byte"),
                share(each, stride)
            ),
        }
    }

    fn length(&self) -> Option<String> {
        let array = self.block().layout.runtime_array()?;
        let members = self.block().layout.members();
        let name = members::name(members.last()?, members.len() - 1);
        let call = match self.language() {
            Language::Glsl => format!("{name}.length()"),
            Language::Wgsl => format!("arrayLength(&{name})"),
            Language::Hlsl | Language::Slang => "the count from GetDimensions".to_owned(),
        };
        let rest = match array.offset() {
            0 => "range".to_owned(),
            offset => format!("(range - {offset})"),
        };
        let usage = match self.block().length_is_queried {
            _ if self.block().kind != BlockKind::Storage => {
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
        match self.derives() {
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
