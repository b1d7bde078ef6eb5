use anyhow::{Result, ensure};
use stridewise::{VertexFormat, VertexInput};

#[derive(VertexInput)]
#[layout(shader = "../../examples/shaders/mesh.wgsl")]
#[allow(dead_code)]
struct Corner {
    position: [f32; 3],
    #[layout(format = "unorm8x4")]
    color: u32,
}

/// Makes a pipeline from a derived layout, and one from each format that converts.
pub fn check() -> Result<()> {
    let required_features = wgpu::Features::VERTEX_ATTRIBUTE_64BIT;
    let (device, _) =
        wgpu::Device::noop(&wgpu::DeviceDescriptor { required_features, ..Default::default() });
    let inputs = "@location(0) a: vec3f, @location(1) b: vec4f";
    create(&device, inputs, Corner::STRIDE, Corner::wgpu_attributes())?;

    let plain = |name: String| name.to_lowercase().replace(['-', '_'], "");
    let mut count = 0;
    for ours in (0..=u8::MAX).filter_map(VertexFormat::from_code) {
        let Ok(format) = wgpu::VertexFormat::try_from(ours) else { continue };
        let name = plain(format!("{format:?}"));
        ensure!(plain(ours.to_string()) == name, "{ours} became {format:?}");
        let numbers = [("uint", "u32"), ("sint", "i32")];
        let number = numbers.iter().find(|it| name.starts_with(it.0)).map_or("f32", |it| it.1);
        let attribute = wgpu::VertexAttribute { format, offset: 0, shader_location: 0 };
        let stride = ours.size().next_multiple_of(4);
        create(&device, &format!("@location(0) a: {number}"), stride, &[attribute])?;
        count += 1;
    }
    ensure!(count > wgpu::VertexFormat::Unorm8x4Bgra as u32, "only {count} formats convert");
    Ok(())
}

fn create(
    device: &wgpu::Device,
    inputs: &str,
    array_stride: u64,
    attributes: &[wgpu::VertexAttribute],
) -> Result<()> {
    let source = format!(
        "@vertex fn vertex({inputs}) -> @builtin(position) vec4f {{ return vec4f(); }}
        @fragment fn fragment() -> @location(0) vec4f {{ return vec4f(); }}"
    );
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let buffer =
        wgpu::VertexBufferLayout { array_stride, step_mode: Default::default(), attributes };
    #[allow(clippy::useless_conversion, reason = "it is an `Option` since wgpu 30")]
    let buffers = &[buffer.into()];
    _ = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::TextureFormat::Rgba8Unorm.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    finish(scope)
}
