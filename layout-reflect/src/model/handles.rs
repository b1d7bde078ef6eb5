//! Follows textures and samplers through function parameters, to find which are used together.

use std::collections::HashSet;

use crate::Error;
use crate::limits::ENTRY_POINT_USES;

/// A texture or sampler as a function knows it. The reader numbers variables and functions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Handle {
    Variable(u32),
    Parameter { function: u32, index: usize },
}

/// What is done with two handles, in some function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Use<H, Role> {
    pub function: u32,
    pub role: Role,
    pub handles: [H; 2],
}

/// The calls that a shader makes.
pub(crate) trait Calls {
    type Call;

    /// Each call that may go to `function`, with the function that makes it.
    fn to(&self, function: u32) -> &[(u32, Self::Call)];

    /// All that `call` may pass to a parameter of `function`. Each step adds 1 to `work`.
    fn argument(
        &self,
        call: &Self::Call,
        function: u32,
        index: usize,
        work: &mut usize,
    ) -> Vec<Handle>;
}

/// Moves each use up to the callers until it names only variables. The arguments of one call stay
/// together, so a function that is called with two pairs gives two pairs and not four.
pub(crate) fn resolve<Role: Copy + Eq + std::hash::Hash>(
    mut pending: Vec<Use<Handle, Role>>,
    calls: &impl Calls,
) -> Result<Vec<Use<u32, Role>>, Error> {
    let (mut seen, mut resolved, mut work) = (HashSet::new(), Vec::new(), 0);
    while let Some(used @ Use { function, role, handles }) = pending.pop() {
        if !seen.insert(used) {
            continue;
        }
        let callee = match handles {
            [Handle::Variable(first), Handle::Variable(second)] => {
                resolved.push(Use { function, role, handles: [first, second] });
                continue;
            }
            [Handle::Parameter { function, .. }, _] | [_, Handle::Parameter { function, .. }] => {
                function
            }
        };
        for (caller, call) in calls.to(callee) {
            let [firsts, seconds] = handles.map(|handle| match handle {
                Handle::Parameter { function, index } if function == callee => {
                    calls.argument(call, callee, index, &mut work)
                }
                other => vec![other],
            });
            pending.extend(pairs(*caller, role, &firsts, &seconds, &mut work)?);
        }
    }
    Ok(resolved)
}

/// A use for each way to pick one of `firsts` and one of `seconds`.
pub(crate) fn pairs<Role: Copy>(
    function: u32,
    role: Role,
    firsts: &[Handle],
    seconds: &[Handle],
    work: &mut usize,
) -> Result<impl Iterator<Item = Use<Handle, Role>>, Error> {
    count(work, 1 + firsts.len().saturating_mul(seconds.len()))?;
    Ok(firsts.iter().flat_map(move |&first| {
        seconds.iter().map(move |&second| Use { function, role, handles: [first, second] })
    }))
}

/// Adds `more` to `work`, which may not pass the limit.
pub(crate) fn count(work: &mut usize, more: usize) -> Result<(), Error> {
    *work = work.saturating_add(more);
    if *work > ENTRY_POINT_USES {
        return Err(Error::new(format!(
            "the entry points make more calls and uses than the limit of {ENTRY_POINT_USES}"
        )));
    }
    Ok(())
}
