// slangc list.slang -O0 -target spirv -o list.slang.spv
struct Vertex { float3 position; float weight; float2 uv; };
struct Node { Node* next; float3 shift; uint count; Vertex* vertices; };
struct Push { Node* head; };
[[vk::push_constant]] Push push;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() { push.head.vertices[0].position += push.head.shift; }
