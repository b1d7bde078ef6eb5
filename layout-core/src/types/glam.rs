//! glam's vectors, quaternions, matrices and affine transforms.
//!
//! glam documents each of its numeric types as `repr(C)` or transparent, holding its components in
//! order, column by column, and as valid for any bits. That is what `in_columns` claims.
#![allow(unused_macros, reason = "no version of glam may be on")]

macro_rules! vectors {
    ($glam:ident: $($lane:ty => [$($name:ident $len:literal),+];)+) => {$($(
        library_vector!(
            [] $glam::$name as [$lane; $len],
            in_columns(size_of::<Self>(), 0),
            |vector| vector.to_array(),
            $glam::$name::from_array
        );
    )+)+};
}

/// Masks have a different form on each CPU, so they are only converted.
macro_rules! masks {
    ($glam:ident: $($name:ident $len:literal),+) => {$(
        library_vector!([] $glam::$name as [bool; $len], indirect(), |mask| (*mask).into(), $glam::$name::from_array);
    )+};
}

macro_rules! matrices {
    ($glam:ident: $($name:ident = [$column:ident; $columns:literal] as [$lane:ty; $rows:literal];)+) => {$(
        library_matrix!(
            [] $glam::$name as [[$lane; $rows]; $columns],
            in_columns(size_of::<Self>(), size_of::<$glam::$column>()),
            |matrix| matrix.to_cols_array_2d(),
            |columns| $glam::$name::from_cols_array_2d(&columns)
        );
    )+};
}

macro_rules! types_of_030 {
    ($glam:ident) => {
        vectors! { $glam:
            f32 => [Vec2 2, Vec3 3, Vec3A 3, Vec4 4, Quat 4];
            f64 => [DVec2 2, DVec3 3, DVec4 4, DQuat 4];
            i8 => [I8Vec2 2, I8Vec3 3, I8Vec4 4];
            u8 => [U8Vec2 2, U8Vec3 3, U8Vec4 4];
            i16 => [I16Vec2 2, I16Vec3 3, I16Vec4 4];
            u16 => [U16Vec2 2, U16Vec3 3, U16Vec4 4];
            i32 => [IVec2 2, IVec3 3, IVec4 4];
            u32 => [UVec2 2, UVec3 3, UVec4 4];
            i64 => [I64Vec2 2, I64Vec3 3, I64Vec4 4];
            u64 => [U64Vec2 2, U64Vec3 3, U64Vec4 4];
        }
        masks! { $glam: BVec2 2, BVec3 3, BVec3A 3, BVec4 4, BVec4A 4 }
        matrices! { $glam:
            Mat2 = [Vec2; 2] as [f32; 2];
            Mat3 = [Vec3; 3] as [f32; 3];
            Mat3A = [Vec3A; 3] as [f32; 3];
            Mat4 = [Vec4; 4] as [f32; 4];
            Affine2 = [Vec2; 3] as [f32; 2];
            Affine3A = [Vec3A; 4] as [f32; 3];
            DMat2 = [DVec2; 2] as [f64; 2];
            DMat3 = [DVec3; 3] as [f64; 3];
            DMat4 = [DVec4; 4] as [f64; 4];
            DAffine2 = [DVec2; 3] as [f64; 2];
            DAffine3 = [DVec3; 4] as [f64; 3];
        }
    };
}

macro_rules! types_since_031 {
    ($glam:ident) => {
        types_of_030!($glam);
        matrices! { $glam: Affine3 = [Vec3; 4] as [f32; 3]; }
    };
}

#[cfg(feature = "glam-030")]
types_of_030!(glam_030);
#[cfg(feature = "glam-031")]
types_since_031!(glam_031);
#[cfg(feature = "glam-032")]
types_since_031!(glam_032);
#[cfg(feature = "glam-033")]
types_since_031!(glam_033);
#[cfg(feature = "glam")]
types_since_031!(glam);
