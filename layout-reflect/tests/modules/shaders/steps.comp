#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
layout(buffer_reference, scalar) buffer Mark { vec3 at; vec2 uv; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Tight { vec3 at; vec2 uv; };
layout(buffer_reference) buffer Word { uint value; };
layout(buffer_reference, buffer_reference_align = 64) buffer Wide { vec4 a; vec4 b; };
layout(buffer_reference, buffer_reference_align = 64) buffer Vague { vec4 a; vec4 b; };
layout(buffer_reference) buffer Open { uint values[]; };
layout(push_constant) uniform Push { Mark marks; Tight tight; Word words; Wide wide; Vague vague; Open open; int i; };
void main() {
    marks[0].uv = marks[1].uv;
    tight[i].uv = vague[2].a.xy;
    wide[2].a = vec4(0);
    words[1].value = open.values[0];
}
