#version 460
#extension GL_EXT_scalar_block_layout : require
struct Pose { mat2x3 turn; float scale[2]; };
layout(binding = 0) buffer Before { Pose pose; vec3 last; };
layout(scalar, row_major) uniform;
layout(std140) buffer;
layout(binding = 1) uniform Inherits { Pose pose; vec3 last; } inherits;
layout(binding = 2) buffer OtherDefault { Pose pose; vec3 last; } other;
layout(push_constant) uniform OnlyOrder { Pose pose; vec3 last; } push;
layout(binding = 3, std140, column_major) layout(std430) uniform Rightmost {
    Pose pose;
    layout(column_major, row_major) Pose turned[2];
} rightmost;
layout(column_major) uniform;
layout(binding = 4) uniform KeepsPacking { Pose pose; vec3 last; } keeps;
void main() {}
