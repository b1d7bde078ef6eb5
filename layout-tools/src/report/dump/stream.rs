//! Reads a dump once, from start to end, and examines it on the way.

use std::io::Read;
use std::ops::Range;

use stridewise_core::__private::{List, Place};
use stridewise_reflect::Error;

use super::error::DumpError;
use super::findings::{Finding, Scan};
use super::hint::{Hint, Sample};
use super::plan::{Plan, is_zero};
use super::selection::Dump;
use crate::report::words::counted;

/// Bytes of elements that are read at once.
const BATCH: u64 = 1 << 18;
/// Bytes that a hint goes by.
const SAMPLE: usize = 1 << 16;

/// What there is to say about a whole dump, whichever part of it was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Its bytes.
    pub size: u64,
    /// The length of the runtime array, as the shader sees it.
    pub len: Option<u64>,
    /// How many elements at the end of the runtime array are all zeros.
    pub zero_elements: u64,
    /// The bytes after the block, or after its last whole element.
    pub left_over: u64,
    /// The first 200, in the order of the members.
    pub findings: Vec<Finding>,
    /// How many more there are.
    pub omitted_findings: usize,
    /// A guess at the cause, where there is a good one.
    pub hint: Option<Hint>,
}

impl Summary {
    /// As many findings as fit on a screen, and how many that leaves out.
    pub fn first_findings(&self) -> (&[Finding], usize) {
        let (first, rest) = self.findings.split_at(self.findings.len().min(12));
        (first, rest.len() + self.omitted_findings)
    }

    /// "120 bytes, 3 elements".
    pub fn size_note(&self) -> String {
        let mut note = counted(self.size, "byte");
        if let Some(len) = self.len {
            note += &format!(", {}", counted(len, "element"));
            if (2..len).contains(&self.zero_elements) {
                note += &format!("; those from [{}] on are all zeros", len - self.zero_elements);
            }
        }
        note
    }

    /// "16 bytes are left over after the last whole element".
    pub fn left_over_note(&self) -> Option<String> {
        let verb = if self.left_over == 1 { "is" } else { "are" };
        let place = match self.len {
            None => "after the block",
            Some(0) => "where the first element would start",
            Some(_) => "after the last whole element",
        };
        let bytes = counted(self.left_over, "byte");
        (self.left_over > 0).then(|| format!("{bytes} {verb} left over {place}"))
    }
}

pub struct Stream<'a, R> {
    dump: &'a Dump<'a>,
    reader: R,
    array: Option<List<'a>>,
    /// Whole elements of the runtime array, and perhaps the start of one more.
    batch: Vec<u8>,
    /// The indices of those elements.
    indices: Range<u64>,
    head_size: u64,
    head_scan: Scan,
    element_scan: Option<Scan>,
    sample: Vec<u8>,
    size: u64,
    zeros_from: u64,
    is_at_end: bool,
}

impl<'a, R: Read> Stream<'a, R> {
    /// Also returns the bytes before the runtime array, or all those of the block.
    pub fn open(dump: &'a Dump<'a>, reader: R) -> Result<(Self, Vec<u8>), DumpError> {
        let (block, path) = dump.schema.root();
        let array = block.runtime_array();
        let head_size = array.map_or(dump.view.block().layout.padded_size(), |it| it.first.offset);
        let element_plan = |it: List<'_>| Plan::new(Place { offset: 0, ..it.first }, 0, it.stride);
        let mut stream = Self {
            dump,
            reader,
            array,
            batch: Vec::new(),
            indices: 0..0,
            head_size,
            head_scan: Scan::new(Plan::new(block, 0, head_size)),
            element_scan: array.map(element_plan).map(Scan::new),
            sample: Vec::new(),
            size: 0,
            zeros_from: 0,
            is_at_end: false,
        };
        stream.read(head_size)?;
        let head = std::mem::take(&mut stream.batch);
        if let Err(short) = dump.schema.require(block, &path, stream.size) {
            let error = Error::new(format!("the dump is too short for {short}"));
            let hint = stream.hint().filter(|hint| !matches!(hint, Hint::Filled(_) | Hint::Noise));
            return Err(match hint {
                Some(hint) => error.with_help(hint.to_string()).into(),
                None => error.into(),
            });
        }
        stream.head_scan.add(0, &head);
        Ok((stream, head))
    }

    /// Memory follows the bytes that arrive, and not those that the block claims.
    fn read(&mut self, size: u64) -> Result<(), DumpError> {
        self.batch.clear();
        if !self.is_at_end {
            let mut limited = self.reader.by_ref().take(size);
            limited.read_to_end(&mut self.batch).map_err(DumpError::Read)?;
            self.is_at_end = (self.batch.len() as u64) < size;
        }
        let bytes = &self.batch[..];
        self.sample.extend(&bytes[..bytes.len().min(SAMPLE - self.sample.len())]);
        if !is_zero(bytes) {
            let last = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0);
            self.zeros_from = self.size + last as u64 + 1;
        }
        self.size += bytes.len() as u64;
        Ok(())
    }

    /// Reads the next elements of the runtime array. `false` if there are no more.
    pub fn advance(&mut self) -> Result<bool, DumpError> {
        let stride = self.array.map_or(1, |array| array.stride);
        self.read((BATCH / stride).max(1) * stride)?;
        let start = self.indices.end;
        self.indices = start..start + self.batch.len() as u64 / stride;
        if let (Some(array), Some(scan)) = (self.array, &mut self.element_scan) {
            for (index, element) in self.indices.clone().zip(self.batch.chunks(stride as usize)) {
                scan.add(array.at(index).offset, element);
            }
        }
        Ok(!self.indices.is_empty())
    }

    /// The indices of the elements that were read last, and their bytes.
    pub fn batch(&self) -> (Range<u64>, &[u8]) {
        (self.indices.clone(), &self.batch)
    }

    /// The offsets at which something suspicious was first seen, so far.
    pub fn firsts(&self) -> impl Iterator<Item = u64> {
        self.scans().flat_map(|scan| &scan.firsts).copied()
    }

    fn scans(&self) -> impl Iterator<Item = &Scan> {
        [&self.head_scan].into_iter().chain(&self.element_scan)
    }

    fn hint(&self) -> Option<Hint> {
        let sample = Sample { bytes: &self.sample, size: self.size, zeros_from: self.zeros_from };
        Hint::of(self.dump.view, sample)
    }

    pub fn finish(mut self) -> Result<Summary, DumpError> {
        while self.advance()? {}
        let len = self.array.map(|array| array.len_in(self.size));
        let stride = self.array.map_or(1, |array| array.stride);
        let in_use = self.zeros_from.saturating_sub(self.head_size).div_ceil(stride);
        let mut findings = Vec::new();
        let omitted = self.scans().map(|scan| scan.list(&self.dump.schema, &mut findings)).sum();
        Ok(Summary {
            size: self.size,
            len,
            zero_elements: len.unwrap_or(0).saturating_sub(in_use),
            left_over: self.size.saturating_sub(self.head_size + len.unwrap_or(0) * stride),
            findings,
            omitted_findings: omitted,
            hint: self.hint(),
        })
    }
}
