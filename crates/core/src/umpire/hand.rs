//! The umpire's hand: changes made to the table outside the rules, as at a real one.

use std::{ops::RangeInclusive, sync::Arc};

use bevy_ecs::resource::Resource;
use bevy_math::Vec2;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Rules, Setup, Snapshot, Telling, View, require};
use crate::table::{Base, Ground, Inches, Piece, Point};

/// How the hand takes hold of a rule set's pieces. It reaches only what both sides can see.
pub trait Handled: Rules {
    /// What can be changed about a piece that is on the table.
    fn dials(view: &View<Self>, piece: Piece) -> Vec<Dial<Self>>;

    fn shift(
        setup: &Arc<Setup<Self>>,
        snapshot: &mut Snapshot<Self>,
        piece: Piece,
        shift: Shift,
    ) -> Result<(), HandRefusal>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Shift(Piece, Shift),
    Set { piece: Piece, dial: &'static str, to: u8 },
    DropMarker(Marker),
    MoveMarker { index: usize, to: Point },
    LiftMarker(usize),
}

/// A turn about a piece's middle, and then a slide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    /// A unit vector: east is no turn at all.
    pub turn: Vec2,
    pub by: Vec2,
}

type Setter<R> = dyn Fn(&Arc<Setup<R>>, &mut Snapshot<R>, u8) -> Result<(), HandRefusal>;

/// One thing about a piece that the hand can change, such as its stands or its morale.
pub struct Dial<R: Rules> {
    pub name: &'static str,
    pub scale: Scale,
    pub value: u8,
    pub set: Box<Setter<R>>,
}

/// A dial, for a panel to show.
pub struct DialFace {
    pub name: &'static str,
    pub scale: Scale,
    pub value: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scale {
    Count(RangeInclusive<u8>),
    /// The value is an index into these.
    Named(Vec<String>),
}

/// A label on the table. The rules take no notice of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    pub at: Point,
    pub label: String,
}

#[derive(Resource, Clone, Debug, Default)]
pub(super) struct Markers(pub Vec<Marker>);

/// The record of an act.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Touch {
    Moved { piece: Piece, by: Inches },
    Turned(Piece),
    Set { piece: Piece, dial: String, from: String, to: String },
    DroppedMarker(String),
    MovedMarker(String),
    LiftedMarker(String),
}

/// Why an act was not carried out.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum HandRefusal {
    #[error("The battle is over")]
    Over,
    #[error("Pieces cannot be changed while the players see only part of the table")]
    Fog,
    #[error("That is not on the table")]
    NotThere,
    #[error("It cannot be set to that")]
    OffTheScale,
    #[error("Other troops are in the way")]
    NoRoom,
    #[error(
        "It must stay on the table and out of the river. Only a column can stand on a bridge or in a ford"
    )]
    NoFooting,
    #[error(
        "A brigade must stand on a road that it could have reached, and there is none near there"
    )]
    NoRoad,
    #[error("A rider, or a brigade on its road, faces the way that it is going")]
    CannotTurn,
    #[error("The rest of its brigade must come onto the table first")]
    StillEntering,
    #[error("It is in a combat, which must be fought out first")]
    InCombat,
    #[error("A marker has a label of 1 to {} characters", Marker::LONGEST_LABEL)]
    Label,
    #[error("There can be only {} markers on the table", Marker::MOST)]
    TooManyMarkers,
}

impl Shift {
    pub fn by(by: Vec2) -> Self {
        Self { turn: Vec2::X, by }
    }

    pub fn turning(turn: Vec2) -> Self {
        Self { turn, by: Vec2::ZERO }
    }

    /// Moves a rider from his place, if he has one.
    pub fn rider(self, at: Option<&mut Point>, ground: &Ground) -> Result<(), HandRefusal> {
        require(self.turn == Vec2::X, || HandRefusal::CannotTurn)?;
        let at = at.ok_or(HandRefusal::NotThere)?;
        *at += self.by;
        require(ground.bears_rider(*at), || HandRefusal::NoFooting)
    }

    pub fn of_point(self, point: Point, middle: Point) -> Point {
        middle + self.turn.rotate(point - middle) + self.by
    }

    pub fn of_base(self, base: Base, middle: Point) -> Base {
        let facing = self.turn.rotate(base.facing).normalize();
        Base { centre: self.of_point(base.centre, middle), facing, ..base }
    }
}

impl Scale {
    pub fn named(names: impl IntoIterator<Item: ToString>) -> Self {
        Self::Named(names.into_iter().map(|name| name.to_string()).collect())
    }

    pub fn no_or_yes() -> Self {
        Self::named(["no", "yes"])
    }

    /// A value in words, if it is on the scale.
    pub fn reading(&self, value: u8) -> Option<String> {
        match self {
            Self::Count(range) => range.contains(&value).then(|| value.to_string()),
            Self::Named(names) => names.get(usize::from(value)).cloned(),
        }
    }
}

impl Marker {
    pub const LONGEST_LABEL: usize = 40;
    pub const MOST: usize = 100;

    pub(super) fn check<R: Rules>(&self, setup: &Setup<R>) -> Result<(), HandRefusal> {
        let length = self.label.trim().chars().count();
        require((1..=Self::LONGEST_LABEL).contains(&length), || HandRefusal::Label)?;
        require(setup.ground.contains(self.at), || HandRefusal::NoFooting)
    }
}

impl Act {
    /// Whether it does more than mark the table.
    pub fn changes_a_piece(&self) -> bool {
        matches!(self, Self::Shift(..) | Self::Set { .. })
    }

    /// What the act makes of a snapshot, of which `view` is a view.
    pub fn on<R: Handled>(
        &self,
        view: &View<R>,
        mut snapshot: Snapshot<R>,
    ) -> Result<(Snapshot<R>, Touch), HandRefusal> {
        require(view.verdict.is_none(), || HandRefusal::Over)?;
        require(view.knowledge.is_none() || !self.changes_a_piece(), || HandRefusal::Fog)?;
        let (setup, markers) = (&view.setup, &mut snapshot.markers);
        let touch = match *self {
            Self::Shift(piece, shift) => {
                R::shift(setup, &mut snapshot, piece, shift)?;
                let ends = view.forces.place_of(piece).zip(snapshot.forces.place_of(piece));
                match ends.filter(|_| shift.by != Vec2::ZERO) {
                    Some((from, to)) => Touch::Moved { piece, by: Inches::between(from, to) },
                    None => Touch::Turned(piece),
                }
            }
            Self::Set { piece, dial, to } => {
                let found = R::dials(view, piece).into_iter().find(|it| it.name == dial);
                let Dial { scale, value, set, .. } = found.ok_or(HandRefusal::NotThere)?;
                let reading = scale.reading(to).ok_or(HandRefusal::OffTheScale)?;
                set(setup, &mut snapshot, to)?;
                let from = scale.reading(value).unwrap_or_else(|| value.to_string());
                Touch::Set { piece, dial: dial.to_owned(), from, to: reading }
            }
            Self::DropMarker(ref marker) => {
                marker.check(setup)?;
                require(markers.len() < Marker::MOST, || HandRefusal::TooManyMarkers)?;
                markers.push(marker.clone());
                Touch::DroppedMarker(marker.label.clone())
            }
            Self::MoveMarker { index, to } => {
                let marker = markers.get_mut(index).ok_or(HandRefusal::NotThere)?;
                marker.at = to;
                marker.check(setup)?;
                Touch::MovedMarker(marker.label.clone())
            }
            Self::LiftMarker(index) => {
                require(index < markers.len(), || HandRefusal::NotThere)?;
                Touch::LiftedMarker(markers.remove(index).label)
            }
        };
        Ok((snapshot, touch))
    }
}

impl Touch {
    pub(super) fn tell<R: Rules>(&self, setup: &Setup<R>) -> Telling {
        let told = |deed: String| Telling::new("table.hand", format!("The umpire {deed}"));
        match self {
            &Self::Moved { piece, by } => {
                told(format!("moves {} by {:.1}", setup.name(piece), R::INFO.measure.of(by)))
                    .about(piece)
            }
            &Self::Turned(piece) => told(format!("turns {}", setup.name(piece))).about(piece),
            Self::Set { piece, dial, from, to } => told(format!("alters {}", setup.name(*piece)))
                .because(format!("{dial}: {to}, from {from}"))
                .about(*piece),
            Self::DroppedMarker(label) => told(format!("drops the marker \"{label}\"")),
            Self::MovedMarker(label) => told(format!("moves the marker \"{label}\"")),
            Self::LiftedMarker(label) => told(format!("lifts the marker \"{label}\"")),
        }
    }
}
