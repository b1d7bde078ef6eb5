#version 460

struct Box { int type; int self; int viewProj; int view_proj; int ViewProj; int _pad0; int _3d; };
struct Pose { mat2x3 skew; };
struct PoseStd430 { float mirrorsName; };

layout(binding = 0) buffer Vec {
    Box box;
    Pose columns;
    layout(row_major) Pose rows[2];
    PoseStd430 decoy;
    bool flags[];
};

layout(binding = 1) uniform Shared { Box box; float weights[3]; float history[40]; } uniforms;

void main() {}
