//! After the melee, officers who have not moved may do so, and the armies count their losses.

use galloper_core::{table::Pieces, umpire::Losses};

use crate::dice_bag::{Answer, DiceBag, Event, LiveField, Question, Umpire};

pub fn call_officers(field: LiveField, mut umpire: Umpire) {
    umpire.next(field.sides().map(|side| field.put(side, Question::Officers)));
}

pub fn ride(mut field: LiveField, mut umpire: Umpire) {
    let Some(Answer::Rides(rides)) = umpire.take_answer() else { return };
    for (command, to) in rides {
        field.take_ride(command, to, &mut umpire);
    }
    field.tidy_up(&mut umpire);
}

/// The umpire judges whether an army has broken as soon as the count has been told.
pub fn army_morale(pieces: Pieces<DiceBag>, mut umpire: Umpire) {
    let (forces, setup) = (pieces.forces(), umpire.setup());
    for side in [setup.first, setup.first.enemy()] {
        let losses = Losses::of(side, &forces, &setup);
        let breaks_at = setup.victory.break_at.map_or(losses.out_of, |at| losses.that_breaks(at));
        umpire.announce(side, Event::Counted { side, routed: losses.lost, breaks_at });
    }
}
