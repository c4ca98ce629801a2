//! The colonel. For each die he lists the orders that his commanders could give, to as many units
//! as will gain by them, and gives the one that is worth most now.

use galloper_core::{
    chance::Dice,
    table::{CommandId, Point, Ranking, UnitId},
    umpire::count,
};
use galloper_rules::{
    DiceBag,
    common::marching::Traffic,
    dice_bag::{Answer, Deed, Draw, Face, Field, Kind, Leader, Order, Question, Regiment, View},
};

use super::{
    Brief,
    hearing::{MOST_HEARD_AT_ONCE, Notes},
    officers,
    style::Style,
    worth::{self, Round},
};
use crate::{
    Task,
    doctrine::Style as _,
    fieldcraft::{Posts, lateness, posts},
    manner::Manner,
    reserve::{Stations, stations},
};

/// An order that is worth less than this is not given.
const TRIFLE: f32 = 0.02;

/// One commander, and the units that he could give an order to.
pub(super) struct Council<'a> {
    pub field: &'a Field,
    /// The same field, for trying moves out on.
    pub traffic: &'a Traffic<DiceBag>,
    pub leader: &'a Leader,
    pub units: Vec<&'a Regiment>,
    /// The others, who are in melees.
    pub engaged: Vec<&'a Regiment>,
    pub posts: &'a Posts,
    pub reserve: &'a Stations,
    pub draw: &'a Draw,
    pub brief: Brief<'a>,
}

pub(super) struct Proposal {
    pub order: Order,
    pub worth: f32,
}

impl Council<'_> {
    /// An order for some units, each with what it gains by it, if there are any. One that cannot be
    /// shared is for the unit that gains most.
    pub fn propose(
        &self,
        deed: Deed,
        gains: impl Iterator<Item = (UnitId, f32)>,
        ride: Option<Point>,
    ) -> Option<Proposal> {
        let (units, gains): (Vec<UnitId>, Vec<f32>) = match deed.can_be_shared(self.field.values())
        {
            true => gains.unzip(),
            false => gains.most_by(|&(_, gain)| gain).into_iter().unzip(),
        };
        let order = Order { commander: self.leader.id, units, deed, ride };
        (!gains.is_empty()).then(|| Proposal { order, worth: gains.iter().sum() })
    }

    pub fn manner(&self, unit: &Regiment) -> Option<Manner> {
        self.brief.manners.get(&unit.id).copied()
    }

    /// Whether the marshal would have a unit move, and not fire or wait.
    pub fn is_to_move(&self, unit: &Regiment) -> bool {
        self.manner(unit).is_some_and(|manner| manner != Manner::Stand)
    }

    fn proposals(&self) -> impl Iterator<Item = Proposal> {
        self.volleys().into_iter().chain(self.charges()).chain(self.presses()).chain(self.reload())
    }
}

pub fn answer(view: &View, brief: Brief, notes: &mut Notes, dice: &mut Dice) -> Answer {
    let Some((side, &question)) = view.asked() else { return Answer::Pass };
    let field = Field::seen_in(view);
    match question {
        Question::Order => order(&Traffic::new(field), brief, &view.state, notes, dice)
            .map_or(Answer::Pass, Answer::Order),
        Question::Guns => {
            let best = |gun: &Regiment| {
                let shots = field.targets(gun).map(|aim| field.shot(gun, aim));
                shots.most_by(|shot| worth::of_a_blow(&field, shot)).map(|shot| (shot.by, shot.on))
            };
            Answer::Targets(
                field.guns(side).filter(|gun| brief.covers(gun.command)).filter_map(best).collect(),
            )
        }
        Question::Ambush { unit, victim } => {
            spring(&field, [unit, victim], &brief.style).map_or(Answer::Pass, Answer::Spring)
        }
        Question::Officers => Answer::Rides(officers::rides(&field, brief)),
    }
}

fn order(
    traffic: &Traffic<DiceBag>,
    brief: Brief,
    draw: &Draw,
    notes: &mut Notes,
    dice: &mut Dice,
) -> Option<Order> {
    let (field, Brief { side, style, .. }) = (&traffic.field, brief);
    let posts = posts(field, brief, lateness(field) >= style.objectives_from);
    let reserve = &stations(field, brief, style.keeps_a_reserve);
    let able =
        field.leaders_of(side).filter(|leader| brief.covers(leader.id) && leader.free_slots() > 0);
    let able = Vec::from_iter(able.map(|leader| leader.id));
    let mut council = |id: CommandId| {
        let leader = field.leader(id);
        let units = field.at_the_orders_of(leader).into_iter();
        let idle = units.filter(|unit| brief.covers(unit.command) && field.is_idle(unit));
        // A wing that has been sent somewhere does not hang back.
        let style = match brief.tasks.get(&id) {
            Some(Task::Engage(_)) => style.bolder(),
            Some(Task::Ground(_)) => style.marching(),
            None => style,
        };
        let brief = Brief { style: style.on_a_whim(dice), ..brief };
        let (engaged, units) = idle.partition(|unit| field.is_in_contact(unit));
        Council { field, traffic, leader, units, engaged, posts: &posts, reserve, draw, brief }
    };
    let order = if field.leaders_of(side).count() > MOST_HEARD_AT_ONCE {
        notes.choose(field.turn, &able, |id| best_of(&[council(id)], able.len()))
    } else {
        best_of(&Vec::from_iter(able.iter().copied().map(council)), 1).map(|(order, _)| order)
    };
    order.map(|order| officers::with_a_ride(field, order, &style))
}

/// The best order in some councils, who are one part in so many of the army, and its worth. While he
/// can expect more dice than he has blows to strike, he gets troops into place and reloads. As the
/// black dice come out, the blows go first.
fn best_of(councils: &[Council], parts: usize) -> Option<(Order, f32)> {
    let &Council { draw, brief: Brief { side, style, .. }, .. } = councils.first()?;
    let proposals: Vec<Proposal> = councils.iter().flat_map(Council::proposals).collect();
    let is_blow = |proposal: &Proposal| matches!(proposal.order.deed, Deed::Fire(_) | Deed::Run(_));
    let blows = proposals.iter().filter(|proposal| is_blow(proposal)).count() as f32 * parts as f32;
    let haste =
        (blows / (draw.dice_to_come(side) + 1.0)).min(1.0) + draw.odds_of_ending(side).fraction();
    let urgency = |proposal: &Proposal| {
        proposal.worth * if is_blow(proposal) { style.blows_first + haste } else { 1.0 }
    };
    let mut best =
        proposals.into_iter().filter(|proposal| proposal.worth > TRIFLE).most_by(urgency);
    // These are slow to work out, so they come last, when there is something to beat.
    for better in [Council::advance, Council::ambush, Council::rally] {
        for council in councils {
            best = better(council, best.as_ref().map_or(TRIFLE, urgency)).or(best);
        }
    }
    let worth = urgency(best.as_ref()?);
    Some((best?.order, worth))
}

fn spring(field: &Field, [unit, victim]: [UnitId; 2], style: &Style) -> Option<Face> {
    let by_fire = field.volley(&[unit], victim).first().map(|shot| worth::of_a_blow(field, shot));
    let by_charge = field.pounce(unit, victim).and_then(|charge| {
        let mut after = field.clone();
        let is_charging = after.regiment_mut(victim)?.troops.under_way.take() == Some(Face::Run);
        let tied = style.pounce_tied * f32::from(charge.unit.kind() == Kind::Horse);
        *after.regiment_mut(unit)? = charge.unit;
        let melee = worth::of_a_melee(&after, after.regiment(victim)?, Round::First);
        Some(melee + style.forestalling * f32::from(is_charging) - tied)
    });
    let options = [(Face::Fire, by_fire), (Face::Run, by_charge)].into_iter();
    let options =
        options.filter_map(|(face, worth)| Some((face, worth.filter(|&worth| worth > 0.0)?)));
    options.most_by(|&(_, worth)| worth).map(|(face, _)| face)
}

/// What an answer comes to and why, as a clause.
pub fn reason(field: &Field, answer: &Answer) -> String {
    let Answer::Order(Order { units, deed, .. }) = answer else {
        let words = match answer {
            Answer::Targets(_) => "lay each gun on the enemy whom it can hurt most",
            Answer::Spring(Face::Fire) => "fire, which promises more than a charge or waiting",
            Answer::Spring(_) => "charge, which promises more than fire or waiting",
            Answer::Rides(_) => "keep each officer where he can rally most",
            _ => "nothing is to be gained just now",
        };
        return words.to_owned();
    };
    let group = match units[..] {
        [unit] => field.unit_name(unit).to_string(),
        _ => count(units.len(), "unit"),
    };
    match *deed {
        Deed::Fire(target) => {
            let hits: f32 =
                field.volley(units, target).iter().map(|shot| shot.throw.expected()).sum();
            format!("fire on {} with {group}, for about {hits:.1} hits", field.unit_name(target))
        }
        Deed::Run(target) if field.regiment(units[0]).is_some_and(|it| field.is_in_contact(it)) => {
            format!("press the melee against {} with {group}", field.unit_name(target))
        }
        Deed::Run(target) => format!(
            "charge {} with {group}, for the melee should go our way",
            field.unit_name(target)
        ),
        Deed::Advance(_) => format!("move {group} with one die, while no blow is more pressing"),
        Deed::Down => format!("reload {group}, for more dice in the next volley"),
        Deed::Ambush => format!("wait in ambush with {group}, for the enemy must come into reach"),
        Deed::Rally => format!("rally {group}, where a point is worth the risk of failing"),
    }
}
