use stridewise_core::layout::{Layout, Member, RuleSet};
use stridewise_core::{BindingPath, BoundRange, RangeError, RangeFault, Std430, Vector};

const WORDS: &Layout<'_> = Std430::layout::<[u32]>();
const POINTS: &Layout<'_> = Std430::layout::<[Vector<f32, 3>]>();

/// The length for `{ vec4; uint[]; }`.
fn len_after_vec4(range: u64, path: BindingPath) -> Result<usize, RangeError> {
    let mut members =
        [Member::new("bounds", Std430::layout::<Vector<f32, 4>>()), Member::new("votes", WORDS)];
    let block = RuleSet::Std430.structure("Tally", &mut members).unwrap();
    BoundRange::new(1024, 0, range).through(path).len(&block)
}

#[test]
fn a_length_is_a_constant() {
    const LEN: Result<usize, RangeError> = BoundRange::whole(1024, 256).len(WORDS);
    assert_eq!(LEN, Ok(192));
}

#[test]
fn vulkan_drops_a_partial_element_and_allows_none() {
    for path in [
        BindingPath::DescriptorSet,
        BindingPath::DescriptorBuffer { buffer_address: 256 },
        BindingPath::DescriptorHeap { buffer_address: 256 },
    ] {
        for (range, len) in [(1, 0), (16, 0), (19, 0), (20, 1), (257, 60)] {
            assert_eq!(len_after_vec4(range, path), Ok(len));
        }
        assert_eq!(BoundRange::new(1024, 0, 28).through(path).len(POINTS), Ok(1));
    }
}

#[test]
fn a_dynamic_offset_leaves_the_length_alone() {
    assert_eq!(BoundRange::new(1024, 0, 64).moved_by(960).len(WORDS), Ok(16));
}

#[test]
fn opengl_needs_one_element() {
    assert_eq!(len_after_vec4(20, BindingPath::OpenGl), Ok(1));
    assert_eq!(len_after_vec4(5000, BindingPath::OpenGl), Ok(252));
    assert_eq!(
        len_after_vec4(19, BindingPath::OpenGl).unwrap_err().fault,
        RangeFault::BelowMinimum { range: 19, minimum: 20 }
    );
}

#[test]
fn webgpu_needs_one_element_and_the_padding_of_the_struct() {
    assert_eq!(len_after_vec4(32, BindingPath::WebGpu), Ok(4));
    assert_eq!(len_after_vec4(36, BindingPath::WebGpu), Ok(5));
    assert_eq!(
        len_after_vec4(28, BindingPath::WebGpu).unwrap_err().fault,
        RangeFault::BelowMinimum { range: 28, minimum: 32 }
    );
}

#[test]
fn a_length_that_depends_on_the_wgpu_backend_is_refused() {
    let len = |range| BoundRange::new(64, 0, range).through(BindingPath::WebGpu).len(POINTS);
    assert_eq!((len(24), len(32)), (Ok(1), Ok(2)));
    assert_eq!(len(28).unwrap_err().fault, RangeFault::BackendsDisagree { range: 28, missing: 4 });
}

#[test]
fn a_length_that_direct3d_takes_from_the_rest_of_the_buffer_is_refused() {
    let range = BoundRange::new(1024, 256, 64).through(BindingPath::WebGpu);
    assert_eq!(range.len(WORDS), Ok(16));
    for moved in [range.moved_by(0), range.moved_by(256), range.moved_by(704)] {
        assert_eq!(moved.size(), Ok(64));
        let fault = moved.len(WORDS).unwrap_err().fault;
        assert_eq!(fault, RangeFault::DynamicLength { range: 64, rest: 768 });
    }
    let rest = BoundRange::new(1024, 256, 768).through(BindingPath::WebGpu).moved_by(0);
    assert_eq!(rest.len(WORDS), Ok(192));
}

#[test]
fn whole_elements_that_radv_would_lengthen_are_refused() {
    let (bytes, halves) = (Std430::layout::<[u8]>(), Std430::layout::<[u16]>());
    let triples = stridewise_core::Scalar::layout::<[Vector<u8, 3>]>();
    for path in [BindingPath::DescriptorSet, BindingPath::DescriptorBuffer { buffer_address: 256 }]
    {
        let len = |range, layout| {
            BoundRange::new(1024, 0, range).through(path).len(layout).map_err(|error| error.fault)
        };
        assert_eq!(len(6, halves), Err(RangeFault::RoundedUp { range: 6, added: 2 }));
        assert_eq!(len(7, bytes), Err(RangeFault::RoundedUp { range: 7, added: 1 }));
        assert_eq!(len(9, triples), Err(RangeFault::RoundedUp { range: 9, added: 3 }));
        let kept = [len(8, halves), len(7, halves), len(6, triples), len(257, WORDS)];
        assert_eq!(kept, [Ok(4), Ok(3), Ok(2), Ok(64)]);
    }
    assert!(BoundRange::whole(6, 0).len(halves).is_err());
    assert_eq!(BoundRange::new(8, 0, 6).through(BindingPath::OpenGl).len(halves), Ok(3));
    assert_eq!(halves.runtime_array().unwrap().len_for_range(6), Ok(3));
}

#[test]
fn no_length_where_the_shader_cannot_ask_for_one() {
    let whole = BoundRange::whole(1024, 0);
    let mapping = whole.through(BindingPath::HeapAddressMapping { buffer_address: 256 });
    let vuid = |range: BoundRange| range.len(WORDS).unwrap_err().vuid;
    assert_eq!(vuid(whole.uniform()), Some("VUID-StandaloneSpirv-OpArrayLength-11805"));
    assert_eq!(vuid(whole.uniform().through(BindingPath::WebGpu)), None);
    assert_eq!(vuid(mapping), Some("VUID-VkPipelineShaderStageCreateInfo-pNext-11378"));
    assert_eq!(vuid(BoundRange::whole(1 << 34, 0)), Some("VUID-RuntimeSpirv-OpArrayLength-11807"));
    assert_eq!(BoundRange::whole(1 << 34, 4).len(WORDS), Ok(u32::MAX as usize));
    assert_eq!(whole.len(Std430::layout::<u32>()).unwrap_err().fault, RangeFault::NoRuntimeArray);
}

#[test]
fn a_range_that_breaks_a_rule_has_no_length() {
    let range = BoundRange::new(64, 0, 68);
    assert_eq!(range.len(WORDS).unwrap_err(), range.size().unwrap_err());
}
