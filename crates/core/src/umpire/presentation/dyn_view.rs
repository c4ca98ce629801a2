//! A view under any rules: all that the shared panels and the printer are given of a battle.

use std::{any::Any, ops::Deref, sync::Arc};

use crate::{
    table::{
        AnyRules, Command, CommandId, Courier, Forces, PerSide, Piece, PieceTypes, Point, Side,
        Unit, UnitId, Whereabouts,
    },
    umpire::{
        Act, Condition, Describe, Dial, DialFace, DynSetup, Enquiry, FigureKind, HandRefusal,
        Handled, Hazards, Losses, Mark, Objective, Retinue, RosterEntry, Rules, Snapshot, Standing,
        Step, Survey, Tone, Track, View, Viewer, Word,
    },
};

/// It reads as a plain [`View`], and its own rule set's desk can have the typed one back.
#[derive(Clone)]
pub struct DynView {
    plain: Arc<View>,
    pub details: Arc<dyn Details>,
}

/// What it takes the rule set to say of a view. Most is as [`Describe`] has it.
pub trait Details: Any + Send + Sync {
    fn name(&self, piece: Piece) -> String;

    fn particulars(&self, piece: Piece) -> Vec<String>;

    fn roster_entry(&self, id: CommandId) -> RosterEntry;

    fn retinue(&self, id: CommandId) -> Retinue;

    fn beads(&self, piece: Piece) -> Option<u8>;

    /// The figures on a stand, given its unit's place in its command and its own in the unit.
    fn figure_kind(&self, id: CommandId, unit: usize, stand: usize) -> FigureKind;

    /// A unit's state, and the figures lost from its last stand.
    fn condition(&self, id: CommandId, unit: usize) -> (Condition, u8);

    fn order_of(&self, id: CommandId) -> Option<String>;

    fn danger(&self, enquiry: &Enquiry) -> Survey;

    fn exposure(&self, enquiry: &Enquiry, at: Option<Point>) -> Vec<Mark>;

    fn reach(&self, unit: UnitId) -> Vec<Mark>;

    fn command(&self, enquiry: &Enquiry) -> Survey;

    fn words(&self, enquiry: &Enquiry) -> Vec<Word>;

    fn intentions(&self, side: Side) -> Vec<Mark>;

    fn losses(&self, side: Side) -> Losses;

    /// Those that count towards a command's being beaten, if it can be.
    fn wear(&self, id: CommandId) -> Option<Losses>;

    /// What the fall of its officers has added to a side's losses.
    fn toll(&self, side: Side) -> usize;

    /// How many steady stands each side has on an objective.
    fn stands_on(&self, objective: &Objective) -> PerSide<usize>;

    fn dials(&self, piece: Piece) -> Vec<DialFace>;

    /// The pieces as an act of the umpire's hand would leave them.
    fn after(&self, act: &Act) -> Result<Forces, HandRefusal>;
}

impl DynView {
    pub fn new<R: Describe + Handled>(setup: &DynSetup, view: View<R>) -> Self {
        let snapshot = Snapshot {
            clock: view.clock,
            agenda: Vec::from_iter(view.next_step().map(Step::decision)),
            dice: None,
            forces: plain_forces(&view.forces),
            state: (),
            holders: view.holders.clone(),
            markers: view.markers.clone(),
            verdict: view.verdict,
            fog: None,
        };
        let (setup, knowledge) = (Arc::clone(&setup.plain), view.knowledge.clone());
        let (viewer, field) = (view.viewer, Default::default());
        let plain = View { setup, viewer, knowledge, horizons: None, snapshot, field };
        Self { plain: Arc::new(plain), details: Arc::new(view) }
    }

    /// The viewer's side or, if both are watching, the side whose turn it is.
    pub fn side_in_hand(&self) -> Side {
        let Viewer::Side(side) = self.viewer else {
            let moving = self.setup.phases.in_hand(self.clock).side(self.setup.first);
            return self.decision().map(|it| it.side).or(moving).unwrap_or(self.setup.first);
        };
        side
    }

    /// Whether a unit is off the viewer's map only because he no longer knows where it is.
    pub fn is_lost_to_sight(&self, id: UnitId) -> bool {
        let command = &self.forces.commands[self.setup.unit(id).0.id.index()];
        self.age_of(command.id).is_some()
            && command.whereabouts == Whereabouts::OnTable
            && command.bases().next().is_none()
            && command.units.iter().any(|unit| unit.id == id)
    }

    /// How the battle would be judged if time ran out now.
    pub fn standing(&self) -> Standing {
        let losses = PerSide::from_fn(|side| self.details.losses(side));
        self.setup.victory.standing(&self.holders, losses)
    }

    /// The strength of each of a side's units.
    pub fn tracks(&self, side: Side) -> Vec<Track> {
        self.forces.of(side).flat_map(|it| self.details.roster_entry(it.id).tracks).collect()
    }

    /// For the view's own rule set only.
    pub fn typed<R: Rules>(&self) -> &View<R> {
        let details: &dyn Any = &*self.details;
        details.downcast_ref().expect("a desk is given only its own rule set's views")
    }
}

impl Deref for DynView {
    type Target = View;

    fn deref(&self) -> &View {
        &self.plain
    }
}

/// Only copies of one view are equal.
impl PartialEq for DynView {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.plain, &other.plain)
    }
}

impl<R: Describe + Handled> Details for View<R> {
    fn name(&self, piece: Piece) -> String {
        R::name(self, piece)
    }

    fn particulars(&self, piece: Piece) -> Vec<String> {
        let command = match piece {
            Piece::Courier(id) if !id.is_numbered() => {
                return vec!["You do not know his errand".to_owned()];
            }
            Piece::Unit(id) => Some(self.setup.unit(id).0.id),
            _ => self.setup.command_of(piece),
        };
        let knowledge = self.knowledge.as_ref().zip(command);
        let provenance = knowledge.and_then(|(it, id)| it.provenance(id, &self.setup));
        provenance.into_iter().chain(R::particulars(self, piece)).collect()
    }

    fn roster_entry(&self, id: CommandId) -> RosterEntry {
        let command = &self.forces.commands[id.index()];
        let mut entry = R::roster_entry(self, command);
        let Some(provenance) =
            self.knowledge.as_ref().and_then(|it| it.provenance(id, &self.setup))
        else {
            return entry;
        };
        let is_due = self.setup.command(id).arrives <= self.clock.turn;
        (entry.status, entry.tone) = match command.whereabouts {
            Whereabouts::Awaited if is_due => ("Due, and not heard of yet".to_owned(), Tone::Plain),
            Whereabouts::Awaited => return entry,
            _ if entry.status.is_empty() => (provenance, entry.tone),
            _ => (format!("{}. {provenance}", entry.status), entry.tone),
        };
        if self.viewer == Viewer::Both {
            entry.rating.clear();
        }
        entry
    }

    fn retinue(&self, id: CommandId) -> Retinue {
        R::retinue(self, &self.forces.commands[id.0 as usize])
    }

    fn beads(&self, piece: Piece) -> Option<u8> {
        R::beads(self, piece)
    }

    fn figure_kind(&self, id: CommandId, unit: usize, stand: usize) -> FigureKind {
        let unit = &self.forces.commands[id.0 as usize].units[unit];
        R::figure_kind(unit, &self.setup.unit(unit.id).1.profile, stand)
    }

    fn condition(&self, id: CommandId, unit: usize) -> (Condition, u8) {
        let unit = &self.forces.commands[id.0 as usize].units[unit];
        (R::condition(unit), R::gaps(unit))
    }

    fn order_of(&self, id: CommandId) -> Option<String> {
        let command = &self.forces.commands[id.0 as usize];
        let beaten = command.resolve.is_beaten().then(|| "beaten".to_owned());
        beaten.or_else(|| R::order_of(self, command))
    }

    fn danger(&self, enquiry: &Enquiry) -> Survey {
        R::hazards(self).danger(enquiry)
    }

    fn exposure(&self, enquiry: &Enquiry, at: Option<Point>) -> Vec<Mark> {
        R::hazards(self).exposure(enquiry, at)
    }

    fn reach(&self, unit: UnitId) -> Vec<Mark> {
        R::hazards(self).arc_and_reach(unit)
    }

    fn command(&self, enquiry: &Enquiry) -> Survey {
        R::command(&self.supposing(enquiry), enquiry)
    }

    fn words(&self, enquiry: &Enquiry) -> Vec<Word> {
        R::words(&self.supposing(enquiry), enquiry.side)
    }

    fn intentions(&self, side: Side) -> Vec<Mark> {
        R::intentions(self, side)
    }

    fn losses(&self, side: Side) -> Losses {
        Losses::of(side, &self.forces, &self.setup)
    }

    fn wear(&self, id: CommandId) -> Option<Losses> {
        R::wear(&self.forces.commands[id.0 as usize], &self.setup)
    }

    fn toll(&self, side: Side) -> usize {
        self.forces.of(side).map(|command| R::toll(&command.state, &self.setup.values)).sum()
    }

    fn stands_on(&self, objective: &Objective) -> PerSide<usize> {
        objective.stands_on(&self.forces)
    }

    fn dials(&self, piece: Piece) -> Vec<DialFace> {
        let face = |Dial { name, scale, value, .. }| DialFace { name, scale, value };
        R::dials(self, piece).into_iter().map(face).collect()
    }

    fn after(&self, act: &Act) -> Result<Forces, HandRefusal> {
        let (after, _) = act.on(self, Snapshot::clone(self))?;
        Ok(plain_forces(&after.forces))
    }
}

fn plain_forces<K: PieceTypes>(forces: &Forces<K>) -> Forces {
    let unit = |&Unit { id, arm, ref stands, .. }: &Unit<K>| Unit {
        id,
        arm,
        troops: AnyRules,
        stands: stands.clone(),
    };
    let command = |&Command { id, side, whereabouts, resolve, ref units, .. }: &Command<K>| {
        let units = units.iter().map(unit).collect();
        Command { id, side, whereabouts, resolve, state: AnyRules, units }
    };
    let courier = |&Courier { id, side, at, ref ridden, .. }: &Courier<K>| Courier {
        id,
        side,
        at,
        ridden: ridden.clone(),
        message: None,
    };
    Forces {
        commands: forces.commands.iter().map(command).collect(),
        officers: forces.officers.clone(),
        couriers: forces.couriers.iter().map(courier).collect(),
    }
}
