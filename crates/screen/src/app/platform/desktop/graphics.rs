//! The choice of a graphics driver: Vulkan, Metal or DirectX 12, or else OpenGL.
//!
//! Bevy's own choice would load every driver at once, and does not tell OpenGL which display it is
//! to draw on.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{
    Backends, DeviceDescriptor, Instance, InstanceDescriptor, InstanceFlags, MemoryHints,
    PowerPreference, RequestAdapterOptions,
};

/// It stands in for Bevy's [`RenderPlugin`].
pub struct Graphics;

impl Plugin for Graphics {
    fn build(&self, app: &mut App) {
        let display = app.world().resource::<DisplayHandleWrapper>();
        // `WGPU_BACKEND` names those that may be tried.
        let allowed = Backends::from_env().unwrap_or(Backends::all());
        let mut choices = [Backends::PRIMARY, Backends::GL].into_iter();
        let found = choices.find_map(|backends| block_on(driver(backends & allowed, display)));
        let render_creation = found.expect("there is no driver for any GPU");
        app.add_plugins(RenderPlugin { render_creation, ..default() });
    }
}

async fn driver(backends: Backends, display: &DisplayHandleWrapper) -> Option<RenderCreation> {
    let instance = Instance::new(InstanceDescriptor {
        backends,
        flags: InstanceFlags::empty(),
        ..InstanceDescriptor::new_with_display_handle(Box::new(display.0.clone()))
    });
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
    let wanted = RequestAdapterOptions { power_preference, ..default() };
    let adapter = instance.request_adapter(&wanted).await.ok()?;
    let frugal = DeviceDescriptor {
        required_limits: adapter.limits(),
        memory_hints: MemoryHints::MemoryUsage,
        ..default()
    };
    let (device, queue) = adapter.request_device(&frugal).await.ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
