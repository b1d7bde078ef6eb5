// Compile it with `glslangValidator -V array.comp -o array.spv`.
#version 460
struct Light { vec4 position; };
layout(binding = 0) uniform Lights { Light lights[16]; };
void main() {}
