//! What the `stridewise` program prints, for programs of your own.
//!
//! A [`View`] is a block as it is shown. It gives its [`Table`], its [map](MapRow), a
//! [`Comparison`] of rule sets and [better orders](Reordering) as data, which [`text`], [`json`]
//! and [`svg`] draw. Every name in that data is safe to print: invisible characters are escaped.
//!
//! ```
//! use stridewise_core::layout::RuleSet;
//! use stridewise_reflect::Reader;
//! use stridewise_tools::report::{View, text};
//!
//! let source = "#version 450\nbuffer Light { float range; vec3 position; };";
//! let shader = Reader::new().read_bytes("light.comp", source.as_bytes())?;
//! let view = View::new(&shader, shader.block("Light")?);
//!
//! assert_eq!(view.padding().fixed, 16);
//! assert_eq!(view.reorderings()[0].order, [1, 0]);
//! assert_eq!(view.under(RuleSet::Scalar)?.size().fixed, 16);
//! print!("{}", text::layout(&view));
//! # Ok::<(), stridewise_reflect::Error>(())
//! ```

mod code;
mod comparison;
pub mod dump;
mod escape;
mod facts;
pub mod json;
mod map;
mod members;
mod pointers;
mod range;
mod reorder;
mod rewrite;
mod size;
pub mod snippet;
mod source;
mod svg;
mod table;
pub mod text;
mod vertex;
mod view;
mod words;

pub use comparison::{ComparedMember, Comparison, Position};
pub use map::{MapCell, MapRow, MapValue};
#[doc(hidden)]
pub use range::{leftover, parse_bytes};
pub use reorder::Reordering;
pub use rewrite::Rewrite;
pub use size::Size;
pub use source::SourceText;
pub use svg::svg;
pub use table::{Table, TableLine, TableMember};
pub use vertex::VertexView;
pub use view::View;
#[doc(hidden)]
pub use words::counted;
