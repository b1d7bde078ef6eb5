struct Vertex { float3 position; float2 uv; };
struct Item { Item* next; Vertex* vertices; float weight; };
struct Arguments {
    Item* head;
    float3* normals;
    float4x4* transforms;
    uint** lists;
    float2* pair[2];
    Ptr<Vertex, Access.Read, AddressSpace.Device, Std430DataLayout> padded;
    float4* colors;
};

[[vk::push_constant]] Arguments arguments;
RWStructuredBuffer<float> result;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() { result[0] = loadAligned<16>(arguments.colors).x + arguments.head.next.weight; }
