//! The generator's output is committed, so that it is compiled and linted with the rest.
//! To renew it: `stridewise rust plain > plain.rs`, the same for `pointers`, and `stridewise rust glam --glam > glam.rs`.

mod plain;
mod pointers;
#[path = "glam.rs"]
mod with_glam;

use stridewise::{Scalar, Std140, Std430};
use stridewise_build::Shaders;

fn shaders(folder: &str) -> Shaders {
    Shaders::new(format!("{}/tests/build/generated/{folder}", env!("CARGO_MANIFEST_DIR")))
}

#[test]
fn the_committed_output_is_current() {
    let committed = |text: &str| text.replace("\r\n", "\n");
    assert_eq!(shaders("plain").to_rust().unwrap(), committed(include_str!("plain.rs")));
    assert_eq!(shaders("pointers").to_rust().unwrap(), committed(include_str!("pointers.rs")));
    assert_eq!(shaders("glam").glam().to_rust().unwrap(), committed(include_str!("glam.rs")));
}

#[test]
fn it_has_the_constants_and_entry_points() {
    use plain::{entry_points, shader_constants};

    assert_eq!(plain::Tiles::default().cells.len(), shader_constants::ROWS as usize);
    assert_eq!((shader_constants::TINT, shader_constants::FAR), ([0.5, 1.0, 0.1], 1 << 40));
    assert_eq!((entry_points::BLUR, entry_points::BLUR_WORKGROUP_SIZE), ("blur", [4, 2, 1]));
}

#[test]
fn it_passes_the_shader_check() {
    let all = shaders("plain");
    all.check::<Std430, plain::VecData>("Vec").unwrap();
    all.check::<Std140, plain::Shared>("Shared").unwrap();
    all.check::<Std430, plain::Node>("Node").unwrap();
    all.check::<Scalar, plain::Tails>("Tails").unwrap();
    all.check::<Std430, plain::Push>("Push").unwrap();
    all.check::<Std430, plain::Slots>("slots").unwrap();
    all.check::<Std430, plain::SizedData>("sized").unwrap();
    all.check::<Scalar, plain::Mark>("Mark").unwrap();
    assert_eq!(Scalar::to_vec(&[plain::Mark::default(); 2]).len(), 64);
    shaders("glam").check::<Std430, with_glam::Types>("Types").unwrap();
}

#[test]
fn its_pointers_lead_to_the_right_targets() {
    let all = shaders("pointers");
    all.check::<Std430, pointers::Shared>("Shared").unwrap();
    all.check::<Std430, pointers::Arguments>("Arguments").unwrap();
    let one = shaders("pointers/one.comp");
    one.check::<Std430, pointers::OneSplit>("Split").unwrap();
    assert!(one.check::<Std430, pointers::TwoSplit>("Split").is_err());
}
