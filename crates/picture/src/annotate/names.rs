//! The names of commands and of units. From afar there is one quiet name for each brigade.

use egui::{Color32, Pos2, Rect, Sense, Stroke, Ui, WidgetType, vec2};
use galloper_core::{
    table::{Piece, RIDER_RADIUS, Ranking, mean},
    umpire::Word,
};

use super::{
    Labels, Over,
    counters::places_beside,
    labels::{Backing, Tag, around},
};
use crate::{
    chits::Counter,
    figures::{Figure, Look, Rank},
    paint::lit,
    showing::announce,
    study::Aspect,
    theme::{self, CREAM, GOLD, INK, PAPER},
    viewport::Detail,
};

/// How far from its place a name will go to find room, in points.
const GAPS: [f32; 6] = [2.0, 9.0, 18.0, 30.0, 46.0, 66.0];
/// A name that is further off than this is tied to its place.
const UNTIED: f32 = 7.0;
/// A unit that is nearer than this to its command's name is tied to that.
const BRACED: f32 = 90.0;
/// From afar, the Command view writes how word gets to no more commands than this, but for ties.
const MOST_WORDS: usize = 6;

/// Names each officer, and returns the one whose name is under the pointer.
pub fn of_commands(
    ui: &Ui,
    labels: &mut Labels,
    over: &Over,
    pointer: Option<Pos2>,
) -> Option<Piece> {
    let is_named = |it: &&Figure| {
        matches!(it.look, Look::Rider(Rank::Leader | Rank::Commander | Rank::Vacant))
            && over.scene.ground.contains(it.at)
    };
    let mut officers = Vec::from_iter(over.scene.figures.iter().filter(is_named));
    officers.sort_by_key(|it| (over.selected != Some(it.body), is_between(over, it)));
    let placed = officers.into_iter().filter_map(|officer| {
        let rect = name(labels, over, officer, pointer)?;
        let widget = ui.interact(rect, ui.id().with(("name", officer.body)), Sense::hover());
        let label = format!("{} on the table", over.view.details.name(officer.body));
        announce(&widget, WidgetType::Button, &label);
        rect.contains(pointer?).then_some(officer.body)
    });
    placed.last()
}

/// Whether he has a chief over him, and no troops but his subordinates'.
fn is_between(over: &Over, officer: &Figure) -> bool {
    let Piece::Command(id) = officer.body else { return false };
    let listed = over.view.setup.command(id);
    listed.superior.is_some()
        && !listed.fights()
        && over.view.setup.subordinates(id).next().is_some()
}

/// A brigade's name lies behind its troops, and a general's beside him.
fn name(labels: &mut Labels, over: &Over, officer: &Figure, pointer: Option<Pos2>) -> Option<Rect> {
    let (viewport, body) = (over.scene.viewport, officer.body);
    let is_chosen = over.selected == Some(body);
    let stands = Vec::from_iter(over.units().flatten().filter(|it| it.body == body));
    let troops = mean(stands.iter().map(|it| it.at))
        .filter(|_| officer.look != Look::Rider(Rank::Commander));
    let middle = troops.and_then(|at| stands.iter().least_by(|it| it.at.distance(at)).copied());
    let figure = middle.unwrap_or(officer);
    let anchor = Some(viewport.to_screen(figure.at)).filter(|&at| labels.in_sight(at))?;
    let radius = figure.base().map_or(RIDER_RADIUS, |base| base.size.depth * 0.5);
    let radius = radius.0 * figure.look.magnified(viewport).max_element() * viewport.scale();

    let (text, word) = words_for(over, body);
    let dated = over.view.knowledge.as_ref().zip(over.view.setup.command_of(body));
    let date = dated.and_then(|(knowledge, id)| knowledge.date_of(id, &over.view.setup));
    let text = date.iter().fold(text, |text, date| format!("{text} (as of {date})"));
    let shared = over.shared_by(body).into_iter().map(|card| Counter { beside: body, card });
    let shared = shared.filter(|it| it.card.face.is_some() && over.shows_counters_of(body));
    let counters = Vec::from_iter(over.counters_of(body).chain(shared));
    let colour = over.scene.coats()[officer.side];
    let is_hardest = over.study.hardest_to_reach().iter().any(|it| Piece::Command(it.to) == body);
    let backing = match (word, is_chosen) {
        (true, true) => Backing::Pill { fill: CREAM, edge: GOLD },
        (true, _) => Backing::Pill { fill: if is_hardest { INK } else { CREAM }, edge: INK },
        (_, true) => Backing::Pill { fill: colour, edge: GOLD },
        _ if date.is_some() => {
            Backing::Pill { fill: PAPER.lerp_to_gamma(colour, 0.16), edge: colour }
        }
        _ => Backing::Halo(lit(colour, 0.4)),
    };
    let tag = Tag::new(labels.painter, text, &counters, backing);
    let (gaps, back) = (GAPS.map(|gap| gap + radius), vec2(-figure.facing.x, figure.facing.y));
    let places = around(anchor, tag.size, &gaps).map(|(rect, gap)| {
        (rect, 2.0 * gap - 24.0 * (rect.center() - anchor).normalized().dot(back))
    });
    let is_spare = is_between(over, officer) && !is_chosen && viewport.detail() == Detail::Far;
    let rect = match is_spare {
        true => labels.choose_if_clear(places.take(24))?,
        false => labels.choose(places),
    };
    let is_far = rect.distance_to_pos(anchor) > radius + UNTIED;
    let is_asked_about = is_chosen || pointer.is_some_and(|at| rect.contains(at));
    let is_braced = is_asked_about && brace(labels, over, body, rect) && middle.is_some();
    tag.paint(labels.painter, rect, (is_far && !is_braced).then_some((anchor, radius)));
    Some(rect)
}

/// From afar, a hairline runs from a name that is picked or pointed at to each of its units
/// that is near. Says whether any does.
fn brace(labels: &Labels, over: &Over, body: Piece, name: Rect) -> bool {
    let viewport = over.scene.viewport;
    let units = over.units().filter(|it| it[0].body == body && viewport.detail() == Detail::Far);
    let from = viewport.to_table(name.center());
    let ends = units.filter_map(|unit| Some(unit[unit.len() / 2].block(viewport)?.nearest(from)));
    let ends = ends.map(|end| viewport.to_screen(end));
    let lines = Vec::from_iter(ends.filter(|&end| name.distance_to_pos(end) < BRACED));
    for &end in &lines {
        let line = [name.shrink(2.0).clamp(end), end];
        labels.painter.line_segment(line, Stroke::new(2.0, CREAM.gamma_multiply(0.45)));
        labels.painter.line_segment(line, Stroke::new(0.8, INK));
    }
    !lines.is_empty()
}

/// His name with his order or, in the Command view, with how his general's word gets to him. It says
/// whether it is the latter.
fn words_for(over: &Over, body: Piece) -> (String, bool) {
    let name = over.view.details.name(body);
    let Piece::Command(id) = body else { return (name, false) };
    let is_beaten = over.view.forces.command(id).is_some_and(|it| it.resolve.is_beaten());
    let is_far = over.scene.viewport.detail() == Detail::Far && over.selected != Some(body);
    let is_among_the_hardest = |word: &&Word| {
        over.study.words.iter().filter(|other| other.effort > word.effort).count() < MOST_WORDS
    };
    let word = over.study.word_to(id).filter(|it| !is_far || is_among_the_hardest(it));
    let shows_orders = matches!(over.study.aspect, Aspect::Table | Aspect::Orders);
    match (word, over.view.details.order_of(id)) {
        (Some(word), Some(order)) if is_beaten => {
            (format!("{name} · {order}: {}", word.text), true)
        }
        (Some(word), _) => (format!("{name}: {}", word.text), true),
        (None, Some(order)) if shows_orders => (format!("{name} · {order}"), false),
        _ => (name, false),
    }
}

/// Each unit's own name, once the table is near enough and where there is room.
pub fn of_units(ui: &Ui, labels: &mut Labels, over: &Over) {
    let viewport = over.scene.viewport;
    for unit in over.units().filter(|_| viewport.detail() > Detail::Far) {
        let Piece::Unit(id) = unit[0].piece else { continue };
        if !labels.in_sight(viewport.to_screen(unit[0].at)) {
            continue;
        }
        let name = over.view.setup.unit(id).1.name.clone();
        let text = ui.painter().layout_no_wrap(name, theme::sans(10.0), CREAM);
        let places = places_beside(viewport, unit, text.size() + vec2(6.0, 0.0));
        if let Some(rect) = labels.choose_if_clear(places) {
            labels.painter.rect_filled(rect, 3, Color32::from_black_alpha(150));
            labels.painter.galley(rect.min + vec2(3.0, 0.0), text, CREAM);
        }
    }
}
