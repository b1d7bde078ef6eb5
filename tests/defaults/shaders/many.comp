#version 460
layout(constant_id = 0) const int TAPS = 4;
struct Probe { vec3 center; float radius; };
struct Weights { float values[2]; };
layout(binding = 0) buffer Many { uint mode; float near; float far; int count; vec4 color; Probe probe; float last; };
layout(binding = 1) buffer Pair { vec3 from; vec3 to; };
layout(binding = 2) buffer Probes { Probe probes[]; };
layout(binding = 3) buffer Tinted { float time; vec4 tint; };
layout(binding = 4) uniform Uniforms { Weights weights; };
layout(binding = 5) buffer Storage { Weights stored; };
layout(binding = 6) buffer Filter { float taps[TAPS]; };
layout(binding = 7, row_major) buffer ByRows { mat2 turn; };
layout(binding = 8) buffer Points { vec3 points[2]; };
layout(binding = 9) buffer Boxed { float padding; float pad_x; };
