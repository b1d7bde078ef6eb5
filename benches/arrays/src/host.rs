//! The clock and the output, which wasm32-unknown-unknown has to import.

#[cfg(target_arch = "wasm32")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn seconds() -> f64;
    fn print_line(text: *const u8, len: usize);
}

#[cfg(not(target_arch = "wasm32"))]
fn seconds() -> f64 {
    use std::{sync::LazyLock, time::Instant};
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Seconds since some moment in the past.
pub fn now() -> f64 {
    seconds()
}

pub fn print(line: &str) {
    #[cfg(target_arch = "wasm32")]
    // SAFETY: the host only reads the `len` bytes at the pointer, which are those of `line`.
    unsafe {
        print_line(line.as_ptr(), line.len())
    };
    #[cfg(not(target_arch = "wasm32"))]
    println!("{line}");
}
