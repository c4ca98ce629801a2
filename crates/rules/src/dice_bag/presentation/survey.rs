//! The three views under Dice Bag.

use galloper_core::{
    table::{Arm, Inches, Outline, Point, RIDER_RADIUS, Ranking, Side},
    umpire::{Enquiry, Hazards, Mark, Survey, Surveyed, Word},
};

use crate::{
    common::Firing,
    dice_bag::{DiceBag, Face, Field, Leader, Regiment, View},
};

impl Firing for DiceBag {
    const HARM: (&'static str, &'static str) = ("hits", "take");
    const BANDS: [(f32, &'static str); 4] =
        [(0.0, "under 1"), (1.0, "1 to 2"), (2.0, "2 to 3"), (3.0, "3 or more")];

    fn ready(unit: &mut Regiment) {
        unit.troops.order = None;
        unit.troops.under_way = None;
    }

    fn longest_shot(field: &Field, unit: &Regiment) -> Option<Inches> {
        field.free_range(unit)
    }

    /// A unit has one order a turn.
    fn move_and_shot(_: &Field, _: &Regiment) -> Option<[Inches; 2]> {
        None
    }

    fn is_screened(field: &Field, unit: &Regiment) -> bool {
        field.is_in_contact(unit)
    }

    fn harm(
        field: &Field,
        [firer, target]: [&Regiment; 2],
        range: Inches,
    ) -> Option<([Point; 2], f32)> {
        let line = field.line_of_sight(firer, target, range)?;
        // Guns fire on each red die that is drawn before the last of the black.
        let [red, black] = [field.values().red_dice, field.values().black_dice].map(f32::from);
        let shots = if firer.arm == Arm::Guns { red * black / (black + 1.0) } else { 1.0 };
        Some((line, shots * field.shot(firer, (target, line)).throw.expected()))
    }

    fn charge(field: &Field, unit: &Regiment) -> Option<Outline> {
        let mut running = unit.clone();
        running.troops.under_way = Some(Face::Run);
        field.reach(&running)
    }

    fn traps(field: &Field, side: Side) -> Option<Mark> {
        Some(field.ambush_zone(side, field.ambushers(side)))
    }
}

impl Surveyed for DiceBag {
    fn hazards(view: &View) -> impl Hazards {
        Field::seen_in(view)
    }

    fn command(view: &View, enquiry: &Enquiry) -> Survey {
        let field = Field::seen_in(view);
        let radii = field.rally_reaches().map(|reach| reach + RIDER_RADIUS);
        let levels = field.rings(&field.generals(&Enquiry::of(enquiry.side)), &radii);
        let bands = ["beyond a ride", "after a ride", "in reach"];
        Survey::new("Command: where an officer can rally a unit", levels, bands)
.noting("A line runs to each command's furthest unit, from the nearest officer. A ride is taken as straight.")
    }

    fn words(view: &View, side: Side) -> Vec<Word> {
        let field = Field::seen_in(view);
        field.leaders_of(side).filter_map(|leader| field.word_to(leader)).collect()
    }

    fn intentions(view: &View, side: Side) -> Vec<Mark> {
        let field = Field::seen_in(view);
        let mut marks = field.engagements(|unit| Some(field.aim(unit, None)?.1));
        marks.push(field.ambush_zone(side, field.ambushers(side)));
        marks
    }
}

impl Field {
    /// How far off an officer can rally a unit after a ride, and from where he is.
    fn rally_reaches(&self) -> [Inches; 2] {
        let reach = self.values().rally_reach.inches();
        [reach + self.values().officer_move.inches(), reach]
    }

    /// A command is the harder to reach, the more of it is far from any officer.
    fn word_to(&self, &Leader { id: to, .. }: &Leader) -> Option<Word> {
        let gap = |unit: &Regiment| self.nearest_officer(unit).map_or(Inches::ENDLESS, |it| it.1);
        let units = self.of_command(to);
        let furthest = units.clone().most_by(|unit| gap(unit))?;
        let beyond = |reach| units.clone().filter(|unit| !gap(unit).within(reach)).count();
        let all = units.clone().count();
        let [lost, far] = self.rally_reaches().map(beyond);
        let text = match [lost, far] {
            [0, 0] => {
                return Some(Word { to, text: "in reach".to_owned(), effort: 0.0, way: None });
            }
            [0, _] => format!("{far} of {all} too far to rally"),
            _ => format!("{lost} of {all} beyond a ride"),
        };
        let officer = self.nearest_officer(furthest).and_then(|(id, _)| self.leader(id).at);
        let way = officer.map(|at| vec![at, furthest.body.centre()].into());
        Some(Word { to, text, effort: (lost * all + far) as f32 / all as f32, way })
    }
}
