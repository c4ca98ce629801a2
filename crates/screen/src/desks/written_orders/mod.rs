//! Written Orders on screen: writing orders, following couriers, and the combat inset.

mod draft;
mod inset;
mod prompt;

use bevy_egui::egui::{Rect, Sense, Ui, vec2};
use galloper_core::{
    table::{CommandId, Junction, OfficerId, Piece, Point, Whereabouts},
    umpire::{Describe, DynView, LogEntry, Mark, Overlay, RosterEntry, Tone, Unsound, Viewer},
};
use galloper_picture::study::Aspect;
use galloper_play::game::{DynAnswer, Revisions, Steps, Way};
use galloper_rules::written_orders::{
    Answer, Event, Forecast, Stage, View, WrittenOrders, letter_to, marks,
};

use self::draft::{Draft, must_enter};
use super::{DeskConfig, Intent, Pause, Target, begun};
use crate::{
    battle::panels::roster,
    desks,
    table_view::viewport::Viewport,
    widgets::{
        self, CARD,
        theme::{self, CREAM},
    },
};

/// More couriers than this are only counted, to leave room for the log.
const COURIERS_LISTED: usize = 3;

#[derive(Clone, Default)]
pub struct Desk {
    /// `None` unless orders are being written.
    draft: Option<Draft>,
    /// The draft as it was when it was last compared, and its earlier and later states.
    noted: Option<Draft>,
    revisions: Revisions<Draft>,
    selected: Option<Piece>,
    /// What the marshal has to say about his advice.
    advice: Option<String>,
    preview: Option<Preview>,
    round: inset::Round,
}

/// What a draft would come to. It is worked out again only when the view or the draft changes.
#[derive(Clone)]
struct Preview {
    of: Option<Answer>,
    forecast: Option<Forecast>,
    marks: Vec<(Overlay, Mark)>,
}

impl Desk {
    fn preview(&mut self, view: &View) -> &Preview {
        let draft = self.draft.as_ref().map(|draft| draft.legal_part(view));
        let kept = self.preview.take().filter(|preview| preview.of == draft);
        self.preview.insert(kept.unwrap_or_else(|| {
            let forecast = match view.viewer {
                Viewer::Side(side) if view.verdict.is_none() => {
                    Some(Forecast::new(view, side, draft.as_ref()))
                }
                _ => None,
            };
            let overlay = |mark: &Mark| match mark {
                Mark::Alarm { .. } => Overlay::Always,
                _ => Overlay::Plans,
            };
            let marks = marks(view, forecast.as_ref()).into_iter().map(|it| (overlay(&it), it));
            Preview { marks: marks.collect(), of: draft, forecast }
        }))
    }

    /// The draft is typed into in place, so changes to it are found by comparing.
    fn note_changes(&mut self) {
        if let (Some(draft), Some(noted)) = (&self.draft, &mut self.noted)
            && !draft.reads_as(noted)
        {
            self.revisions.note(std::mem::replace(noted, draft.clone()));
        }
    }

    fn forecast(&self) -> Option<&Forecast> {
        self.preview.as_ref()?.forecast.as_ref()
    }

    /// When a brigade that is still off the table will come on.
    fn entry_turn(&self, brigade: CommandId, view: &View) -> Option<u16> {
        view.forces.command(brigade).filter(|c| c.whereabouts == Whereabouts::Awaited)?;
        let mut marches = self.forecast()?.marches.get(&brigade)?.iter();
        marches.find_map(|march| Some(march.leg.turns.first()?.0))
    }

    /// The selected brigade, if an order can be written for it.
    fn addressee(&self, view: &View) -> Option<CommandId> {
        let (Piece::Command(id), draft) = (self.selected?, self.draft.as_ref()?) else {
            return None;
        };
        view.forces.of(draft.side).find(|c| c.id == id && c.whereabouts.in_play()).map(|c| c.id)
    }

    /// What to add to a brigade's line in the order of battle.
    fn remark(&self, brigade: CommandId, view: &View) -> Option<(String, Tone)> {
        let draft =
            self.draft.as_ref().filter(|draft| draft.side == view.setup.command(brigade).side);
        match (
            draft.and_then(|draft| draft.letter(brigade, view)),
            draft.is_some_and(|d| d.is_first),
        ) {
            (Some(Ok(letter)), true) => {
                let enters = self.entry_turn(brigade, view).map(|turn| format!("Turn {turn}: "));
                Some((format!("{}{}", enters.unwrap_or_default(), letter.order), Tone::Plain))
            }
            (Some(Ok(letter)), false) => {
                Some((format!("To send: {}", letter.order), Tone::Warning))
            }
            (Some(Err(refusal)), _) => Some((refusal.to_string(), Tone::Warning)),
            (None, true) if must_enter(brigade, view) => {
                Some(("Needs orders".to_owned(), Tone::Warning))
            }
            (None, true) => Some(("Holds, unless it has orders".to_owned(), Tone::Plain)),
            (None, false) => {
                let in_play = view.forces.command(brigade).is_some_and(|c| c.whereabouts.in_play());
                let coming = letter_to(&view.forces, brigade).filter(|_| in_play);
                let coming = coming.map(|letter| format!("On its way: {}", letter.order));
                let enters =
                    || self.entry_turn(brigade, view).map(|turn| format!("Enters on turn {turn}"));
                Some((coming.or_else(enters)?, Tone::Past))
            }
        }
    }

    fn commander_is_selected(&self, view: &View) -> bool {
        let sending = self.draft.as_ref().filter(|draft| !draft.is_first);
        let commander = sending.and_then(|draft| view.forces.commander(draft.side));
        commander.is_some_and(|officer| self.selected == Some(Piece::Officer(officer.id)))
    }
}

const CONFIG: DeskConfig = DeskConfig {
    picks_units: false,
    has_combats: true,
    prompt_height: 112.0,
    handling: &[
        ("Click", "Select a brigade, or add a junction to its order"),
        ("Right click", "Take back the last junction"),
        ("Digits, then Enter", "Type the selected brigade's order"),
        ("M, R", "March on; resolve this combat"),
    ],
};

impl desks::Desk for Desk {
    fn config(&self) -> &'static DeskConfig {
        &CONFIG
    }

    fn decline(&self) -> DynAnswer {
        DynAnswer::new(Answer::NO_ORDERS)
    }

    fn offer(&self, _: &DynView) -> [&'static str; 3] {
        ["any orders?", "Write orders", "No orders"]
    }

    fn clear(&mut self, view: &DynView, deciding: bool) {
        let view = view.typed::<WrittenOrders>();
        // Nothing on the table changes during a combat, so its marks need not be worked out again.
        if view.state.combat.is_none() {
            self.preview = None;
        }
        let was_writing = self.draft.is_some();
        self.advice = None;
        self.draft = view.next_step().filter(|_| deciding).and_then(|&step| Draft::for_step(step));
        self.noted = self.draft.clone();
        self.revisions = Revisions::default();
        match &self.draft {
            Some(draft) if draft.is_first => {
                self.selected = draft.next_unwritten(view).map(Piece::Command)
            }
            _ if was_writing => self.selected = None,
            _ => {}
        }
    }

    fn begun(&self) -> Option<String> {
        Some(begun::write(&self.draft.as_ref()?.as_written()))
    }

    fn take_up(&mut self, text: &str, view: &DynView) -> Result<(), Unsound> {
        let view = view.typed::<WrittenOrders>();
        let kept: Draft = begun::read(text, &view.setup)?;
        let draft = self.draft.as_mut().filter(|blank| kept.could_follow(blank, view));
        *draft.ok_or_else(begun::not_for_this_decision)? = kept;
        Ok(())
    }

    fn witness(&mut self, events: &[LogEntry]) -> f32 {
        let events = LogEntry::rulings::<WrittenOrders>(events);
        self.round.witness(&events);
        let seconds = events.iter().map(|event| match event {
            Event::Marched { .. } | Event::KillDice { .. } | Event::Melee { .. } => 0.9,
            Event::Rode { .. } | Event::CommanderRode { .. } | Event::Retired { .. } => 0.7,
            Event::Drew { .. } | Event::Fired { .. } | Event::Deployed { .. } => 0.55,
            Event::Reformed { holds: true, .. } | Event::Engaged { .. } => 0.35,
            _ => 0.0,
        });
        seconds.fold(0.0, f32::max)
    }

    fn pause(&self, view: &DynView) -> Option<Pause> {
        let view = view.typed::<WrittenOrders>();
        prompt::pause(view)
    }

    fn is_fighting(&self, view: &DynView) -> bool {
        let view = view.typed::<WrittenOrders>();
        view.state.combat.is_some()
    }

    fn advise(&mut self, answer: &DynAnswer, view: &DynView) {
        let Some(answer) = answer.typed::<Answer>().cloned() else { return };
        let view = view.typed::<WrittenOrders>();
        self.advice = Some(match (&mut self.draft, answer) {
            (_, Answer::Stance(stance)) => {
                format!("Your marshal advises: {}.", prompt::stance_words(stance, true).0)
            }
            (Some(draft), answer) => match draft.fill_in(answer, view) {
                0 => "Your marshal would add nothing.".to_owned(),
                _ => "Your marshal's advice is drafted. Select a brigade to change its order."
                    .to_owned(),
            },
            (None, _) => return,
        });
        self.selected = None;
    }

    fn entrust(&mut self, commands: &[CommandId], answer: Option<&DynAnswer>, view: &DynView) {
        let answer = answer.and_then(DynAnswer::typed::<Answer>).cloned();
        let view = view.typed::<WrittenOrders>();
        let Some(draft) = &mut self.draft else { return };
        draft.release(commands);
        if let Some(answer) = answer {
            draft.fill_in(answer, view);
        }
    }

    fn bar_undo(&mut self) {
        self.noted = self.draft.clone();
        self.revisions = Revisions::default();
    }

    fn click(&mut self, target: Target, view: &DynView) -> bool {
        let view = view.typed::<WrittenOrders>();
        let (addressee, rides) = (self.addressee(view), self.commander_is_selected(view));
        let Some(draft) = &mut self.draft else { return false };
        let ground = &view.setup.ground;
        match (target, addressee) {
            (Target { junction: Some(junction), .. }, Some(brigade)) => {
                draft.extend(brigade, junction, view)
            }
            (Target { junction: Some(junction), .. }, _) if rides => {
                draft.commander = ground.roads().place_of(junction);
            }
            (Target { piece: None, spot: Some(spot), .. }, _) if rides => {
                draft.commander = Some(spot)
            }
            // A near miss on a junction must not lose the brigade that is being written to.
            (Target { piece: None, .. }, Some(_)) => {}
            _ => return false,
        }
        true
    }

    fn take_back(&mut self) {
        match (&mut self.draft, self.selected) {
            (Some(draft), Some(Piece::Command(brigade))) => draft.take_back(brigade),
            (Some(draft), Some(Piece::Officer(_))) => draft.commander = None,
            _ => {}
        }
    }

    fn revise(&mut self, way: Way) {
        self.note_changes();
        if self.draft.as_mut().is_some_and(|draft| self.revisions.step(way, draft)) {
            self.noted = self.draft.clone();
            self.advice = None;
        }
    }

    fn revisions(&self) -> Steps {
        self.revisions.steps()
    }

    fn selected(&self) -> Option<Piece> {
        self.selected
    }

    fn select(&mut self, piece: Option<Piece>) {
        self.selected = piece;
    }

    fn helpful_view(&self, view: &DynView, _: bool) -> Aspect {
        let view = view.typed::<WrittenOrders>();
        let is_sending = self.draft.as_ref().is_some_and(|draft| !draft.is_first);
        let is_writing = self.addressee(view).is_some() || self.commander_is_selected(view);
        if is_sending && is_writing { Aspect::Command } else { Aspect::Table }
    }

    fn rides(&self, _: &DynView) -> Vec<(OfficerId, Point)> {
        let ride = |draft: &Draft| Some((OfficerId::commanding(draft.side), draft.commander?));
        self.draft.iter().filter_map(ride).collect()
    }

    fn marks(&mut self, view: &DynView) -> &[(Overlay, Mark)] {
        let view = view.typed::<WrittenOrders>();
        self.note_changes();
        &self.preview(view).marks
    }

    /// The line being written, or the entries if a first order is yet to be begun.
    fn lit_junctions(&self, view: &DynView) -> Vec<Junction> {
        let view = view.typed::<WrittenOrders>();
        let (Some(draft), Some(brigade)) = (&self.draft, self.addressee(view)) else {
            return Vec::new();
        };
        match draft.letter(brigade, view) {
            Some(Ok(letter)) => letter.order.line,
            None if must_enter(brigade, view) => view.setup.command(brigade).entries.clone(),
            _ => Vec::new(),
        }
    }

    fn entry(&self, ui: &mut Ui, view: &DynView, entry: &RosterEntry) {
        let view = view.typed::<WrittenOrders>();
        let remark = self.remark(entry.command, view);
        let status =
            (view.clock.turn > 0 || remark.is_none()).then(|| (entry.status.clone(), entry.tone));
        for (text, tone) in status.into_iter().chain(remark) {
            widgets::words(ui, text, theme::sans(11.5), theme::of_tone(tone));
        }
        if entry.tone != Tone::Past {
            roster::tracks(ui, &view.setup, &entry.tracks);
        }
    }

    fn prompt(&mut self, ui: &mut Ui, view: &DynView, intents: &mut Vec<Intent>) {
        let view = view.typed::<WrittenOrders>();
        self.preview(view);
        match view.next_step() {
            Some(step) if step.stage == Stage::Stance => {
                self.ask_stance(ui, view, step.side, intents)
            }
            _ => self.ask_orders(ui, view, intents),
        }
    }

    fn papers(&mut self, ui: &mut Ui, view: &DynView, _: f32) {
        let view = view.typed::<WrittenOrders>();
        for deck in WrittenOrders::decks(view) {
            ui.horizontal_top(|ui| {
                let (pile, _) = ui.allocate_exact_size(CARD * 0.6 + vec2(6.0, 6.0), Sense::hover());
                widgets::paint_pile(
                    ui.painter(),
                    Rect::from_min_size(pile.min, CARD * 0.6),
                    deck.face_down,
                );
                ui.vertical(|ui| {
                    widgets::heading(ui, deck.name);
                    widgets::note(ui, deck.outlook);
                });
            });
        }
        let rides = self.forecast().map_or(&[][..], |forecast| &forecast.rides);
        if !rides.is_empty() {
            widgets::heading(ui, "Couriers");
        }
        for ride in rides.iter().rev().take(COURIERS_LISTED) {
            widgets::slip().show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 2.0;
                let to = &view.setup.command(ride.letter.to).name;
                widgets::words(
                    ui,
                    format!("To {to}: {}", ride.letter.order),
                    theme::bold(12.0),
                    CREAM,
                );
                widgets::note(ui, ride.outlook());
            });
        }
        if rides.len() > COURIERS_LISTED {
            widgets::note(ui, format!("and {} more", rides.len() - COURIERS_LISTED));
        }
        ui.add_space(4.0);
    }

    fn scene(&self, view: &DynView, frame: Rect) -> Option<([Point; 2], Rect)> {
        let view = view.typed::<WrittenOrders>();
        inset::scene(view, frame)
    }

    fn inset(&mut self, ui: &mut Ui, view: &DynView, viewport: Viewport, progress: f32) {
        let view = view.typed::<WrittenOrders>();
        self.round.progress = progress;
        inset::show(ui, view, viewport.frame(), &self.round);
    }
}
