#version 310 es
precision mediump float;
layout(std140, binding = 0) uniform Es {
    mediump float medium;
    lowp vec2 low;
    highp int high;
#if GL_ES && GL_FRAGMENT_PRECISION_HIGH && GL_OES_sample_variables
    float es;
#endif
#if defined GL_core_profile || defined GL_FRAGMENT_SHADER || defined GL_ARB_gpu_shader5
    float desktop;
#endif
};
void main() {}
