use stridewise::{Matrix, Std430, Vector, VertexInput, check_vertex_buffers};

struct Foreign([f32; 3]);

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.vert")]
#[repr(C)]
struct Kinds {
    position: [f64; 3],
    color: [u8; 4],
    material: i32,
}

// Its errors are not repeated here.
check_vertex_buffers!(Kinds);

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.vert")]
struct Names {
    postion: [f32; 3],
    model: [[f32; 4]; 4],
    tangent: [f32; 3],
    joints: [u16; 4],
    lightmap: [f32; 2],
    #[layout(location = 2)]
    color: [f32; 4],
}

check_vertex_buffers!(Names);

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.vert")]
#[repr(C)]
struct Counts {
    position: [f32; 2],
    model_matrix: [[f32; 3]; 3],
    uv: [f32; 3],
    #[layout(location = 9)]
    extra: f32,
    #[layout(location = 3)]
    affine: [[f32; 3]; 4],
    color: [f32; 4],
    #[layout(location = 1)]
    tint: [f32; 4],
}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.vert")]
struct Formats {
    position: Foreign,
    #[layout(format = "snorm8x4")]
    color: [u8; 4],
    #[layout(format = "float32x4")]
    uv: Foreign,
}

#[derive(VertexInput)]
#[layout(entry = "main", exact)]
struct Options {
    #[layout(format = "rgba8")]
    color: u32,
    #[layout(skip, location = 1)]
    id: u32,
}

#[derive(Std430)]
struct NoVertex {
    #[layout(location = 1)]
    id: u32,
}

#[derive(VertexInput)]
struct Generic<T>(T);

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl")]
struct WhichEntry {}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl", entry = "vs_main")]
struct NoEntry {}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl", entry = "sky")]
struct NoInputs {}

#[derive(VertexInput)]
#[layout(shader = "shaders/scene.comp")]
struct NoStage {}

#[derive(VertexInput)]
#[layout(shader = "shaders/linked.vert")]
struct NoLocation {
    position: [f32; 3],
}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl", entry = "draw")]
struct WhichInput {
    position: [f32; 3],
}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl", entry = "draw", entry = "shadow", entry = "outline")]
struct Disagreement {
    position: [f32; 3],
    color: [f32; 4],
}

#[derive(VertexInput)]
#[layout(shader = "shaders/rows.spv")]
struct Transposed {
    model: Matrix<f32, 4, 4>,
    by_columns: Matrix<f32, 3, 4>,
}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl", entry = "draw")]
#[repr(C)]
struct NotForWgpu {
    #[layout(format = "snorm16x3")]
    position: [i16; 3],
    #[layout(format = "unorm8x4")]
    color: [u8; 4],
}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl", entry = "outline")]
struct OddStride {
    #[layout(format = "unorm8x2")]
    point: [u8; 2],
}

#[derive(Std430, VertexInput)]
#[repr(C)]
struct TwoLayouts {
    position: Vector<f32, 3>,
    velocity: Vector<f32, 3>,
}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl", entry = "draw")]
struct Corner {
    position: [f32; 3],
    color: [f32; 4],
}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl", entry = "outline")]
struct Point {
    #[layout(location = 0)]
    at: [f32; 3],
}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.vert")]
struct Material {
    material: u32,
}

#[derive(VertexInput)]
struct Unchecked(#[layout(location = 2)] [u32; 3]);

check_vertex_buffers!(Corner);
check_vertex_buffers!(Corner, Point);
check_vertex_buffers!(Corner, Material);
check_vertex_buffers!(Corner, Unchecked);

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.wgsl", entry = "draw")]
struct TwoParameters {
    turn: [[f32; 2]; 2],
    color: [f32; 4],
}

#[derive(Std430)]
#[repr(C)]
struct Tagged {
    rgb: Vector<f32, 3>,
    tag: u32,
}

/// Its memory is the transpose of the matrix that it stands for.
struct ByRows([[f32; 4]; 4]);

fn turned(all: [[f32; 4]; 4]) -> [[f32; 4]; 4] {
    std::array::from_fn(|column| all.map(|row| row[column]))
}

stridewise::impl_matrix!(ByRows as [[f32; 4]; 4], |it| turned(it.0), |it| ByRows(turned(it)));

// A `format` does not make wrong numbers right.
#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.vert")]
struct Misread {
    #[layout(format = "float32x3")]
    position: [u16; 6],
    #[layout(format = "float32x4")]
    color: Tagged,
    #[layout(format = "float32x4")]
    model_matrix: ByRows,
}

#[derive(VertexInput)]
#[layout(shader = "shaders/mesh.vert")]
struct Filled {
    #[layout(format = "float32x2")]
    position: [f32; 3],
    #[layout(format = "float32x3")]
    model_matrix: Matrix<f32, 4, 3>,
}

fn main() {}
