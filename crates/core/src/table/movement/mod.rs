//! Free movement, and finding room for stands.
//!
//! A `Plot` says where a `Body` is to go, and a `Manoeuvre` is every half-inch step of the way with
//! what it costs. So the ghost, the checklist and the move itself come from one function. A
//! manoeuvre keeps only the places that it passes through, and lays stands out where they might
//! meet something.

pub mod clearance;
pub mod manoeuvre;
pub mod march;
pub mod placing;
pub mod recoil;
pub mod traffic;
