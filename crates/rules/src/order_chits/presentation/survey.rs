//! The three views under Order Chits.

use galloper_core::{
    chance::Odds,
    table::{Arm, Inches, Outline, Path, Point, Ranking, Side, mean},
    umpire::{Enquiry, Hazards, Line, Mark, Survey, Surveyed, Word, count},
};

use crate::{
    common::Firing,
    order_chits::{
        Bearer, Field, Leader, Letter, Order, OrderChits, Regiment, Shows, View, ways::BERTH,
    },
};

/// The arrow for a brigade's order starts this far from its middle, and ends this far at most.
const ARROW: [Inches; 2] = [Inches(1.5), Inches(7.0)];

impl Firing for OrderChits {
    const HARM: (&'static str, &'static str) = ("figures", "lose");

    fn ready(unit: &mut Regiment) {
        unit.troops.shows = Shows::Nothing;
    }

    fn longest_shot(field: &Field, unit: &Regiment) -> Option<Inches> {
        unit.range(field.values())
    }

    fn move_and_shot(field: &Field, unit: &Regiment) -> Option<[Inches; 2]> {
        let range = unit.range(field.values()).filter(|_| unit.arm != Arm::Guns)?;
        Some([unit.pace(field.values()).country, range])
    }

    fn harm(
        field: &Field,
        [firer, target]: [&Regiment; 2],
        _: Inches,
    ) -> Option<([Point; 2], f32)> {
        field.volley(firer, target).map(|it| (it.line, it.expected_hits(field.values())))
    }

    fn charge(field: &Field, unit: &Regiment) -> Option<Outline> {
        let (ground, reach) = (&field.setup.ground, unit.charge_reach(field.values())?);
        Some(unit.body.arc(ground, reach, |line| unit.could_charge_along(line, reach, ground)))
    }
}

impl Surveyed for OrderChits {
    fn hazards(view: &View) -> impl Hazards {
        Field::seen_in(view)
    }

    /// An order comes from its recipient's own chief.
    fn command(view: &View, &Enquiry { side, command, .. }: &Enquiry) -> Survey {
        let field = Field::seen_in(view);
        let asked = command.map(|id| field.leader(id)).filter(|it| it.side == side);
        let sender = asked.map(|it| match field.superior(it.id) {
            Some(chief) if !field.is_higher_command(it.id) => chief.id,
            _ => it.id,
        });
        let chiefs = field.leaders_of(side).filter(|it| field.is_higher_command(it.id));
        let chiefs = chiefs.filter(|it| sender.is_none_or(|id| id == it.id));
        let (names, starts): (Vec<_>, Vec<_>) =
            chiefs.filter_map(|it| Some((field.name(it.id), it.at?))).unzip();
        let from = if let [only] = &names[..] { only } else { "the nearest general" };
        let enemy = field.crowd(side.enemy());
        let moves = view.setup.riding.moves_from(&view.setup.ground, &starts, &enemy, BERTH);
        Survey::of_rides(format!("Command: turns for a courier to ride here from {from}"), moves)
            .noting(
                "Each name has the time from his own chief, and the chance that the courier gets \
                 through safe.",
            )
    }

    fn words(view: &View, side: Side) -> Vec<Word> {
        let field = Field::seen_in(view);
        field.leaders_of(side).filter_map(|leader| field.word_to(leader)).collect()
    }

    fn intentions(view: &View, side: Side) -> Vec<Mark> {
        let field = Field::seen_in(view);
        let mut marks = field.engagements(|unit| Some(field.aim(unit, None)?.line));
        marks.extend(field.leaders.iter().filter_map(|leader| field.arrow(leader)));
        marks.extend(field.leaders_of(side).filter_map(|leader| field.limit_mark(leader.id)));
        for courier in field.couriers.iter().filter(|courier| courier.side == side) {
            let Some(despatch) = &courier.message else { continue };
            marks.extend(field.prospect_for(courier).marks(&field, despatch.letter.to));
        }
        marks
    }
}

impl Field {
    fn word_to(&self, leader: &Leader) -> Option<Word> {
        let to = leader.id;
        leader.at.and(self.superior(to)?.at)?;
        if self.bearer_to(to) == Bearer::InPerson {
            return Some(Word { to, text: "at hand".to_owned(), effort: 0.0, way: None });
        }
        let prospect = self.prospect_of(&Letter::new(to, Order::Hold));
        let turns = prospect.arrives.map(|turn| turn + 1 - self.turn.max(1));
        let time = |turns| count(turns, "turn") + &self.sender_if_not_nearest(leader);
        let text = match (turns.map(time), prospect.gets_through) {
            (None, _) => "out of reach".to_owned(),
            (Some(turns), Odds::CERTAIN) => turns,
            (Some(turns), odds) => format!("{turns}, {odds} safe"),
        };
        let effort = turns.map_or(f32::INFINITY, f32::from) - prospect.gets_through.fraction();
        Some(Word { to, text, effort: effort + 1.0, way: Some(prospect.path) })
    }

    /// The bands are for the nearest general, so a time from any other says whom it is from.
    fn sender_if_not_nearest(&self, leader: &Leader) -> String {
        let chiefs = self.leaders_of(leader.side).filter(|it| self.is_higher_command(it.id));
        let gaps = chiefs.filter_map(|it| Some((it.id, it.at?.distance(leader.at?))));
        let nearest = gaps.least_by(|&(_, gap)| gap).map(|(id, _)| id);
        let sender = self.superior(leader.id).filter(|it| Some(it.id) != nearest);
        sender.map_or(String::new(), |it| format!(" from {}", self.name(it.id)))
    }

    /// The way that a brigade's order sends it, which anyone can see.
    fn arrow(&self, leader: &Leader) -> Option<Mark> {
        let from = mean(self.in_hand(leader.id).map(|unit| unit.body.centre()))?;
        let ahead = mean(self.in_hand(leader.id).map(|unit| unit.body.pose().facing))?;
        let enemies = self.of_side(leader.side.enemy()).map(|enemy| enemy.body.centre());
        let enemy = enemies.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
        let way = match self.binding_order(leader.id)? {
            Order::Attack => (enemy - from) * 0.8,
            Order::Move => ahead * ARROW[1],
            Order::Disengage => (from - enemy).normalize_or_zero() * ARROW[1],
            Order::Hold => return None,
        };
        let path: Path = ARROW.iter().map(|it| from + way.clamp_length_max(it.0)).collect();
        Some(Mark::Route {
            side: leader.side,
            line: Line::Intended,
            path,
            command: Some(leader.id),
        })
    }
}
