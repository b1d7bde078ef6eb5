#!/bin/sh
# Compiles the SPIR-V fixtures. Needs glslang 16, glslc, SPIRV-Tools and slangc (or $SLANGC).
set -eu
cd "$(dirname "$0")"
glsl() { glslangValidator --quiet -V "$@"; }
slang() { "${SLANGC:-slangc}" -O0 -target spirv "$@"; }

for version in 1.0 1.3 1.6; do
    glsl --target-env "spirv$version" blocks.comp -o "blocks.$version.spv"
done
glsl -g0 blocks.comp -o blocks.stripped.spv
glsl --target-env vulkan1.3 heap.comp -o heap.spv

glsl -D -S comp -e main particles.hlsl -o particles.hlsl.spv
slang particles.slang -o particles.slang.spv
slang wrappers.slang -fvk-use-entrypoint-name -o wrappers.spv
spirv-opt --strip-debug wrappers.spv -o wrappers.stripped.spv

slang pointers.slang -o pointers.spv

spirv-as --target-env spv1.0 dxc.spvasm -o dxc.spv
spirv-val --target-env vulkan1.1 dxc.spv
spirv-as --target-env spv1.5 read-only-members.spvasm -o read-only-members.spv

glsl scene.frag -o scene.frag.spv
glsl samplers.frag -o samplers.spv
glsl integer-gather.comp -o integer-gather.spv
slang scene.hlsl -stage fragment -entry main -o scene.hlsl.spv
glsl --target-env vulkan1.2 kinds.frag -o kinds.spv
slang handles.slang -o handles.spv

glslc -x hlsl -fshader-stage=vert -O camera-rows.hlsl -o camera-rows.optimized.spv
glsl -D -gV -S vert -e main camera-rows.hlsl -o camera-rows.debug.spv
slang -allow-glsl camera.vert -stage vertex -entry main -o camera.slangc.spv
# What -emit-spirv-via-glsl does.
"${SLANGC:-slangc}" camera-rows.hlsl -target glsl -stage vertex -entry main |
    glsl --stdin -S vert -o camera-rows.via-glsl.spv
glsl steps.comp -o steps.spv
