//! Generated code is silent under strict lints, and depends on no name in scope.

mod strict {
    #![forbid(unsafe_code)]
    #![deny(warnings, missing_docs, missing_debug_implementations, unused_qualifications)]
    #![deny(clippy::pedantic, clippy::nursery)]

    use stridewise::{Std140, Std430};

    #[derive(Clone, Copy, Debug, Std430, Std140)]
    struct Private {
        r#type: u32,
        _unread: f32,
    }

    #[derive(Debug, Std430, Std140)]
    pub struct Public {
        pub flag: bool,
        private: Vec<Private>,
    }

    /// A newtype may hide its field's type.
    #[derive(Debug, Std430, Std140)]
    pub struct Opaque(Private);

    #[derive(Std430)]
    #[deprecated]
    struct Old {
        #[deprecated]
        values: [u32; 5],
    }

    #[derive(Std430)]
    #[allow(deprecated)]
    struct HoldsOld {
        old: [Old; 2],
    }

    #[derive(Std430)]
    #[repr(u32)]
    pub enum Mode {
        #[deprecated]
        Old,
    }

    #[derive(Clone, Copy)]
    pub struct Pair(pub [f32; 2]);
    stridewise::impl_vector!(Pair as [f32; 2], |pair| pair.0, Pair);
}

mod shadowed {
    #![no_implicit_prelude]
    #![allow(clippy::upper_case_acronyms, dead_code, non_camel_case_types, non_upper_case_globals)]

    struct u8;
    struct u64;
    struct usize;
    struct Option;
    struct Result;
    struct Box;
    struct Std430;
    mod core {}
    mod stridewise {}
    const out: () = ();
    const bytes: () = ();
    const len: () = ();
    const range: () = ();

    mod engine {
        pub use ::stridewise as gpu;
    }

    #[derive(::stridewise::Std430)]
    #[layout(crate = "engine::gpu", shader = "examples/shaders/particles.comp")]
    pub struct Particles {
        pub seed: u32,
        pub particles: ::std::vec::Vec<Particle>,
    }

    #[derive(::stridewise::Std430)]
    #[layout(crate = "engine::gpu")]
    pub struct Particle {
        position: ::glam::Vec3,
        life: f32,
        color: ::glam::Vec4,
    }

    #[derive(::stridewise::Std430)]
    #[repr(u32)]
    enum Mode {
        Error,
        Mirror,
        SHAPE,
    }
}

macro_rules! through_a_macro {
    ($name:ident, $field:ident: $tail:ty) => {
        #[derive(stridewise::Std430)]
        struct $name {
            head: f32,
            $field: $tail,
        }
    };
}
through_a_macro!(Made, tail: Vec<u32>);

#[test]
fn no_trait_in_scope_can_take_a_generated_call() {
    #[allow(dead_code)]
    trait Greedy: Sized {
        fn end(self) {}
        fn field(self) {}
    }
    impl<T> Greedy for T {}
    #[derive(stridewise::Std140)]
    struct Short {
        value: u32,
    }
    let mut bytes = [0xFF; 16];
    assert_eq!(stridewise::Std140::write(&Short { value: 0 }, &mut bytes), Ok(16));
    assert_eq!(bytes, [0; 16]);
}

#[test]
fn no_short_name_stands_for_a_fields_type() {
    #[allow(non_camel_case_types)]
    type __u64 = [u32; 5];
    #[derive(stridewise::Std430)]
    struct Aliased {
        head: __u64,
    }
    assert_eq!(size_of::<AliasedStd430>(), 20);
}

#[test]
fn the_derives_work_in_each_setting() {
    assert_eq!(strict::PublicStd140::range_for_len(2), 48);
    assert_eq!(stridewise::Std430::to_vec(&strict::Pair([0.; 2])), [0; 8]);
    assert_eq!(shadowed::ParticlesStd430::len_for_range(1024), 31);
    assert_eq!(stridewise::Std430::layout::<strict::Opaque>().size, 8);
    assert!(stridewise::Std430::read::<strict::Mode>(&[0; 4]).is_ok());
    assert_eq!(MadeStd430::len_for_range(12), 2);
}

#[test]
fn a_mirror_has_the_types_that_were_measured() {
    macro_rules! pick {
        ('static) => { [u32; 1 << 24] };
        ($lifetime:lifetime) => { &$lifetime u32 };
    }
    #[derive(stridewise::Std430)]
    struct Picked<'a> {
        head: pick!('a),
        tail: Vec<u32>,
    }
    #[allow(non_camel_case_types)]
    struct __Shape;
    #[derive(stridewise::Std430)]
    struct Shadowed {
        head: [u32; 5 + size_of::<__Shape>()],
        tail: Vec<u32>,
    }
    let (picked, shadowed) =
        (PickedStd430::new_boxed(0).unwrap(), ShadowedStd430::new_boxed(0).unwrap());
    assert_eq!((picked.as_bytes().len(), size_of_val(&*picked)), (4, 4));
    assert_eq!((shadowed.as_bytes().len(), size_of_val(&*shadowed)), (20, 20));
}

#[test]
fn lengths_and_offsets_are_any_constant_expression() {
    const ROW: usize = 16;
    const fn larger<const A: u32, const B: u32>() -> u32 {
        if A < B { B } else { A }
    }
    #[derive(stridewise::Std430)]
    struct Computed {
        own: [f32; Self::N],
        chosen: [u32; if cfg!(test) { 8 } else { 16 }],
        block: [u32; const { 2 + 3 }],
        #[layout(offset = 4 * 32, size = ROW)]
        product: u32,
        #[layout(align = 1 << 6, size = larger::<4, 8>())]
        shifted: u32,
        #[layout(skip)]
        _pairs: Result<fn() -> u8, u8>,
        last: u32,
    }
    impl Computed {
        const N: usize = 5;
    }
    #[derive(stridewise::Std430)]
    #[repr(u32)]
    enum Bits {
        Low = 1 << 0,
        High = if ROW < 3 { 2 } else { larger::<4, 8>() },
    }
    let offsets = crate::offsets(stridewise::Std430::layout::<Computed>());
    assert_eq!(offsets, [0, 20, 52, 128, 192, 200]);
    assert_eq!(stridewise::Std430::to_vec(&[Bits::Low, Bits::High]), [1, 0, 0, 0, 8, 0, 0, 0]);
}
