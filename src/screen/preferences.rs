//! How the players like to play. These last until the window is closed.

use crate::{opponent::Budget, umpire::Overlay};

#[derive(Clone, Debug, PartialEq)]
pub struct Preferences {
    /// How many times the usual speed animations run at.
    pub speed: f32,
    pub hidden_overlays: Vec<Overlay>,
    pub curtains: bool,
    pub always_resolve: bool,
    pub follow_combats: bool,
    pub routine_dispatches: bool,
    /// How much the marshal thinks before he gives advice.
    pub advice: Budget,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            speed: 1.0,
            // The danger bands show by themselves while a courier is being sent.
            hidden_overlays: vec![Overlay::RidersDanger],
            curtains: true,
            always_resolve: false,
            follow_combats: true,
            routine_dispatches: false,
            advice: Budget::QUICK,
        }
    }
}
