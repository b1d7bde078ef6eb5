//! One number, as it is shown.

use std::fmt;

use stridewise_core::__private::{Contents, Place};
use stridewise_core::value::Number;

use crate::report::dump::suspicion::Suspicion;

/// One number of a dump. It displays exactly, and with a `!` if it is suspicious: `0.5`, `NaN!`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// As the shader reads it.
    pub number: Number,
    /// Its bytes, as a little-endian integer.
    pub bits: u64,
    /// What is wrong with it, judged on its own.
    pub suspicion: Option<Suspicion>,
}

impl Cell {
    /// The `!` marks it where there is no colour.
    pub(crate) fn marked(&self, number: String) -> String {
        match self.suspicion {
            None => number,
            Some(Suspicion::IntegerBits) => format!("int({})!", self.bits),
            Some(_) => number + "!",
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.marked(exact(self.number)))
    }
}

/// A large float with an exponent, since its last digits would be zeros that mean nothing.
pub(crate) fn exact(number: Number) -> String {
    match number {
        Number::Float(float) if float.abs() >= 1e8 => format!("{float:e}"),
        _ => format!("{number:?}"),
    }
}

/// The first `most` numbers of a scalar, or of a list of numbers. Other types have none.
pub fn cells(place: Place<'_>, bytes: &[u8], most: usize) -> Vec<Cell> {
    let cell = |place: Place<'_>| {
        let Contents::Number(format) = place.contents() else { return None };
        let bits = format.bits(&bytes[place.offset as usize..]);
        let suspicion = Suspicion::of(format, bits).filter(|it| !it.is_weak(format));
        Some(Cell { number: format.number(bits), bits, suspicion })
    };
    match place.contents() {
        Contents::List(list) => list.elements(0).take(most).map_while(cell).collect(),
        _ => cell(place).into_iter().collect(),
    }
}
