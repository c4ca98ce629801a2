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
//! The marshal begins with his army in one line of battle (`line.rs`), and parts it for the objectives
//! later. His regiments weigh each place that they can reach (`footwork`), by how much a card matters
//! on each unit (`stakes.rs`), the Fire cards that are left, and the points in each side's hand.
//! His commanders put their own troops between themselves and a raider (`refuge.rs`).

mod colonel;
mod line;
mod plan;
mod purse;
mod random;
mod refuge;
mod sites;
mod staff;
mod stakes;
mod style;
mod tactics;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use galloper_core::{
    chance::Dice,
    table::{CommandId, Inches, Side, Unit},
    umpire::{Battle, Setup, Snapshot, UnitSetup, Viewer},
};
use galloper_rules::command_cards::{
    Answer, CommandCards, Corps, Event, Field, Group, Question, Step, Values, View,
};
use smallvec::SmallVec;

use self::plan::Mission;
use crate::{
    Doctrine,
    doctrine::Hurt,
    fieldcraft::commands_of,
    manner::{self, Choice},
};

type Brief<'a> = crate::brief::Brief<'a, CommandCards>;

/// What a Casualty Card comes to in stands, with the tests that follow it.
const A_CARD: f32 = 0.8;

impl Doctrine for CommandCards {
    type Notes = plan::Notes;
    type Style = style::Style;

    const HORIZON: u16 = 3;
    const TACTICAL_HORIZON: u16 = 1;
    const COST_PER_UNIT_TURN: f32 = 0.065;

    fn can_follow(notes: &plan::Notes, setup: &Setup<Self>) -> bool {
        notes.missions.values().all(|mission| match *mission {
            Mission::Objective(index) | Mission::InLine(index) => {
                index < setup.victory.objectives.len()
            }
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

    fn choices(view: &View, side: Side) -> Vec<Choice> {
        let (field, values) = (view.field(), &view.setup.values);
        manner::choices(
            field,
            (side, &view.holders.0),
            values.rifle_range + values.line_move,
            |unit| Some(unit.pace(values).country),
        )
    }

    fn hurts_in_prospect(table: &mut Battle<Self>) -> Vec<Hurt> {
        let view = table.view(Viewer::Both);
        let (field, mut hurts) = (view.field(), Vec::new());
        for side in Side::BOTH.into_iter().filter(|_| view.next_step() == Some(&Step::TurnAction)) {
            let volleys = colonel::volleys_before_a_halt(view.state.action.unseen(), side);
            let shots = field
                .of_side(side)
                .filter(|_| volleys > 0.0)
                .filter_map(|unit| field.shot_at(unit, None));
            hurts.extend(shots.map(|shot| Hurt {
                by: shot.firer,
                on: shot.target,
                stands: A_CARD
                    * volleys
                    * f32::from(shot.cards)
                    * f32::from(shot.only_on.unwrap_or(10))
                    / 10.0,
            }));
        }
        hurts
    }

    fn hurts(event: &Event, _: &Setup<Self>) -> SmallVec<[Hurt; 2]> {
        let &Event::Fought { unit, cards, .. } = event else { return SmallVec::new() };
        SmallVec::from_iter([Hurt { by: unit, on: unit, stands: A_CARD * f32::from(cards) }])
    }

    /// Stands can be regained, so a third of a unit is for being there at all.
    fn vigour(unit: &Unit<Self>, listed: &UnitSetup<Self>, _: &Values) -> f32 {
        (1.0 + 2.0 * unit.stands.len() as f32 / f32::from(listed.stands)) / 3.0
    }
}
