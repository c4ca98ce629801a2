//! An Action phase: cards are turned and carried out until a Halt.

use bevy_ecs::system::ResMut;

use crate::command_cards::{Action, Decks, Event, LiveField, Question, Step, Umpire};

pub fn shuffle(mut umpire: Umpire, mut decks: ResMut<Decks>) {
    decks.action.shuffle(&mut umpire.dice);
    decks.casualty.shuffle(&mut umpire.dice);
}

pub fn turn_card(field: LiveField, mut umpire: Umpire, mut decks: ResMut<Decks>) {
    let card = decks.action.turn(&mut umpire.dice).expect("the deck has a Halt");
    umpire.proclaim(card.side(), Event::Turned(card));
    let step = match card {
        Action::Halt => return umpire.next([Step::Melee]),
        Action::Fire(side) => Step::Raise(side, Question::Fire),
        Action::MoveOrFire(side) => Step::Raise(side, Question::MoveOrFire),
        Action::Replenish(side) => Step::Replenish(side),
        Action::Morale(side) => Step::Raise(side, Question::Morale(field.understrength(side))),
    };
    umpire.next([step, Step::TurnAction]);
}
