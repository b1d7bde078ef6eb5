// glslangValidator --target-env vulkan1.2 series.comp -o series.comp.spv
#version 450

const uint CURVE_LINE = 0;
const uint CURVE_SQUARE = 1;

layout(constant_id = 0) const uint COUNT = 4;
layout(constant_id = 1) const bool REVERSE = false;
layout(constant_id = 2) const int FIRST = 0;
layout(constant_id = 5) const float GAIN = 1.5;
layout(constant_id = 6) const uint CURVE = CURVE_LINE;
layout(local_size_x_id = 9) in;

layout(binding = 0) buffer Series {
    uint groupSize;
    uint len;
    float terms[COUNT];
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index == 0) {
        groupSize = gl_WorkGroupSize.x;
        len = terms.length();
    }
    if (index < COUNT) {
        float x = FIRST + int(REVERSE ? COUNT - 1 - index : index);
        terms[index] = GAIN * (CURVE == CURVE_SQUARE ? x * x : x);
    }
}
