#![no_main]

use stridewise::reflect::Reader;

// A zero byte ends each file, so that one input is a shader with its modules and settings.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.split(|&byte| byte == 0);
    let shader = files.next().unwrap_or_default();
    let others = ["a.wesl", "b.wgsl", "stridewise.toml"].into_iter().zip(files);
    let reader = others.fold(Reader::new(), |reader, (name, text)| reader.file(name, text));
    fuzz::read_shader(reader, "input.wgsl", shader);
});
