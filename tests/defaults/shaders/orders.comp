#version 460
struct Turn { mat2 matrix; };
layout(binding = 0) buffer ByColumn { Turn first; };
layout(binding = 1, row_major) buffer ByRow { Turn second; };
layout(binding = 2) buffer Twins { float v; float V; };
