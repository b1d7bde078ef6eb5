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
