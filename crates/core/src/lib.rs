//! What every rule set is played with. Each module uses only those declared above it.

pub mod chance;

pub mod table;

pub mod umpire;
