#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::read_shader("input.comp", bytes));
