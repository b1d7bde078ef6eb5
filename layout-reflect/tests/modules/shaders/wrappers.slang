// Everything that Slang wraps or renames, in a module with two entry points.
struct Light { float3 position; bool isOn; };
struct Camera { column_major float3x4 view; row_major float2x3 skew; Light lights[2]; float weights[2][3]; };
struct Node { Node* next; float4x3 transform; };
struct Push { Node* head; };

[vk::binding(0, 0)] ConstantBuffer<Camera> camera;
[vk::binding(1, 0)] cbuffer Previous { Camera last; };
[vk::push_constant] ConstantBuffer<Push> push;

[shader("vertex")]
float4 vertexMain() : SV_Position { return camera.view[0] + push.head->next->transform[0].x; }

[shader("fragment")]
float4 fragmentMain() : SV_Target { return last.view[0]; }
