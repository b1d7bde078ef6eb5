use stridewise_reflect::Reader;
use stridewise_tools::bindings::{Bindings, Options};

use crate::SHADERS;

#[test]
fn a_changed_word_gives_a_layout_or_an_error() {
    let (mut random, mut merged) = (fastrand::Rng::with_seed(5), 0);
    for name in ["kinds.spv", "handles.spv", "heap.spv", "wrappers.spv"] {
        let original = std::fs::read(format!("{SHADERS}/{name}")).unwrap();
        for _ in 0..300 {
            let mut bytes = original.clone();
            bytes[random.usize(..original.len() / 4) * 4] = random.u8(..);
            let interface = Reader::new().interface_from_bytes(name, &bytes);
            if let Ok(bindings) = interface.and_then(|interface| Bindings::new([interface])) {
                let options = Options::new().wgpu_native(true);
                _ = (
                    bindings.vulkan(&options),
                    bindings.metal(&options),
                    bindings.webgpu(&options),
                );
                merged += 1;
            }
        }
    }
    assert!((100..1200).contains(&merged), "{merged}");
}
