//! Hands what stridewise converts to each version of wgpu, and derives with each version of glam.
//! The code for a library is written once, as a user of that version alone would write it.
//!
//! `cargo run --manifest-path conformance/versions/Cargo.toml`

use std::process::ExitCode;

use harness::Tally;

fn main() -> ExitCode {
    let mut tally = Tally::default();
    macro_rules! with {
        ($feature:literal, $version:ident as $library:ident, $file:literal) => {
            #[cfg(feature = $feature)]
            {
                mod user {
                    use $version as $library;
                    include!($file);
                }
                tally.record(stringify!($version), String::new, user::check());
            }
        };
    }
    with!("wgpu-29", wgpu_29 as wgpu, "wgpu.rs");
    with!("wgpu-30", wgpu_30 as wgpu, "wgpu.rs");
    with!("wgpu-31", wgpu_31 as wgpu, "wgpu.rs");
    with!("glam", glam_030 as glam, "glam.rs");
    with!("glam", glam_031 as glam, "glam.rs");
    with!("glam", glam_032 as glam, "glam.rs");
    with!("glam", glam_033 as glam, "glam.rs");
    #[cfg(feature = "glam")]
    {
        use stridewise::Std430;
        let sizes = [Std430::layout::<glam_031::Affine3>(), Std430::layout::<glam_032::Affine3>()];
        assert_eq!(sizes.map(|layout| layout.size), [64; 2], "as a `mat4x3`");
    }
    tally.conclude()
}
