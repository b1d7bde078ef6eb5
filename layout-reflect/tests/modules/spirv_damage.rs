//! Damaged and oversized modules get an error, never a hang or a panic.

use spirv::{Decoration, Op, StorageClass};
use stridewise_reflect::{Reader, limits};

use crate::assembler::Assembler;
use crate::{assert_says, fixture_bytes};

#[test]
fn every_truncation_is_refused() {
    let bytes = fixture_bytes("particles.slang.spv");
    for len in 0..bytes.len() {
        assert!(Reader::new().read_bytes("cut.spv", &bytes[..len]).is_err(), "cut at {len}");
    }
}

#[test]
fn no_changed_word_panics() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut refused = 0;
    for name in
        ["blocks.1.6.spv", "wrappers.spv", "dxc.spv", "heap.spv", "kinds.spv", "handles.spv"]
    {
        let clean = fixture_bytes(name);
        for _ in 0..500 {
            let mut bytes = clean.clone();
            for _ in 0..random.usize(1..4) {
                let word = random.choice(bytes.as_chunks_mut::<4>().0).unwrap();
                let old = u32::from_le_bytes(*word);
                let choices = [0, u32::MAX, random.u32(..80), old ^ (1 << random.u32(..32))];
                *word = random.choice(choices).unwrap().to_le_bytes();
            }
            refused += usize::from(Reader::new().read_bytes("changed.spv", &bytes).is_err());
        }
    }
    assert!(refused > 400, "only {refused} were refused");
}

#[track_caller]
fn assert_refused(cause: &str, build: impl FnOnce(&mut Assembler)) {
    let mut module = Assembler::new();
    build(&mut module);
    assert_says(module.error(), &["made.spv", cause]);
}

#[test]
fn a_damaged_stream_is_named() {
    assert_refused("magic number", |module| module.words[0] = 7);
    assert_refused("SPIR-V 1.7", |module| module.words[1] = 0x0001_0700);
    assert_refused("length zero", |module| module.words.push(0));
    assert_refused("past the end", |module| module.words.push(0xffff_0000));
    assert_refused("id bound", |module| module.words[3] = u32::MAX - 1);
    assert_refused("past the header's bound", |module| module.emit(Op::TypeVoid, &[u32::MAX]));
    assert_refused("second time", |module| module.emit(Op::TypeVoid, &[module.float]));
    assert_refused("lacks an operand", |module| module.emit(Op::Decorate, &[1]));
    assert_refused("two values", |module| {
        let variable = module.buffer(&[(module.float, 0)]);
        module.emit(Op::Decorate, &[variable, Decoration::Binding as u32, 1]);
    });
}

#[test]
fn a_cycle_is_refused() {
    assert_refused("defined before it", |module| _ = module.buffer(&[(module.next_id(), 0)]));
    assert_refused("defined before it", |module| {
        let array = module.array(module.next_id(), None, 4);
        module.variable(StorageClass::StorageBuffer, array);
    });
    assert_refused("defined before it", |module| {
        let operands = [Op::IAdd as u32, module.next_id(), module.next_id()];
        let len = module.value(Op::SpecConstantOp, module.uint, &operands);
        let array = module.ty(Op::TypeArray, &[module.float, len]);
        module.emit(Op::Decorate, &[array, Decoration::ArrayStride as u32, 4]);
        module.buffer(&[(array, 0)]);
    });
}

#[test]
fn an_impossible_layout_is_refused() {
    assert_refused("overlaps", |module| _ = module.buffer(&[(module.float, 0), (module.uint, 0)]));
    assert_refused("offset 2 is not a multiple", |module| _ = module.buffer(&[(module.float, 2)]));
    assert_refused("at least one member", |module| _ = module.buffer(&[]));
    assert_refused("`Offset` decoration is missing", |module| {
        let block = module.ty(Op::TypeStruct, &[module.float]);
        module.variable(StorageClass::Uniform, block);
    });
    for (cause, len, stride) in
        [("stride 0", Some(2), 0), ("at least one element", Some(0), 4), ("last member", None, 4)]
    {
        assert_refused(cause, |module| {
            let array = module.array(module.float, len, stride);
            module.buffer(&[(array, 0), (module.float, 64)]);
        });
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_refused("nest deeper", |module| {
        let nested = (0..50_000).fold(module.float, |inner, _| module.structure(&[(inner, 0)]));
        module.buffer(&[(nested, 0)]);
    });
    assert_refused(&limits::BLOCK_SIZE.to_string(), |module| {
        let array = module.array(module.float, Some(u32::MAX), 1 << 31);
        module.buffer(&[(array, 0)]);
    });
    assert_refused(&limits::MEMBERS.to_string(), |module| {
        let doubled = doubling_struct(module, 28);
        module.buffer(&[(doubled, 0)]);
    });
    assert_refused(&limits::SHADER_MEMBERS.to_string(), |module| {
        let doubled = doubling_struct(module, 14);
        (0..10_000).for_each(|_| _ = module.buffer(&[(doubled, 0)]));
    });
    assert_refused(&limits::SPIRV_DECLARATIONS.to_string(), |module| {
        let group = module.ty(Op::DecorationGroup, &[]);
        module.emit(Op::Decorate, &[group, Decoration::Block as u32]);
        (0..2).for_each(|_| module.emit(Op::GroupDecorate, &vec![group; 60_000]));
    });
}

fn doubling_struct(module: &mut Assembler, levels: u32) -> u32 {
    (0..levels).fold(module.float, |half, level| module.structure(&[(half, 0), (half, 4 << level)]))
}
