use stridewise::Std140;

/// Written by hand, and checked against every shader that declares `Camera`.
#[derive(Default, Std140)]
pub struct Camera {
    #[layout(matrix)]
    pub view_projection: [[f32; 4]; 4],
    #[layout(vector)]
    pub position: [f32; 3],
    pub exposure: f32,
}
