#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 8, local_size_x_id = 1) in;
layout(constant_id = 0) const int N = 3;

struct Pair { double x; float y; };
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { Node next; float value; };

layout(set = 0, binding = 0) uniform Rig { float a; layout(row_major) mat2x3 b; float c[3]; } rig;
layout(set = 1, binding = 2) buffer Tally { vec4 bounds; uint seen; uint votes[]; };
layout(set = 1, binding = 3, scalar) buffer Tight { Pair pairs[2]; float after; } tight;
layout(set = 1, binding = 4) buffer Sized { float head[N]; float tail[N * 2 + 1]; } sized;
layout(set = 1, binding = 5) buffer Group { float lanes[gl_WorkGroupSize.x]; } group;
layout(set = 1, binding = 6) buffer Overlapping { float head[N * 2]; float after; } overlapping;
layout(set = 2, binding = 0) buffer Many { float values[]; } many[4];
layout(push_constant) uniform Push { layout(offset = 16) Node head; layout(offset = 0) vec3 first; };

void main() {
    seen = votes.length() + many[1].values.length();
    tight.after = rig.a + sized.head[0] + group.lanes[0] + overlapping.after + head.next.value;
}
