//! What lies flat under the troops: the ground, a view's bands, and zones. Each is painted again
//! only when it changes.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Color32;
use galloper_core::table::{Ground, PerSide};

use super::{
    FRAME, Paint, SHADING, ZONES,
    mesh::mesh,
    paint::{self, Canvas, Shading},
    scene::Zone,
};
use crate::{FrameStep, app::page_stack::PageStack};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (paint_ground, paint_shading, paint_zones).in_set(FrameStep::Paint));
}

/// The sheets that one system has laid.
#[derive(SystemParam)]
struct Sheets<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    paint: Res<'w, Paint>,
    laid: Local<'s, Vec<Entity>>,
}

impl Sheets<'_, '_> {
    /// Takes them up, and lays others, each at its height.
    fn replace(&mut self, canvases: impl IntoIterator<Item = (Canvas, f32)>) {
        for sheet in self.laid.drain(..) {
            self.commands.entity(sheet).despawn();
        }
        for (canvas, height) in canvases {
            let sheet = self.commands.spawn((
                Mesh2d(self.meshes.add(mesh(&canvas))),
                MeshMaterial2d(self.paint.0.clone()),
                Transform::from_xyz(0.0, 0.0, height),
            ));
            self.laid.push(sheet.id());
        }
    }
}

/// A view has it in grey.
fn paint_ground(
    pages: Res<PageStack>,
    mut sheets: Sheets,
    mut painted: Local<Option<(Arc<Ground>, bool)>>,
) {
    let (ground, is_quiet) = (&pages.scene().ground, pages.scene().is_quiet());
    let is_the_same = |(old, was_quiet): (Arc<Ground>, bool)| {
        was_quiet == is_quiet && (Arc::ptr_eq(&old, ground) || old.looks_like(ground))
    };
    if !painted.replace((Arc::clone(ground), is_quiet)).is_some_and(is_the_same) {
        let scenery = paint::scenery(ground);
        let scenery = if is_quiet { scenery.quietened() } else { scenery };
        sheets.replace([(scenery, 0.0), (paint::frame(ground.size()), FRAME)]);
    }
}

fn paint_shading(
    pages: Res<PageStack>,
    mut sheets: Sheets,
    mut painted: Local<Option<Arc<Shading>>>,
) {
    let shading = &pages.scene().shading;
    if painted.as_ref().map(Arc::as_ptr) != shading.as_ref().map(Arc::as_ptr) {
        sheets.replace(shading.iter().map(|it| (it.canvas(), SHADING)));
        painted.clone_from(shading);
    }
}

#[derive(Default)]
struct PaintedZones {
    zones: Vec<Zone>,
    pen: f32,
    coats: PerSide<Color32>,
}

fn paint_zones(pages: Res<PageStack>, mut sheets: Sheets, mut painted: Local<PaintedZones>) {
    let (scene, coats) = (pages.scene(), pages.scene().coats());
    // Lines stay about a point wide, and are redrawn only when the scale doubles.
    let pen = 1.7 / (scene.viewport.scale() as u32 + 1).next_power_of_two() as f32;
    if (&painted.zones, painted.pen, painted.coats) != (&scene.zones, pen, coats) {
        sheets.replace([(paint::zones(&scene.zones, coats, pen), ZONES)]);
        *painted = PaintedZones { zones: scene.zones.clone(), pen, coats };
    }
}
