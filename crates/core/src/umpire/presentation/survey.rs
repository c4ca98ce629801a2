//! What a rule set says of the ground: where it is dangerous, and how far a general's word carries.

use crate::{
    table::{CommandId, Grid, OfficerId, Path, Point, Side, UnitId},
    umpire::{Mark, Rules, View},
};

/// Each answer comes from the functions that make the rulings, and from nothing but the view.
pub trait Surveyed: Rules {
    fn hazards(view: &View<Self>) -> impl Hazards;

    /// How well each place can be commanded.
    fn command(view: &View<Self>, enquiry: &Enquiry) -> Survey;

    /// The same for each of a side's commands.
    fn words(view: &View<Self>, side: Side) -> Vec<Word>;

    /// What everyone is trying to do, as far as a side can tell.
    fn intentions(view: &View<Self>, side: Side) -> Vec<Mark>;
}

/// What the enemy can do to a unit.
pub trait Hazards {
    /// What the unit enquired about, or else a usual one, could suffer next turn at each place.
    fn danger(self, enquiry: &Enquiry) -> Survey;

    /// Who could hit that unit at a place, or else where it stands.
    fn exposure(self, enquiry: &Enquiry, at: Option<Point>) -> Vec<Mark>;

    /// One unit's own arc and reach.
    fn arc_and_reach(self, unit: UnitId) -> Vec<Mark>;
}

/// Whose question it is, and what he has in mind.
#[derive(Clone, Debug, PartialEq)]
pub struct Enquiry {
    pub side: Side,
    pub unit: Option<UnitId>,
    pub command: Option<CommandId>,
    /// Officers who are to be taken as standing somewhere else.
    pub rides: Vec<(OfficerId, Point)>,
}

/// The table, graded.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// What is measured, for the head of the key.
    pub title: String,
    /// A place is in the band whose index is nearest to its level.
    pub levels: Grid,
    /// The name of each band. That at level 0 has none if there is nothing to say of it.
    pub bands: Vec<String>,
    pub marks: Vec<Mark>,
    /// Sentences for the foot of the key.
    pub notes: Vec<String>,
}

/// How a general's word gets to one command.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub to: CommandId,
    /// As `3 turns, 81% safe`.
    pub text: String,
    /// It is greater for a command that is harder to reach, and means nothing else.
    pub effort: f32,
    pub way: Option<Path>,
}

impl Enquiry {
    pub fn of(side: Side) -> Self {
        Self { side, unit: None, command: None, rides: Vec::new() }
    }
}

impl Survey {
    pub fn new(
        title: impl Into<String>,
        levels: Grid,
        bands: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let bands = bands.into_iter().map(Into::into).collect();
        Self { title: title.into(), levels, bands, marks: Vec::new(), notes: Vec::new() }
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Bands for each move of a ride, from the moves that it takes to reach each place.
    pub fn of_rides(title: impl Into<String>, moves: Grid) -> Self {
        let levels = moves.map(|it| if it.is_finite() { 5.5 - it.min(4.5) } else { -0.5 });
        Self::new(title, levels, ["no way", "5 or more", "4", "3", "2", "1"])
    }
}

impl<R: Rules> View<R> {
    /// The same view, with the rides of an enquiry made.
    pub(super) fn supposing(&self, enquiry: &Enquiry) -> Self {
        let mut view = Self { field: Default::default(), ..self.clone() };
        for officer in &mut view.snapshot.forces.officers {
            let ride = enquiry.rides.iter().find(|&&(id, _)| id == officer.id);
            if let (Some(rider), Some(&(_, at))) = (&mut officer.rider, ride) {
                rider.at = at;
            }
        }
        view
    }
}
