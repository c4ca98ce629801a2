//! Each turn of the story: its map, what it came to, and its dispatches.

use bevy_math::{Rect, Vec2};
use galloper_core::{
    table::{Command, Inches, Outline, Point},
    umpire::{DynView, LogEntry, Muster, capitalised},
};
use galloper_rules::common::list;
use maud::{Markup, html};

use super::{Account, story::sentences};
use crate::{
    print::{
        page::swatch,
        plan::{self, INK, Insignia, Lettering, Plan, tenths},
    },
    record::{Trace, traces},
};

/// The ground shown beyond the furthest troops, and the least that a map is across.
const SURROUNDINGS: Inches = Inches(5.0);
const NARROWEST: Inches = Inches(44.0);
/// A map is made at least this much wider than it is deep, if the table allows.
const LANDSCAPE: f32 = 1.5;

impl Account {
    pub(super) fn story(&self) -> Markup {
        let turns = self.moments.windows(2).map(|pair| (pair[0].clock.turn, &pair[0], &pair[1]));
        html! {
            nav { @for (turn, ..) in turns.clone().filter(|it| it.0 > 0) { a href={ "#turn-" (turn) } { (turn) } } }
            p.aside {
                "Each map shows the troops as the " (self.now().setup.rules.turn_is) " ended, with a heavy line for their front. "
                "Horse has a dark diagonal. Arrows are moves, dotted lines are rides, orange dashes are fire, a burst is a melee, and a cross is a unit lost. "
                "The " (self.now().setup.armies.0[1].name) " stands are striped with white."
                @if self.now().knowledge.is_some() || !self.beliefs.is_empty() {
                    " Troops that a commander could not see are faint, and have the date of his last news of them."
                }
            }
            @if self.now().setup.phases.opening.is_empty() { (self.opening(&self.moments[0])) }
            @for (turn, before, after) in turns {
                @if turn == 0 { (self.opening(after)) } @else { (self.turn(turn, before, after)) }
            }
        }
    }

    pub(super) fn events_of(&self, turn: u16) -> impl Iterator<Item = &LogEntry> + Clone {
        self.events.iter().filter(move |event| event.turn == turn)
    }

    fn opening(&self, view: &DynView) -> Markup {
        html! {
            article.turn {
                div.lead { h3 { "The field" } (map(view, &[], [Point::ZERO, view.setup.ground.size()])) }
                (self.dispatches(0))
            }
        }
    }

    fn turn(&self, turn: u16, before: &DynView, after: &DynView) -> Markup {
        let traces = traces([before, after], self.events_of(turn));
        html! {
            article.turn id={ "turn-" (turn) } {
                div.lead {
                    h3 { (capitalised(&after.setup.when(turn))) @if after.clock.turn == turn && after.verdict.is_none() { ", so far" } }
                    @if self.beliefs.is_empty() { (map(after, &traces, scene(after, &traces))) }
                    @else { (self.side_by_side(turn, after, &traces)) }
                    p { (sentences(before, after).join(" ")) }
                }
                (self.dispatches(turn))
            }
        }
    }

    /// What each commander believed as a turn ended, beside what was so.
    fn side_by_side(&self, turn: u16, truth: &DynView, traces: &[Trace]) -> Markup {
        let moment = usize::from(turn + 1 - truth.setup.phases.first_turn());
        let table = [Point::ZERO, truth.setup.ground.size()];
        html! {
            @for (side, beliefs) in &self.beliefs {
                div.sides {
                    div { h4 { "What " (truth.setup.armies[*side].commander) " believed" } (map(&beliefs[moment], &[], table)) }
                    div { h4 { "What was so" } (map(truth, traces, table)) }
                }
            }
        }
    }

    /// The news, and under it the blow-by-blow.
    fn dispatches(&self, turn: u16) -> Markup {
        let told = self
            .events_of(turn)
            .map(|event| (event, &event.telling))
            .filter(|(_, it)| !it.routine || !it.dice.is_empty());
        let news = told.clone().filter(|(_, telling)| !telling.detail && !telling.routine);
        let side = |event: &LogEntry| event.side.map(|side| swatch(&self.now().setup.armies[side]));
        html! {
            ul {
                @for (event, telling) in news {
                    li { (side(event).unwrap_or_default()) (telling.headline) @if !telling.working.is_empty() { ". " small { (telling.working) } } }
                }
            }
            @if told.clone().any(|(_, telling)| telling.detail || !telling.dice.is_empty()) {
                details {
                    summary { "Blow by blow" }
                    ul {
                        @for (event, telling) in told {
                            li {
                                (side(event).unwrap_or_default()) (telling.text())
                                @if !telling.dice.is_empty() { " " small { "Rolled " (list(telling.dice.iter().map(|it| it.shows))) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The corners of the part of the table on which anything is, so that a phone shows it larger.
pub(super) fn scene(view: &DynView, traces: &[Trace]) -> [Point; 2] {
    let (forces, table) = (&view.forces, view.setup.ground.size());
    let stands = forces.commands.iter().flat_map(Command::bases).map(|base| base.centre);
    let riders = forces.officers.iter().filter_map(|officer| Some(officer.rider?.at));
    let traced = traces.iter().flat_map(Trace::points);
    let markers = view.markers.iter().map(|marker| marker.at);
    let places = Outline(stands.chain(riders).chain(traced.copied()).chain(markers).collect());
    let [low, high] = if places.0.is_empty() { [Point::ZERO, table] } else { places.bounds() };
    let size = (high - low + 2.0 * SURROUNDINGS.0).max(Vec2::new(NARROWEST.0, NARROWEST.0 / 2.0));
    let size = Vec2::new(size.x.max(size.y * LANDSCAPE), size.y).min(table);
    let corner = (low.midpoint(high) - size / 2.0).clamp(Point::ZERO, table - size);
    [corner, corner + size]
}

pub(super) fn map(view: &DynView, traces: &[Trace], [low, high]: [Point; 2]) -> Markup {
    let ground = &view.setup.ground;
    let plan = Plan { table: ground.size() };
    let frame = Rect::from_corners(plan.at(low), plan.at(high));
    let (letter, size) = (frame.size().max_element() / 46.0, frame.size().round());
    let mut lettering = Lettering::new(frame, letter);
    let junctions =
        (view.setup.rules.muster == Muster::ByRoad).then(|| lettering.junctions(plan, ground));
    html! {
        figure {
            svg viewBox={ (frame.min.x) " " (frame.min.y) " " (size.x) " " (size.y) } role="img" aria-label="The table" {
                svg x=(frame.min.x) y=(frame.min.y) width=(size.x) height=(size.y)
                    viewBox={ (frame.min.x) " " (frame.min.y) " " (size.x) " " (size.y) } {
                    use href="#ground" {}
                    (plan::objectives(plan, view, letter))
                    (plan::traces(plan, traces, &Insignia::of(&view.setup), tenths(letter / 7.0)))
                    (plan::troops(plan, view, &mut lettering))
                    (lettering.places(plan, ground))
                    @if let Some(junctions) = junctions { (junctions) }
                }
                rect x=(frame.min.x) y=(frame.min.y) width=(size.x) height=(size.y) fill="none" stroke=(INK) stroke-width=(tenths(letter / 6.0)) {}
            }
        }
    }
}
