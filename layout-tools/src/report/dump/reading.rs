//! Gets from a stream the part of a dump that was asked for.

use std::io::Read;
use std::ops::Range;

use stridewise_core::__private::Place;
use stridewise_reflect::Error;

use super::error::DumpError;
use super::selection::{Dump, Rows};
use super::stream::{Stream, Summary};
use crate::report::words::counted;

/// The bytes of the chosen value, apart from the elements of a runtime array.
pub struct Held {
    pub bytes: Vec<u8>,
    /// Where they lie in the dump.
    pub base: u64,
}

impl Held {
    /// `place`, counted from the start of these bytes.
    pub fn local<'a>(&self, place: Place<'a>) -> Place<'a> {
        Place { offset: place.offset - self.base, ..place }
    }
}

/// Consecutive rows.
pub struct Batch<'a> {
    pub indices: Range<u64>,
    /// From the start of the first.
    bytes: &'a [u8],
    stride: u64,
    /// The offsets at which something suspicious was first seen, up to the end of these rows.
    pub firsts: Vec<u64>,
}

impl<'a> Batch<'a> {
    /// The last of a fixed array may lack its padding.
    #[inline]
    pub fn row(&self, index: u64) -> &'a [u8] {
        let rest = &self.bytes[((index - self.indices.start) * self.stride) as usize..];
        &rest[..self.stride.min(rest.len() as u64) as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = (u64, &'a [u8])> {
        self.indices.clone().map(|index| (index, self.row(index)))
    }
}

pub struct Reading<'a, R> {
    stream: Stream<'a, R>,
    rows: Option<Rows<'a>>,
    /// The rows that are still to come.
    wanted: Range<u64>,
}

impl<'a, R: Read> Reading<'a, R> {
    /// Reads up to the first thing that is wanted, so that a refusal comes before any output.
    pub fn open(dump: &'a Dump<'a>, reader: R) -> Result<(Self, Held), DumpError> {
        let (stream, head) = Stream::open(dump, reader)?;
        let wanted = dump.elements.clone().unwrap_or(0..u64::MAX);
        let mut reading = Self { stream, rows: dump.rows(), wanted };
        let mut held = Held { bytes: head, base: 0 };

        if let Some(array) = dump.schema.root().0.runtime_array()
            && dump.place.runtime_array().is_none()
            && dump.place.offset >= array.first.offset
        {
            let index = (dump.place.offset - array.first.offset) / array.stride;
            let len = reading.seek(index)?;
            if index >= len {
                return Err(past_the_end(&format!("`{}`", dump.path), len));
            }
            let (indices, bytes) = reading.stream.batch();
            held = Held { bytes: bytes.to_vec(), base: array.at(indices.start).offset };
        }
        if let Some(Range { start, .. }) = dump.elements {
            let Some(rows) = dump.rows() else {
                let error = Error::new("there is no array to choose elements of");
                return Err(error.with_help("name one with --member").into());
            };
            let len = rows.list.len.map_or_else(|| reading.seek(start), Ok)?;
            if start >= len.max(1) {
                return Err(past_the_end(&format!("`{}[{start}]`", rows.path), len));
            }
        }
        Ok((reading, held))
    }

    /// Reads up to the batch with element `index`, and returns how many elements were seen.
    fn seek(&mut self, index: u64) -> Result<u64, DumpError> {
        while self.stream.batch().0.end <= index && self.stream.advance()? {}
        Ok(self.stream.batch().0.end)
    }

    /// The next of the chosen rows, if any is left.
    pub fn next<'s>(&'s mut self, held: &'s Held) -> Result<Option<Batch<'s>>, DumpError> {
        let Some(list) = self.rows.as_ref().map(|rows| rows.list) else { return Ok(None) };
        if list.len.is_none() && !self.wanted.is_empty() {
            self.seek(self.wanted.start)?;
        }
        let (there, bytes) = match list.len {
            Some(len) => (0..len, &held.bytes[held.local(list.first).offset as usize..]),
            None => self.stream.batch(),
        };
        let indices = self.wanted.start..self.wanted.end.min(there.end);
        if indices.is_empty() {
            return Ok(None);
        }
        self.wanted.start = indices.end;
        let bytes = &bytes[((indices.start - there.start) * list.stride) as usize..];
        Ok(Some(Batch {
            indices,
            bytes,
            stride: list.stride,
            firsts: self.stream.firsts().collect(),
        }))
    }

    pub fn finish(self) -> Result<Summary, DumpError> {
        self.stream.finish()
    }
}

fn past_the_end(what: &str, len: u64) -> DumpError {
    Error::new(format!("there is no {what}: the array has {}", counted(len, "element"))).into()
}
