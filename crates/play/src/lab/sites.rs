//! Where on the table the fighting is, and where riders fall.

use std::sync::Arc;

use galloper_core::{
    table::{Forces, Piece, Point},
    umpire::{Event, Incident, Measured, Setup},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sites {
    pub fights: Vec<Point>,
    pub falls: Vec<Point>,
}

impl Sites {
    /// Adds the events of one step. A piece is where it was `before` the step, for it may be gone
    /// afterwards, unless the step has already moved it.
    pub(crate) fn add<R: Measured>(
        &mut self,
        before: &Forces<R>,
        events: &[Arc<Event<R>>],
        setup: &Setup<R>,
    ) {
        let rulings: Vec<_> = events.iter().filter_map(|event| event.ruling()).collect();
        for (index, event) in rulings.iter().enumerate() {
            let place_of = |piece: Piece| {
                let mut motions = rulings[..index].iter().rev().filter_map(|it| R::motion(it));
                let moved_to = motions.find(|it| it.piece == piece).and_then(|it| it.path.end());
                moved_to.or_else(|| before.place_of(piece))
            };
            for incident in R::incidents(event, setup) {
                match incident {
                    Incident::Fight(piece) => self.fights.extend(place_of(piece)),
                    Incident::Fall(piece) => self.falls.extend(place_of(piece)),
                }
            }
        }
    }
}
