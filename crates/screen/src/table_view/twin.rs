//! A second table beside the one that Bevy draws. It is still, so egui paints it.

use std::sync::Arc;

use bevy_egui::egui::{Color32, Mesh, Ui};
use bevy_math::Vec2;
use galloper_core::table::{Ground, PerSide};

use super::{figures::Figure, mesh::Triangles, paint, scene::TableScene, viewport::Viewport};
use crate::widgets::theme::ROOM;

pub struct Twin {
    scenery: Triangles,
    frame: Triangles,
    painted: Option<(Basis, Arc<Mesh>)>,
}

/// All that its picture depends on.
type Basis = (Viewport, PerSide<Color32>, Vec<Figure>);

impl Twin {
    pub fn new(ground: &Ground) -> Self {
        let [scenery, frame] = [paint::scenery(ground), paint::frame(ground.size())];
        Self { scenery: Triangles::of(&scenery), frame: Triangles::of(&frame), painted: None }
    }

    pub fn paint(&mut self, ui: &Ui, scene: &TableScene) {
        let basis = (scene.viewport, scene.coats(), scene.in_order().copied().collect());
        let kept = self.painted.take().filter(|(of, _)| *of == basis);
        let painted = kept.unwrap_or_else(|| (basis, Arc::new(self.mesh(scene))));
        let painter = ui.painter_at(scene.viewport.frame());
        painter.rect_filled(scene.viewport.frame(), 0, ROOM);
        painter.add(Arc::clone(&self.painted.insert(painted).1));
    }

    fn mesh(&self, scene: &TableScene) -> Mesh {
        let (viewport, coats, mut mesh) = (scene.viewport, scene.coats(), Mesh::default());
        self.scenery.lay_on(&mut mesh, |at| viewport.to_screen(at));
        for figure in scene.in_order().filter(|it| it.look.is_seen(viewport.detail())) {
            let canvas =
                paint::figure(figure.look, figure.dress, coats[figure.side], viewport.detail());
            let (size, turn) = (figure.look.magnified(viewport), Vec2::NEG_Y.rotate(figure.facing));
            let place = |at: Vec2| viewport.to_screen(figure.at + turn.rotate(at * size));
            Triangles::of(&canvas).lay_on(&mut mesh, place);
        }
        self.frame.lay_on(&mut mesh, |at| viewport.to_screen(at));
        mesh
    }
}
