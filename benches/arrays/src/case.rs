//! One measurement, and the line that carries it from one program to another.

use std::fmt;

/// One shape at one size: how many times faster we are than each rival.
pub struct Case {
    pub work: String,
    pub shape: String,
    pub seed: u64,
    pub is_padded: bool,
    pub gigabytes_per_second: f64,
    pub encase: f64,
    pub crevice: f64,
    pub memcpy: f64,
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { work, shape, seed, is_padded, gigabytes_per_second, encase, crevice, memcpy } =
            self;
        write!(
            formatter,
            "{work}\t{shape}\t{seed}\t{is_padded}\t{gigabytes_per_second:.3}\t{encase:.3}\t{crevice:.3}\t{memcpy:.3}"
        )
    }
}

impl Case {
    /// The case that `Display` wrote as `line`.
    pub fn parse(line: &str) -> Option<Self> {
        let mut cells = line.split('\t');
        Some(Self {
            work: cells.next()?.to_owned(),
            shape: cells.next()?.to_owned(),
            seed: cells.next()?.parse().ok()?,
            is_padded: cells.next()?.parse().ok()?,
            gigabytes_per_second: cells.next()?.parse().ok()?,
            encase: cells.next()?.parse().ok()?,
            crevice: cells.next()?.parse().ok()?,
            memcpy: cells.next()?.parse().ok()?,
        })
    }
}
