//! The three views under Killer Beads.

use galloper_core::{
    table::{Arm, Inches, Outline, Point, Ranking, Side},
    umpire::{Enquiry, Hazards, Mark, Survey, Surveyed, Word, count},
};

use crate::{
    common::Firing,
    killer_beads::{CommandRule, Field, KillerBeads, Leader, Leash, Regiment, View},
};

/// The inches from a general at which one band gives way to the next.
const RINGS: [u16; 4] = [20, 15, 10, 5];

impl Firing for KillerBeads {
    const HARM: (&'static str, &'static str) = ("beads", "take from fire");

    fn ready(unit: &mut Regiment) {
        unit.troops.has_moved = false;
        unit.troops.leash = Leash::Free;
    }

    fn longest_shot(field: &Field, unit: &Regiment) -> Option<Inches> {
        field.free_range(unit)
    }

    fn move_and_shot(field: &Field, unit: &Regiment) -> Option<[Inches; 2]> {
        field.move_and_shot(unit).filter(|_| unit.arm != Arm::Guns)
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
        Some((line, field.shot(firer, (target, line)).throw.expected()))
    }

    fn charge(field: &Field, unit: &Regiment) -> Option<Outline> {
        field.reach(unit)
    }
}

impl Surveyed for KillerBeads {
    fn hazards(view: &View) -> impl Hazards {
        Field::seen_in(view)
    }

    fn command(view: &View, enquiry: &Enquiry) -> Survey {
        let (field, values) = (Field::seen_in(view), &view.setup.values);
        let (title, radii, bands) = if values.command == CommandRule::Distance {
            let points = RINGS.map(|inches| inches * u16::from(values.per_inch));
            let bands = points.iter().map(|most| format!("up to {most}"));
            (
                "Command: morale that a unit of the nearest general's loses here",
                // A part of an inch counts for nothing.
                RINGS.map(|inches| Inches((inches + 1).into())).to_vec(),
                [format!("over {}", points[0])].into_iter().chain(bands).collect(),
            )
        } else {
            let bands = vec!["outside".to_owned(), format!("within {}", values.radius)];
            ("Command: each general's radius", vec![values.radius], bands)
        };
        let levels = field.rings(&field.generals(enquiry), &radii);
        Survey::new(title, levels, bands)
            .noting("Each name has the figure for its furthest unit, where that stands now. Beside each unit is its morale.")
    }

    fn words(view: &View, side: Side) -> Vec<Word> {
        let field = Field::seen_in(view);
        field.leaders_of(side).filter_map(|leader| field.word_to(leader)).collect()
    }

    fn intentions(view: &View, _: Side) -> Vec<Mark> {
        let field = Field::seen_in(view);
        field.engagements(|unit| Some(field.aim(unit, None)?.1))
    }
}

impl Field {
    /// A division is as hard to reach as its furthest unit.
    fn word_to(&self, &Leader { id: to, at, .. }: &Leader) -> Option<Word> {
        let units = self.of_command(to);
        let furthest = units.clone().most_by(|unit| self.distance_to_general(unit))?;
        let outside = units.filter(|unit| self.is_outside(unit, at)).count();
        let text = match (at, self.values().command) {
            (None, _) => "no general".to_owned(),
            (_, CommandRule::Distance) => format!("morale −{}", self.doubt(furthest, at)),
            _ => format!("{} outside", count(outside, "unit")),
        };
        let effort = self.distance_to_general(furthest).unwrap_or(Inches::ENDLESS).0;
        Some(Word { to, text, effort, way: at.map(|at| vec![at, furthest.body.centre()].into()) })
    }
}
