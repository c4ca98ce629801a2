//! What a unit could suffer next turn, wherever it stood.
//!
//! The unit is set down in each square in turn, and every enemy's fire at it is ruled on. Its
//! friends are taken off the table first, for those who screen a place now may not next turn.

use bevy_math::UVec2;
use galloper_core::{
    table::{Arm, Grid, Inches, Outline, Point, Pose, Ranking, Shape, Side, UnitId},
    umpire::{Enquiry, Hazards, Line, Mark, Reach, Survey, Threat, Tone},
};

use super::{Deployed, Field, Regiment};

/// Further than this from a firer, one ruling serves for four squares.
const FINELY: Inches = Inches(12.0);
/// A unit cannot be set down nearer than this to an enemy.
const ELBOW_ROOM: Inches = Inches(1.5);

pub trait Firing: Deployed {
    /// What fire costs, in the plural, and the verb for suffering it.
    const HARM: (&'static str, &'static str);
    /// The least harm that is in each band, and the band's name.
    const BANDS: [(f32, &'static str); 4] =
        [(0.0, "under 1"), (1.0, "1 to 2"), (2.0, "2 to 4"), (4.0, "4 or more")];

    /// Takes off a unit whatever is only for this turn.
    fn ready(_: &mut Regiment<Self>) {}

    /// How far it could fire from where it stands, if it could.
    fn longest_shot(field: &Field<Self>, unit: &Regiment<Self>) -> Option<Inches>;

    /// How far it could move and still fire in the same turn, and how far it could then fire.
    fn move_and_shot(field: &Field<Self>, unit: &Regiment<Self>) -> Option<[Inches; 2]>;

    /// The line of one unit's fire at another that is so far off at most, and the mean harm done.
    fn harm(
        field: &Field<Self>,
        units: [&Regiment<Self>; 2],
        range: Inches,
    ) -> Option<([Point; 2], f32)>;

    /// The ground that it could reach in a charge.
    fn charge(field: &Field<Self>, unit: &Regiment<Self>) -> Option<Outline>;

    /// Whether a melee keeps it from being fired at.
    fn is_screened(_: &Field<Self>, _: &Regiment<Self>) -> bool {
        false
    }

    /// Any other ground on which a side lies in wait.
    fn traps(_: &Field<Self>, _: Side) -> Option<Mark> {
        None
    }
}

impl<R: Firing> Hazards for Field<R> {
    fn danger(self, enquiry: &Enquiry) -> Survey {
        let (field, enemy) = (self.next_turn(), enquiry.side.enemy());
        let (subject, firers) = (field.subject(enquiry), field.firers(enemy));
        let firm = field.of_side(enemy).filter(|unit| !field.is_withdrawing(unit));
        let chargers = firm.clone().filter(|unit| unit.arm != Arm::Guns);
        let charges = chargers.filter_map(|unit| R::charge(&field, unit)).collect();
        let movers = firm.filter_map(|it| Some((it.body.centre(), R::move_and_shot(&field, it)?)));
        let movers = Vec::from_iter(movers);
        let mut marks = vec![zone(enemy, Threat::Charge, charges)];
        marks.extend(R::traps(&field, enemy));
        let asked = subject.as_ref().filter(|it| Some(it.id) == enquiry.unit);
        let who = asked.map_or("a regiment".to_owned(), |it| field.unit_name(it.id));

        let field = field.without(enquiry.side);
        let mut grid = Grid::over(field.setup.ground.size());
        for (subject, (firer, range)) in subject.iter().cycle().zip(&firers) {
            field.add_fire(&mut grid, subject, firer, *range);
        }
        let enemies = field.crowd(enemy);
        let worst = grid.peak(|at| !enemies.reaches(at, ELBOW_ROOM));
        let band = |harm: f32| R::BANDS.iter().rposition(|&(least, _)| harm > 0.0 && harm >= least);
        let mut levels = grid.map(|harm| band(harm).map_or(0.0, |it| it as f32 + 2.0));
        for &(from, move_and_shot) in &movers {
            field.add_fringe(&mut levels, from, move_and_shot);
        }
        let fringe = if movers.is_empty() { "" } else { "after a move" };
        let bands = ["", fringe].into_iter().chain(R::BANDS.map(|(_, name)| name));
        let (harm, verb) = R::HARM;
        let turn = R::INFO.turn_is;
        let title = format!("Danger: {harm} that {who} could {verb} here next {turn}");
        let mut survey = Survey { marks, ..Survey::new(title, levels, bands) };
        if let Some((at, most)) = worst {
            survey.marks.push(Mark::Worst { at });
            survey.notes.push(format!("Most dangerous: at the skull, {most:.1} {harm}."));
        }
        if !movers.is_empty() {
            survey = survey.noting("The palest band is under fire only if the enemy moves first.");
        }
        survey
    }

    fn exposure(self, enquiry: &Enquiry, at: Option<Point>) -> Vec<Mark> {
        let (field, side) = (self.next_turn(), enquiry.side);
        let (Some(mut target), firers) = (field.subject(enquiry), field.firers(side.enemy()))
        else {
            return Vec::new();
        };
        if at.is_none() && R::is_screened(&field, &target) {
            return Vec::new();
        }
        let field = if at.is_some() { field.without(side) } else { field };
        target.body = target.body.shifted(at.map_or(Point::ZERO, |at| at - target.body.centre()));
        let shot =
            |(firer, range): &(Regiment<R>, Inches)| R::harm(&field, [firer, &target], *range);
        let (lines, harms): (Vec<_>, Vec<f32>) = firers.iter().filter_map(shot).unzip();
        let who = match enquiry.unit {
            Some(id) if id == target.id => field.unit_name(id),
            _ => "A regiment".to_owned(),
        };
        let ((harm, verb), sum) = (R::HARM, harms.iter().sum::<f32>());
        let note = (!lines.is_empty()).then(|| Mark::Note {
            at: target.body.centre(),
            text: format!("{who} could {verb} {sum:.1} {harm}"),
            tone: Tone::Plain,
            command: None,
        });
        let route = |line: [Point; 2]| Mark::Route {
            side: side.enemy(),
            line: Line::Threat,
            path: line.to_vec().into(),
            command: None,
        };
        lines.into_iter().map(route).chain(note).collect()
    }

    fn arc_and_reach(self, id: UnitId) -> Vec<Mark> {
        let field = self.next_turn();
        let Some(unit) = field.regiment(id) else { return Vec::new() };
        let fire = R::longest_shot(&field, unit).map(|range| field.arc(unit, range));
        let can_charge = unit.arm != Arm::Guns && !field.is_withdrawing(unit);
        let charge = R::charge(&field, unit).filter(|_| can_charge);
        let zones = [(Threat::Close, fire), (Threat::Charge, charge)];
        zones.map(|(threat, arc)| zone(unit.side, threat, Vec::from_iter(arc))).into()
    }
}

impl<R: Firing> Field<R> {
    fn next_turn(mut self) -> Self {
        self.regiments.iter_mut().for_each(R::ready);
        self
    }

    /// The unit enquired about, or else a regiment of middling size, in line to its front.
    fn subject(&self, &Enquiry { side, unit, .. }: &Enquiry) -> Option<Regiment<R>> {
        let asked = unit.and_then(|id| self.regiment(id)).filter(|it| it.side == side);
        asked.cloned().or_else(|| {
            let usual = self.of_side(side).least_by(|it| {
                (it.arm != Arm::Foot, it.body.shape() != Shape::Row, it.stands().abs_diff(4))
            })?;
            let pose = Pose { at: usual.body.centre(), facing: self.forward(side) };
            Some(Regiment { body: usual.body.reformed(usual.body.shape(), pose), ..usual.clone() })
        })
    }

    fn without(mut self, side: Side) -> Self {
        self.regiments.retain_commands(|id| self.setup.command(id).side != side);
        self
    }

    fn firers(&self, side: Side) -> Vec<(Regiment<R>, Inches)> {
        let firers = self.of_side(side);
        firers.filter_map(|unit| Some((unit.clone(), R::longest_shot(self, unit)?))).collect()
    }

    fn add_fire(&self, grid: &mut Grid, subject: &Regiment<R>, firer: &Regiment<R>, range: Inches) {
        let (mut target, from) = (subject.clone(), firer.body.centre());
        let mut harm_at = |at: Point| {
            target.body = subject.body.shifted(at - subject.body.centre());
            let bears = firer.body.might_bear_on(&target.body, range);
            bears.then(|| R::harm(self, [firer, &target], range)).flatten().map_or(0.0, |it| it.1)
        };
        let reach = range + firer.body.frontage_in_line() + grid.pitch();
        let mut coarse = vec![None; (grid.size() / 2 + 1).element_product() as usize];
        for square in grid.squares_about(from, reach) {
            let at = grid.middle_of(square);
            let harm = if Inches::between(from, at) <= FINELY {
                harm_at(at)
            } else {
                let block: UVec2 = square / 2;
                let middle = grid.middle_of(block * 2) + grid.pitch().0 / 2.0;
                *coarse[(block.y * (grid.size().x / 2 + 1) + block.x) as usize]
                    .get_or_insert_with(|| harm_at(middle))
            };
            *grid.value_mut(square) += harm;
        }
    }

    /// Grades the ground that is safe now, and that he could see to hit by moving straight at it.
    fn add_fringe(&self, levels: &mut Grid, from: Point, [stride, range]: [Inches; 2]) {
        let (ground, pitch) = (&self.setup.ground, levels.pitch());
        levels.change_about(from, stride + range + pitch, |at, level| {
            let share = Grid::share_inside(pitch, stride + range - Inches::between(from, at));
            let moved = from.move_towards(at, stride.0);
            let bears = || !ground.river_between(from, moved) && ground.is_clear([moved, at]);
            if level < share && bears() { share } else { level }
        });
    }

    /// A unit's arc out to some length, as the terrain cuts it.
    pub fn arc(&self, unit: &Regiment<R>, reach: Inches) -> Outline {
        let ground = &self.setup.ground;
        unit.body.arc(ground, reach, |line| ground.is_clear(line))
    }

    /// Each unit's fire at the nearest enemy that it bears on, and each melee.
    pub fn engagements(&self, aim: impl Fn(&Regiment<R>) -> Option<[Point; 2]>) -> Vec<Mark> {
        let fire = self.regiments.iter().filter_map(|unit| {
            let (side, command, path) = (unit.side, Some(unit.command), aim(unit)?.to_vec().into());
            Some(Mark::Route { side, line: Line::Fire, path, command })
        });
        let melees = self.of_side(Side::One).flat_map(|unit| {
            let foes = self.of_side(Side::Two).filter(|enemy| enemy.body.touches(&unit.body));
            foes.map(|enemy| Mark::Melee { at: unit.body.tape_to(&enemy.body)[0] })
        });
        fire.chain(melees).collect()
    }
}

pub fn zone(side: Side, threat: Threat, arcs: Vec<Outline>) -> Mark {
    Mark::Zone { side, threat, reach: Reach::Arcs(arcs) }
}
