//! Killer Beads on screen: generals and their rings, the choice of a unit that wavers, and the
//! transfer of beads.

mod animation;
mod morale;
mod papers;
mod prompt;
#[cfg(test)]
mod tests;
mod transfer;
mod waver;

use std::collections::{BTreeMap, BTreeSet};

use bevy_egui::egui::Ui;
use galloper_core::{
    table::{Arm, CommandId, Point, Side, UnitId, mean},
    umpire::Overlay,
};
use galloper_rules::killer_beads::{
    Answer, Event, Field, KillerBeads, Question, Regiment, Transfer, View,
};

use super::{
    DeskConfig,
    marching::{self, Bar, Licence, MarchingUi, Preview},
    objection::Objection,
};
use crate::table_view::{smoke::Cry, viewport::Viewport};

type Sheet = marching::Sheet<KillerBeads>;

#[derive(Clone, PartialEq)]
pub enum Choice {
    /// The units that are to hold. The others that waver retire.
    Hold(BTreeSet<UnitId>),
    Transfer(Transfer),
}

impl MarchingUi for KillerBeads {
    type Sundries = ();
    type Choice = Choice;
    type Outlook = ();
    type Animation = ();

    const CONFIG: DeskConfig = DeskConfig {
        picks_units: true,
        has_combats: false,
        prompt_height: 108.0,
        handling: &[
            ("Click", "Select a unit, or by its general's name a division"),
            ("Then click the cloth", "March there, over as many bounds as it takes"),
            ("Or click an enemy", "Attack him or, in the Fire phase, fire at him"),
            ("Drag a unit", "Move the selection or, onto an enemy, attack"),
            ("Drag a general", "Move him, and watch his units' morale change"),
            ("Shift and drag", "Select the units in a box"),
            ("Drag the arrow, Q, E", "Turn the selection"),
            ("W, A, S, D", "Nudge it by half an inch"),
            ("Right click", "Undo"),
        ],
    };
    const DECLINE: Answer = Answer::Pass;
    const EXPORTS: &'static str = "Generals";
    const HABITS: &'static [(&'static str, &'static str)] =
        &[("Targets", "Nearest"), ("Wavering", "Always retire"), ("Transfer", "Never")];

    fn licence(question: &Question) -> Option<Licence> {
        match question {
            Question::Move => Some(Licence::TO_MOVE),
            Question::Fire => Some(Licence::TO_FIRE),
            Question::Waver(_) | Question::Transfer => None,
        }
    }

    fn habit(question: &Question) -> Option<usize> {
        match question {
            Question::Move => None,
            Question::Fire => Some(0),
            Question::Waver(_) => Some(1),
            Question::Transfer => Some(2),
        }
    }

    fn open(sheet: &mut Sheet, _: &View) {
        sheet.choice = match sheet.question() {
            Some(Question::Waver(units)) => {
                Some(Choice::Hold(waver::cornered(&sheet.field, units)))
            }
            Some(Question::Transfer) => Some(Choice::Transfer(Transfer::new())),
            _ => None,
        };
    }

    fn chosen(sheet: &Sheet) -> Option<Answer> {
        Some(match sheet.choice.clone()? {
            Choice::Hold(holding) => Answer::Hold(holding),
            Choice::Transfer(transfer) => Answer::Transfer(transfer),
        })
    }

    fn could_choose(sheet: &Sheet, answer: &Answer) -> bool {
        match (&sheet.asked, answer) {
            (Some((_, Question::Waver(units))), Answer::Hold(holding)) => {
                holding.iter().all(|unit| units.contains(unit))
            }
            (&Some((side, Question::Transfer)), Answer::Transfer(transfer)) => {
                let every = sheet.field.every_bead(side);
                transfer.iter().all(|(unit, beads)| every.get(unit).is_some_and(|it| beads <= it))
            }
            _ => false,
        }
    }

    fn takes_orders(sheet: &Sheet, unit: &Regiment) -> Result<(), Objection> {
        match sheet.question() {
            Some(Question::Move) => sheet.field.check_mover(unit).map_err(Into::into),
            _ => Ok(()),
        }
    }

    fn advise(sheet: &mut Sheet, answer: Answer) -> &'static str {
        let (moves, targets, rides) = match answer {
            Answer::Moves { moves, rides } => (moves, BTreeMap::new(), rides),
            Answer::Targets(targets) => (Vec::new(), targets, BTreeMap::new()),
            Answer::Hold(holding) => {
                sheet.choice = Some(Choice::Hold(holding));
                return "This is what your marshal would do";
            }
            Answer::Transfer(transfer) => {
                sheet.choice = Some(Choice::Transfer(transfer));
                return "This is what your marshal would transfer";
            }
            Answer::Pass => Default::default(),
        };
        sheet.edit(|draft, _| draft.fill_in(moves, targets, rides));
        sheet.select(None);
        marching::DRAFTED
    }

    fn release(sheet: &mut Sheet, commands: &[CommandId]) {
        let is_kept = |unit| !commands.contains(&sheet.field.setup.unit(unit).0.id);
        match &mut sheet.choice {
            Some(Choice::Hold(holding)) => holding.retain(|&unit| is_kept(unit)),
            Some(Choice::Transfer(transfer)) => transfer.retain(|&unit, _| is_kept(unit)),
            None => {}
        }
    }

    fn entrust(sheet: &mut Sheet, answer: Answer) {
        match (&mut sheet.choice, answer) {
            (Some(Choice::Hold(holding)), Answer::Hold(theirs)) => holding.extend(theirs),
            (Some(Choice::Transfer(transfer)), Answer::Transfer(theirs)) => transfer.extend(theirs),
            (_, answer) => _ = Self::advise(sheet, answer),
        }
    }

    /// A general who has not been sent anywhere keeps his place in a division that marches whole.
    fn officers_rides(sheet: &Sheet, after: &Field) -> BTreeMap<CommandId, Point> {
        let (field, Some(draft)) = (&sheet.field, sheet.moving()) else { return BTreeMap::new() };
        let ride = |(division, at): (CommandId, Point)| {
            let escort = || {
                let free = field
                    .of_command(division)
                    .filter(|unit| unit.arm != Arm::Guns && field.check_mover(unit).is_ok());
                free.clone().all(|unit| draft.marches.contains_key(&unit.id)).then_some(())?;
                let shift = |unit: &Regiment| {
                    Some(after.regiment(unit.id)?.body.centre() - unit.body.centre())
                };
                Some(at + mean(free.filter_map(shift))?)
            };
            let to = draft.rides.get(&division).copied().or_else(escort)?;
            (field.setup.ground.bears_rider(to) && to.distance(at) > 0.1).then_some((division, to))
        };
        field.commanders(draft.side).filter_map(ride).collect()
    }

    fn melee_note(after: &Field, unit: &Regiment, enemy: &Regiment) -> String {
        let mut charger = unit.clone();
        charger.troops.has_moved = true;
        marching::exchange([after.blow(&charger), after.blow(enemy)], unit.id)
    }

    fn foresee(sheet: &Sheet, preview: &mut Preview<Self>) {
        if sheet.choice.is_none() {
            preview.add(Overlay::Command, morale::marks(sheet, &preview.after));
        }
        preview.add(Overlay::Always, waver::marks(sheet));
        let aimed = preview.shots.iter().filter(|(firer, _)| sheet.selection.units.contains(firer));
        let shots = aimed.filter_map(|&(firer, target)| {
            let firer = sheet.field.regiment(firer)?;
            Some(sheet.field.shot(firer, sheet.field.aim(firer, Some(target))?))
        });
        let notes: Vec<_> =
            shots.filter_map(|shot| marching::odds_of_shot(&shot, "bead")).collect();
        preview.add(Overlay::Plans, notes);
    }

    fn in_focus(sheet: &Sheet) -> Vec<UnitId> {
        match (sheet.question(), &sheet.choice) {
            (Some(Question::Waver(units)), _) => units.clone(),
            (_, Some(Choice::Transfer(transfer))) => transfer.keys().copied().collect(),
            _ => Vec::new(),
        }
    }

    fn volley(event: &Event) -> Option<(UnitId, [Point; 2])> {
        let Event::Struck { blow, .. } = event else { return None };
        Some((blow.by, blow.line?))
    }

    fn cries(event: &Event) -> Vec<Cry> {
        Vec::from_iter(animation::cry(event))
    }

    fn witness((): &mut (), events: &[&Event], _: &Field) -> f32 {
        events.iter().map(|event| animation::seconds(event)).fold(0.0, f32::max)
    }

    fn prompt(sheet: &mut Sheet, bar: &mut Bar<Self>, _: &View, (_, question): (Side, &Question)) {
        prompt::show(sheet, bar, question);
    }

    fn papers(sheet: &Sheet, ui: &mut Ui, view: &View, _: (&(), f32)) {
        papers::show(ui, view, &sheet.field);
    }

    fn inset(sheet: &mut Sheet, ui: &mut Ui, (view, viewport): (&View, Viewport), _: (&(), f32)) {
        match (&mut sheet.choice, &sheet.asked) {
            (Some(Choice::Hold(holding)), Some((_, Question::Waver(units)))) => {
                waver::show(ui, viewport, &sheet.field, units, holding)
            }
            (Some(Choice::Transfer(chosen)), &Some((side, _))) => {
                transfer::show(ui, viewport, (view, &sheet.field), side, chosen)
            }
            _ => {}
        }
    }
}
