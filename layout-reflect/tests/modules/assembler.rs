//! Writes SPIR-V modules that no compiler would.

use spirv::{Decoration, Op, StorageClass};
use stridewise_reflect::{Error, Reader, Shader};

pub struct Assembler {
    pub words: Vec<u32>,
    pub float: u32,
    pub uint: u32,
}

impl Assembler {
    pub fn new() -> Self {
        let words = vec![spirv::MAGIC_NUMBER, 0x0001_0300, 0, 1, 0];
        let mut module = Self { words, float: 0, uint: 0 };
        module.emit(Op::MemoryModel, &[0, 1]);
        module.float = module.ty(Op::TypeFloat, &[32]);
        module.uint = module.ty(Op::TypeInt, &[32, 0]);
        module
    }

    pub fn emit(&mut self, op: Op, operands: &[u32]) {
        self.words.push((operands.len() as u32 + 1) << 16 | op as u32);
        self.words.extend(operands);
    }

    pub fn next_id(&self) -> u32 {
        self.words[3]
    }

    pub fn ty(&mut self, op: Op, operands: &[u32]) -> u32 {
        let id = self.next_id();
        self.words[3] += 1;
        self.emit(op, &[&[id], operands].concat());
        id
    }

    pub fn value(&mut self, op: Op, ty: u32, operands: &[u32]) -> u32 {
        let id = self.next_id();
        self.words[3] += 1;
        self.emit(op, &[&[ty, id], operands].concat());
        id
    }

    pub fn array(&mut self, element: u32, len: Option<u32>, stride: u32) -> u32 {
        let array = match len.map(|len| self.value(Op::Constant, self.uint, &[len])) {
            Some(len) => self.ty(Op::TypeArray, &[element, len]),
            None => self.ty(Op::TypeRuntimeArray, &[element]),
        };
        self.emit(Op::Decorate, &[array, Decoration::ArrayStride as u32, stride]);
        array
    }

    /// Takes each member's type and offset.
    pub fn structure(&mut self, members: &[(u32, u32)]) -> u32 {
        let types: Vec<u32> = members.iter().map(|&(ty, _)| ty).collect();
        let id = self.ty(Op::TypeStruct, &types);
        for (index, &(_, offset)) in (0..).zip(members) {
            self.emit(Op::MemberDecorate, &[id, index, Decoration::Offset as u32, offset]);
        }
        id
    }

    /// Binds the variable at set 0, binding 0.
    pub fn variable(&mut self, class: StorageClass, ty: u32) -> u32 {
        let pointer = self.ty(Op::TypePointer, &[class as u32, ty]);
        let variable = self.value(Op::Variable, pointer, &[class as u32]);
        self.emit(Op::Decorate, &[variable, Decoration::Binding as u32, 0]);
        variable
    }

    pub fn buffer(&mut self, members: &[(u32, u32)]) -> u32 {
        let block = self.structure(members);
        self.variable(StorageClass::StorageBuffer, block)
    }

    pub fn read(mut self) -> Result<Shader, Error> {
        self.value(Op::Function, 0, &[0, 0]);
        self.emit(Op::FunctionEnd, &[]);
        let bytes: Vec<u8> = self.words.iter().flat_map(|word| word.to_le_bytes()).collect();
        Reader::new().read_bytes("made.spv", &bytes)
    }

    /// The error for the module, or for its one block.
    pub fn error(self) -> Error {
        self.read().and_then(|shader| shader.block((0, 0)).map(drop)).unwrap_err()
    }
}
