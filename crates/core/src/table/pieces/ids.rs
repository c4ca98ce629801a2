//! Stable names for sides and pieces. Unlike an `Entity`, they survive a snapshot and sort the
//! same on every machine.

use std::{fmt, ops};

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

/// One of the two sides, in the order that the scenario lists them.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Side {
    One,
    Two,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub fn enemy(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

/// One of something for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PerSide<T>(pub [T; 2]);

impl<T> PerSide<T> {
    pub fn from_fn(each: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(each))
    }
}

impl<T> ops::Index<Side> for PerSide<T> {
    type Output = T;
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> ops::IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// They are not `transparent`, because the audit of a save finds them by the names of their types.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(pub u32);
    )*};
}

ids! {
    /// A body of units under one officer, such as a brigade.
    CommandId,
    UnitId,
    StandId,
    OfficerId,
    /// Couriers are numbered from 1 in the order sent.
    CourierId,
}

impl CommandId {
    /// Its place in any list of all the commands.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl CourierId {
    const FIRST_UNNUMBERED: u32 = 1 << 20;

    /// That of a rider in a fog who goes by no number.
    pub fn unnumbered(count: u32) -> Self {
        Self(Self::FIRST_UNNUMBERED + count)
    }

    pub fn is_numbered(self) -> bool {
        self.0 < Self::FIRST_UNNUMBERED
    }
}

impl OfficerId {
    /// The commander of a whole side.
    pub fn commanding(side: Side) -> Self {
        Self(side as u32)
    }
}

/// The number written on the table at a crossroads, bridge, town or road's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Junction(pub u16);

impl fmt::Display for Junction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Anything that an event can be about, or a player can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Piece {
    Command(CommandId),
    Unit(UnitId),
    Officer(OfficerId),
    Courier(CourierId),
}
