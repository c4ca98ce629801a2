//! The prompt bar: what is asked, what the draft comes to, and what can be done with the selection.

use bevy_egui::egui::Ui;
use galloper_core::umpire::count;
use galloper_rules::killer_beads::{Answer, KillerBeads, Leash, Question};

use super::{Choice, Sheet};
use crate::{
    desks::marching::{Bar, Offer},
    widgets::{chip, theme::CREAM},
};

pub fn show(sheet: &mut Sheet, bar: &mut Bar<KillerBeads>, question: &Question) {
    let ask = match question {
        Question::Move => "move",
        Question::Fire => "fire",
        Question::Waver(_) => "retire, or hold?",
        Question::Transfer => "transfer any beads?",
    };
    bar.ask(sheet, ask, offer(sheet, question), |_, _| {});
    let leashed =
        sheet.field.regiments.iter().filter(|unit| unit.troops.leash != Leash::Free).count();
    let summary =
        sheet.tally((leashed > 0).then(|| format!("{leashed} held back by the command radius")));
    let guidance = guidance(sheet, question);
    bar.explain(sheet, summary.map(|it| (it, CREAM)), Ok(guidance), controls);
}

fn offer(sheet: &Sheet, question: &Question) -> Offer<KillerBeads> {
    match (&sheet.choice, &sheet.draft, &sheet.preview, question) {
        (Some(Choice::Hold(holding)), .., Question::Waver(units)) => {
            let label = match holding.len() {
                0 => "Retire",
                all if all == units.len() => "Hold",
                _ => "Hold and retire",
            };
            Offer::new(label, Answer::Hold(holding.clone()))
        }
        (Some(Choice::Transfer(transfer)), ..) => {
            let beads: usize = transfer.values().map(|&beads| usize::from(beads)).sum();
            Offer::new(
                format!("Transfer {}", count(beads, "bead")),
                Answer::Transfer(transfer.clone()),
            )
        }
        (_, Some(draft), _, Question::Fire) => {
            Offer::new("Fire", Answer::Targets(draft.targets.clone()))
        }
        (.., Some(preview), _) if !(preview.moves.is_empty() && preview.rides.is_empty()) => {
            Offer::new(
                "Move",
                Answer::Moves { moves: preview.moves.clone(), rides: preview.rides.clone() },
            )
        }
        _ => Offer::new("Stand fast", Answer::Pass),
    }
}

fn guidance(sheet: &Sheet, question: &Question) -> String {
    let (values, has_units) = (sheet.field.values(), !sheet.selection.units.is_empty());
    let text = match question {
        Question::Move if has_units => {
            "Click the cloth to march there, however far, or an enemy to attack him."
        }
        Question::Move if sheet.commander().is_some() => {
            "Click where he is to ride. The figure on each unit is its morale."
        }
        Question::Move => {
            "Drag a unit or a general. Or click a general's name, and then where his division is to go."
        }
        Question::Fire if has_units => "Click the enemy to fire at.",
        Question::Fire => {
            "Each unit fires at the nearest enemy. To change that, click it and then its target."
        }
        Question::Waver(_) => {
            return format!(
                "These have failed their tests. Each retires {}, or holds at a {} risk of another bead.",
                values.retire, values.hold_risk
            );
        }
        Question::Transfer => {
            return format!(
                "{} beads on a unit take a stand. Each on a general is a {} risk to his life.",
                values.beads_a_stand, values.bead_risk
            );
        }
    };
    text.to_owned()
}

fn controls(ui: &mut Ui, sheet: &mut Sheet) {
    if sheet.moving().is_none() {
        return;
    }
    sheet.march_controls(ui);
    let has_both = sheet.commander().is_some() && !sheet.selection.units.is_empty();
    if has_both
        && chip(ui, "Only the general", false)
            .on_hover_text("Move him without his division")
            .clicked()
    {
        sheet.selection.units.clear();
    }
}
