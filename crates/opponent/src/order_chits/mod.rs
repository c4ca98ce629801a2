//! The computer players of Order Chits, and the drill that they share with the screen.
//!
//! The colonel works from the objectives and the terrain alone, from the top down:
//!
//! - **Plan.** Each brigade goes to the objective where it is most needed and can soonest be. A
//!   cautious leader is favoured for ground already held, and a rash one for ground to take. With
//!   three brigades or more, one is kept in reserve until the front is pressed or 40% of the battle
//!   is gone.
//! - **Orders.** Each brigade's task implies an order, and each division takes the boldest that its
//!   brigades need. A commander sends the most pressing change, by the safest way if the quickest
//!   is risky.
//! - **Regiments.** Columns deploy 17" from the enemy. Lines dress on their brigade, close to short
//!   range when not outnumbered, and charge at odds of 55%, or 70% against orders. Remnants retire.
//! - **From the saddle** he writes only to those who answer to him, and names a place in each order.
//! - **Guns** score sites round their brigade's post for sight, range, height and safety.

mod battery;
mod charge;
mod colonel;
mod drill;
mod missions;
mod orders;
mod plan;
mod random;
mod situation;
mod strength;
mod style;
mod subordinates;
mod tactics;
#[cfg(test)]
mod tests;

use galloper_core::{
    chance::Dice,
    table::{CommandId, Inches, Piece, Side, Unit, Whereabouts},
    umpire::{Setup, Snapshot, UnitSetup},
};
use galloper_rules::order_chits::{
    Answer, Event, FIGURES_A_STAND, Field, Morale, Order, OrderChits, Stage, Values, View,
};
use smallvec::SmallVec;

pub use self::{drill::Drill, strength::Presence};
use crate::{
    Doctrine,
    doctrine::Hurt,
    manner::{self, Choice},
};

type Brief<'a> = crate::brief::Brief<'a, OrderChits>;

impl Doctrine for OrderChits {
    type Notes = plan::Notes;
    type Style = style::Style;

    const HORIZON: u16 = 6;
    const TACTICAL_HORIZON: u16 = 3;
    const COST_PER_UNIT_TURN: f32 = 0.027;

    fn a_turns_march(values: &Values) -> Inches {
        values.line_move
    }

    fn random(view: &View, side: Side, dice: &mut Dice) -> Answer {
        random::answer(view, side, dice)
    }

    fn answer(view: &View, brief: Brief, notes: &mut plan::Notes, dice: &mut Dice) -> Answer {
        colonel::answer(view, brief, notes, dice)
    }

    fn subordinates(view: &View, side: Side, _: &mut Dice) -> Answer {
        subordinates::answer(view, side)
    }

    fn reason(view: &View, answer: &Answer) -> String {
        colonel::reason(&Field::seen_in(view), answer)
    }

    fn is_for_plans(view: &View) -> bool {
        let has_no_chits_to_mark = view.is_from_the_saddle() && view.clock.phase == 0;
        view.next_step().is_some_and(|step| step.stage != Stage::Dispatch || has_no_chits_to_mark)
    }

    /// A stop to send orders is the commander's own.
    fn concerned(view: &View, side: Side) -> Vec<CommandId> {
        let commands =
            view.forces.of(side).filter(|it| Self::is_for_plans(view) && it.whereabouts.in_play());
        commands.map(|command| command.id).collect()
    }

    /// An order that lies face down is taken to be what the colonel would give. If the enemy has
    /// marked his chits already, he is made to do it again. One who has been lost to sight comes on
    /// again where he was.
    fn guess(snapshot: &mut Snapshot<Self>, view: &View, side: Side, dice: &mut Dice) {
        let (enemy, marks) = (side.enemy(), Stage::Mark.of(side.enemy()));
        let brief = Brief::colonels(enemy);
        let orders = colonel::orders_wanted(view, brief, dice);
        for command in snapshot.forces.commands.iter_mut().filter(|it| it.side == enemy) {
            if view.age_of(command.id).is_some()
                && view.forces.place_of(Piece::Command(command.id)).is_none()
                && command.whereabouts == Whereabouts::OnTable
            {
                command.whereabouts = Whereabouts::Awaited;
            }
            let Some(pending) = &mut command.state.pending else { continue };
            pending.order = Some(orders.get(&command.id).copied().unwrap_or(Order::Attack));
        }
        if view.next_step() == Some(&Stage::Mark.of(side)) && !view.agenda.contains(&marks) {
            snapshot.agenda.insert(view.agenda.len() - 1, marks);
        }
    }

    /// From the saddle the chits are not his to mark.
    fn choices(view: &View, side: Side) -> Vec<Choice> {
        let (field, values) = (view.field(), &view.setup.values);
        let is_marking = view.next_step().is_some_and(|step| step.stage == Stage::Mark);
        manner::choices(field, (side, &view.holders.0), situation::ENGAGED, |unit| {
            (is_marking && !unit.is_routed()).then(|| unit.pace(values).country)
        })
    }

    fn hurts(event: &Event, setup: &Setup<Self>) -> SmallVec<[Hurt; 2]> {
        /// What it comes to to lose a charge, with the test that follows it.
        const THROWN_BACK: f32 = 1.5;
        match event {
            Event::Fired { volley, is_halved, .. } => {
                let hits = volley.expected_hits(&setup.values) * if *is_halved { 0.5 } else { 1.0 };
                let stands = hits / f32::from(FIGURES_A_STAND);
                SmallVec::from_iter([Hurt { by: volley.firer, on: volley.target, stands }])
            }
            Event::Clashed { clash, .. } => {
                let (wins, on) = (clash.odds(&setup.values).fraction(), clash.defence.units[0]);
                let repulses = clash.attack.units.iter().map(|&unit| Hurt {
                    by: on,
                    on: unit,
                    stands: THROWN_BACK * (1.0 - wins),
                });
                repulses
                    .chain([Hurt { by: clash.attack.units[0], on, stands: THROWN_BACK * wins }])
                    .collect()
            }
            _ => SmallVec::new(),
        }
    }

    fn vigour(unit: &Unit<Self>, listed: &UnitSetup<Self>, _: &Values) -> f32 {
        let stands =
            unit.stands.len() as f32 - f32::from(unit.troops.hits) / f32::from(FIGURES_A_STAND);
        let steadiness = match unit.troops.morale {
            Morale::Good => 1.0,
            Morale::Shaken => 0.8,
            Morale::Routed => 0.3,
        };
        steadiness * stands / f32::from(listed.stands)
    }

    fn mischance(event: &Event, setup: &Setup<Self>) -> Option<(Side, f32)> {
        let Event::Fired { volley, rolls, is_halved: false, .. } = event else { return None };
        let hits = rolls.iter().filter(|&&roll| roll >= setup.values.hit_on).count() as f32;
        let figures = hits - volley.expected_hits(&setup.values);
        Some((setup.unit(volley.target).0.side, figures / f32::from(FIGURES_A_STAND)))
    }
}
