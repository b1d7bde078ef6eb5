// slangc rows.slang -target spirv -O0 -o rows.spv
[shader("vertex")]
float4 main(row_major float4x4 model, float4x3 byColumns) : SV_Position {
    return mul(model, mul(byColumns, float3(1)));
}
