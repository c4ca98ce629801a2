//! The table: its pieces as entities, its ground, and the measuring of both in inches.
//!
//! Points run east from the west edge and north from the south edge.

mod geometry;
mod movement;
mod pieces;
mod routes;
mod terrain;
#[cfg(test)]
mod tests;

pub use self::{
    geometry::{
        base::{Base, Basing, Footprint, RIDER_RADIUS},
        body::{Body, Pose, Shape},
        bounds::Bounds,
        crowd::Crowd,
        grid::Grid,
        inches::{Inches, Point, are_within, compass, mean},
        measure::{Cm, Measure},
        outline::Outline,
        path::{Path, nearest_on},
        ranking::Ranking,
    },
    movement::{
        manoeuvre::{Footfall, Manoeuvre, Plot},
        placing::{Column, Demands, Room, nearest_spot},
        recoil::Recoil,
        traffic::{Check, Mover, Urge, move_together},
    },
    pieces::{
        components::{AnyRules, Arm, NoMessage, PieceTypes, Resolve, Rider, Whereabouts},
        deployment::{Array, Bearing, Deployment, DicedEntry, INTERVAL, abreast, is_usual},
        forces::{Command, Courier, Forces, Officer, Stand, Unit},
        ids::{CommandId, CourierId, Junction, OfficerId, PerSide, Piece, Side, StandId, UnitId},
        reading::Pieces,
        shared::Shared,
    },
    routes::{
        ride::{Pace, Ride, Stint},
        riding_map::RidingMap,
    },
    terrain::{
        banks::Banks,
        feature::{Edge, Feature, JunctionSite, Waypoint},
        ground::{Bridge, Crossing, Ford, Ground},
        roads::{Post, Roads, Way},
    },
};
