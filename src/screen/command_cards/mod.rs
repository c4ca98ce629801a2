//! Command Cards on screen: the decks, marches and fire, and the spending of Command Points.

mod cards;
mod chain;
mod draft;
mod dragging;
mod gestures;
mod habits;
mod papers;

mod preview;
mod prompt;
mod spectacle;
mod spending;
#[cfg(test)]
mod tests;
mod wallet;

use bevy_egui::egui::{Key, Ui};

use self::{
    draft::{Draft, Memory},
    dragging::Grasp,
    habits::Habits,
    preview::Preview,
    spectacle::Spectacle,
    wallet::Wallet,
};
use super::{
    desk::{self, Drag, Habit, Handle, Manner, Pause, Playable, Switch, Target},
    drafting::{Notice, Selection},
    lens::Lens,
};
use crate::{
    rules::command_cards::{Answer, CommandCards, Field, Question, View},
    table::{PerSide, Piece, Point, Side},
    umpire::{Event, Mark, Overlay, RosterEntry, Viewer},
};

type Intent = desk::Intent<CommandCards>;

impl Playable for CommandCards {
    type Desk = Desk;
}

/// The desk outlasts any one view. Everything else about it is made anew for each.
#[derive(Default)]
pub struct Desk {
    sheet: Option<Sheet>,
    memories: PerSide<Memory>,
    habits: Habits,
    spectacle: Spectacle,
}

/// One view of the battle, and what the player is doing with it.
struct Sheet {
    field: Field,
    viewer: Viewer,
    /// The orders being written, if those are what is asked for.
    draft: Option<Draft>,
    /// The drafts that Undo goes back to.
    earlier: Vec<Draft>,
    /// The Command Points being spent, if those are.
    wallet: Option<Wallet>,
    selection: Selection,
    grasp: Option<Grasp>,
    notice: Option<Notice>,
    threats: Option<Vec<(Overlay, Mark)>>,
    preview: Option<Preview>,
}

impl Sheet {
    /// Changes the draft in a way that Undo can take back.
    fn edit(&mut self, change: impl FnOnce(&mut Draft, &Field)) {
        let Some(draft) = &mut self.draft else { return };
        let before = draft.clone();
        change(draft, &self.field);
        self.earlier.extend((*draft != before).then_some(before));
        self.notice = None;
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.earlier.pop() {
            (self.draft, self.notice, self.grasp) = (Some(earlier), None, None);
        }
    }

    fn refuse(&mut self, reason: impl ToString, tape: Option<[Point; 2]>) {
        self.notice = Some(Notice::refusal(reason, tape));
    }

    /// The draft, if troops may move under it.
    fn moving(&self) -> Option<&Draft> {
        self.draft.as_ref().filter(|draft| draft.question.allows_moves())
    }
}

impl desk::Desk<CommandCards> for Desk {
    const MANNER: Manner = Manner {
        picks_units: true,
        has_combats: false,
        prompt_height: 108.0,
        overlays: &[
            Switch::new(
                Overlay::LinesOfMarch,
                "Orders",
                Key::L,
                "Moves and their ghosts, the rest of each march in dashes, and fire in orange",
            ),
            Switch::new(
                Overlay::ThreatZones,
                "Fire arcs",
                Key::Z,
                "Hatched: enemy rifles and canister. Shaded: his guns' longer range",
            ),
            Switch::new(
                Overlay::ChargeReach,
                "Reach",
                Key::X,
                "Red dashes: how far the enemy can get in one straight move",
            ),
            Switch::new(
                Overlay::CourierRoutes,
                "Officers",
                Key::C,
                "Reserve officers' routes. Solid: ridden. Dotted: still to ride",
            ),
        ],
        handling: &[
            ("Click", "Select a regiment, or by its name a brigade or a division"),
            ("Then click the cloth", "March there, over as many moves as it takes"),
            ("Or click an enemy", "Fire at him or, in a Move phase, attack him"),
            ("Drag a regiment", "Move it or, onto an enemy, attack"),
            ("Drag a name", "Move that brigade, or that corps commander"),
            ("Shift and drag", "Select the regiments in a box"),
            ("Drag the arrow, Q, E", "Turn the selection"),
            ("W, A, S, D", "Nudge it by half an inch"),
            ("Right click", "Undo"),
        ],
        losses: "Stands lost",
    };
    const DECLINE: Answer = Answer::Pass;

    fn offer(view: &View) -> [&'static str; 3] {
        let (question, no) = match Question::in_view(view).map(|(_, question)| question) {
            Some(Question::BuyOff) => ("cancel any cards?", "Turn them up"),
            Some(Question::Press(_)) => ("press the melee?", "Fight"),
            Some(Question::Replenish(_)) => ("send officers, or help morale?", "Do neither"),
            _ => ("help the morale tests?", "Roll"),
        };
        [question, "Look at my hand", no]
    }

    fn clear(&mut self, view: &View, deciding: bool) {
        let old = self.sheet.take();
        if let Some((draft, old)) = old.as_ref().and_then(|old| Some((old.draft.as_ref()?, old))) {
            self.memories[draft.side].note(draft, &old.field);
        }
        let (field, asked) = (Field::seen_in(view), Question::in_view(view).filter(|_| deciding));
        self.habits.seat(asked.map(|(side, _)| side));
        let [for_points, for_orders] =
            [true, false].map(|is| asked.filter(|(_, question)| question.is_for_points() == is));
        let draft = for_orders
            .map(|(side, question)| Draft::new(side, question, &field, &self.memories[side]));
        let wallet =
            for_points.map(|(side, question)| Wallet::new(side, question, &field, &view.state));
        let watched = old
            .filter(|old| old.draft.is_none() && asked.is_none())
            .and_then(|old| old.selection.piece);
        let mut sheet = Sheet {
            field,
            viewer: view.viewer,
            draft,
            earlier: Vec::new(),
            wallet,
            selection: Selection::default(),
            grasp: None,
            notice: None,
            threats: None,
            preview: None,
        };
        sheet.select(watched);
        self.sheet = Some(sheet);
    }

    fn witness(&mut self, events: &[Event<CommandCards>]) -> f32 {
        self.sheet.as_ref().map_or(0.0, |sheet| self.spectacle.witness(events, &sheet.field))
    }

    fn pause(_: &View) -> Option<Pause> {
        None
    }

    fn habit(&self, view: &View) -> Habit {
        Question::in_view(view)
            .map_or(Habit::Ask, |(side, question)| self.habits.of(side, question))
    }

    fn advise(&mut self, answer: Answer, _: &View) {
        let Some(sheet) = &mut self.sheet else { return };
        let text = match (answer, &mut sheet.wallet) {
            (Answer::Spending(spending), Some(wallet)) => {
                wallet.copy(&spending, &sheet.field);
                if spending.payments.is_empty() {
                    "Your colonel would keep his cards"
                } else {
                    "This is what your colonel would spend"
                }
            }
            (Answer::Orders(orders), _) => {
                sheet.edit(|draft, field| draft.fill_in(orders, field));
                sheet.select(None);
                "Your colonel has drafted whatever you had not. Change what you like"
            }
            _ => return,
        };
        sheet.notice = Some(Notice::remark(text));
    }

    fn click(&mut self, target: Target, _: &View) -> bool {
        self.sheet.as_mut().is_some_and(|sheet| sheet.click(target))
    }

    fn take_back(&mut self) {
        self.sheet.iter_mut().for_each(Sheet::undo);
    }

    fn selected(&self) -> Option<Piece> {
        let selection = &self.sheet.as_ref()?.selection;
        selection.command.map(Piece::Command).or(selection.piece)
    }

    fn select(&mut self, piece: Option<Piece>) {
        self.sheet.iter_mut().for_each(|sheet| sheet.select(piece));
    }

    fn haloed(&self) -> Vec<Piece> {
        let Some(Sheet { selection, wallet, .. }) = &self.sheet else { return Vec::new() };
        let focus = wallet.as_ref().and_then(|wallet| wallet.focus);
        selection
            .units
            .iter()
            .copied()
            .chain(focus)
            .map(Piece::Unit)
            .chain(selection.piece)
            .collect()
    }

    fn dragging_side(&self) -> Option<Side> {
        Some(self.sheet.as_ref()?.moving()?.side)
    }

    fn drag(&mut self, drag: Drag) {
        self.sheet.iter_mut().for_each(|sheet| sheet.drag(drag));
    }

    fn handles(&self) -> Vec<Handle> {
        self.sheet.iter().filter_map(Sheet::handle).collect()
    }

    fn marks(&mut self, _: &View) -> &[(Overlay, Mark)] {
        self.sheet.as_mut().map_or(&[], |sheet| &sheet.preview().marks)
    }

    fn entry(&self, ui: &mut Ui, view: &View, entry: &RosterEntry) {
        self.sheet.iter().for_each(|sheet| sheet.entry(ui, view, entry));
    }

    fn prompt(&mut self, ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
        self.sheet.iter_mut().for_each(|sheet| sheet.prompt(ui, view, &mut self.habits, intents));
    }

    fn papers(&mut self, ui: &mut Ui, view: &View, progress: f32) {
        let Some(sheet) = &self.sheet else { return };
        let turned = if self.spectacle.turns_action { progress } else { 1.0 };
        papers::show(ui, view, &sheet.field, &mut self.habits, turned);
    }

    fn inset(&mut self, ui: &mut Ui, view: &View, lens: Lens, progress: f32) {
        let Some(sheet) = &mut self.sheet else { return };
        let clicked = self.spectacle.show(ui, lens, &view.state, sheet.wallet.as_ref(), progress);
        if let (Some((unit, is_more)), Some(wallet)) = (clicked, &mut sheet.wallet) {
            wallet.cancel(&sheet.field, unit, is_more);
            ui.ctx().request_repaint();
        }
        if let Some(wallet) = &mut sheet.wallet
            && spending::show(ui, wallet, &sheet.field, &view.state, lens)
        {
            sheet.notice = None;
            ui.ctx().request_repaint();
        }
        // The panels change the draft as they are shown, which is too late for those shown before.
        if sheet.is_stale() {
            ui.ctx().request_repaint();
        }
    }
}
