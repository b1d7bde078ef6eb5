#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 8, local_size_y = 2 + 1) in;
const int A = 3, B = A * 2;
const uint CONVERTED = 7;
const float HALF = 1 / 2.0, WHOLE = 7 / 2;
const ivec3 GRID = ivec3(2, ivec2(3, 4));
const uvec2 LISTED = { 5, 6 };
const int TABLE[] = int[](2, 4, 8);
const int[2] NESTED[2] = { { 1, 2 }, { 3, 4 }, };
struct Pair { int first; ivec2 second; };
const Pair PAIR = Pair(2, ivec2(9));
const mat2 MATRIX = mat2(1, 2, 3, 4);
const mat2 UNUSED = MATRIX * MATRIX;
shared float tile[5][7];
layout(std430, binding = 1) buffer Other { vec3 weights[11]; } other;

layout(std430, binding = A - 3) buffer Constants {
    float declarators[B], converted[CONVERTED];
    float octal[010], hex[0xE+1], suffixes[2u + 3U];
    float wraps[0x7fffffff * 2 + 5], literal_wraps[4294967295 + 3];
    float unsigned_division[(0u - 2u) / 0x40000000u], mixed_division[-2 / 0x40000000u];
    float truncates[-7 / 2 + 5], mixed_comparison[-1 < 1u ? 2 : 3];
    float arithmetic_shift[(-16 >> 2) + 6], logical_shift[0x80000000u >> 29];
    float shift_keeps_type[(-16 >> 2u) + 6], arms_convert[(true ? -1 : 0u) >> 30];
    float wide[int(0x100000000l >> 30)], narrow[int(uint8_t(258))], narrow_sum[int(uint8_t(200) + uint8_t(60))];
    float promoted[uint8_t(200) + 60], signed_narrow[int(int16_t(65535)) + 3];
    float float_cast[int(2.9)], negative_cast[int(-2.9) + 4], exponent[int(1e1 + .5 + 2.e-1)];
    float from_floats[int(HALF * 8 + WHOLE)], doubles[int(2.5lf * 2)];
    float from_bool[int(true) + int(bool(5)) + int(A > 2 ^^ B > 9)];
    float dead_arm[A == 3 ? 2 : 1 / (A - 3)], chained[A < 0 ? 1 : A < 2 ? 2 : 3];
    float swizzled[GRID.zyx.x + GRID.g + GRID[0]], listed[LISTED.t], scalar_swizzle[A.xx.y];
    float vector_sum[(GRID * 2 + GRID).z], vector_equality[GRID == ivec3(2, 3, 4) ? 2 : 1];
    float indexed[TABLE[2] + NESTED[1][0]], member[PAIR.second.y + PAIR.first];
    float matrix[int(MATRIX[1].x + mat3(2)[2][2] + mat3(2)[1][2])];
    float lengths[TABLE.length() + GRID.length() + tile.length() * tile[0].length()];
    float member_length[other.weights.length()];
    float workgroup[gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z];
    float extremes[min(A, B) + max(1u, CONVERTED) + clamp(9, 1, 4) + abs(-2) + sign(5)];
    float rounded[int(ceil(10.0 / 3.0) + floor(2.5) + round(1.6) + roundEven(2.5) + trunc(1.9))];
    float powers[int(pow(2.0, 3.0) + exp2(2.0) + sqrt(16.0))];
    float logarithms[int(log2(8.0)) + int(ceil(log2(100.0))) + int(log2(1024.0))];
    float blends[int(mix(2.0, 6.0, 0.5) + mod(7.0, 4.0) + step(1.0, 2.0))];
    float geometry[int(length(vec2(3, 4)) + dot(vec2(1, 2), vec2(3, 4)))];
    float relations[int(all(lessThan(GRID, ivec3(5)))) + int(any(not(equal(GRID, GRID)))) + 1];
};
void main() {}
