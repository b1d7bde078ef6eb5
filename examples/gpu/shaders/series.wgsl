const COUNT = 24u;
const CURVE_LINE = 0u;
const CURVE_SQUARE = 1u;

@id(1) override reverse = false;
override first: i32;
@id(5) override gain = 1.5;
override curve = CURVE_LINE;
override group_size: u32;

struct Series {
    group_size: u32,
    len: u32,
    terms: array<f32, COUNT>,
}

@group(0) @binding(0) var<storage, read_write> series: Series;

@compute @workgroup_size(group_size)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0 {
        series.group_size = group_size;
        series.len = COUNT;
    }
    if id.x < COUNT {
        let x = f32(first + i32(select(id.x, COUNT - 1 - id.x, reverse)));
        series.terms[id.x] = gain * select(x, x * x, curve == CURVE_SQUARE);
    }
}
