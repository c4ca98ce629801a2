//! What a marching rule set adds to the shared desk.

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;
use galloper_core::{
    table::{CommandId, Point, Pose, Side, UnitId},
    umpire::{Asking, Describe, Plain, RosterEntry, View},
};
use galloper_opponent::Doctrine;
use galloper_rules::common::{
    Field, Regiment,
    marching::{Drill, Marching},
};

use super::{Bar, Draft, Gesture, Licence, Preview, Sheet};
use crate::{
    battle::panels::roster,
    desks::{DeskConfig, Target, objection::Objection},
    table_view::{chits::Counter, smoke::Cry, viewport::Viewport},
    widgets::{theme, words},
};

pub trait MarchingUi: Marching + Asking<Question: Send + Sync> + Doctrine + Describe {
    /// What a draft holds besides marches, targets and rides. Undo takes it back too.
    type Sundries: Plain + Default;
    /// An answer that is made on a panel of its own.
    type Choice: Clone + PartialEq + Send + Sync;
    /// What it works out from each change to the draft, for its panels.
    type Outlook: Clone + Default + Send + Sync;
    /// What it keeps of the last step, to play back.
    type Animation: Clone + Default + Send + Sync;

    const CONFIG: DeskConfig;
    const DECLINE: Self::Answer;
    /// The heading of the right-hand panel.
    const EXPORTS: &'static str;
    /// Each kind of question that can have a standing answer, and what declining it is called.
    const HABITS: &'static [(&'static str, &'static str)];
    /// Whether the officers who ride have units of their own, which move as they stand. Otherwise
    /// a command is drawn up in one line.
    const LEADS_IN_PERSON: bool = true;

    /// What may be drafted on the table in answer to a question, if anything may.
    fn licence(question: &Self::Question) -> Option<Licence>;

    /// Its place among the [`Self::HABITS`], if it has one.
    fn habit(question: &Self::Question) -> Option<usize>;

    /// Whether a side has nothing to gain by any answer but to decline, and need not be asked.
    fn is_idle_question(_: &Self::Question, _: Side, _: &Field<Self>) -> bool {
        false
    }

    /// The question with which an optional secret decision is offered, and its yes and no.
    fn offer(_: &View<Self>) -> [&'static str; 3] {
        ["any orders?", "Yes", "No"]
    }

    /// Fills in its own part of a new sheet.
    fn open(sheet: &mut Sheet<Self>, view: &View<Self>);

    /// Whether a side could have drafted these, as a save says that it did.
    fn are_sound(_: &Self::Sundries, _: Side, _: &Field<Self>) -> bool {
        true
    }

    /// The sheet's choice as it stands, which [`Self::advise`] would bring back.
    fn chosen(sheet: &Sheet<Self>) -> Option<Self::Answer>;

    /// Whether such an answer could have been chosen on this sheet. It need not be legal yet.
    fn could_choose(sheet: &Sheet<Self>, answer: &Self::Answer) -> bool;

    /// Whether one of the player's units can be given an order now, and if not why not.
    fn takes_orders(_: &Sheet<Self>, _: &Regiment<Self>) -> Result<(), Objection> {
        Ok(())
    }

    /// The same for an officer's ride.
    fn may_ride(_: &Field<Self>, _: CommandId) -> Result<(), Objection> {
        Ok(())
    }

    /// Whether a unit is to have its move at another question, and keeps its march until then.
    fn waits(_: &Self::Question, _: &Regiment<Self>, _: &Field<Self>) -> bool {
        false
    }

    /// Whether only one officer may ride in answer to a question.
    fn allows_one_ride(_: &Self::Question) -> bool {
        false
    }

    /// Says whether a click was used for the draft.
    fn click(sheet: &mut Sheet<Self>, target: Target) -> bool {
        sheet.click(target)
    }

    /// Writes a gesture into the draft.
    fn gesture(sheet: &mut Sheet<Self>, gesture: Gesture) {
        sheet.plot(gesture);
    }

    /// Takes out of a draft whatever was for the selected units alone, now that there are none.
    fn disband(_: &mut Draft<Self>) {}

    /// Where the selection is making for, if it can be turned.
    fn pivot(sheet: &Sheet<Self>) -> Option<Pose> {
        sheet.middle_of_aims()
    }

    /// Drafts the marshal's answer, and says a word about it.
    fn advise(sheet: &mut Sheet<Self>, answer: Self::Answer) -> &'static str;

    /// Rubs out some commands' part of a choice.
    fn release(_: &mut Sheet<Self>, _: &[CommandId]) {}

    /// Drafts the delegated commands' part of an answer.
    fn entrust(sheet: &mut Sheet<Self>, answer: Self::Answer) {
        Self::advise(sheet, answer);
    }

    /// The moves that the draft comes to.
    fn drill(sheet: &Sheet<Self>) -> Option<Drill<Self>> {
        Some(sheet.draft.as_ref()?.drill(&sheet.field))
    }

    /// The rides that it comes to. `after` has the troops where they will be.
    fn officers_rides(sheet: &Sheet<Self>, _after: &Field<Self>) -> BTreeMap<CommandId, Point> {
        sheet.draft.iter().flat_map(|draft| draft.rides.clone()).collect()
    }

    /// What an attack that has just got home would come to, in a few words.
    fn melee_note(after: &Field<Self>, unit: &Regiment<Self>, enemy: &Regiment<Self>) -> String;

    /// Adds its own marks and outlook to a preview.
    fn foresee(sheet: &Sheet<Self>, preview: &mut Preview<Self>);

    /// The units to draw a halo round, besides those selected.
    fn in_focus(sheet: &Sheet<Self>) -> Vec<UnitId>;

    fn counters(_: &Sheet<Self>) -> Vec<Counter> {
        Vec::new()
    }

    /// The firer and his line of fire, if an event is a shot.
    fn volley(event: &Self::Event) -> Option<(UnitId, [Point; 2])>;

    /// The words to show over the pieces that an event befalls.
    fn cries(event: &Self::Event) -> Vec<Cry>;

    /// Takes in a step's events, and says how many seconds they take to show.
    fn witness(
        animation: &mut Self::Animation,
        events: &[&Self::Event],
        field: &Field<Self>,
    ) -> f32;

    /// A command's entry in the order of battle, below its name.
    fn entry(_: &Sheet<Self>, ui: &mut Ui, view: &View<Self>, entry: &RosterEntry) {
        if !entry.status.is_empty() {
            words(ui, &entry.status, theme::sans(11.5), theme::of_tone(entry.tone));
        }
        roster::tracks(ui, &view.setup, &entry.tracks);
    }

    fn prompt(
        sheet: &mut Sheet<Self>,
        bar: &mut Bar<Self>,
        view: &View<Self>,
        asked: (Side, &Self::Question),
    );

    /// `shown` is the last step, and how far it has been played back.
    fn papers(sheet: &Sheet<Self>, ui: &mut Ui, view: &View<Self>, shown: (&Self::Animation, f32));

    /// Anything shown over the table.
    fn inset(
        _: &mut Sheet<Self>,
        _: &mut Ui,
        _: (&View<Self>, Viewport),
        _shown: (&Self::Animation, f32),
    ) {
    }
}
