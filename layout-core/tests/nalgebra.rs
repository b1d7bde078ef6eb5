//! nalgebra's types. They are tested here so that the examples need not build it.

use std::fmt::Debug;

use nalgebra::{Matrix2x3, Matrix3, Point2, Quaternion, UnitQuaternion, Vector3};
use stridewise_core::{FromGpu, RowMajor, Std430};

fn assert_stored_as<T: FromGpu<Std430> + Copy + PartialEq + Debug>(value: T, expected: &[f32]) {
    for count in [1, 67] {
        let (values, bytes) =
            (vec![value; count], bytemuck::cast_slice::<f32, u8>(expected).repeat(count));
        assert_eq!(Std430::to_vec(&values), bytes);
        assert_eq!(Std430::read(&bytes), Ok(values));
    }
}

#[test]
fn each_type_is_its_columns() {
    assert_stored_as(Vector3::new(1_f32, 2., 3.), &[1., 2., 3., 0.]);
    assert_stored_as(Point2::new(1_f32, 2.), &[1., 2.]);
    assert_stored_as(Quaternion::new(4_f32, 1., 2., 3.), &[1., 2., 3., 4.]);
    assert_stored_as(
        UnitQuaternion::new_unchecked(Quaternion::new(1_f32, 0., 0., 0.)),
        &[0., 0., 0., 1.],
    );
    let by_rows = Matrix2x3::new(1_f32, 2., 3., 4., 5., 6.);
    assert_stored_as(by_rows, &[1., 4., 2., 5., 3., 6.]);
    assert_stored_as(RowMajor(by_rows), &[1., 2., 3., 0., 4., 5., 6., 0.]);
    assert_stored_as(Matrix3::<f32>::identity(), &[1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0.]);
}
