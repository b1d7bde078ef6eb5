//! The step of an indexed buffer reference. The expected values are the constants that glslang adds
//! to each address in `steps.spv`.

use stridewise_reflect::Reader;

use crate::{assert_says, fixture, fixture_bytes};

#[test]
fn the_step_is_the_size_rounded_up_to_the_references_alignment() {
    for name in ["steps.comp", "steps.spv"] {
        let shader = fixture(name);
        let steps = ["Mark", "Tight", "Word", "Wide", "Open", "Push"];
        let steps = steps.map(|block| shader.block(block).unwrap().stride);
        assert_eq!(steps, [Some(32), Some(20), Some(16), Some(64), None, None], "{name}");
    }
}

#[test]
fn a_step_that_spirv_does_not_show_is_refused() {
    assert_eq!(fixture("steps.comp").block("Vague").unwrap().stride, Some(64));
    assert_says(fixture("steps.spv").block("Vague").unwrap_err(), &["32 or 128", "GLSL source"]);
}

#[test]
fn a_reference_that_cannot_be_indexed_has_no_step() {
    let source = String::from_utf8(fixture_bytes("steps.comp")).unwrap();
    let source = source.replace("reference2", "reference");
    let shader = Reader::new().read_bytes("steps.comp", source.as_bytes()).unwrap();
    assert_eq!(shader.block("Mark").unwrap().stride, None);
}

#[test]
fn an_alignment_below_the_widest_number_is_refused() {
    let source = b"struct S { double d; };
        layout(buffer_reference, buffer_reference_align = 4) buffer B { float a; S s[2]; };";
    let shader = Reader::new().read_bytes("a.comp", source).unwrap();
    assert_says(shader.block("B").unwrap_err(), &["a.comp:2", "`buffer_reference_align = 8`"]);
}
