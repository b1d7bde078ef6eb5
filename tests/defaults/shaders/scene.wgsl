@group(0) @binding(0) var<uniform> time: f32;
