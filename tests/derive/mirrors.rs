use bytemuck::cast_slice;
use glam::{Mat3, Vec3, Vec4};
use stridewise::Error;
use stridewise::prelude::*;

#[derive(Std430, Std140, Clone, Copy, Debug, PartialEq)]
struct Particle {
    position: Vec3,
    life: f32,
    color: Vec4,
}

#[derive(Std430, Debug, PartialEq)]
#[layout(shader = "examples/shaders/particles.comp")]
struct Particles {
    seed: u32,
    particles: Vec<Particle>,
}

const PARTICLE: Particle =
    Particle { position: Vec3::new(1., 2., 3.), life: 4., color: Vec4::splat(5.) };

#[test]
fn the_main_job() {
    const FITS: usize = ParticlesStd430::len_for_range(1024);
    const BYTES: u64 = ParticlesStd430::range_for_len(31);
    assert_eq!((FITS, BYTES, Std430::len_for_range::<Particles>(1024)), (31, 1008, 31));

    let mut bytes = Std430::to_vec(&Particles { seed: 7, particles: vec![PARTICLE; 2] });
    let view = ParticlesStd430::from_bytes(&bytes).unwrap();
    assert_eq!((view.seed, view.particles.len(), view.particles[1].position), (7, 2, [1., 2., 3.]));
    assert_eq!(Particle::try_from(view.particles[0]), Ok(PARTICLE));
    assert_eq!(view.as_bytes(), bytes);

    ParticlesStd430::from_bytes_mut(&mut bytes).unwrap().particles[1].life = 9.;
    assert_eq!(Std430::read::<Particles>(&bytes).unwrap().particles[1].life, 9.);
}

#[test]
fn a_sized_mirror_is_the_written_bytes() {
    #[derive(Std140, Debug, PartialEq)]
    struct Padding {
        #[layout(offset = 4)]
        is_on: bool,
        weights: [f32; 5],
        basis: Mat3,
        inner: [Particle; 2],
        last: u32,
    }
    let value = Padding {
        is_on: true,
        weights: [1.; 5],
        basis: Mat3::IDENTITY,
        inner: [PARTICLE; 2],
        last: 3,
    };
    let mirror = PaddingStd140::from(&value);
    assert_eq!(mirror.as_bytes(), Std140::to_vec(&value));
    assert_eq!((mirror.is_on, *mirror.weights[4], mirror.basis[1][1], mirror.last), (1, 1., 1., 3));
    assert_eq!(align_of::<PaddingStd140>(), 4);
    assert_eq!(PaddingStd140::from_bytes(mirror.as_bytes()).unwrap().inner[1].life, 4.);
    assert_eq!(Padding::try_from(mirror), Ok(value));
}

#[test]
fn debug_shows_fields_without_padding() {
    let mut mirror = ParticlesStd430::new_boxed(1).unwrap();
    mirror.particles[0] = PARTICLE.into();
    assert_eq!(
        format!("{mirror:?}"),
        "Particles { seed: 0, particles: [Particle { position: [1.0, 2.0, 3.0], life: 4.0, color: [5.0, 5.0, 5.0, 5.0] }] }"
    );
}

#[test]
fn a_boxed_mirror_is_zeroed_and_refuses_what_cannot_be_allocated() {
    assert_eq!(ParticlesStd430::new_boxed(3).unwrap().as_bytes(), [0; 112]);
    assert!(matches!(ParticlesStd430::new_boxed(usize::MAX / 40), Err(Error::OutOfMemory { .. })));
}

#[test]
fn views_refuse_short_and_misaligned_bytes() {
    let words = [0_u32; 20];
    let bytes: &[u8] = cast_slice(&words);
    let too_short = |needed, available| Error::TooShort { needed, available };
    assert_eq!(ParticlesStd430::from_bytes(&bytes[..15]).unwrap_err(), too_short(16, 15));
    assert_eq!(ParticleStd430::from_bytes(&bytes[..31]).unwrap_err(), too_short(32, 31));
    assert_eq!(
        ParticlesStd430::from_bytes(&bytes[1..]).unwrap_err(),
        Error::Misaligned { align: 4, excess: 1 }
    );
    assert_eq!(
        ParticleStd430::from_bytes(&bytes[2..]).unwrap_err(),
        Error::Misaligned { align: 4, excess: 2 }
    );
    assert_eq!(Std430::read::<Particles>(&bytes[1..]).unwrap().particles.len(), 1);
}

#[test]
#[cfg(not(target_arch = "x86"))] // There a u64 aligns to 4, and nothing is rounded.
fn a_view_never_reaches_past_its_bytes() {
    #[derive(Std430)]
    struct Wide {
        head: u64,
        tail: Vec<u32>,
    }
    let mut storage = [0_u64; 3];
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut storage);
    let rounding = Error::MirrorRounding { size: 12, rounded: 16, available: 12 };
    assert_eq!(WideStd430::from_bytes(&bytes[..12]).unwrap_err(), rounding);
    assert_eq!(WideStd430::from_bytes_mut(&mut bytes[..12]).unwrap_err(), rounding);
    WideStd430::tail_from_bytes_mut(&mut bytes[..12]).unwrap()[0] = 5;
    assert_eq!(WideStd430::tail_from_bytes(&bytes[..12]), Ok(&[5][..]));
    assert_eq!(WideStd430::from_bytes(&bytes[..16]).unwrap().tail, [5, 0]);
    assert_eq!(WideStd430::new_boxed(1).unwrap().as_bytes().len(), 12);
}

#[test]
fn a_bare_array_can_be_empty() {
    #[derive(Std430)]
    struct Words {
        words: Vec<u32>,
    }
    let bytes = Std430::to_vec(&Words { words: Vec::new() });
    assert!(WordsStd430::from_bytes(&bytes).unwrap().words.is_empty());
    assert_eq!(WordsStd430::tail_from_bytes(&bytes), Ok(&[][..]));
    assert!(WordsStd430::new_boxed(0).unwrap().as_bytes().is_empty());
}

#[test]
fn every_scalar_and_vector_has_an_element_of_its_stride() {
    fn check<R: Rules, T: Gpu<R>>() {
        let stride = R::RULE_SET.stride(stridewise::layout_of::<R, T>());
        assert_eq!(
            Ok(size_of::<T::Element>() as u64),
            stride,
            "{}",
            std::any::type_name::<(R, T)>()
        );
    }
    macro_rules! check {
        ($rules:ty: $($lane:ty)+) => {$(
            check::<$rules, $lane>();
            check::<$rules, stridewise::Vector<$lane, 2>>();
            check::<$rules, stridewise::Vector<$lane, 3>>();
            check::<$rules, stridewise::Vector<$lane, 4>>();
        )+};
    }
    check!(Std140: bool u8 u16 f32 u64);
    check!(Std430: bool u8 u16 f32 u64);
    check!(Scalar: bool u8 u16 f32 u64);
    check!(Cbuffer: bool u16 f32 u64);
    check!(Metal: bool u8 u16 f32 u64);
}
