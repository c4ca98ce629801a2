//! From the saddle, each leader acts by himself: on the order that has reached him, and on what he
//! can see. A brigadier marks his own chits, and a division's commander passes his order on.

use galloper_core::table::{Body, CommandId, Inches, Point, Ranking, Side, UnitId};
use galloper_rules::order_chits::{Aims, Answer, Chits, Field, Leader, Order, Staffwork, View};

use super::{
    Brief, colonel,
    missions::{Mission, Missions},
    orders::Wishes,
    plan::{Appreciation, CLEAR, Place},
    strength::{Presence, place_of},
    style::Style,
};
use crate::{Delegations, doctrine::Style as _, staff::DELEGATES_ZEAL};

/// A brigade whose middle is this near a place has got there.
const THERE: Inches = Inches(7.0);

pub fn answer(view: &View, side: Side) -> Answer {
    let field = Field::seen_in(view);
    let style = Style::DELEGATE.pressed(DELEGATES_ZEAL).in_the_saddle();
    let (mut chits, mut staff) = (Chits::new(), Staffwork::default());
    let mut taken: Vec<(UnitId, Body)> = Vec::new();
    // The foremost go first, and those behind can see where they are making for.
    let lead = |leader: &Leader| place_of(&field, leader).dot(field.forward(side));
    let mut leaders = Vec::from_iter(field.leaders_of(side));
    leaders.sort_by(|a, b| lead(b).total_cmp(&lead(a)));
    for leader in leaders {
        let has_troops = field.in_hand(leader.id).next().is_some();
        let writes = field.is_higher_command(leader.id)
            && !field.setup.is_chiefs(leader.id)
            && leader.is_in_command();
        if !has_troops && !writes {
            continue;
        }
        let known = field.as_known_to(leader.id, view.horizons.as_deref());
        let himself = Delegations::from([(leader.id, None)]);
        let brief = Brief { style, delegates: Some(&himself), ..Brief::colonels(side) };
        let appreciation = Appreciation::on_the_spot(&known, brief);
        if has_troops {
            let missions = Missions::from([(leader.id, appreciation.own_mission(leader))]);
            chits.extend(colonel::mark(&known, brief, &missions, &mut taken));
        }
        if writes {
            let (missions, aims) = appreciation.for_brigades(leader);
            let wishes = Wishes { field: &known, missions: &missions, brief, aims: Some(&aims) };
            staff.letters.extend(wishes.staffwork().letters);
        }
    }
    Answer::Mark { chits, staff }
}

impl Appreciation<'_> {
    fn nearest_enemy(&self, to: Point) -> Option<Point> {
        let steady = self.field.of_side(self.side.enemy()).filter(|it| !it.is_routed());
        steady.map(|it| it.body.centre()).least_by(|at| at.distance(to))
    }

    /// Where an order takes one who has not been told a place: to the enemy, or to the nearest
    /// objective that his side did not start with.
    fn obvious_aim(&self, order: Order, from: Point) -> Option<Point> {
        let objectives = self.field.setup.victory.objectives.iter();
        let to_take = objectives.filter(|it| it.held_at_first != Some(self.side)).map(|it| it.at);
        let objective = to_take.least_by(|at| at.distance(from));
        let middle = self.field.setup.ground.size() / 2.0;
        match order {
            Order::Attack => Some(self.nearest_enemy(from).or(objective).unwrap_or(middle)),
            Order::Move => Some(objective.unwrap_or(middle)),
            Order::Hold | Order::Disengage => None,
        }
    }

    /// Whether one of his side's brigades is known to be at a place, and no enemy.
    fn is_ours(&self, at: Point) -> bool {
        self.brigades.iter().any(|it| Inches::between(place_of(self.field, it), at) < THERE)
            && Presence::of(self.field, self.side.enemy(), at, CLEAR).stands == 0.0
    }

    /// The mission of a command that is sent to a place, beside any others of whom `is_sent_too` holds.
    fn mission_for(
        &self,
        leader: &Leader,
        (order, aim): (Order, Option<Point>),
        is_sent_too: impl Fn(CommandId) -> bool,
    ) -> Mission {
        let here = place_of(self.field, leader);
        let Some(at) = aim.or_else(|| self.obvious_aim(order, here)) else {
            let keep = Place { at: here, worth: 0.0, holder: Some(self.side), enemy: 0.0 };
            return self.moved_to(self.mission_at(&keep), here);
        };
        let is_to_take = order == Order::Attack && !self.is_ours(at);
        let holder = if is_to_take { self.side.enemy() } else { self.side };
        let mission = self.mission_at(&Place { at, worth: 0.0, holder: Some(holder), enemy: 0.0 });
        let is_beside = |it: &&Leader| it.id == leader.id || aim.is_some() && is_sent_too(it.id);
        let line = self.share(mission, self.brigades.iter().copied().filter(is_beside).collect());
        let mut own =
            line.into_iter().find(|&(id, _)| id == leader.id).map_or(mission, |(_, own)| own);
        own.is_contested |= is_to_take;
        own
    }

    /// A brigadier under Attack who has taken his ground goes on at any enemy who is near it.
    fn own_mission(&self, leader: &Leader) -> Mission {
        let (order, aim) = (leader.state.order, leader.state.aim);
        let is_sent_too = |id| self.field.leader(id).state.aim == aim;
        let mission = self.mission_for(leader, (order, aim), is_sent_too);
        match order {
            Order::Attack => self.under_orders(leader, mission),
            _ => mission,
        }
    }

    /// What a division's commander wants of his brigades. Their first orders stand until he has a
    /// later one himself, and under Hold they keep the ground that they were sent to.
    fn for_brigades(&self, commander: &Leader) -> (Missions, Aims) {
        let (field, state) = (self.field, &commander.state);
        let is_reordered =
            state.given.is_some_and(|(_, (turn, _))| turn > 0) && state.pending.is_none();
        let wanted = |id: CommandId| {
            let own = (field.intended_for(id).unwrap_or(Order::Hold), field.aim_intended_for(id));
            match state.order {
                _ if !is_reordered => own,
                Order::Hold | Order::Disengage => (state.order, state.aim.or(own.1)),
                Order::Attack | Order::Move => (state.order, state.aim),
            }
        };
        let (mut missions, mut aims) = (Missions::new(), Aims::new());
        for brigade in field.subordinates(commander.id) {
            let (order, aim) = wanted(brigade.id);
            let is_sent_too =
                |id| field.setup.command(id).superior == Some(commander.id) && wanted(id).1 == aim;
            missions.insert(brigade.id, self.mission_for(brigade, (order, aim), is_sent_too));
            aims.extend(aim.map(|at| (brigade.id, at)));
        }
        (missions, aims)
    }
}
