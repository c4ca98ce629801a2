//! Terrain features, and the ground that is compiled from them.
//!
//! Every battle and view of a scenario shares one `Ground`. Its rivers, roads and walls are in a
//! tree of boxes, and each half-inch cell knows how far it is from water and from any change of
//! going or sight, so open ground is passed over in one step.

pub mod banks;
mod entities;
pub mod feature;
pub mod going;
pub mod ground;
pub mod roads;
pub mod sight;
