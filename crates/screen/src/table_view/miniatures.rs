//! The pieces on the table. Each figure of the scene is an entity, which systems move, step out
//! and paint.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use galloper_core::table::{Inches, Point};

use super::{
    FIGURES, Paint,
    figures::{Dress, Gait, Look, Stand},
    mesh::mesh,
    paint,
    viewport::Detail,
};
use crate::{FrameStep, app::page_stack::PageStack};

/// How far a stand marches on one foot.
const PACE: Inches = Inches(0.6);

/// Below this many points to the inch the most figures are in sight, and their finest work is not.
const COARSE_BELOW: f32 = 42.0;
const GRAIN: Inches = Inches(0.085);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (muster, move_figures, dress, paint_figures).chain().in_set(FrameStep::Paint),
    );
}

/// Which of the scene's figures it is, from the bottom up.
#[derive(Component)]
#[require(Stride, Appearance, Mesh2d, Transform)]
struct Miniature(usize);

/// How far it has come, which tells which foot is forward.
#[derive(Component, Default)]
struct Stride {
    last_at: Point,
    paces: f32,
}

/// All that its mesh depends on. Figures that are alike share one.
#[derive(Component, Clone, Copy, Default, PartialEq)]
struct Appearance {
    of: Option<(Look, Dress, Color32, Detail)>,
    is_coarse: bool,
}

/// Has as many miniatures on the table as the scene has figures.
fn muster(
    mut commands: Commands,
    pages: Res<PageStack>,
    paint: Res<Paint>,
    miniatures: Query<(Entity, &Miniature)>,
) {
    let wanted = pages.scene().in_order().count();
    for (entity, &Miniature(index)) in &miniatures {
        if index >= wanted {
            commands.entity(entity).despawn();
        }
    }
    for index in miniatures.iter().len()..wanted {
        commands.spawn((Miniature(index), MeshMaterial2d(paint.0.clone())));
    }
}

fn move_figures(
    pages: Res<PageStack>,
    mut miniatures: Query<(&Miniature, &mut Transform, &mut Stride)>,
) {
    let (viewport, figures) = (pages.scene().viewport, Vec::from_iter(pages.scene().in_order()));
    for (&Miniature(index), mut transform, mut stride) in &mut miniatures {
        let figure = figures[index];
        transform.set_if_neq(Transform {
            translation: figure.at.extend(FIGURES + index as f32 / figures.len() as f32),
            rotation: Quat::from_rotation_z(Vec2::Y.angle_to(figure.facing)),
            scale: figure.look.magnified(viewport).extend(1.0),
        });
        stride.paces = (stride.paces + Inches::between(stride.last_at, figure.at) / PACE) % 2.0;
        stride.last_at = figure.at;
    }
}

fn dress(
    pages: Res<PageStack>,
    mut miniatures: Query<(&Miniature, &Stride, &mut Appearance, &mut Visibility)>,
) {
    let (scene, figures) = (pages.scene(), Vec::from_iter(pages.scene().in_order()));
    let (coats, detail) = (scene.coats(), scene.viewport.detail());
    let are_coarse = detail == Detail::Figures && scene.viewport.scale() < COARSE_BELOW;
    for (&Miniature(index), stride, mut appearance, mut visibility) in &mut miniatures {
        let figure = figures[index];
        let look = match figure.look {
            // A block has no men on it to differ.
            Look::Stand(stand) if detail < Detail::Figures => {
                Look::Stand(Stand { gait: Gait::Standing, variant: 0, has_colours: false, ..stand })
            }
            Look::Stand(stand @ Stand { gait: Gait::Marching(_), .. }) => {
                Look::Stand(Stand { gait: Gait::Marching(stride.paces < 1.0), ..stand })
            }
            look => look,
        };
        let is_coarse = matches!(look, Look::Stand(_)) && are_coarse;
        appearance.set_if_neq(Appearance {
            of: Some((look, figure.dress, coats[figure.side], detail)),
            is_coarse,
        });
        let is_seen = look.is_seen(detail);
        visibility.set_if_neq(if is_seen { Visibility::Inherited } else { Visibility::Hidden });
    }
}

fn paint_figures(
    mut meshes: ResMut<Assets<Mesh>>,
    mut painted: Local<Vec<(Appearance, Handle<Mesh>)>>,
    mut changed: Query<(&Appearance, &mut Mesh2d), Changed<Appearance>>,
) {
    for (&appearance, mut shown) in &mut changed {
        let Some((look, dress, colour, detail)) = appearance.of else { continue };
        if let Some((_, handle)) = painted.iter().find(|(of, _)| *of == appearance) {
            shown.0 = handle.clone();
        } else {
            let canvas = paint::figure(look, dress, colour, detail);
            let canvas = if appearance.is_coarse { canvas.coarsened(GRAIN.0) } else { canvas };
            shown.0 = meshes.add(mesh(&canvas));
            painted.push((appearance, shown.0.clone()));
        }
    }
}
