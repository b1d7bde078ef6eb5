override depth: u32;
@compute @workgroup_size(8) fn first() { _ = depth; }
@compute @workgroup_size(4) fn second() {}
