//! Reads a dump of a buffer as its shader does, and looks for what is wrong with it.
//!
//! A runtime array is read in pieces, so memory does not grow with its length.
//!
//! ```
//! use stridewise_reflect::Reader;
//! use stridewise_tools::report::dump::Dump;
//! use stridewise_tools::report::{View, text};
//!
//! let source = "#version 450\nbuffer Samples { float values[]; };";
//! let shader = Reader::new().read_bytes("samples.comp", source.as_bytes())?;
//! let view = View::new(&shader, shader.block("Samples")?);
//! let bytes = [1.5, f32::NAN].map(f32::to_le_bytes).concat();
//!
//! let inspection = Dump::new(&view).inspect(&bytes[..])?;
//! assert_eq!(inspection.summary.findings[0].first_path, "values[1]");
//! print!("{}", text::dump(&inspection));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod csv;
mod error;
mod findings;
mod hint;
mod inspect;
mod json;
mod plan;
mod reading;
mod selection;
mod stream;
mod suspicion;

pub use compare::{Difference, Differences};
pub use error::DumpError;
pub use findings::Finding;
pub use hint::Hint;
pub(super) use inspect::exact;
pub use inspect::{Cell, Column, ElementRow, ElementTable, Inspection, ValueLine};
pub use selection::Dump;
pub use stream::Summary;
pub use suspicion::Suspicion;
