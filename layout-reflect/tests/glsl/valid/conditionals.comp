#version 460
#define ZERO 0
#define TWO 2
#define IS_EVEN(x) ((x) % 2 == 0)
#
#pragma optimize(off)
layout(std430, binding = 0) buffer Conditionals {
#if ZERO
    Text that isn't GLSL: $ @ {
    #bogus
    #if 1
        #error never
    #else
    #endif
#elif IS_EVEN(TWO) && defined TWO && !defined(THREE) && UNDEFINED == 0
    float second_branch;
#elif 1
    float third_branch;
#else
    float last_branch;
#endif
  /* here */ # /* and here */ ifdef ZERO // and here
    float defined_as_zero;
#endif
#if 0
/*
#else
*/
    float directive_in_comment;
#endif
#if 0x7fffffff + 1 < 0 && 0xffffffff == -1
    float has_32_bits;
#endif
#if 1 + 2 * 3 == 7 && 1 << 2 + 1 == 8 && (1 | 2 ^ 3 & 4) == 3 && -7 / 2 == -3 && 010 == 8 && ~0 < 0
    float precedence;
#endif
#if true
    float true_is_a_name;
#endif
#if VULKAN == 100 && __VERSION__ == 460 && GL_core_profile && GL_COMPUTE_SHADER
    float predefined;
#endif
#if defined GL_ES || defined GL_SPIRV || defined GL_VERTEX_SHADER || defined GL_compatibility_profile
    float other_dialect;
#endif
#if GL_EXT_buffer_reference && GL_KHR_shader_subgroup_basic && !defined GL_EXT_buffer
    float extensions;
#endif
#ifdef __VERSION__
    float version_is_a_macro;
#endif
    float last;
};
void main() {}
