//! The guide's program needs a device, so it runs as an example. The two must stay the same.

const GUIDE: &str = include_str!("../../../docs/guide-wgpu.md");

/// The lines in the guide's blocks of this language, without the empty ones.
fn code(language: &str) -> Vec<&'static str> {
    let blocks = GUIDE.split("```").filter_map(|block| block.strip_prefix(language));
    blocks.flat_map(str::lines).filter(|line| !line.is_empty()).collect()
}

fn lines(file: &str) -> Vec<&str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with("//!")).collect()
}

#[test]
fn the_guide_shows_the_example_that_runs() {
    let program = include_str!("../../../examples/gpu/examples/wgpu_start.rs");
    assert_eq!(code("rust,ignore"), lines(program));
    assert_eq!(code("wgsl"), lines(include_str!("../../../examples/gpu/shaders/balls.wgsl")));
}
