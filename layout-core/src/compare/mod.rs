//! The one comparison of two layouts. The derive runs it during const evaluation; build scripts and
//! engines run it at run time, also between two stages of a pipeline.
//!
//! `walk` finds [`Difference`]s, which are data. `verdict` chooses what to walk, and `wording` and
//! `hints` put a difference into words.

mod cores;
pub mod declare;
mod difference;
mod fit;
mod hints;
mod names;
mod numbers;
mod pointees;
mod sides;
mod verdict;
mod walk;
mod wording;

pub(crate) use difference::Step;
pub use difference::{Difference, Differences, Path, Problem};
pub use fit::has_rules;
pub use names::{folded, is_padding_name, is_same_name};
pub(crate) use numbers::Samples;
pub use pointees::Pointee;
pub(crate) use pointees::{Field, Use, member_around};
pub use sides::{Declared, Subject, Usage, Writer};
pub(crate) use verdict::agrees;
pub use verdict::{between_stages, compare, sentences};
