//! What is to be seen on the table at one instant.

use std::sync::Arc;

use bevy_egui::egui::{Color32, Rect};
use bevy_math::Vec2;
use galloper_core::{
    table::{
        Arm, Base, Crowd, Footprint, Ground, Inches, Outline, PerSide, Piece, Point, RIDER_RADIUS,
        Side, nearest_spot,
    },
    umpire::{Colours, DynView, FigureKind, Mark, Overlay, Reach, Retinue, Setup, Threat, Viewer},
};
use galloper_play::record::{BattleConfig, Palette, Preferences};

use super::viewport::Viewport;
use crate::{app::settings::coats_in, widgets::theme};

#[derive(Clone, Debug)]
pub struct TableScene {
    pub ground: Arc<Ground>,
    pub uniforms: PerSide<Color32>,
    pub palette: Palette,
    pub viewport: Viewport,
    /// From the bottom up.
    pub figures: Vec<Figure>,
    pub zones: Vec<Zone>,
}

impl TableScene {
    pub fn bare(setup: &Setup) -> Self {
        Self {
            ground: Arc::clone(&setup.ground),
            uniforms: theme::uniforms(&setup.armies),
            palette: Palette::default(),
            viewport: Viewport::new(setup.ground.size()),
            figures: Vec::new(),
            zones: Vec::new(),
        }
    }

    pub fn coats(&self) -> PerSide<Color32> {
        coats_in(self.palette, self.uniforms)
    }

    /// Shows it through another part of the window, and in the player's colours.
    pub fn reframe(&mut self, frame: Rect, preferences: &Preferences) {
        self.viewport = self.viewport.framed(frame);
        self.palette = preferences.palette;
    }

    /// Shows the zones among some marks, but for those that are switched off.
    pub fn show_zones(&mut self, marks: &[(Overlay, Mark)], preferences: &Preferences) {
        let shown =
            marks.iter().filter(|(overlay, _)| !preferences.hidden_overlays.contains(overlay));
        let zones = shown.filter_map(|(_, mark)| match mark {
            &Mark::Zone { side, threat, ref reach } => {
                Some(Zone { side, threat, reach: reach.clone() })
            }
            _ => None,
        });
        self.zones = zones.collect();
    }

    /// The corners of the ground on which the armies are nearest to each other.
    pub fn front_line(&self) -> Option<[Point; 2]> {
        const DEPTH: f32 = 6.0;
        let stands = self.figures.iter().filter(|figure| figure.base().is_some());
        let gap = |ours: &Figure| {
            stands
                .clone()
                .filter(|theirs| theirs.side != ours.side)
                .map(|theirs| theirs.at.distance(ours.at))
                .fold(f32::INFINITY, f32::min)
        };
        let gaps: Vec<(Point, f32)> = stands.clone().map(|stand| (stand.at, gap(stand))).collect();
        let least = gaps.iter().map(|&(_, gap)| gap).reduce(f32::min)?;
        Some(
            Outline(
                gaps.into_iter()
                    .filter(|&(_, gap)| gap <= least + DEPTH)
                    .map(|(at, _)| at)
                    .collect(),
            )
            .bounds(),
        )
    }

    /// The table as a scenario sets it out.
    pub fn before_play(config: &BattleConfig) -> Self {
        Self { figures: figures(&config.begin().view(Viewer::Both)), ..Self::bare(&config.setup) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub side: Side,
    pub threat: Threat,
    pub reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// What a player who points at it is pointing at.
    pub piece: Piece,
    /// What it moves with: its command, or else itself.
    pub body: Piece,
    /// Which of that piece's figures it is: a stand's id, or a rider's place in his party.
    pub number: u32,
    pub side: Side,
    pub look: Look,
    pub at: Point,
    pub facing: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Stand(FigureKind, Footprint),
    /// With the beads on its staff.
    Flag(Colours, u8),
    Rider(Rank),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Commander,
    Leader,
    /// One of the officers who stand with either, and are not named.
    Staff,
    /// The place of a leader, where there is none.
    Vacant,
    Courier,
}

impl Look {
    /// Stands are always true to size, but riders and beads never shrink out of sight.
    pub fn magnified(self, viewport: Viewport) -> f32 {
        let smallest_scale = match self {
            Self::Stand(..) | Self::Flag(_, 0) => 0.0,
            Self::Flag(..) => 24.0,
            Self::Rider(Rank::Staff) => 10.0,
            Self::Rider(Rank::Leader | Rank::Vacant) => 13.0,
            Self::Rider(_) => 20.0,
        };
        (smallest_scale / viewport.scale()).max(1.0)
    }
}

impl Figure {
    pub fn base(&self) -> Option<Base> {
        let Look::Stand(_, size) = self.look else { return None };
        Some(Base { centre: self.at, facing: self.facing, size })
    }

    pub fn belongs_to(&self, piece: Piece) -> bool {
        self.piece == piece || self.body == piece
    }

    /// How far a point is from its edge, as it appears in the viewport.
    pub fn distance_to(&self, point: Point, viewport: Viewport) -> Inches {
        let disc =
            || Inches::between(self.at, point) - RIDER_RADIUS * self.look.magnified(viewport);
        self.base().map_or_else(disc, |base| base.distance_to(point))
    }
}

/// Every figure in a view, at rest.
pub fn figures(view: &DynView) -> Vec<Figure> {
    let (mut stands, mut flags) = (Vec::new(), Vec::new());
    for command in &view.forces.commands {
        for (index, unit) in command.units.iter().enumerate() {
            let first = stands.len();
            stands.extend(unit.stands.iter().enumerate().filter_map(|(place, stand)| {
                let base = stand.base?;
                Some(Figure {
                    piece: Piece::Unit(unit.id),
                    body: Piece::Command(command.id),
                    number: stand.id.0,
                    side: command.side,
                    look: Look::Stand(
                        view.details.figure_kind(command.id, index, place),
                        base.size,
                    ),
                    at: base.centre,
                    facing: base.facing,
                })
            }));
            let beads = view.details.beads(Piece::Unit(unit.id));
            let bearer = stands[first..]
                .get(unit.stands.len() / 2)
                .filter(|_| unit.arm != Arm::Guns || beads > Some(0));
            let (look, facing) = (
                Look::Flag(view.setup.rules.colours[command.side as usize], beads.unwrap_or(0)),
                Vec2::Y,
            );
            flags.extend(bearer.map(|&bearer| Figure { look, facing, number: 0, ..bearer }));
        }
    }
    let riders = riders(view);
    flags.extend(riders.iter().filter_map(|&rider| {
        let look = Look::Flag(
            view.setup.rules.colours[rider.side as usize],
            view.details.beads(rider.piece)?,
        );
        Some(Figure { look, facing: Vec2::Y, ..rider })
    }));
    [stands, riders, flags].concat()
}

/// A rider, and how many stand with him.
struct Party {
    figure: Figure,
    followers: u16,
}

fn parties(view: &DynView) -> impl Iterator<Item = Party> {
    /// More than these would be a crowd, and are only counted in the panels.
    const MOST_FOLLOWERS: u16 = 8;
    let forward = |side| view.setup.armies[side].baseline.inward();
    let officers = view.forces.officers.iter().filter_map(move |officer| {
        let (piece, side, at) = (Piece::Officer(officer.id), officer.side, officer.rider?.at);
        let command = officer.leads.and_then(|id| view.forces.command(id));
        let facing = command.and_then(|c| c.bases().next()).map_or(forward(side), |b| b.facing);
        let body = command.map_or(piece, |command| Piece::Command(command.id));
        let is_brigadier = command.is_some_and(|c| {
            view.setup.subordinates(c.id).next().is_none() && !view.setup.rules.all_are_generals
        });
        let (rank, followers) =
            match command.map_or(Retinue::Followers(0), |c| view.details.retinue(c.id)) {
                Retinue::Followers(count) if is_brigadier => (Rank::Leader, count),
                Retinue::Followers(count) => (Rank::Commander, count.min(MOST_FOLLOWERS)),
                Retinue::Cluster(0) => (Rank::Vacant, 0),
                Retinue::Cluster(count) => (Rank::Leader, u16::from(count) - 1),
                Retinue::Unseen => return None,
            };
        let figure = Figure { piece, body, number: 0, side, look: Look::Rider(rank), at, facing };
        Some(Party { figure, followers })
    });
    let couriers = view.forces.couriers.iter().map(|courier| {
        let (piece, side, at) = (Piece::Courier(courier.id), courier.side, courier.at);
        let (look, facing) =
            (Look::Rider(Rank::Courier), courier.ridden.at(courier.ridden.length()).1);
        Party {
            figure: Figure { piece, body: piece, number: 0, side, look, at, facing },
            followers: 0,
        }
    });
    officers.chain(couriers)
}

/// Riders block nobody, so one who shares his ground is shown just beside it.
fn riders(view: &DynView) -> Vec<Figure> {
    const PITCH: f32 = 2.7 * RIDER_RADIUS.0;
    let stands: Crowd = view.forces.commands.iter().map(|command| command.bases()).collect();
    let mut riders: Vec<Figure> = Vec::new();
    let mut set_down = |figure: Figure, elbow_room: f32| {
        let is_free = |spot: Point| {
            view.setup.ground.contains(spot)
                && !stands.reaches(spot, RIDER_RADIUS)
                && riders.iter().all(|other| other.at.distance(spot) > elbow_room)
        };
        let at = nearest_spot(figure.at, figure.facing.perp(), is_free).unwrap_or(figure.at);
        riders.push(Figure { at, ..figure });
        at
    };
    for Party { figure, followers } in parties(view) {
        let at = set_down(figure, 3.0 * RIDER_RADIUS.0);
        for follower in 0..followers {
            // A cluster is a square of four, and a commander's staff are in fours behind him.
            let (file, rank) = match figure.look {
                Look::Rider(Rank::Commander) => {
                    (f32::from(follower % 4) - 1.5, f32::from(follower / 4) + 1.5)
                }
                _ => (f32::from((follower + 1) % 2), f32::from(follower.div_ceil(2))),
            };
            let at = at - (figure.facing.perp() * file + figure.facing * rank) * PITCH;
            let (number, look) = (u32::from(follower) + 1, Look::Rider(Rank::Staff));
            set_down(Figure { number, look, at, ..figure }, 0.9 * PITCH);
        }
    }
    riders
}
