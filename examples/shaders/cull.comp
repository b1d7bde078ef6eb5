#version 460

#define SLOTS 16
const vec3 UP = vec3(0.0, 1.0, 0.0);

const uint KIND_POINT = 0;
const uint KIND_SPOT = 1;

#define FLAG_VISIBLE (1 << 0)
#define FLAG_CASTS_SHADOW (1 << 1)

layout(constant_id = 0) const bool LATE = false;
layout(constant_id = 1) const uint BATCH = 4;

layout(local_size_x = 64) in;

layout(binding = 0) buffer Queue {
    uint counts[SLOTS];
    uint items[BATCH];
};

void main() {
    counts[gl_LocalInvocationIndex % SLOTS] = LATE ? items[BATCH - 1] : items[0];
}
