//! The three views under Command Cards.

use galloper_core::{
    chance::Odds,
    table::{Inches, Outline, Point, Side},
    umpire::{Enquiry, Hazards, Mark, Survey, Surveyed, Word},
};

use super::marks::due;
use crate::{
    command_cards::{CommandCards, Field, Leader, Regiment, View},
    common::Firing,
};

impl Firing for CommandCards {
    const HARM: (&'static str, &'static str) = ("Casualty Cards", "be dealt");
    const BANDS: [(f32, &'static str); 4] =
        [(0.0, "up to 1"), (1.5, "2"), (2.5, "3"), (3.5, "4 or more")];

    fn longest_shot(field: &Field, unit: &Regiment) -> Option<Inches> {
        // A unit in a melee fires only at the enemy whom it touches.
        field.free_range(unit).filter(|_| !field.is_in_contact(unit))
    }

    fn move_and_shot(field: &Field, unit: &Regiment) -> Option<[Inches; 2]> {
        field.move_and_shot(unit)
    }

    fn harm(
        field: &Field,
        [firer, target]: [&Regiment; 2],
        range: Inches,
    ) -> Option<([Point; 2], f32)> {
        let shot = field.shot(firer, (target, field.line_of_sight(firer, target, range)?));
        let is_dealt = Odds::on_die(10, |roll| shot.only_on.is_none_or(|most| roll <= most));
        let saves_on = field.values().cover_saves_on;
        let sticks = Odds::on_die(6, |roll| !shot.may_escape || roll < saves_on);
        Some((shot.line, f32::from(shot.cards) * is_dealt.and(sticks).fraction()))
    }

    fn charge(field: &Field, unit: &Regiment) -> Option<Outline> {
        field.reach(unit)
    }
}

impl Surveyed for CommandCards {
    fn hazards(view: &View) -> impl Hazards {
        Field::seen_in(view)
    }

    fn command(view: &View, enquiry: &Enquiry) -> Survey {
        let field = Field::seen_in(view);
        let corps =
            Enquiry { command: enquiry.command.map(|it| field.corps_over(it)), ..enquiry.clone() };
        let moves = field.ride_times(enquiry.side, &field.generals(&corps));
        Survey::of_rides(
            "Command: moves for a reserve officer to ride here from the nearest corps commander",
            moves,
        )
    }

    fn words(view: &View, side: Side) -> Vec<Word> {
        let field = Field::seen_in(view);
        let word = |brigade: &Leader| {
            let ride = field.ride_to(brigade);
            let effort = ride.as_ref().map_or(f32::INFINITY, |ride| ride.moves());
            Word { to: brigade.id, text: due(ride.as_ref()), effort, way: ride.map(|it| it.path()) }
        };
        let brigades = field.leaders_of(side).filter(|it| it.at.and(it.state.status).is_some());
        brigades.map(word).collect()
    }

    fn intentions(view: &View, side: Side) -> Vec<Mark> {
        let field = Field::seen_in(view);
        let fights = field.engagements(|unit| Some(field.aim(unit, None)?.1));
        [fights, field.officer_marks(Some(side), None)].concat()
    }
}
