//! The computer players of Command Cards.
//!
//! The colonel works from the table alone:
//!
//! - **Plan.** Brigades go for the objectives. If the enemy must cross a river to reach the chief
//!   one, at most a third of them stop up the bridge that he needs, once any enemy is on their
//!   bank. A lone battery watches a bridge that he is near.
//! - **Bridges.** The head of a queue presses on, and those behind give it fire if the far end is
//!   held. He goes round if it is held in strength.
//! - **Regiments.** Five stay inside a place that must not be lost. The rest dress on a neighbour
//!   where they can fire, attack when the cards are in their favour, and retire to rally at two
//!   stands.
//! - **Command Points.** Each use is weighed in stands, from the exact odds, against a price that
//!   falls as the hand fills. Every officer goes to the lowest Status.
//! - **Commanders** keep behind their army, as near it as two enemy moves allow.
//!
//! The marshal's lines also weigh each place that they can reach (`footwork.rs`), and he counts the
//! Fire cards that are left before he steps into range.

mod colonel;

mod plan;
mod purse;
mod random;
mod sites;
mod staff;
mod style;
mod tactics;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use galloper_core::{
    chance::Dice,
    table::{CommandId, Inches, Side, Unit},
    umpire::{Setup, Snapshot, UnitSetup},
};
use galloper_rules::command_cards::{
    Answer, CommandCards, Corps, Field, Group, Question, Values, View,
};

use self::plan::Mission;
use crate::{Doctrine, fieldcraft::commands_of};

type Brief<'a> = crate::brief::Brief<'a, CommandCards>;

impl Doctrine for CommandCards {
    type Notes = plan::Notes;
    type Style = style::Style;

    const HORIZON: u16 = 3;
    const COST_PER_UNIT_TURN: f32 = 0.05;

    fn can_follow(notes: &plan::Notes, setup: &Setup<Self>) -> bool {
        notes.missions.values().all(|mission| match *mission {
            Mission::Objective(index) => index < setup.victory.objectives.len(),
            Mission::Block { facing, .. } => facing.is_normalized(),
            Mission::Hunt | Mission::Ground(_) => true,
        })
    }

    fn a_turns_march(values: &Values) -> Inches {
        values.line_move
    }

    fn random(view: &View, _: Side, dice: &mut Dice) -> Answer {
        random::answer(view, dice)
    }

    fn answer(view: &View, brief: Brief, notes: &mut plan::Notes, dice: &mut Dice) -> Answer {
        colonel::answer(view, Brief { style: brief.style.on_a_whim(dice), ..brief }, notes)
    }

    fn reason(view: &View, answer: &Answer) -> String {
        colonel::reason(view, answer)
    }

    fn is_for_plans(view: &View) -> bool {
        matches!(view.asked(), Some((_, Question::Move | Question::Activated(Group::Staff(_)))))
    }

    /// Command Points are the commander's to spend.
    fn concerned(view: &View, side: Side) -> Vec<CommandId> {
        let (field, question) = (Field::seen_in(view), view.asked().map(|(_, question)| question));
        commands_of(field.of_side(side).filter(|unit| match question {
            Some(Question::Fire) => field.shots(unit).nth(1).is_some(),
            question => question.is_some_and(|it| it.allows_moves() && it.takes_in(unit, &field)),
        }))
    }

    fn guess(snapshot: &mut Snapshot<Self>, view: &View, _: Side, dice: &mut Dice) {
        let decks = &mut snapshot.state;
        decks.action.shuffle_unseen([], dice);
        decks.casualty.shuffle_unseen(decks.dealt.iter_mut().map(|dealt| &mut dealt.card), dice);
        for command in &mut snapshot.forces.commands {
            let Some(Corps { deck, hand, .. }) = &mut command.state.corps else { continue };
            let is_hidden = !view.setup.values.shows_hand(command.side, view.viewer);
            deck.shuffle_unseen(hand.iter_mut().filter(|_| is_hidden), dice);
            hand.sort_by_key(|&card| Reverse(card));
        }
    }

    /// Stands can be regained, so a third of a unit is for being there at all.
    fn vigour(unit: &Unit<Self>, listed: &UnitSetup<Self>, _: &Values) -> f32 {
        (1.0 + 2.0 * unit.stands.len() as f32 / f32::from(listed.stands)) / 3.0
    }
}
