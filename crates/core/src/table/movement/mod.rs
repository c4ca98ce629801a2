//! Free movement, and finding room for stands.

pub mod clearance;
pub mod manoeuvre;
pub mod march;
pub mod placing;
pub mod recoil;
pub mod traffic;
