//! The painted part of a scene, as SVG whose unit is the inch.

use bevy_math::Vec2;
use egui::{Color32, Rgba};
use galloper_core::table::Point;
use maud::{Markup, html};

use super::{paint, through};
use crate::{
    figures::{Dress, Figure, Look},
    paint::{self, Canvas, Daub},
    scene::TableScene,
};

pub fn scene(scene: &TableScene) -> Markup {
    let viewport = scene.viewport;
    let (origin, scale) = (viewport.to_screen(Point::ZERO), viewport.scale());
    let mut shades = Shades::default();
    let scenery = paint::scenery(&scene.ground);
    let ground = [
        if scene.is_quiet() { scenery.quietened() } else { scenery },
        scene.shading.as_ref().map(|it| it.canvas()).unwrap_or_default(),
        paint::zones(&scene.zones, scene.coats(), 1.3 / scale),
    ];
    let ground = ground.map(|it| shades.canvas(&it));
    let (figures, frame) =
        (figures(scene, &mut shades), shades.canvas(&paint::frame(scene.ground.size())));
    html! {
        @for (index, colours) in shades.0.iter().enumerate() {
            radialGradient id={ "g" (index) } {
                @for (offset, &colour) in colours.iter().enumerate() { stop offset=(offset) stop-color=(paint(colour)) {} }
            }
        }
        g transform={ "matrix(" (scale) " 0 0 " (-scale) " " (origin.x) " " (origin.y) ")" } stroke-linecap="round" {
            @for layer in ground { (layer) }
            (figures) (frame)
        }
    }
}

/// Each miniature is drawn once, and then used wherever there is one like it.
fn figures(scene: &TableScene, shades: &mut Shades) -> Markup {
    let viewport = scene.viewport;
    let mut moulds: Vec<(Look, Dress, Color32)> = Vec::new();
    let mut place = |figure: &Figure| {
        let mould = (figure.look, figure.dress, scene.coats()[figure.side]);
        let (index, size) = (index_in(&mut moulds, mould), figure.look.magnified(viewport));
        let (at, turn) = (figure.at, Vec2::Y.angle_to(figure.facing).to_degrees());
        let pose = format!(
            "translate({:.2} {:.2})rotate({turn:.1})scale({:.2} {:.2})",
            at.x, at.y, size.x, size.y
        );
        html! { use href={ "#f" (index) } transform=(pose) {} }
    };
    let seen = scene.in_order().filter(|figure| figure.look.is_seen(viewport.detail()));
    let placed = Vec::from_iter(seen.map(&mut place));
    html! {
        defs {
            @for (index, &(look, dress, colour)) in moulds.iter().enumerate() {
                g id={ "f" (index) } { (shades.canvas(&paint::figure(look, dress, colour, viewport.detail()))) }
            }
        }
        @for figure in placed { (figure) }
    }
}

/// Adds something to a list, unless it is there already.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|it| *it == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// The pairs of colours that anything shades between.
#[derive(Default)]
struct Shades(Vec<[Color32; 2]>);

impl Shades {
    fn canvas(&mut self, canvas: &Canvas) -> Markup {
        html! { @for daub in &canvas.0 { (self.daub(daub)) } }
    }

    fn daub(&mut self, daub: &Daub) -> Markup {
        let d =
            |points: &[Point], is_closed| through(points.iter().map(Point::to_array), is_closed);
        match daub {
            Daub::Convex(corners, colour) => {
                html! { path d=(d(corners, true)) fill=(paint(*colour)) {} }
            }
            Daub::Glow { rim, colours, .. } => {
                // So many leaves need not each have a shade of their own.
                let round = |it: Color32| {
                    let [r, g, b, a] = it.to_srgba_unmultiplied();
                    Color32::from_rgba_unmultiplied(r | 7, g | 7, b | 7, a | 3)
                };
                html! { path d=(d(rim, true)) fill={ "url(#g" (index_in(&mut self.0, colours.map(round))) ")" } {} }
            }
            Daub::Fill(outlines, _) if outlines.is_empty() => html! {},
            Daub::Fill(outlines, colour) => html! {
                path d=(outlines.iter().map(|it| d(&it.0, true)).collect::<String>()) fill=(paint(*colour)) fill-rule="evenodd" {}
            },
            Daub::Stroke { points, is_closed, width, colour } => html! {
                path d=(d(points, *is_closed)) fill="none" stroke=(paint(*colour)) stroke-width=(width) {}
            },
            // SVG cannot shade between corners, so it is of one colour.
            Daub::Mottle { corners, .. } => {
                let blend = |(mix, count): (Rgba, f32), it: &(Point, Color32)| {
                    (mix + it.1.into(), count + 1.0)
                };
                let (sum, count) = corners.iter().fold((Rgba::TRANSPARENT, 0.0), blend);
                let far = corners.last().map_or(Point::ZERO, |it| it.0);
                html! { rect width=(far.x) height=(far.y) fill=(paint((sum * count.recip()).into())) {} }
            }
        }
    }
}
