use stridewise_core::{BindingPath, BoundRange, BufferLimits, Error, RangeFault, Std430, Vector};
use wgpu_types::{BufferSize, Limits, WriteOnly};

use crate::LIMITS;

#[test]
fn binding_sizes_go_both_ways() {
    for (size, range) in [(BufferSize::new(100), 100), (None, u64::MAX)] {
        let bound = BoundRange::new(1024, 256, range);
        assert_eq!((bound.offset(), bound.wgpu_size()), (256, Ok(size)));
        assert_eq!(BoundRange::from_wgpu(1024, 256, size), bound.through(BindingPath::WebGpu));
    }
}

#[test]
fn an_empty_range_does_not_become_the_whole_buffer() {
    assert_eq!(BoundRange::new(1024, 0, 0).wgpu_size().unwrap_err().fault, RangeFault::Empty);
}

#[test]
fn wgpu_has_no_whole_size_but_none() {
    let error = BoundRange::from_wgpu(1024, 0, Some(BufferSize::MAX)).size().unwrap_err();
    assert!(matches!(error.fault, RangeFault::RangePastEnd { .. }));
}

#[test]
fn limits_go_both_ways() {
    assert_eq!(BufferLimits::from(Limits::default()), BufferLimits::WEBGPU);
    assert_eq!(
        BufferLimits::from(Limits::downlevel_defaults()),
        BufferLimits::WEBGPU_COMPATIBILITY
    );
    let limits = Limits::from(LIMITS);
    assert_eq!(limits.min_uniform_buffer_offset_alignment, 64);
    assert_eq!(limits.max_storage_buffer_binding_size, 2048);
    assert_eq!(BufferLimits::from(limits), LIMITS);

    let large = BufferLimits { max_storage_range: 1 << 30, ..LIMITS };
    assert_eq!(Limits::from(large).max_buffer_size, 1 << 30);
}

#[test]
fn values_are_written_to_write_only_views() {
    let points = [Vector([1u32, 2, 3]), Vector([4, 5, 6])];
    let mut words = [u32::MAX; 9];
    let mut view = WriteOnly::from_mut(bytemuck::cast_slice_mut::<_, u8>(&mut words));

    let too_short = Std430::write(&points[..], view.slice(8..));
    assert_eq!(too_short, Err(Error::TooShort { needed: 32, available: 28 }));
    assert_eq!(Std430::write(&points[..], view.slice(..)), Ok(32));
    let second = Std430::element::<[Vector<u32, 3>]>(1).unwrap();
    assert_eq!(second.write(&Vector([7u32, 8, 9]), view), Ok(16..28));
    assert_eq!(words, [1, 2, 3, 0, 7, 8, 9, 0, u32::MAX]);
}
