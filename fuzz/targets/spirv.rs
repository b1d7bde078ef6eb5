#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::read_shader(
    Default::default(),
    "input.spv",
    bytes
));
