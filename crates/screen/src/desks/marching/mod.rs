//! The desk that the marching rule sets share: selecting, dragging and sending units, their
//! ghosts and lines of fire, Undo, and standing answers. A rule set adds its own through
//! [`MarchingUi`].

mod begun;
mod draft;
mod dragging;
mod gestures;
mod habits;
mod odds;
pub mod panel;
mod preview;
mod prompt;
mod rule_set;
mod sheet;

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;
use galloper_core::{
    table::{CommandId, OfficerId, PerSide, Piece, Point, Side},
    umpire::{DynView, LogEntry, Mark, Overlay, RosterEntry, Unsound},
};
use galloper_picture::study::Aspect;
use galloper_play::{
    game::{DynAnswer, Revisions, Steps, Way},
    record::{Habit, Memory},
};
use galloper_rules::common::Field;

pub use self::{
    draft::{Draft, Licence},
    gestures::Gesture,
    habits::Habits,
    odds::{exchange, odds_of_shot},
    preview::Preview,
    prompt::{Bar, Offer},
    rule_set::MarchingUi,
    sheet::Sheet,
};
use super::{
    DeskConfig, Drag, Handle, Intent, Pause, Target,
    drafting::{ENTRUSTED, Notice},
};
use crate::{
    desks,
    table_view::{chits::Counter, smoke::Smoke, viewport::Viewport},
};

/// What is said when the marshal's advice has been drafted on the table.
pub const DRAFTED: &str = "Your marshal has drafted whatever you had not. Change what you like";

/// The desk outlasts any one view. Its sheet is made anew for each.
#[derive(Clone)]
pub struct Desk<R: MarchingUi> {
    sheet: Option<Sheet<R>>,
    memories: PerSide<Memory>,
    habits: Habits<R>,
    smoke: Smoke,
    /// Where each piece was last seen, for it may be gone by the time that its fate is shown.
    places: BTreeMap<Piece, Point>,
    animation: R::Animation,
}

impl<R: MarchingUi> Default for Desk<R> {
    fn default() -> Self {
        Self {
            sheet: None,
            memories: PerSide::default(),
            habits: Habits::recalling(&PerSide::default()),
            smoke: Smoke::default(),
            places: BTreeMap::new(),
            animation: R::Animation::default(),
        }
    }
}

impl<R: MarchingUi> desks::Desk for Desk<R> {
    fn config(&self) -> &'static DeskConfig {
        const { &R::CONFIG }
    }

    fn decline(&self) -> DynAnswer {
        DynAnswer::new(R::DECLINE)
    }

    fn offer(&self, view: &DynView) -> [&'static str; 3] {
        let view = view.typed::<R>();
        R::offer(view)
    }

    fn recall(&mut self, memories: PerSide<Memory>) {
        self.habits = Habits::recalling(&memories);
        self.memories = memories;
    }

    fn memories(&self) -> PerSide<Memory> {
        PerSide::from_fn(|side| Memory {
            habits: self.habits.by_name(side),
            ..self.memories[side].clone()
        })
    }

    fn clear(&mut self, view: &DynView, deciding: bool) {
        let view = view.typed::<R>();
        let old = self.sheet.take();
        if let Some(Sheet { draft: Some(draft), asked: Some((_, question)), field, .. }) = &old {
            draft.note_in(&mut self.memories[draft.side], field, question);
        }
        let asked = view.asked().filter(|_| deciding).map(|(side, it)| (side, it.clone()));
        self.habits.seat(asked.as_ref().map(|&(side, _)| side));
        let watched = old.filter(|old| old.draft.is_none() && asked.is_none());
        let mut sheet = Sheet::new(Field::seen_in(view), view.viewer, asked);
        sheet.draft = sheet.asked.as_ref().and_then(|(side, question)| {
            Some(Draft::new(*side, R::licence(question)?, &sheet, &self.memories[*side]))
        });
        R::open(&mut sheet, view);
        sheet.select(watched.and_then(|old| old.selection.piece));
        self.sheet = Some(sheet);
    }

    fn begun(&self) -> Option<String> {
        self.sheet.as_ref()?.begun()
    }

    fn take_up(&mut self, begun: &str, _: &DynView) -> Result<(), Unsound> {
        self.sheet.as_mut().map_or(Ok(()), |sheet| sheet.take_up(begun))
    }

    fn witness(&mut self, events: &[LogEntry]) -> f32 {
        let Some(Sheet { field, .. }) = &self.sheet else { return 0.0 };
        let events: Vec<&R::Event> = LogEntry::rulings::<R>(events);
        let units = field.regiments.iter().map(|unit| (Piece::Unit(unit.id), unit.body.centre()));
        let leaders = field.leaders.iter().filter_map(|it| Some((Piece::Command(it.id), it.at?)));
        self.places.extend(units.chain(leaders));
        let volleys = events.iter().filter_map(|event| {
            let (firer, line) = R::volley(event)?;
            Some((line, field.regiment(firer)?.body.stands()))
        });
        let cries = events.iter().flat_map(|event| R::cries(event));
        self.smoke = Smoke::new(volleys, cries, &self.places);
        R::witness(&mut self.animation, &events, field).max(self.smoke.reading_time())
    }

    fn pause(&self, _: &DynView) -> Option<Pause> {
        None
    }

    fn habit(&self, view: &DynView) -> Habit {
        let view = view.typed::<R>();
        let Some((side, question)) = view.asked() else { return Habit::Ask };
        match self.habits.of(side, question) {
            Habit::Ask if R::is_idle_question(question, side, &Field::seen_in(view)) => {
                Habit::Decline
            }
            habit => habit,
        }
    }

    fn advise(&mut self, answer: &DynAnswer, _: &DynView) {
        let Some(answer) = answer.typed::<R::Answer>().cloned() else { return };
        let Some(sheet) = &mut self.sheet else { return };
        sheet.notice = Some(Notice::Remark(R::advise(sheet, answer)));
    }

    fn entrust(&mut self, commands: &[CommandId], answer: Option<&DynAnswer>, _: &DynView) {
        let answer = answer.and_then(DynAnswer::typed::<R::Answer>).cloned();
        let Some(sheet) = &mut self.sheet else { return };
        let (selected, steps) = (sheet.selection.piece, sheet.revisions.steps());
        sheet.edit(|draft, field| draft.release(commands, field));
        R::release(sheet, commands);
        if let Some(answer) = &answer {
            R::entrust(sheet, answer.clone());
        }
        sheet.entrusted = answer;
        sheet.revisions.truncate(Steps { back: steps.back + 1, ..steps });
        sheet.preview = None;
        sheet.select(selected);
        let is_drafted = sheet.draft.as_ref().is_some_and(|it| !it.advised.is_empty());
        sheet.notice = is_drafted.then_some(Notice::Remark(ENTRUSTED));
        // Or the next click on the cloth would take them out of the delegate's hands.
        if sheet.selection.command.is_some_and(|id| commands.contains(&id)) {
            sheet.selection.units.clear();
        }
    }

    fn bar_undo(&mut self) {
        if let Some(sheet) = &mut self.sheet {
            sheet.revisions = Revisions::default();
        }
    }

    fn click(&mut self, target: Target, _: &DynView) -> bool {
        self.sheet.as_mut().is_some_and(|sheet| R::click(sheet, target))
    }

    fn revise(&mut self, way: Way) {
        if let Some(sheet) = &mut self.sheet {
            sheet.revise(way);
        }
    }

    fn revisions(&self) -> Steps {
        self.sheet.as_ref().map(|sheet| sheet.revisions.steps()).unwrap_or_default()
    }

    fn selected(&self) -> Option<Piece> {
        let selection = &self.sheet.as_ref()?.selection;
        selection.command.map(Piece::Command).or(selection.piece)
    }

    fn select(&mut self, piece: Option<Piece>) {
        if let Some(sheet) = &mut self.sheet {
            sheet.select(piece);
        }
    }

    fn haloed(&self) -> Vec<Piece> {
        let Some(sheet) = &self.sheet else { return Vec::new() };
        let units = sheet.selection.units.iter().copied().chain(R::in_focus(sheet));
        // Of a command that is being given orders, only those who can take them are picked out.
        let piece = sheet.selection.piece.map(|piece| match piece {
            Piece::Command(id) if R::LEADS_IN_PERSON && sheet.commander().is_some() => {
                Piece::Officer(sheet.field.setup.command(id).officer)
            }
            piece => piece,
        });
        units.map(Piece::Unit).chain(piece).collect()
    }

    fn dragging_side(&self) -> Option<Side> {
        Some(self.sheet.as_ref()?.moving()?.side)
    }

    fn drag(&mut self, drag: Drag) {
        if let Some(sheet) = &mut self.sheet {
            sheet.drag(drag);
        }
    }

    fn handles(&self) -> Vec<Handle> {
        self.sheet.iter().filter_map(Sheet::handle).collect()
    }

    fn counters(&self, _: f32) -> Vec<Counter> {
        self.sheet.iter().flat_map(R::counters).collect()
    }

    fn helpful_view(&self, _: &DynView, is_dragging: bool) -> Aspect {
        let Some(sheet) = self.sheet.as_ref().filter(|_| is_dragging) else { return Aspect::Table };
        match sheet.selection.units[..] {
            [] if sheet.commander().is_some() => Aspect::Command,
            [] => Aspect::Table,
            _ => Aspect::Danger,
        }
    }

    fn rides(&self, view: &DynView) -> Vec<(OfficerId, Point)> {
        let rides = self.sheet.iter().flat_map(|it| &it.preview).flat_map(|it| &it.rides);
        rides.map(|(&id, &to)| (view.setup.command(id).officer, to)).collect()
    }

    fn marks(&mut self, _: &DynView) -> &[(Overlay, Mark)] {
        self.sheet.as_mut().map_or(&[], |sheet| &sheet.preview().marks)
    }

    fn entry(&self, ui: &mut Ui, view: &DynView, entry: &RosterEntry) {
        let view = view.typed::<R>();
        if let Some(sheet) = &self.sheet {
            R::entry(sheet, ui, view, entry);
        }
    }

    fn prompt(&mut self, ui: &mut Ui, view: &DynView, intents: &mut Vec<Intent>) {
        let view = view.typed::<R>();
        let Some(sheet) = &mut self.sheet else { return };
        let Some((side, question)) = sheet.asked.clone() else { return };
        sheet.preview();
        R::prompt(
            sheet,
            &mut Bar { ui, habits: &mut self.habits, intents },
            view,
            (side, &question),
        );
    }

    fn papers(&mut self, ui: &mut Ui, view: &DynView, progress: f32) {
        let view = view.typed::<R>();
        let Some(sheet) = &self.sheet else { return };
        self.habits.heading(ui, view, R::EXPORTS);
        R::papers(sheet, ui, view, (&self.animation, progress));
    }

    fn inset(&mut self, ui: &mut Ui, view: &DynView, viewport: Viewport, progress: f32) {
        let view = view.typed::<R>();
        let Some(sheet) = &mut self.sheet else { return };
        let choice = sheet.choice.clone();
        R::inset(sheet, ui, (view, viewport), (&self.animation, progress));
        self.smoke.show(&ui.painter_at(viewport.frame()), viewport, progress);
        if sheet.choice != choice {
            sheet.notice = None;
        }
        // The panels change the draft as they are shown, which is too late for those shown before.
        if sheet.is_stale() {
            ui.ctx().request_repaint();
        }
    }
}
