//! Compares a Rust type with a block at run time.

use stridewise_core::__private::differences;
use stridewise_core::compare::{Declared, Subject, sentences};
use stridewise_core::layout::{Layout, RuleSet};
use stridewise_core::{Gpu, Rules};

use crate::{Error, Selector, Shader};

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
        self.hold(rules, selector.into(), &|found| sentences(&Subject::new(rules, layout), found))
    }

    fn hold(
        &self,
        rules: RuleSet,
        selector: Selector<'_>,
        compare: &dyn Fn(&[Declared<'_>]) -> Vec<String>,
    ) -> Result<(), Error> {
        for shader in self.variants_with(selector)? {
            let mut lines = compare(&shader.find_under(rules, selector)?);
            if !lines.is_empty() {
                lines.push(shader.remark(selector));
                return Err(Error::new(lines.join("\n").trim_end()));
            }
        }
        Ok(())
    }
}
