#version 460
#define SLOTS 300
const int BIAS = -1;
const uint KIND_POINT = 0;
const uint KIND_SPOT = 1;
const float KIND_SCALE = 0.5;
#define FLAG_LIT 1
#define FLAG_SHADOW 2
layout(constant_id = 0) const bool LATE = false;
layout(constant_id = 1) const uint BATCH = 4;
layout(local_size_x_id = 2) in;
void main() {}
