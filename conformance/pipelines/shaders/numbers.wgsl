// Each width of number needs a feature of its own.
enable f16;
enable wgpu_f64;
enable wgpu_int16;

struct Numbers { double: f64, long: u64, short: u16, half: f16 }
@group(0) @binding(0) var<storage, read_write> numbers: Numbers;

@compute @workgroup_size(1)
fn main() { numbers.long = u64(numbers.short); }
