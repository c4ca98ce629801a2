//! The colonel's plan: which brigade goes for which objective, and which waits.

use std::collections::BTreeMap;

use galloper_core::{
    chance::Dice,
    table::{Arm, CommandId, Inches, Point, Ranking, Side},
};
use galloper_rules::order_chits::{Field, Leader, Personality, View};
use serde::{Deserialize, Serialize};

use super::{
    Brief,
    strength::{self, Presence, freshness, place_of},
    style::Style,
};

/// Troops this near a place count in the fight for it.
pub const NEIGHBOURHOOD: Inches = Inches(18.0);
/// About how far a brigade gets in a turn, what with deploying.
const A_TURNS_MARCH: Inches = Inches(7.0);
/// A place that is no objective is as good as held if the enemy has no troops this near it.
pub const CLEAR: Inches = Inches(6.0);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// The index of the place that each brigade is making for.
    pub(super) tasks: BTreeMap<CommandId, usize>,
    pub(super) reserve: Option<CommandId>,
    /// How much this battle's colonel happens to care for each place.
    fancies: Vec<f32>,
}

/// Somewhere to fight for: an objective or, if there are none, wherever the enemy is.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub at: Point,
    pub worth: f32,
    pub holder: Option<Side>,
    /// The enemy's stands about it.
    pub enemy: f32,
}

/// The battle as one side's colonel sums it up.
pub struct Appreciation<'a> {
    pub field: &'a Field,
    pub side: Side,
    pub style: Style,
    /// Those that he chooses among, and then any others that commands have been sent to.
    pub places: Vec<Place>,
    choices: usize,
    /// The index of the place for each command that has a task.
    pub bound: BTreeMap<CommandId, usize>,
    /// Whether a player has set those tasks.
    pub is_for_delegates: bool,
    /// The brigades of foot and horse.
    pub brigades: Vec<&'a Leader>,
}

/// The brigades of foot and horse that are still in the fight.
fn brigades_of(field: &Field, side: Side) -> impl Iterator<Item = &Leader> {
    field.leaders_of(side).filter(|leader| {
        let is_able = field.setup.command(leader.id).fights() && !leader.resolve.is_beaten();
        is_able && !field.is_higher_command(leader.id)
    })
}

impl<'a> Appreciation<'a> {
    pub fn new(
        view: &View,
        field: &'a Field,
        Brief { side, style, tasks, delegates, .. }: Brief,
    ) -> Self {
        let enemy = |at, reach| Presence::of(field, side.enemy(), at, reach);
        let place =
            |at, worth, holder| Place { at, worth, holder, enemy: enemy(at, NEIGHBOURHOOD).stands };
        let objectives = view.holders.of(&field.setup.victory.objectives);
        let mut places: Vec<Place> =
            objectives.map(|(o, holder)| place(o.at, o.worth.into(), holder)).collect();
        if places.is_empty() {
            let middle = field.setup.ground.size() / 2.0;
            places.push(place(
                enemy(middle, Inches::ENDLESS).middle.unwrap_or(middle),
                1.0,
                Some(side.enemy()),
            ));
        }
        let (choices, mut bound) = (places.len(), BTreeMap::new());
        for (&id, &task) in tasks {
            let Some(at) = task.place(view) else { continue };
            let known = task
                .objective(&field.setup.victory.objectives)
                .or_else(|| places.iter().position(|it| it.at == at));
            bound.insert(id, known.unwrap_or(places.len()));
            let holder = if enemy(at, CLEAR).stands > 0.0 { side.enemy() } else { side };
            if known.is_none() {
                places.push(place(at, 0.0, Some(holder)));
            }
        }
        let brigades = brigades_of(field, side).collect();
        Self {
            field,
            side,
            style,
            places,
            choices,
            bound,
            is_for_delegates: delegates.is_some(),
            brigades,
        }
    }

    /// That of one leader, who has no plan but his orders. `field` has only what he knows of.
    pub fn on_the_spot(field: &'a Field, Brief { side, style, .. }: Brief) -> Self {
        let known = brigades_of(field, side).filter(|it| field.of_command(it.id).next().is_some());
        let (places, bound) = Default::default();
        Self {
            field,
            side,
            style,
            places,
            choices: 0,
            bound,
            is_for_delegates: false,
            brigades: known.collect(),
        }
    }

    /// Brings the plan up to date.
    pub fn revise(&self, notes: &mut Notes, dice: &mut Dice) {
        if notes.fancies.len() != self.choices {
            let fancy = |_| 1.0 + (dice.between(0.75, 1.3) - 1.0) * self.style.caprice;
            notes.fancies = (0..self.choices).map(fancy).collect();
            notes.reserve = self.choose_reserve();
        }
        notes.reserve.take_if(|&mut reserve| self.calls_for(self.field.leader(reserve)));
        notes.tasks = self.assign(notes);
    }

    /// The share of the battle that is gone.
    fn elapsed(&self) -> f32 {
        self.field.setup.victory.lateness(self.field.turn)
    }

    fn distance(&self, leader: &Leader, place: &Place) -> Inches {
        Inches::between(place_of(self.field, leader), place.at)
    }

    /// With three brigades or more, one is kept back: the furthest from any work, of those that
    /// can be relied on both to wait and to come when called. Reinforcements are reserve enough.
    fn choose_reserve(&self) -> Option<CommandId> {
        if self.brigades.len() < 3 || self.brigades.iter().any(|leader| leader.at.is_none()) {
            return None;
        }
        let reliable = self.brigades.iter().filter(|leader| {
            leader.state.personality.is_some_and(|temper| temper.inclination().is_none())
                && self.field.of_command(leader.id).any(|unit| unit.arm == Arm::Foot)
        });
        let remoteness = |leader: &Leader| {
            self.places.iter().map(|place| self.distance(leader, place)).reduce(Inches::min)
        };
        reliable.most_by(|leader| remoteness(leader)).map(|leader| leader.id)
    }

    fn calls_for(&self, reserve: &Leader) -> bool {
        let about = |leader: &Leader, side, reach| {
            Presence::of(self.field, side, place_of(self.field, leader), reach).stands
        };
        let is_pressed = |leader: &&Leader| {
            let [ours, theirs] =
                [self.side, self.side.enemy()].map(|side| about(leader, side, Inches(12.0)));
            freshness(self.field, leader.id) < 0.8 || theirs > ours * 1.1
        };
        self.elapsed() > self.style.latest_commitment
            || self.bound.contains_key(&reserve.id)
            || !reserve.whereabouts.in_play()
            || about(reserve, self.side.enemy(), Inches(9.0)) > 0.0
            || self.brigades.iter().any(is_pressed)
    }

    /// Whether the side loses unless it takes more.
    fn is_behind(&self) -> bool {
        let held = |side| {
            self.places.iter().filter(|p| p.holder == Some(side)).map(|p| p.worth).sum::<f32>()
        };
        held(self.side) <= held(self.side.enemy())
    }

    /// How much good a brigade would do at a place to which so many stands are going already.
    fn use_of(
        &self,
        (leader, from): (&Leader, Point),
        place: &Place,
        sent: f32,
        is_behind: bool,
    ) -> f32 {
        let is_ours = place.holder == Some(self.side);
        let Style { a_brigade, garrison, superiority, .. } = self.style;
        let wanted = place.enemy * superiority + if is_ours { garrison } else { a_brigade };
        let need = ((wanted - sent) / a_brigade).clamp(0.1, 1.0);
        // A side that is not winning must go and take something, and more so as time runs out.
        let must_take = !is_ours && is_behind;
        let urgency = if must_take { 1.0 + self.style.urgency * self.elapsed() } else { 1.0 };
        let suits = match leader.state.personality {
            Some(Personality::Cautious) if is_ours => 1.8,
            Some(Personality::Rash) if !is_ours => 1.5,
            _ => 1.0,
        };
        let turns = Inches::between(from, place.at) / A_TURNS_MARCH;
        let turns_left = f32::from(self.field.setup.victory.turns_left(self.field.turn));
        let in_time = if turns < turns_left { 1.0 } else { 0.1 };
        place.worth * need * urgency * suits * in_time / (turns + self.style.patience)
    }

    /// Gives the brigades their places one at a time, starting with whichever does most good.
    fn assign(&self, notes: &Notes) -> BTreeMap<CommandId, usize> {
        let (mut tasks, mut sent) = (BTreeMap::new(), vec![0.0; self.places.len()]);
        for (id, &place) in
            self.brigades.iter().filter_map(|it| Some((it.id, self.bound.get(&it.id)?)))
        {
            sent[place] += strength::of_brigade(self.field, id);
            tasks.insert(id, place);
        }
        let free = self
            .brigades
            .iter()
            .filter(|leader| notes.reserve != Some(leader.id) && !tasks.contains_key(&leader.id));
        let free = Vec::from_iter(free.map(|&leader| (leader, place_of(self.field, leader))));
        let is_behind = self.is_behind();
        let good = |(leader, from): (&Leader, Point), place: usize, sent: f32| {
            let inertia =
                if notes.tasks.get(&leader.id) == Some(&place) { self.style.inertia } else { 1.0 };
            self.use_of((leader, from), &self.places[place], sent, is_behind)
                * notes.fancies[place]
                * inertia
        };
        let goods =
            |it| Vec::from_iter((0..self.choices).map(|place| good(it, place, sent[place])));
        let mut free = Vec::from_iter(free.into_iter().map(|it| (it, goods(it))));
        loop {
            let pairs = (0..free.len())
                .flat_map(|index| (0..self.choices).map(move |place| (index, place)));
            let Some((index, place)) = pairs.most_by(|&(index, place)| free[index].1[place]) else {
                return tasks;
            };
            let ((leader, _), _) = free.remove(index);
            sent[place] += strength::of_brigade(self.field, leader.id);
            tasks.insert(leader.id, place);
            for (other, goods) in &mut free {
                goods[place] = good(*other, place, sent[place]);
            }
        }
    }
}
