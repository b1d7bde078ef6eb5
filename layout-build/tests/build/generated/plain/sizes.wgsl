struct Slot { @size(32) höhe: f32 }
struct Sized { @align(16) a: u32, @size(40) b: vec2f }

@group(0) @binding(0) var<storage> slots: array<Slot>;
@group(0) @binding(1) var<uniform> sized: Sized;
