//! The header and the stream of instructions.

use super::spec::{MAGIC_NUMBER, MAX_BOUND};
use crate::Error;

const HEADER_WORDS: usize = 5;

pub(super) fn damaged(cause: impl AsRef<str>) -> Error {
    Error::new(format!("the SPIR-V module is damaged: {}", cause.as_ref()))
        .with_help("compile it again, and copy it as a binary file")
}

/// A module's words in the host's byte order, with a header that has been checked.
pub(super) struct Binary {
    words: Vec<u32>,
}

impl Binary {
    pub fn new(bytes: &[u8]) -> Result<Self, Error> {
        if ![MAGIC_NUMBER.to_le_bytes(), MAGIC_NUMBER.to_be_bytes()]
            .iter()
            .any(|magic| bytes.starts_with(magic))
        {
            return Err(Error::new("this is not SPIR-V: it does not start with the magic number")
                .with_help(
                    "give the compiler's binary output; `spirv-as` makes it from assembly",
                ));
        }
        let (chunks, rest) = bytes.as_chunks::<4>();
        if !rest.is_empty() {
            return Err(damaged(format!("its {} bytes are not whole words", bytes.len())));
        }
        if chunks.len() < HEADER_WORDS {
            return Err(damaged("it ends inside its header"));
        }
        let words: Vec<u32> = if chunks[0] == MAGIC_NUMBER.to_le_bytes() {
            chunks.iter().map(|word| u32::from_le_bytes(*word)).collect()
        } else {
            chunks.iter().map(|word| u32::from_be_bytes(*word)).collect()
        };
        let binary = Self { words };
        let (major, minor) = binary.version();
        if major != 1 || minor > 6 {
            return Err(Error::new(format!(
                "the module is SPIR-V {major}.{minor}, and only 1.0 to 1.6 are read"
            )));
        }
        let bound = binary.bound();
        if bound > MAX_BOUND {
            return Err(Error::new(format!(
                "the module's id bound is {bound}, past SPIR-V's limit of {MAX_BOUND}"
            )));
        }
        Ok(binary)
    }

    pub fn version(&self) -> (u8, u8) {
        let [_, major, minor, _] = self.words[1].to_be_bytes();
        (major, minor)
    }

    pub fn generator(&self) -> u32 {
        self.words[2] >> 16
    }

    /// Every id is below this.
    pub fn bound(&self) -> u32 {
        self.words[3]
    }

    /// Gives each instruction in turn to `visit`.
    pub fn walk<'b>(
        &'b self,
        visit: &mut dyn FnMut(Instruction<'b>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut position = HEADER_WORDS;
        while position < self.words.len() {
            let len = (self.words[position] >> 16) as usize;
            if len == 0 || position + len > self.words.len() {
                let fault = if len == 0 { "has length zero" } else { "runs past the end" };
                return Err(damaged(format!("the instruction at byte {} {fault}", position * 4)));
            }
            visit(self.instruction_at(position as u32))?;
            position += len;
        }
        Ok(())
    }

    /// `position` is that of an instruction that [`Self::walk`] gave.
    pub fn instruction_at(&self, position: u32) -> Instruction<'_> {
        let words = &self.words[position as usize..];
        let operands = &words[1..(words[0] >> 16) as usize];
        Instruction { opcode: words[0] & 0xffff, operands, position }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Instruction<'b> {
    pub opcode: u32,
    pub operands: &'b [u32],
    /// In words from the start of the module, so never 0.
    pub position: u32,
}

impl<'b> Instruction<'b> {
    pub fn operand(&self, index: usize) -> Result<u32, Error> {
        self.operands.get(index).copied().ok_or_else(|| self.fault("lacks an operand"))
    }

    pub fn operands_from(&self, index: usize) -> &'b [u32] {
        self.operands.get(index..).unwrap_or_default()
    }

    /// The string that starts at an operand, cut to at most `limit` bytes.
    pub fn string(&self, index: usize, limit: usize) -> String {
        let bytes = self.operands_from(index).iter().flat_map(|word| word.to_le_bytes());
        let bytes: Vec<u8> = bytes.take(limit).take_while(|&byte| byte != 0).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn fault(&self, what: &str) -> Error {
        damaged(format!("the instruction at byte {} {what}", self.position * 4))
    }
}
