//! Compares a Rust type with a block at run time.

use stridewise_core::__private::differences;
use stridewise_core::compare::{Declared, Pointee, Subject, sentences};
use stridewise_core::layout::{Layout, RuleSet};
use stridewise_core::{Gpu, Rules};

use crate::{Error, Selector, Shader};

/// Gives the text of each difference from some declarations, and from what they point to.
type Compare<'c> = dyn Fn(&[Declared<'_>], &[Pointee<'_>]) -> Vec<String> + 'c;

impl Shader {
    /// Compares a derived type with a block, with the derive's own comparison and wording. It must
    /// match under each of the [`variants`](Self::variants) that has the block.
    pub fn check<'s, R: Rules, T: Gpu<R> + ?Sized>(
        &self,
        selector: impl Into<Selector<'s>>,
    ) -> Result<(), Error> {
        self.hold(R::RULE_SET, selector.into(), &differences::<R, T>)
    }

    /// As [`check`](Self::check), for a layout that comes from the calculator.
    pub fn check_layout<'s>(
        &self,
        rules: RuleSet,
        layout: &Layout<'_>,
        selector: impl Into<Selector<'s>>,
    ) -> Result<(), Error> {
        self.hold(rules, selector.into(), &|found, _| {
            sentences(&Subject::new(rules, layout), found)
        })
    }

    fn hold(
        &self,
        rules: RuleSet,
        selector: Selector<'_>,
        compare: &Compare<'_>,
    ) -> Result<(), Error> {
        for shader in self.variants_with(selector)? {
            let declared = shader.find_under(rules, selector)?;
            let mut lines = compare(&declared, &shader.reach(&declared).pointees());
            if !lines.is_empty() {
                lines.push(shader.remark(selector));
                return Err(Error::new(lines.join("\n").trim_end()));
            }
        }
        Ok(())
    }
}
