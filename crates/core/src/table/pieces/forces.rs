//! The pieces as plain values in order of id: what snapshots store, and what pure rules read.

use serde::{Deserialize, Serialize};

use crate::table::{
    AnyRules, Arm, Base, CommandId, CourierId, Crowd, OfficerId, Path, Piece, PieceTypes, Point,
    Resolve, Rider, Shared, Side, StandId, UnitId, Whereabouts, is_usual, mean,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Forces<K: PieceTypes = AnyRules> {
    pub commands: Vec<Command<K>>,
    pub officers: Vec<Officer>,
    pub couriers: Shared<Vec<Courier<K>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Command<K: PieceTypes = AnyRules> {
    pub id: CommandId,
    pub side: Side,
    pub whereabouts: Whereabouts,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub resolve: Resolve,
    #[serde(rename = "standing")]
    pub state: K::CommandState,
    pub units: Shared<Vec<Unit<K>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Unit<K: PieceTypes = AnyRules> {
    pub id: UnitId,
    pub arm: Arm,
    pub troops: K::Troops,
    pub stands: Vec<Stand>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stand {
    pub id: StandId,
    pub base: Option<Base>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Officer {
    pub id: OfficerId,
    pub side: Side,
    /// `None` for a side's commander who has no command of his own.
    pub leads: Option<CommandId>,
    pub rider: Option<Rider>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Courier<K: PieceTypes = AnyRules> {
    pub id: CourierId,
    pub side: Side,
    pub at: Point,
    pub ridden: Path,
    /// `None` in the enemy's view.
    pub message: Option<K::Message>,
}

impl<K: PieceTypes> Command<K> {
    pub fn stands(&self) -> impl Iterator<Item = &Stand> {
        self.units.iter().flat_map(|unit| &unit.stands)
    }

    /// The bases of the stands that are on the table.
    pub fn bases(&self) -> impl Iterator<Item = Base> {
        self.stands().filter_map(|stand| stand.base)
    }

    /// Gives each stand in turn the next of `bases`. Stands left over are off the table.
    pub fn place(&mut self, bases: impl IntoIterator<Item = Base>) {
        let mut bases = bases.into_iter();
        let stands = self.units.iter_mut().flat_map(|unit| &mut unit.stands);
        for stand in stands {
            stand.base = bases.next();
        }
    }
}

impl<K: PieceTypes> Default for Forces<K> {
    fn default() -> Self {
        Self { commands: Vec::new(), officers: Vec::new(), couriers: Shared::default() }
    }
}

impl<K: PieceTypes> Forces<K> {
    pub fn command(&self, id: CommandId) -> Option<&Command<K>> {
        self.commands.get(id.index()).filter(|command| command.id == id)
    }

    pub fn of(&self, side: Side) -> impl Iterator<Item = &Command<K>> {
        self.commands.iter().filter(move |command| command.side == side)
    }

    /// The middle of a piece, if it is on the table. A command with no stands is where its
    /// officer is.
    pub fn place_of(&self, piece: Piece) -> Option<Point> {
        let middle = |stands: &mut dyn Iterator<Item = &Stand>| {
            mean(stands.filter_map(|stand| Some(stand.base?.centre)))
        };
        let officer = |is_he: &dyn Fn(&Officer) -> bool| {
            Some(self.officers.iter().find(|officer| is_he(officer))?.rider?.at)
        };
        match piece {
            Piece::Command(id) => middle(&mut self.command(id)?.stands())
                .or_else(|| officer(&|officer| officer.leads == Some(id))),
            Piece::Unit(id) => {
                let mut later = self
                    .commands
                    .iter()
                    .filter(|it| it.units.last().is_some_and(|last| last.id >= id));
                middle(&mut later.next()?.units.iter().find(|unit| unit.id == id)?.stands.iter())
            }
            Piece::Officer(id) => officer(&|officer| officer.id == id),
            Piece::Courier(id) => Some(self.couriers.iter().find(|courier| courier.id == id)?.at),
        }
    }

    pub fn place_of_officer(&self, id: OfficerId) -> Option<Point> {
        let index = self.officers.binary_search_by_key(&id, |officer| officer.id).ok()?;
        Some(self.officers[index].rider?.at)
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit<K>> {
        self.commands.iter().flat_map(|command| &command.units)
    }

    /// All of a side's bases.
    pub fn crowd(&self, side: Side) -> Crowd {
        self.of(side).map(Command::bases).collect()
    }

    /// The commander of a whole side.
    pub fn commander(&self, side: Side) -> Option<&Officer> {
        self.officers.iter().find(|officer| officer.id == OfficerId::commanding(side))
    }

    /// With no `rider`, he is off the table.
    pub fn put_officer(&mut self, id: OfficerId, rider: Option<Rider>) {
        if let Some(officer) = self.officers.iter_mut().find(|officer| officer.id == id) {
            officer.rider = rider;
        }
    }

    /// Whether a side has an officer on the table, or one still to come.
    pub fn has_officer(&self, side: Side) -> bool {
        self.officers.iter().any(|officer| officer.side == side && officer.rider.is_some())
            || self.of(side).any(|command| command.whereabouts == Whereabouts::Awaited)
    }
}
