//! A struct that also derives `ShaderType` is checked as encase writes it.

use encase::internal::WriteInto;
use encase::{ArrayLength, ShaderType, StorageBuffer};
use glam::{Vec3, Vec4};
use stridewise::prelude::*;
use stridewise::reflect::Reader;

use crate::words;

fn by_encase(value: &(impl ShaderType + WriteInto)) -> Vec<u8> {
    let mut buffer = StorageBuffer::new(Vec::<u8>::new());
    buffer.write(value).unwrap();
    buffer.into_inner()
}

#[test]
fn its_attributes_and_padding_fields_count() {
    #[derive(ShaderType, Std430)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct Aligned {
        first: f32,
        #[shader(align(32))]
        second: f32,
        #[shader(size(12))]
        third: f32,
        color: [f32; 4],
    }
    #[derive(Std430, encase::ShaderType)]
    #[layout(shader = "tests/derive/spellings.comp")]
    struct Counted {
        count: ArrayLength,
        #[layout(padding)]
        spare: u32,
        #[shader(size(runtime))]
        items: Vec<u32>,
    }
    let aligned = Aligned { first: 1., second: 2., third: 3., color: [4.; 4] };
    assert_eq!(Std430::to_vec(&aligned), by_encase(&aligned));
    let counted = Counted { count: ArrayLength, spare: 0, items: vec![5, 6] };
    assert_eq!(
        (words(&by_encase(&counted)), Std430::to_vec(&counted)),
        (vec![2, 0, 5, 6], by_encase(&counted))
    );
    assert_eq!(Std430::read::<Counted>(&by_encase(&counted)).unwrap().items, [5, 6]);
}

#[test]
fn what_only_we_would_place_is_refused() {
    #[derive(ShaderType)]
    // Another attribute between the two derives.
    #[allow(dead_code)]
    #[derive(Std430)]
    struct Aligned {
        first: f32,
        #[layout(align = 32)]
        second: f32,
        third: f32,
        color: Vec4,
    }
    #[derive(Std140, ShaderType)]
    struct Pair {
        from: Vec3,
        #[layout(vector)]
        to: [f32; 3],
    }
    #[derive(Std140, ShaderType)]
    #[layout(encase = false)]
    struct OnlyOurs {
        from: Vec3,
        #[layout(vector)]
        to: [f32; 3],
    }
    let shader = Reader::new().read("tests/derive/spellings.comp").unwrap();
    let error = shader.check::<Std430, Aligned>("Aligned").unwrap_err().to_string();
    assert!(error.contains("encase writes it at 4; add `#[shader(align(32))]`"), "{error}");
    let error = shader.check::<Std140, Pair>("Pair").unwrap_err().to_string();
    assert!(error.contains("encase writes it at 12; add `#[shader(align(16))]`"), "{error}");
    assert_eq!(shader.check::<Std140, OnlyOurs>("Pair"), Ok(()));
}
