//! Terrain features, and the ground that is compiled from them.

pub mod banks;
mod entities;
pub mod feature;
pub mod going;
pub mod ground;
pub mod roads;
pub mod sight;
