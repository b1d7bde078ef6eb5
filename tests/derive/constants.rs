//! The expected values are those that the two shaders spell out.

use stridewise::{Specialization, Std140, Std430, constant, workgroup_size};

#[test]
fn a_constant_takes_the_type_of_its_place() {
    const TAPS: u8 = constant!("tests/derive/constants.comp", TAPS);
    const STEPS: [[i16; 2]; 2] = constant!("tests/derive/constants.comp", STEPS);
    const LEAST: i64 = constant!("tests/derive/constants.comp", LEAST);
    assert_eq!((TAPS, STEPS, LEAST), (5, [[1, -1], [0, 2]], i64::MIN));
    assert_eq!(constant!("tests/derive/constants.comp", BIAS) as isize * 2, -6);
    assert_eq!(constant!("tests/derive/constants.comp", LARGE), 4_000_000_000_u32);
    assert_eq!(constant!("tests/derive/constants.comp", HUGE), -1e300);
    assert_eq!(constant!("tests/derive/constants.wgsl", SIDE,), 8);

    let tenth: (f32, f64) = (
        constant!("tests/derive/constants.comp", TENTH),
        constant!("tests/derive/constants.comp", TENTH),
    );
    assert_eq!(tenth, (0.1, f64::from(0.1_f32)));
    let soft = [
        constant!("tests/derive/constants.comp", SOFT),
        constant!("tests/derive/constants.comp", SOFT, define = "TAPS=3"),
    ];
    assert_eq!(soft, [true, false]);
}

#[test]
fn a_constant_sizes_a_field() {
    #[derive(Std430)]
    #[layout(shader = "tests/derive/constants.comp")]
    struct Kernel {
        weights: [f32; constant!("tests/derive/constants.comp", TAPS)],
    }
    assert_eq!(size_of::<KernelStd430>(), 20);
}

#[test]
fn workgroup_sizes() {
    assert_eq!(workgroup_size!("tests/derive/constants.wgsl", entry = "tiles"), [8, 8, 1]);
    let size = workgroup_size!("tests/derive/constants.comp", specialize = "local_size_x=16");
    assert_eq!(size, [16, 2, 1]);
}

#[derive(Std430, Std140, Clone, Copy)]
#[layout(shader = "tests/derive/constants.comp", prefix = "MODE_")]
#[layout(ignore = "MODE_DEBUG", ignore = "HostOnly")]
#[repr(i32)]
enum Mode {
    Off = -1,
    HostOnly,
    TwoSided = 4,
    #[layout(rename = "WIREFRAME")]
    Lines,
}

/// `MODE_COUNT` needs no variant, however the prefix is spelled.
#[derive(Std430)]
#[layout(shader = "tests/derive/constants.comp", prefix = "MODE", ignore = "MODE_DEBUG")]
#[repr(i32)]
#[allow(dead_code)]
enum ShortPrefix {
    Off = -1,
    TwoSided = 4,
    #[layout(rename = "WIREFRAME")]
    Lines,
}

bitflags::bitflags! {
    #[derive(Std430)]
    #[layout(shader = "tests/derive/constants.comp", prefix = "BIT_")]
    struct Bits: u32 {
        const LOW = 1;
        const BIT_HIGH = 1 << 31;
        const EVERY = Self::LOW.bits() | Self::BIT_HIGH.bits();
        const _ = !0;
    }
}

#[derive(Std430)]
#[layout(shader = "tests/derive/constants.comp", prefix = "BIT_")]
struct OwnBits(u32);

bitflags::bitflags! {
    impl OwnBits: u32 {
        const LOW = 1;
        const HIGH = 1 << 31;
    }
}

#[test]
fn checked_enums_and_flags_are_written_as_before() {
    assert_eq!(Std430::to_vec(&Mode::Lines), 5_i32.to_le_bytes());
    assert_eq!(Std430::to_vec(&Bits::EVERY), 0x8000_0001_u32.to_le_bytes());
    assert_eq!(Std430::to_vec(&OwnBits::HIGH), 0x8000_0000_u32.to_le_bytes());
}

#[derive(Specialization)]
#[layout(shader = "tests/derive/constants.comp")]
struct Options {
    small: u16,
    use_fog: bool,
    gain: Option<f32>,
    mode: Mode,
    #[layout(rename = "SCALE")]
    factor: f64,
    #[layout(id = 7)]
    width: Option<u32>,
    #[layout(skip)]
    _label: String,
}

const OPTIONS: Options = Options {
    small: 0x0102,
    use_fog: true,
    gain: None,
    mode: Mode::Off,
    factor: 0.5,
    width: Some(32),
    _label: String::new(),
};

#[test]
fn vulkan_gets_each_value_at_its_own_width() {
    let constants = OPTIONS.vulkan_constants();
    let info = constants.info();
    // SAFETY: both slices belong to `constants`, which is alive, and `info` has their lengths.
    let (entries, data) = unsafe {
        (
            std::slice::from_raw_parts(info.p_map_entries, info.map_entry_count as usize),
            std::slice::from_raw_parts(info.p_data.cast::<u8>(), info.data_size),
        )
    };
    let values = entries.iter().map(|it| (it.constant_id, &data[it.offset as usize..][..it.size]));
    let expected: [(u32, &[u8]); 5] = [
        (5, &[2, 1]),
        (3, &[1, 0, 0, 0]),
        (9, &[255; 4]),
        (4, &0.5_f64.to_le_bytes()),
        (7, &[32, 0, 0, 0]),
    ];
    assert_eq!(values.collect::<Vec<_>>(), expected);
}

#[test]
fn wgpu_gets_ids_where_there_are_any() {
    #[derive(Specialization)]
    #[layout(shader = "tests/derive/constants.wgsl", entry = "tiles")]
    struct Tiles {
        depth: i32,
        gain: half::f16,
    }
    let tiles = Tiles { depth: -7, gain: half::f16::from_f32(-1.5) };
    assert_eq!(tiles.wgpu_constants(), [("depth", -7.0), ("12", -1.5)]);
    let expected = [("5", 258.0), ("3", 1.0), ("9", -1.0), ("4", 0.5), ("7", 32.0)];
    assert_eq!(OPTIONS.wgpu_constants(), expected);
}
