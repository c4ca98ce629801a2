//! Terrain in flat, pale colours. Each kind has a pattern of its own, for a printer with no colour.

use galloper_core::table::{Bridge, Feature, Ford, Ground, Inches, Path, compass};
use maud::{Markup, html};

use super::{INK, Plan, length};

const CLOTH: &str = "#eef0d9";
const WATER: &str = "#9cc4dd";
const ROAD: Inches = Inches(1.0);

/// The kinds of terrain, from the ground up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Hill,
    Field,
    Rough,
    Marsh,
    Woods,
    Town,
    Camp,
    Stream,
    River,
    Ford,
    Road,
    Hedge,
    Wall,
    Earthwork,
    Bridge,
}

impl Symbol {
    fn of(feature: &Feature) -> Option<Self> {
        Some(match feature {
            Feature::Hill { .. } => Self::Hill,
            Feature::Field { .. } => Self::Field,
            Feature::Rough { .. } => Self::Rough,
            Feature::Marsh { .. } => Self::Marsh,
            Feature::Woods { .. } => Self::Woods,
            Feature::Town { .. } => Self::Town,
            Feature::Camp { .. } => Self::Camp,
            Feature::Stream { .. } => Self::Stream,
            Feature::River { .. } => Self::River,
            Feature::Ford { .. } => Self::Ford,
            Feature::Road { .. } => Self::Road,
            Feature::Hedge { .. } => Self::Hedge,
            Feature::Wall { .. } => Self::Wall,
            Feature::Earthwork { .. } => Self::Earthwork,
            Feature::Landmark { .. } => return None,
        })
    }

    /// Those that a table has.
    pub fn on(ground: &Ground) -> Vec<Self> {
        let bridge = ground.bridges().first().map(|_| Self::Bridge);
        let mut symbols: Vec<_> =
            ground.features().iter().filter_map(Self::of).chain(bridge).collect();
        symbols.sort();
        symbols.dedup();
        symbols
    }

    pub fn is_area(self) -> bool {
        self <= Self::Camp || self == Self::Ford
    }

    /// `d` is its outline or its course, and `width` that of a river.
    pub fn draw(self, d: &str, width: f32) -> Markup {
        let area = |fill: &str, edge: &str, width: f32| {
            html! { path d=(d) fill=(fill) stroke=(edge) stroke-width=(width) stroke-linejoin="round" {} }
        };
        let line = |colour: &str, width: f32, dashes: Option<&str>| {
            html! {
                path d=(d) fill="none" stroke=(colour) stroke-width=(width) stroke-dasharray=[dashes] stroke-linejoin="round" {}
            }
        };
        match self {
            Self::Hill => area("#e6d7a8", "#a3834a", 1.6),
            Self::Field => area("url(#field)", "#c2b477", 0.6),
            Self::Rough => area("url(#rough)", "#a3966c", 0.6),
            Self::Marsh => area("url(#marsh)", "#6f9c96", 0.6),
            Self::Woods => area("url(#woods)", "#55803f", 1.0),
            Self::Town => area("url(#town)", "#94604a", 1.0),
            Self::Camp => area("url(#camp)", "#8c7c5c", 0.8),
            Self::Ford => area("url(#ford)", "#4c7e9e", 0.6),
            Self::Stream => line("#5f9cc4", 3.5, None),
            Self::River => {
                // With square ends it would stop short of a table edge that it meets aslant.
                html! { g stroke-linecap="round" { (line("#4c7e9e", width + 1.4, None)) (line(WATER, width, None)) } }
            }
            Self::Road => {
                html! { (line("#9a8258", length(ROAD), None)) (line("#f6e9c6", length(ROAD) - 2.0, None)) }
            }
            Self::Hedge => {
                html! { (line("#3f6b30", 1.4, None)) (line("#3f6b30", 4.0, Some("2.5 2.5"))) }
            }
            Self::Wall => {
                html! { (line("#55524c", 3.2, None)) (line("#d4d0c6", 1.6, Some("4 1"))) }
            }
            Self::Earthwork => {
                html! { (line("#7a5630", 2.4, None)) (line("#7a5630", 6.5, Some("1 2.5"))) }
            }
            Self::Bridge => {
                html! { (line(INK, length(ROAD) + 5.0, None)) (line("#ddd6c6", length(ROAD) + 0.5, None)) }
            }
        }
    }
}

/// What the symbols are filled with. It belongs in a `defs`.
pub fn patterns() -> Markup {
    let tile = |id: &str, side: u8, ground: &str, (d, fill, stroke): (&str, &str, &str)| {
        html! {
            pattern id=(id) width=(side) height=(side) patternUnits="userSpaceOnUse" {
                rect width=(side) height=(side) fill=(ground) {}
                path d=(d) fill=(fill) stroke=(stroke) stroke-width="0.7" {}
            }
        }
    };
    let trees = "M2 5a3 3 0 1 0 6 0a3 3 0 1 0-6 0M10 13a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
    html! {
        (tile("field", 5, "#f3eabf", ("M0 2.5h5", "none", "#dccd8c")))
        (tile("rough", 12, "#e2dcb9", ("M2 3h1.5v1.5h-1.5zM8 8h1v1h-1zM3 10h.6v.6h-.6z", "#8f835c", "#8f835c")))
        (tile("marsh", 14, "#d3e5dc", ("M1 6h7M4.5 6v-3M3 6l-1-2M6 6l1-2M8 12h5", "none", "#4f8580")))
        (tile("woods", 18, "#bcd3a0", (trees, "#92b777", "#55803f")))
        (tile("town", 16, "#ecdcc8", ("M1.5 2h6v4h-6zM10 8h4v6h-4z", "#c58e74", "#94604a")))
        (tile("camp", 14, "#efe8d2", ("M3 10l4-6 4 6z", "#fff", "#8c7c5c")))
        (tile("ford", 5, "#d5e4e6", ("M2 2h1v1h-1z", "#6d6a5e", "none")))
    }
}

/// The cloth and all that is on it, as the rules have it: a wood ends where its outline is drawn.
pub fn terrain(plan: Plan, ground: &Ground) -> Markup {
    let courses = |symbol: Symbol| -> Vec<(String, f32)> {
        let span = |it: &Bridge| [-0.5, 0.5].map(|end| it.centre + it.along * it.length * end);
        let shallows = |it: &Ford| {
            let rim: Vec<_> = compass(24).map(|way| it.centre + way * it.radius).collect();
            (plan.shape(&rim), 0.0)
        };
        let features = ground.features().iter().filter(|it| Symbol::of(it) == Some(symbol));
        match symbol {
            // As one path, so that they run into each other.
            Symbol::Road => vec![(
                ground.roads().courses().iter().map(|it| plan.line(it.points())).collect(),
                0.0,
            )],
            Symbol::Bridge => {
                ground.bridges().iter().map(|it| (plan.line(&span(it)), 0.0)).collect()
            }
            Symbol::Ford => ground.fords().iter().map(shallows).collect(),
            _ => features.filter_map(|feature| course(plan, feature)).collect(),
        }
    };
    html! {
        rect width=(plan.size().x) height=(plan.size().y) fill=(CLOTH) {}
        @for symbol in Symbol::on(ground) {
            g data-terrain=(format!("{symbol:?}").to_lowercase()) {
                @for (d, width) in courses(symbol) { (symbol.draw(&d, width)) }
            }
        }
    }
}

fn course(plan: Plan, feature: &Feature) -> Option<(String, f32)> {
    let curve = |course| plan.line(Path::curve(course).points());
    Some(match (feature, feature.area()) {
        (_, Some(area)) => (plan.shape(&area.0), 0.0),
        (Feature::River { width, course }, _) => (curve(course), length(*width)),
        (Feature::Stream { course }, _) => (curve(course), 0.0),
        _ => (plan.line(feature.course()?), 0.0),
    })
}
