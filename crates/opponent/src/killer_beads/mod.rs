//! The computer players of Killer Beads.
//!
//! The colonel keeps no notes. The foot that can soonest be there holds each objective, and the
//! rest make for the enemies that suit them. A unit attacks when the beads that it should deal,
//! less those that it takes and the fire that it gives up, come to a gain. Generals go where the
//! morale of units about to fight is best, or where most are inside the radius. For each number of
//! beads he finds the cheapest way to take that many, counting what kept beads will cost later, and
//! then takes the number that costs least with the general's risk.
//!
//! The marshal's lines also weigh each place that they can reach (`footwork`), he keeps a
//! `reserve`, and his generals gamble less when he is ahead.

mod beads;
mod generals;
mod random;
mod style;
mod tactics;
#[cfg(test)]
mod tests;

use galloper_core::{
    chance::{Dice, Percent},
    table::{CommandId, Inches, Side, Unit},
    umpire::{Setup, UnitSetup},
};
use galloper_rules::{
    common::marching::Drill,
    killer_beads::{Answer, Event, Field, KillerBeads, Question, Values, View},
};
use smallvec::SmallVec;

use crate::{
    Doctrine,
    doctrine::Hurt,
    fieldcraft::{commands_of, gist},
    manner::{self, Choice},
};

type Brief<'a> = crate::brief::Brief<'a, KillerBeads>;

impl Doctrine for KillerBeads {
    type Notes = ();
    type Style = style::Style;

    const HORIZON: u16 = 2;
    const COST_PER_UNIT_TURN: f32 = 1.0 / 30.0;

    fn a_turns_march(values: &Values) -> Inches {
        values.foot_move
    }

    fn random(view: &View, _: Side, dice: &mut Dice) -> Answer {
        random::answer(view, dice)
    }

    fn answer(view: &View, brief: Brief, (): &mut (), _: &mut Dice) -> Answer {
        let field = Field::seen_in(view);
        match view.asked().map(|(_, question)| question) {
            Some(Question::Move) => {
                let style = if view.state.0 == brief.side {
                    brief.style
                } else {
                    brief.style.moving_second()
                };
                let drill =
                    Drill::new(&field, &[], &tactics::marches(&field, Brief { style, ..brief }));
                Answer::Moves {
                    moves: drill.moves(&field),
                    rides: generals::rides(&drill.traffic.field, brief),
                }
            }
            Some(Question::Fire) => Answer::Targets(tactics::targets(&field, brief)),
            Some(Question::Waver(units)) => Answer::Hold(tactics::holders(&field, units, brief)),
            Some(Question::Transfer) => Answer::Transfer(beads::transfer(view, &field, brief)),
            None => Answer::Pass,
        }
    }

    fn reason(view: &View, answer: &Answer) -> String {
        let field = Field::seen_in(view);
        match answer {
            Answer::Moves { moves, .. } => gist(&field, moves),
            Answer::Targets(_) => {
                "fire where it places most beads, and by choice where there are some already"
                    .to_owned()
            }
            Answer::Hold(holding) if holding.is_empty() => {
                "retire, for nothing here is worth the risk of another bead".to_owned()
            }
            Answer::Hold(_) => {
                "hold with those who are on an objective, are winning, or have nowhere to go"
                    .to_owned()
            }
            Answer::Transfer(transfer) => beads::reason(&field, transfer),
            Answer::Pass => "do nothing".to_owned(),
        }
    }

    fn is_for_plans(view: &View) -> bool {
        matches!(view.asked(), Some((_, Question::Move)))
    }

    fn concerned(view: &View, side: Side) -> Vec<CommandId> {
        let (field, question) = (Field::seen_in(view), view.asked().map(|(_, question)| question));
        commands_of(field.of_side(side).filter(|unit| match question {
            Some(Question::Fire) => field.targets(unit).nth(1).is_some(),
            Some(Question::Waver(units)) => units.contains(&unit.id),
            Some(Question::Transfer) => unit.troops.beads > 0 && field.check_general(unit).is_ok(),
            Some(Question::Move) | None => true,
        }))
    }

    fn choices(view: &View, side: Side) -> Vec<Choice> {
        let (field, values) = (view.field(), &view.setup.values);
        manner::choices(field, (side, &view.holders.0), values.light_move, |unit| {
            field.check_mover(unit).is_ok().then(|| unit.pace(values).country)
        })
    }

    fn hurts(event: &Event, setup: &Setup<Self>) -> SmallVec<[Hurt; 2]> {
        /// With what a failed test may add.
        const A_HIT: f32 = 1.3;
        let Event::Struck { blow, .. } = event else { return SmallVec::new() };
        let stands = A_HIT * blow.throw.expected() / f32::from(setup.values.beads_a_stand);
        SmallVec::from_iter([Hurt { by: blow.by, on: blow.on, stands }])
    }

    fn vigour(unit: &Unit<Self>, listed: &UnitSetup<Self>, values: &Values) -> f32 {
        let doomed = f32::from(unit.troops.beads) / f32::from(values.beads_a_stand);
        (unit.stands.len() as f32 - doomed).max(0.0) / f32::from(listed.stands)
    }

    fn mischance(event: &Event, setup: &Setup<Self>) -> Option<(Side, f32)> {
        /// What a failed test comes to, in beads.
        const WAVERING: f32 = 1.3;
        let (values, side_of) = (&setup.values, |unit| setup.unit(unit).0.side);
        let a_bead = 1.0 / f32::from(values.beads_a_stand);
        let surprise = |chance: Percent, happened| f32::from(happened) - chance.odds().fraction();
        Some(match *event {
            Event::Struck { ref blow, beads, .. } => {
                (side_of(blow.on), (f32::from(beads) - blow.throw.expected()) * a_bead)
            }
            Event::Tested { unit, needs, passes, .. } => {
                (side_of(unit), -surprise(needs, passes) * WAVERING * a_bead)
            }
            Event::Risked { general, risk, dies, .. } => (
                setup.command(general.division).side,
                surprise(risk, dies) * f32::from(values.general_worth),
            ),
            // Beads that fail to take a stand stay, and count against it still.
            Event::Lost { unit, beads, roll: Some(_), lost, due, .. } => {
                let kept = if due.certain == 0 { f32::from(beads) * a_bead } else { 0.0 };
                (side_of(unit), surprise(due.risk, lost > due.certain) * (1.0 - kept))
            }
            _ => return None,
        })
    }
}
