//! The table in the window: the picture of it, given to Bevy, and the handling of it.

mod mesh;
mod miniatures;
mod sheets;
pub mod smoke;
pub mod surface;
pub mod twin;

use bevy::{prelude::*, sprite_render::AlphaMode2d, window::PrimaryWindow};
use bevy_egui::{EguiZoomFactor, egui::pos2};
pub use galloper_picture::{chits, figures, paint, scene, viewport};

use crate::{FrameStep, app::page_stack::PageStack};

/// Heights above the cloth. Each figure is a hair above the one before it.
const SHADING: f32 = 0.5;
const ZONES: f32 = 1.0;
const FIGURES: f32 = 2.0;
const FRAME: f32 = 9.0;

/// The one material. All colour is in the meshes.
#[derive(Resource)]
struct Paint(Handle<ColorMaterial>);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up)
        .add_systems(Update, aim_camera.in_set(FrameStep::Paint))
        .add_plugins((sheets::plugin, miniatures::plugin));
}

fn set_up(mut commands: Commands, mut materials: ResMut<Assets<ColorMaterial>>) {
    let material = ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() };
    commands.insert_resource(Paint(materials.add(material)));
    commands.spawn(Camera2d);
}

fn aim_camera(
    pages: Res<PageStack>,
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&mut Transform, &mut Projection, &EguiZoomFactor), With<Camera2d>>,
) {
    let viewport = pages.scene().viewport;
    let (mut transform, mut projection, zoom) = camera.into_inner();
    let middle =
        viewport.to_table(pos2(window.width(), window.height()) / (2.0 * zoom.zoom_factor));
    transform.translation = middle.extend(transform.translation.z);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = 1.0 / (viewport.scale() * zoom.zoom_factor);
    }
}
