enable f16;

const SIDE = 8;
override depth: i32;
@id(12) override gain: f16 = 1.0;
override unused: f32;

@compute @workgroup_size(SIDE, SIDE)
fn tiles() { _ = depth; }

@compute @workgroup_size(32)
fn rows() { _ = unused; }
