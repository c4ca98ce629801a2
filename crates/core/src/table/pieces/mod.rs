//! Stands, units, commands, officers and couriers: as entities, and as plain values.

pub mod components;
pub mod deployment;
pub mod forces;
pub mod ids;
pub mod reading;
pub mod shared;
mod writing;
