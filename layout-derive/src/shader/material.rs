//! Compares the binding of a Bevy material's `#[uniform]` fields with that of their block.

use stridewise_reflect::Selector;
use syn::{Error, Result};

use super::Reading;
use crate::ast::Input;
use crate::neighbours::uniform_binding;
use crate::syntax::Data;

impl Reading<'_> {
    /// Fields with the right layout are still not what the shader reads if they are bound elsewhere.
    pub fn check_uniform_binding(&self, input: &Input<'_>) -> Result<()> {
        let (Data::Struct(given), true) = (&input.syntax.data, input.is_for_encase) else {
            return Ok(());
        };
        let mut members = input.fields().iter().zip(given).filter(|(field, _)| field.is_member());
        let uniform =
            members.find_map(|(field, given)| Some((field, uniform_binding(&given.attrs)?)));
        let Some((field, ours)) = uniform else { return Ok(()) };
        let name = self.options.block_name(&input.name());
        let selector = self.options.selector(&name);
        let Ok(block) = self.shader.block(selector) else { return Ok(()) };
        let Some(theirs) = block.binding.filter(|&theirs| u64::from(theirs) != ours) else {
            return Ok(());
        };
        // The name of a type stands for each variable that has it.
        let is_type = matches!(selector, Selector::Name(_)) && block.variable != Some(&name);
        let mut twins =
            self.shader.blocks().iter().filter(|twin| is_type && twin.name == block.name);
        if twins.any(|twin| twin.binding.is_none_or(|binding| u64::from(binding) == ours)) {
            return Ok(());
        }
        let message = format!(
            "`{}.{}` has binding {ours} in Rust, but its block has binding {theirs} in {}; write \
             `#[uniform({theirs})]`, or name another block",
            input.name(),
            field.name(),
            block.origin
        );
        Err(Error::new(field.span(), message))
    }
}
