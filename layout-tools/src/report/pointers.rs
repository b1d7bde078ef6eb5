//! What the table and the JSON say of a pointer's target.

use serde::Serialize;
use stridewise_core::layout::Member;
use stridewise_reflect::Shader;

use super::members;
use super::words::printable;

#[derive(Serialize)]
pub struct Target {
    /// The name of its block or struct, or the type of a bare value.
    r#type: String,
    /// What the shader takes the address to be a multiple of.
    align: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stride: Option<u64>,
    /// For a bare matrix, which has no block of its own to say so.
    #[serde(skip_serializing_if = "Option::is_none")]
    row_major: Option<bool>,
}

impl Target {
    /// `None` if the member is no pointer, or its target has no layout.
    pub fn of(member: &Member<'_>, shader: &Shader) -> Option<Self> {
        let pointee = shader.pointee(member)?;
        let block = pointee.block.as_ref().ok()?;
        let layout = pointee.bare().map_or(block.layout, |bare| bare.layout);
        Some(Self {
            r#type: layout.type_name(shader.language()).to_string(),
            align: pointee.align,
            stride: block.stride,
            row_major: members::matrix(layout).map(|(_, is_row_major)| is_row_major),
        })
    }

    /// `points to Node (aligned to 8, step 24)`.
    pub fn remark(&self) -> String {
        let order = if self.row_major == Some(true) { "row-major " } else { "" };
        let step = self.stride.map(|stride| format!(", step {stride}")).unwrap_or_default();
        format!("points to {order}{} (aligned to {}{step})", printable(&self.r#type), self.align)
    }
}
