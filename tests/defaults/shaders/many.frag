#version 460
struct Probe { vec3 center; float radius; };
layout(binding = 0) buffer Many { int mode; float near; float far; int count; vec4 color; Probe probe; float last; };
