//! Order Chits on screen: the tray of chits, the chain of command, couriers, and the smoke.

mod animation;
mod chain;
mod dispatch;
mod draft;
mod dragging;
mod gestures;
mod preview;
mod prompt;
mod saddle;
#[cfg(test)]
mod tests;
mod tray;

use std::sync::Arc;

use bevy_egui::egui::Ui;
use galloper_core::{
    table::{CommandId, OfficerId, PerSide, Piece, Point, Side},
    umpire::{DynView, Knowledge, LogEntry, Mark, Overlay, RosterEntry, Unsound, Viewer},
};
use galloper_picture::study::Aspect;
use galloper_play::{
    game::{DynAnswer, Revisions, Steps, Way},
    record::Memory,
};
use galloper_rules::order_chits::{Answer, Field, OrderChits, Staffwork, Stage, Station};

use self::{animation::Animation, draft::Draft, dragging::Grasp, preview::Preview};
use super::{
    DeskConfig, Drag, Handle, Intent, Pause, Target, begun,
    drafting::{ENTRUSTED, Notice, Selection},
    objection::Objection,
};
use crate::{
    desks,
    table_view::{chits::Counter, viewport::Viewport},
};

/// The desk outlasts any one view. Everything else about it is made anew for each.
#[derive(Clone, Default)]
pub struct Desk {
    sheet: Option<Sheet>,
    memories: PerSide<Memory>,
    animation: Animation,
}

/// One view of the battle, and what the player is doing with it.
#[derive(Clone)]
struct Sheet {
    field: Field,
    viewer: Viewer,
    knowledge: Option<Arc<Knowledge>>,
    /// `None` unless the player is being asked for something.
    draft: Option<Draft>,
    revisions: Revisions<Draft>,
    memory: Memory,
    selection: Selection,
    grasp: Option<Grasp>,
    notice: Option<Notice>,
    preview: Option<Preview>,
}

impl Sheet {
    /// Changes the draft in a way that Undo can take back.
    fn edit(&mut self, change: impl FnOnce(&mut Draft, &Field)) {
        let Some(draft) = &mut self.draft else { return };
        self.revisions.edit(draft, |draft| change(draft, &self.field));
        self.notice = None;
    }

    /// Any drag in hand is dropped, for it starts from a draft that is no longer there.
    fn revise(&mut self, way: Way) {
        if self.draft.as_mut().is_some_and(|draft| self.revisions.step(way, draft)) {
            self.notice = None;
            self.grasp = None;
        }
    }

    fn refuse(&mut self, reason: impl Into<Objection>, tape: Option<[Point; 2]>) {
        self.notice = Some(Notice::Refusal(reason.into(), tape));
    }

    fn remark(&mut self, words: &'static str) {
        self.notice = Some(Notice::Remark(words));
    }

    /// The draft, if it is of chits.
    fn marking(&self) -> Option<&Draft> {
        self.draft.as_ref().filter(|draft| draft.stage == Stage::Mark)
    }
}

const CONFIG: DeskConfig = DeskConfig {
    picks_units: true,
    has_combats: false,
    prompt_height: 128.0,
    handling: &[
        ("Click", "Select a regiment, or by its leader's name a brigade"),
        ("Then click the cloth", "March there, over as many turns as it takes"),
        ("Or click an enemy", "Fire at him, or change the target of a charge"),
        ("Drag a regiment", "Move it or, onto an enemy, charge"),
        ("Drag a leader's name", "Move his whole brigade"),
        ("Drag an officer", "Send him to a place, or to stay with a regiment"),
        ("Shift and drag", "Select the regiments in a box"),
        ("Drag the arrow, Q, E", "Turn the selection"),
        ("W, A, S, D", "Nudge it by half an inch"),
        ("1 to 6", "Mark a chit from the tray"),
        ("From the saddle", "Click a leader, and then the place that his order is to name"),
        ("Right click", "Undo"),
    ],
};

impl desks::Desk for Desk {
    fn config(&self) -> &'static DeskConfig {
        &CONFIG
    }

    fn decline(&self) -> DynAnswer {
        DynAnswer::new(Answer::Dispatch(Staffwork::NONE))
    }

    fn offer(&self, _: &DynView) -> [&'static str; 3] {
        ["any orders?", "Send orders", "No orders"]
    }

    fn recall(&mut self, memories: PerSide<Memory>) {
        self.memories = memories;
    }

    fn memories(&self) -> PerSide<Memory> {
        self.memories.clone()
    }

    fn clear(&mut self, view: &DynView, deciding: bool) {
        let view = view.typed::<OrderChits>();
        let old = self.sheet.take();
        if let Some((draft, old)) = old.as_ref().and_then(|old| Some((old.marking()?, old))) {
            self.memories[draft.side] = draft.memory(&old.field);
        }
        let (field, step) = (Field::seen_in(view), view.next_step().filter(|_| deciding));
        let memory = step.map(|step| self.memories[step.side].clone()).unwrap_or_default();
        let draft = step.map(|&step| Draft::new(step, view.clock.phase, &field, &memory));
        let watched = old
            .filter(|old| old.draft.is_none() && draft.is_none())
            .and_then(|old| old.selection.piece);
        let unordered = draft.as_ref().and_then(|draft| draft.unordered(&field).next());
        let mut sheet = Sheet {
            field,
            viewer: view.viewer,
            knowledge: view.knowledge.clone(),
            draft,
            revisions: Revisions::default(),
            memory,
            selection: Selection::default(),
            grasp: None,
            notice: None,
            preview: None,
        };
        sheet.select(unordered.map(Piece::Command).or(watched));
        self.sheet = Some(sheet);
    }

    fn begun(&self) -> Option<String> {
        Some(begun::write(self.sheet.as_ref()?.draft.as_ref()?))
    }

    fn take_up(&mut self, text: &str, view: &DynView) -> Result<(), Unsound> {
        let view = view.typed::<OrderChits>();
        let kept: Draft = begun::read(text, &view.setup)?;
        let sheet = self.sheet.as_mut().filter(|sheet| {
            sheet.draft.as_ref().is_some_and(|fresh| kept.could_follow(fresh, &sheet.field))
        });
        let sheet = sheet.ok_or_else(begun::not_for_this_decision)?;
        let unordered = kept.unordered(&sheet.field).next();
        sheet.edit(|draft, _| *draft = kept);
        sheet.select(unordered.map(Piece::Command));
        Ok(())
    }

    fn witness(&mut self, events: &[LogEntry]) -> f32 {
        let events = LogEntry::rulings::<OrderChits>(events);
        self.animation.witness(&events, self.sheet.as_ref().map(|sheet| &sheet.field))
    }

    /// Two players see the whole of a turn together: it waits for the one who was looking away,
    /// and again before the curtain falls.
    fn pause(&self, view: &DynView) -> Option<Pause> {
        let view = view.typed::<OrderChits>();
        let turn = view.knowledge.is_none().then_some(view.clock.turn)?;
        let (heading, guidance, button) = match (view.viewer, view.next_step()?.stage) {
            (Viewer::Both, Stage::Rally) => (
                "The chits are laid".to_owned(),
                "Call the other player back. You may both watch what comes of them.",
                "Play the turn",
            ),
            (Viewer::Both, Stage::Reaction) if turn > 1 => (
                format!("Turn {turn} is about to begin"),
                "Both players may look. Next, leaders react to their new orders, and each side \
                    marks its chits in secret.",
                "Begin the turn",
            ),
            _ => return None,
        };
        Some(Pause { heading, guidance: guidance.to_owned(), button, is_last: true })
    }

    fn advise(&mut self, answer: &DynAnswer, _: &DynView) {
        let Some(answer) = answer.typed::<Answer>().cloned() else { return };
        let Some(sheet) = &mut self.sheet else { return };
        let letters = |sheet: &Sheet| sheet.draft.as_ref().map(|draft| draft.staff.letters.len());
        let before = letters(sheet);
        sheet.edit(|draft, field| draft.fill_in(answer, field));
        sheet.select(None);
        sheet.remark(if letters(sheet) > before {
            "Your marshal has drafted the rest, with the new orders shown on the right"
        } else {
            "Your marshal has drafted whatever you had not. Change what you like"
        });
    }

    fn entrust(&mut self, commands: &[CommandId], answer: Option<&DynAnswer>, _: &DynView) {
        let answer = answer.and_then(DynAnswer::typed::<Answer>).cloned();
        let Some(sheet) = &mut self.sheet else { return };
        let has_any = answer.is_some();
        sheet.edit(|draft, field| {
            draft.release(commands, field);
            if let Some(answer) = answer {
                draft.take_from_delegates(answer, field);
            }
        });
        sheet.notice = has_any.then_some(Notice::Remark(ENTRUSTED));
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
        self.sheet.as_mut().is_some_and(|sheet| sheet.click(target))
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
        let sheet = self.sheet.as_ref()?;
        sheet.selection.command.map(Piece::Command).or(sheet.selection.piece)
    }

    fn select(&mut self, piece: Option<Piece>) {
        if let Some(sheet) = &mut self.sheet {
            sheet.select(piece);
        }
    }

    fn haloed(&self) -> Vec<Piece> {
        let selections = self.sheet.iter().map(|sheet| &sheet.selection);
        selections
            .flat_map(|selection| {
                selection.units.iter().copied().map(Piece::Unit).chain(selection.piece)
            })
            .collect()
    }

    fn dragging_side(&self) -> Option<Side> {
        Some(self.sheet.as_ref()?.marking()?.side)
    }

    fn drag(&mut self, drag: Drag) {
        if let Some(sheet) = &mut self.sheet {
            sheet.drag(drag);
        }
    }

    fn handles(&self) -> Vec<Handle> {
        self.sheet.iter().flat_map(Sheet::handles).map(|(handle, _)| handle).collect()
    }

    fn counters(&self, progress: f32) -> Vec<Counter> {
        let turning = self.animation.is_reveal.then_some(progress);
        self.sheet.as_ref().map(|sheet| sheet.counters(turning)).unwrap_or_default()
    }

    fn helpful_view(&self, _: &DynView, is_dragging: bool) -> Aspect {
        let Some(sheet) = &self.sheet else { return Aspect::Table };
        let letter = sheet.draft.as_ref().zip(sheet.selection.command);
        let is_writing = letter.is_some_and(|(draft, to)| draft.letter_to(to).is_some());
        match sheet.grasp.filter(|_| is_dragging) {
            Some(Grasp::Units | Grasp::Brigade) => Aspect::Danger,
            Some(Grasp::Officer(_)) => Aspect::Command,
            // From the saddle he must see what is known, to name a place.
            _ if is_writing && sheet.in_the_saddle().is_none() => Aspect::Command,
            _ => Aspect::Table,
        }
    }

    fn rides(&self, view: &DynView) -> Vec<(OfficerId, Point)> {
        let drafts = self.sheet.iter().flat_map(|sheet| &sheet.draft);
        let ride = |(&id, &station): (&CommandId, &Station)| {
            let to = match station {
                Station::At(at) => at,
                Station::With(unit) => view.forces.place_of(Piece::Unit(unit))?,
                Station::WithTroops => return None,
            };
            Some((view.setup.command(id).officer, to))
        };
        drafts.flat_map(|draft| &draft.staff.stations).filter_map(ride).collect()
    }

    fn marks(&mut self, _: &DynView) -> &[(Overlay, Mark)] {
        self.sheet.as_mut().map_or(&[], |sheet| &sheet.preview().marks)
    }

    fn entry(&self, ui: &mut Ui, _: &DynView, entry: &RosterEntry) {
        if let Some(sheet) = &self.sheet {
            sheet.entry(ui, entry);
        }
    }

    fn prompt(&mut self, ui: &mut Ui, view: &DynView, intents: &mut Vec<Intent>) {
        let view = view.typed::<OrderChits>();
        if let Some(sheet) = &mut self.sheet {
            sheet.prompt(ui, view, intents);
        }
    }

    fn papers(&mut self, ui: &mut Ui, _: &DynView, _: f32) {
        if let Some(sheet) = &mut self.sheet {
            sheet.papers(ui);
        }
    }

    fn inset(&mut self, ui: &mut Ui, _: &DynView, viewport: Viewport, progress: f32) {
        self.animation.smoke.show(&ui.painter_at(viewport.frame()), viewport, progress);
        // The panels change the draft as they are shown, which is too late for those shown before.
        if self.sheet.as_ref().is_some_and(Sheet::is_stale) {
            ui.ctx().request_repaint();
        }
    }
}
