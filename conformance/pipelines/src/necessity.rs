//! Shows that the suite can fail: an API must reject some case once a feature or limit that we list
//! is left out.

use std::collections::BTreeMap;
use std::fmt;

/// The cases that are tried without each name, at most.
const TRIES: u32 = 16;

/// The tries so far for each name, or `None` once a case has needed it.
#[derive(Default)]
pub struct Necessity(BTreeMap<&'static str, Option<u32>>);

impl Necessity {
    pub fn probe(&mut self, name: &'static str, is_rejected_without: impl FnOnce() -> bool) {
        let state = self.0.entry(name).or_insert(Some(0));
        if let Some(tries) = state.filter(|&tries| tries < TRIES) {
            *state = (!is_rejected_without()).then_some(tries + 1);
        }
    }
}

impl fmt::Display for Necessity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others: Vec<_> = self.0.iter().filter(|it| it.1.is_some()).map(|it| *it.0).collect();
        let (all, needed) = (self.0.len(), self.0.len() - others.len());
        write!(
            formatter,
            "{needed} of {all} names were seen to be needed; not {}",
            others.join(", ")
        )
    }
}
