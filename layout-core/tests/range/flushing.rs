use stridewise_core::layout::WHOLE_SIZE;
use stridewise_core::{MappedMemory, RangeFault, Std430};

#[test]
fn atoms_count_from_the_start_of_the_memory() {
    let element = Std430::element::<[u32]>(5).unwrap();
    let memory = MappedMemory::new(1000, 64);
    assert_eq!(memory.flush_range(0, element.range()), Ok(0..64));
    assert_eq!(memory.flush_range(42, element.range()), Ok(0..128));
    assert_eq!(memory.flush_range(44, element.range()), Ok(64..128));
    assert_eq!(memory.flush_range(976, element.range()), Ok(960..1000));
}

/// `VkMappedMemoryRange` 00687 and 01390, and no atom more than is needed.
#[test]
fn every_range_of_a_small_memory_keeps_the_rules() {
    let (size, atom) = (45, 8);
    for start in 0..size {
        for end in start + 1..=size {
            let flush = MappedMemory::new(size, atom).flush_range(0, start..end).unwrap();
            assert!(flush.start.is_multiple_of(atom));
            assert!(flush.end == size || flush.end.is_multiple_of(atom) && flush.end < size);
            assert!((flush.start..flush.start + atom).contains(&start));
            assert!((end..end + atom).contains(&flush.end));
        }
    }
}

#[test]
fn whole_atoms_must_be_mapped() {
    let memory = MappedMemory::new(1000, 64).mapped(100, 200);
    assert_eq!(memory.flush_range(100, 28..156), Ok(128..256));
    for (bytes, start, end) in [(27..30, 64, 192), (150..157, 192, 320)] {
        let error = memory.flush_range(100, bytes).unwrap_err();
        assert_eq!(
            error.fault,
            RangeFault::AtomsNotMapped { start, end, map_start: 100, map_end: 300 }
        );
        assert_eq!(error.vuid, Some("VUID-VkMappedMemoryRange-size-00685"));
    }
    assert_eq!(memory.mapped(128, WHOLE_SIZE).flush_range(990, 0..10), Ok(960..1000));
}

#[test]
fn bad_input_is_an_error() {
    let fault = |memory: MappedMemory, base| memory.flush_range(base, 0..8).unwrap_err().fault;
    assert_eq!(
        fault(MappedMemory::new(1000, 64), 996),
        RangeFault::NotMapped { start: 996, end: 1004, map_start: 0, map_end: 1000 }
    );
    assert!(matches!(fault(MappedMemory::new(1000, 64), u64::MAX), RangeFault::NotMapped { .. }));
    assert_eq!(fault(MappedMemory::new(1000, 0), 0), RangeFault::ZeroAtom);
    assert_eq!(fault(MappedMemory::new(WHOLE_SIZE, 64), 0), RangeFault::UnknownBufferSize);
}
