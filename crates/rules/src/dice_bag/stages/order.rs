//! Orders. One die gives one order to any of one commander's units, all alike.

use bevy_ecs::system::ResMut;
use bevy_math::Vec2;
use galloper_core::table::{CommandId, Point, UnitId};
use serde::{Deserialize, Serialize};

use crate::{
    common::marching::{Drill, Formation, March, keeping_places},
    dice_bag::{Answer, DiceBag, Draw, Event, Field, LiveField, Load, Slot, Step, Umpire, Values},
};

/// The six faces of an order die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    Run,
    Advance,
    Fire,
    Down,
    Ambush,
    Rally,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub commander: CommandId,
    pub units: Vec<UnitId>,
    pub deed: Deed,
    /// Where the commander rides first, if he takes his move with this order.
    pub ride: Option<Point>,
}

/// An order's face, with its one destination or target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    Run(UnitId),
    Advance(Destination),
    Fire(UnitId),
    Down,
    Ambush,
    Rally,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Destination {
    /// For the middle of the group. Its units keep their places, but for those that must close in.
    pub to: Point,
    /// Without it, they face as they do now.
    pub facing: Option<Vec2>,
    /// Without it, each stays in its own.
    pub formation: Option<Formation>,
}

impl Face {
    pub const ALL: [Self; 6] =
        [Self::Advance, Self::Run, Self::Fire, Self::Down, Self::Ambush, Self::Rally];

    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "Run",
            Self::Advance => "Advance",
            Self::Fire => "Fire",
            Self::Down => "Down",
            Self::Ambush => "Ambush",
            Self::Rally => "Rally",
        }
    }
}

impl Deed {
    pub fn advance_in_line(to: Point, facing: Option<Vec2>) -> Self {
        Self::Advance(Destination { to, facing, formation: Some(Formation::Line) })
    }

    /// Whether several units may take it on one die, as they may if it has a destination or a target.
    pub fn can_be_shared(self, values: &Values) -> bool {
        values.shared_orders || matches!(self, Self::Run(_) | Self::Advance(_) | Self::Fire(_))
    }

    pub fn face(self) -> Face {
        match self {
            Self::Run(_) => Face::Run,
            Self::Advance(_) => Face::Advance,
            Self::Fire(_) => Face::Fire,
            Self::Down => Face::Down,
            Self::Ambush => Face::Ambush,
            Self::Rally => Face::Rally,
        }
    }
}

impl Field {
    /// The moves that a Run or an Advance comes to, if no ambush interrupts them.
    pub fn drill(&self, units: &[UnitId], deed: Deed) -> Drill<DiceBag> {
        let group = units.iter().filter_map(|&id| self.regiment(id));
        let group = group.filter(|unit| !self.is_in_contact(unit));
        let marches = match deed {
            Deed::Run(target) => group.map(|unit| (unit.id, March::Attack(target))).collect(),
            Deed::Advance(Destination { to, facing, formation }) => {
                keeping_places(group, to, facing)
                    .map(|(unit, place)| {
                        let formation = formation.unwrap_or(unit.formation());
                        let at = to.move_towards(place.at, self.values().gather.inches().0);
                        (unit.id, March::To { at, facing: Some(place.facing), formation })
                    })
                    .collect()
            }
            _ => Default::default(),
        };
        let mut field = self.clone();
        field.set_off(units, deed.face());
        Drill::new(&field, &[], &marches)
    }

    pub(crate) fn set_off(&mut self, units: &[UnitId], pacing: Face) {
        self.regiments.change(units, |unit| unit.troops.under_way = Some(pacing));
    }

    /// A commander's one move in the turn.
    pub(crate) fn take_ride(&mut self, command: CommandId, to: Point, umpire: &mut Umpire) {
        let Some(way) = self.ride_towards(command, to) else { return };
        self.leader_mut(command).state.has_ridden = true;
        umpire.announce(self.leader(command).side, self.rode(command, way, false));
    }
}

pub fn give(mut field: LiveField, mut umpire: Umpire, mut draw: ResMut<Draw>) {
    let (side, _) = umpire.question();
    let Order { commander, mut units, deed, ride } = match umpire.take_answer() {
        Some(Answer::Order(order)) => order,
        answer => {
            let is_final = answer == Some(Answer::PassTheRest);
            draw.passed[side] += 1;
            draw.is_passing[side] |= is_final;
            return umpire.announce(side, Event::Passed { side, is_final });
        }
    };
    let face = deed.face();
    units.sort();
    field.leader_mut(commander).state.slots.push(Slot { face, units: units.clone() });
    umpire.announce(side, Event::Ordered { commander, face, units: units.clone() });
    if let Some(to) = ride {
        field.take_ride(commander, to, &mut umpire);
    }
    let engaged =
        units.iter().filter_map(|&id| field.regiment(id)).filter(|unit| field.is_in_contact(unit));
    let engaged = Vec::from_iter(engaged.map(|unit| unit.id));
    field.regiments.change(&units, |unit| {
        unit.troops.is_pressing = engaged.contains(&unit.id);
        unit.troops.order = Some(face);
        unit.troops.is_in_ambush = face == Face::Ambush;
        if face == Face::Down {
            unit.troops.load = Load::Reloaded;
        }
    });
    match deed {
        Deed::Run(_) | Deed::Advance(_) => {
            let moves = field.drill(&units, deed).moves(&field);
            field.set_off(&moves.iter().map(|order| order.unit).collect::<Vec<_>>(), face);
            umpire.next([Step::March { moves, let_by: Vec::new(), origin: None }]);
        }
        Deed::Fire(target) => field.fire(&units, target, &mut umpire),
        Deed::Rally => {
            for unit in units {
                field.rally(unit, &mut umpire);
            }
        }
        Deed::Down | Deed::Ambush => {}
    }
    field.tidy_up(&mut umpire);
}
