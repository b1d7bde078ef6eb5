use anyhow::{Result, ensure};
use glam::{Affine3A, BVec2, Mat3, Mat3A, Quat, Vec3, Vec3A};
use stridewise::prelude::*;

#[derive(Std430, Debug, PartialEq)]
#[layout(shader = "src/glam.comp")]
struct Body {
    position: Vec3,
    mass: f32,
    velocity: Vec3A,
    turn: Quat,
    inertia: Mat3,
    inverse: Mat3A,
    world: Affine3A,
    locked: BVec2,
}

pub fn check() -> Result<()> {
    let from = |first: u8| move |at: usize| f32::from(first) + at as f32;
    let body = Body {
        position: Vec3::new(1.0, 2.0, 3.0),
        mass: 4.0,
        velocity: Vec3A::new(5.0, 6.0, 7.0),
        turn: Quat::from_array(std::array::from_fn(from(8))),
        inertia: Mat3::from_cols_array(&std::array::from_fn(from(12))),
        inverse: Mat3A::from_cols_array(&std::array::from_fn(from(21))),
        world: Affine3A::from_cols_array(&std::array::from_fn(from(30))),
        locked: BVec2::new(false, true),
    };
    let bytes = Std430::to_vec(&body);
    let words: Vec<f32> = bytes.chunks(4).map(bytemuck::pod_read_unaligned).collect();
    let columns = (12..42_u8).step_by(3).flat_map(|first| [first, first + 1, first + 2, 0]);
    let expected = [1, 2, 3, 4, 5, 6, 7, 0, 8, 9, 10, 11].into_iter().chain(columns);
    ensure!(expected.map(f32::from).eq(words[..52].iter().copied()), "{words:?}");
    ensure!(Std430::read::<Body>(&bytes)? == body, "it does not read back");
    Ok(())
}
