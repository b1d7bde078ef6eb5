use stridewise::*;

const UNKNOWN: u32 = constant!("shaders/named.comp", SLOT);
const NO_NAME: u32 = constant!("shaders/named.comp");
const NO_OPTION: u32 = constant!("shaders/named.comp", SLOTS, block = "A");
const NO_DEFAULT: u32 = constant!("shaders/named.wgsl", depth);
const TOO_LARGE: u8 = constant!("shaders/named.comp", SLOTS);
const NEGATIVE: u32 = constant!("shaders/named.comp", BIAS);
const OPEN: [u32; 3] = workgroup_size!("shaders/named.comp");
const WHICH: [u32; 3] = workgroup_size!("shaders/named.wgsl");
const NO_ENTRY: [u32; 3] = workgroup_size!("shaders/named.wgsl", entry = "third");

#[derive(Std430)]
#[layout(shader = "shaders/named.comp", prefix = "KIND_")]
#[repr(u32)]
enum OtherValue {
    Point,
    Spot = 2,
}

#[derive(Std430)]
#[layout(shader = "shaders/named.comp", prefix = "KIND_")]
#[repr(u32)]
enum Misspelt {
    Point,
    Spott,
}

#[derive(Std430)]
#[layout(shader = "shaders/named.comp", prefix = "KIND_")]
#[repr(u32)]
enum Incomplete {
    Point,
}

#[derive(Std430)]
#[layout(shader = "shaders/named.comp", prefix = "KIND_")]
#[repr(u32)]
enum NoInteger {
    Point,
    Spot,
    Scale,
}

#[derive(Std430)]
#[layout(shader = "shaders/named.comp")]
#[repr(u32)]
enum NoPrefix {
    Point,
}

#[derive(Std430)]
#[layout(shader = "shaders/named.comp", prefix = "KIND_")]
struct NoEnum {
    point: u32,
}

bitflags::bitflags! {
    #[derive(Std430)]
    #[layout(shader = "shaders/named.comp", prefix = "FLAG_")]
    struct OtherBit: u32 {
        const LIT = 1;
        const SHADOW = 4;
    }

    #[derive(Std430)]
    #[layout(shader = "shaders/named.comp", prefix = "FLAG_")]
    struct OtherName: u32 {
        const LIT = 1;
        const SHADE = 2;
    }

    #[derive(Std430)]
    #[layout(shader = "shaders/named.comp", prefix = "FLAG_")]
    struct FewerFlags: u32 {
        const LIT = 1;
    }
}

fn main() {}
