#version 460
layout(constant_id = 0) const float GAMMA = 2.2;
layout(constant_id = 1) const int BATCH = 4;
layout(constant_id = 5) const bool LATE = false;
void main() {}
