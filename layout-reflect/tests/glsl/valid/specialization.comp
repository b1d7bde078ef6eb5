#version 460
layout(constant_id = 0) const int COUNT = 2 + 3;
layout(std430, binding = 0) buffer Direct { float a[(COUNT)][2]; float last; } direct;
void main() {}
