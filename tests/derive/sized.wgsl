struct Fog { turn: mat2x2f, @size(32) color: vec3f }
@group(0) @binding(0) var<uniform> fog: Fog;
