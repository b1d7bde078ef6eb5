#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, row_major) buffer Bones { mat4x3 bones[]; };
layout(buffer_reference) buffer Tree;
layout(buffer_reference, buffer_reference_align = 8) buffer Tree { Tree children[]; };
layout(buffer_reference) buffer Leaf { uint value; };
layout(buffer_reference) buffer Branch { Leaf leaf; };
layout(binding = 0) buffer Shared { Bones bones; Tree tree; };
layout(binding = 1) buffer Split { Branch branch; };
