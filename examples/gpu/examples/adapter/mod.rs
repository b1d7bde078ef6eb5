//! The wgpu device of the examples that report which one they ran on.

use anyhow::{Context, Result};

pub async fn open_device() -> Result<(wgpu::Device, wgpu::Queue)> {
    let adapter = wgpu::Instance::default().request_adapter(&Default::default()).await;
    let adapter = adapter.context("this example needs a graphics device")?;
    let info = adapter.get_info();
    println!("{}, driver {}, through {:?}", info.name, info.driver_info, info.backend);
    Ok(adapter.request_device(&Default::default()).await?)
}
