#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require

#ifndef TAPS
#define TAPS 5
#endif
#define BIAS (-3)
const uint LARGE = 4000000000u;
const int64_t LEAST = -9223372036854775807l - 1l;
const float TENTH = 0.1;
const double HUGE = -1e300lf;
const bool SOFT = TAPS > 3;
const ivec2 STEPS[2] = ivec2[](ivec2(1, -1), ivec2(0, 2));

#define MODE_H
const int MODE_OFF = -1;
const int MODE_TWO_SIDED = 4;
const int MODE_DEFAULT = MODE_OFF;
const int MODE_DEBUG = 99;
const float MODE_SCALE = 0.5;
const int MODE_COUNT = 6;
const int WIREFRAME = 5;

#define BIT_NONE 0
#define BIT_LOW 1
#define BIT_HIGH (1 << 31)
#define BIT_BOTH (BIT_LOW | BIT_HIGH)

layout(constant_id = 3) const bool useFog = false;
layout(constant_id = 9) const int MODE = MODE_OFF;
layout(constant_id = 4) const double SCALE = 1.0;
layout(constant_id = 5) const uint16_t SMALL = uint16_t(1);
layout(constant_id = 6) const float GAIN = 1.0;
layout(local_size_x_id = 7, local_size_y = 2) in;

layout(binding = 0) buffer Kernel { float weights[TAPS]; };

void main() {}
