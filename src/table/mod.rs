//! The table: its pieces as entities, its ground, and the measuring of both in inches.
//!
//! Points run east from the west edge and north from the south edge.

mod arc;
mod banks;
mod base;
mod body;
mod clearance;
mod contact;
mod crowd;
mod deployment;
mod forces;
mod gaps;
mod going;
mod ground;
mod ids;
mod inches;
mod lines;
mod manoeuvre;
mod march;
mod measure;
mod outline;
mod path;
mod pieces;
mod placing;
mod ranking;
mod reading;
mod recoil;
mod ride;
mod riding_map;
mod roads;
mod sight;
mod terrain;
#[cfg(test)]
mod tests;
mod traffic;

pub use banks::Banks;
pub use base::{Base, Basing, Footprint, RIDER_RADIUS};
pub use body::{Body, Pose, Shape};
pub use crowd::Crowd;
pub use deployment::{Array, Bearing, Deployment, DicedEntry, INTERVAL, abreast, is_usual};
pub use forces::{Command, Courier, Forces, Officer, Stand, Unit};
pub use ground::{Bridge, Crossing, Ford, Ground};
pub use ids::{CommandId, CourierId, Junction, OfficerId, PerSide, Piece, Side, StandId, UnitId};
pub use inches::{Inches, Point, are_within, compass, mean};
pub use manoeuvre::{Footfall, Manoeuvre, Plot};
pub use measure::{Cm, Measure};
pub use outline::Outline;
pub use path::{Path, nearest_on};
pub use pieces::{
    Arm, InCommand, Kit, Leads, NoMessage, Ridden, Rider, Stands, Units, Whereabouts,
};
pub use placing::{Column, Demands, Room, nearest_spot};
pub use ranking::Ranking;
pub use reading::Pieces;
pub use recoil::Recoil;
pub use ride::{Pace, Ride, Stint};
pub use riding_map::RidingMap;
pub use roads::{Post, Roads, Way};
pub use terrain::{Edge, Feature, JunctionSite, Waypoint};
pub use traffic::{Check, Mover, Urge, move_together};
