//! A running battle, and what is kept, printed and measured of it.

pub mod game;
pub mod lab;
pub mod print;
pub mod record;
