//! The miniatures of a view: stands, flags and riders, and the fallen and the smoke among them.

use bevy_math::Vec2;
use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{
        Arm, Base, Command, Crowd, Footprint, Ground, Inches, OfficerId, Piece, Point,
        RIDER_RADIUS, Side, StandId, nearest_spot,
    },
    umpire::{Colours, Condition, DynView, FigureKind, Retinue, Setup},
};
use galloper_play::record::{Trace, tolls};

use crate::viewport::{Detail, Viewport};

/// In points: a block is never thinner than this.
const THINNEST: f32 = 10.0;
/// Stands of one kind are painted in so many ways.
const VARIANTS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// What a player who points at it is pointing at.
    pub piece: Piece,
    /// What it moves with: its command, or else itself.
    pub body: Piece,
    /// Which of that piece's figures it is: a stand's id, or a rider's place in his party.
    pub number: u32,
    pub side: Side,
    pub dress: Dress,
    pub look: Look,
    pub at: Point,
    pub facing: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dress {
    /// The army's flag, which tells its period.
    pub army: Colours,
    /// The unit's own coat, if it has one.
    pub coat: Option<[u8; 3]>,
    /// If it is only a marker for troops who are out of sight, how far it has faded with age.
    pub faded: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Stand(Stand),
    /// With the beads on its staff.
    Flag(Colours, u8),
    Rider(Rank),
    Fallen,
    Smoke,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stand {
    pub kind: FigureKind,
    pub size: Footprint,
    pub is_in_file: bool,
    pub condition: Condition,
    pub gait: Gait,
    /// The figures that it has lost.
    pub gaps: u8,
    /// Whether it has the unit's officer and its drummer.
    pub has_colours: bool,
    pub variant: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Standing,
    /// With the left foot forward, or the right.
    Marching(bool),
    Firing,
    Running,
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

impl Dress {
    /// A marker fades for so many turns.
    pub const FAINTEST: u8 = 5;

    pub fn of(setup: &Setup, side: Side) -> Self {
        Self { army: setup.rules.colours[side as usize], coat: None, faded: None }
    }

    fn of_command(view: &DynView, command: &Command) -> Self {
        let faded = view.age_of(command.id).map(|age| age.min(Self::FAINTEST.into()) as u8);
        Self { faded, ..Self::of(&view.setup, command.side) }
    }
}

impl Stand {
    pub fn at_rest(kind: FigureKind, size: Footprint) -> Self {
        Self {
            kind,
            size,
            is_in_file: false,
            condition: Condition::Steady,
            gait: Gait::Standing,
            gaps: 0,
            has_colours: false,
            variant: 0,
        }
    }
}

impl Look {
    /// How much larger than life it is drawn, across and along. Figures are true to size, but
    /// blocks, riders and beads never shrink out of sight.
    pub fn magnified(self, viewport: Viewport) -> Vec2 {
        let least = match self {
            Self::Stand(Stand { is_in_file: true, size, .. }) => Vec2::X * THINNEST / size.width.0,
            Self::Stand(Stand { size, .. }) => Vec2::Y * THINNEST / size.depth.0,
            Self::Flag(_, 0) | Self::Fallen | Self::Smoke => Vec2::ZERO,
            Self::Flag(..) => Vec2::splat(20.0),
            Self::Rider(Rank::Staff | Rank::Leader | Rank::Vacant) => Vec2::splat(12.0),
            Self::Rider(_) => Vec2::splat(20.0),
        };
        (least / viewport.scale()).max(Vec2::ONE)
    }

    pub fn is_seen(self, detail: Detail) -> bool {
        match self {
            Self::Flag(_, 0) | Self::Fallen | Self::Smoke => detail == Detail::Figures,
            Self::Rider(Rank::Staff) => detail > Detail::Far,
            _ => true,
        }
    }
}

impl Figure {
    pub fn base(&self) -> Option<Base> {
        let Look::Stand(Stand { size, .. }) = self.look else { return None };
        Some(Base { centre: self.at, facing: self.facing, size })
    }

    /// Its base, as large as it appears in the viewport.
    pub fn block(&self, viewport: Viewport) -> Option<Base> {
        let (base, by) = (self.base()?, self.look.magnified(viewport));
        let size = Footprint { width: base.size.width * by.x, depth: base.size.depth * by.y };
        Some(Base { size, ..base })
    }

    pub fn belongs_to(&self, piece: Piece) -> bool {
        self.piece == piece || self.body == piece
    }

    /// How far a point is from its edge, as it appears in the viewport.
    pub fn distance_to(&self, point: Point, viewport: Viewport) -> Inches {
        let disc =
            || Inches::between(self.at, point) - RIDER_RADIUS * self.look.magnified(viewport).x;
        self.block(viewport).map_or_else(disc, |block| block.distance_to(point))
    }

    /// The same figure, in a pose. Troops in rout only run.
    pub fn posed(self, gait: Gait) -> Self {
        match self.look {
            Look::Stand(stand) if stand.gait != Gait::Running => {
                Self { look: Look::Stand(Stand { gait, ..stand }), ..self }
            }
            _ => self,
        }
    }
}

/// Every figure in a view, at rest.
pub fn figures(view: &DynView) -> Vec<Figure> {
    let (mut stands, mut flags) = (Vec::new(), Vec::new());
    for command in &view.forces.commands {
        for (index, unit) in command.units.iter().enumerate() {
            let own = stands_of(view, command, index);
            let beads = view.details.beads(Piece::Unit(unit.id));
            let bearer =
                own.get(own.len() / 2).filter(|_| unit.arm != Arm::Guns || beads > Some(0));
            let bearer = bearer.filter(|it| it.dress.faded.is_none());
            flags.extend(bearer.map(|&bearer| {
                let colours = view.setup.unit(unit.id).1.livery.flag.unwrap_or(bearer.dress.army);
                let look = Look::Flag(colours, beads.unwrap_or(0));
                Figure { look, facing: Vec2::Y, number: 0, ..bearer }
            }));
            stands.extend(own);
        }
    }
    let riders = riders(view);
    flags.extend(riders.iter().filter_map(|&rider| {
        let look = Look::Flag(rider.dress.army, view.details.beads(rider.piece)?);
        Some(Figure { look, facing: Vec2::Y, ..rider })
    }));
    [stands, riders, flags].concat()
}

fn stands_of(view: &DynView, command: &Command, index: usize) -> Vec<Figure> {
    let (unit, (condition, gaps)) =
        (&command.units[index], view.details.condition(command.id, index));
    let coat = view.setup.unit(unit.id).1.livery.coat;
    let bases = Vec::from_iter(unit.stands.iter().filter_map(|it| Some((it.id, it.base?))));
    let is_in_file = match bases[..] {
        [(_, first), (_, second), ..] => {
            (second.centre - first.centre).dot(first.facing).abs() > 0.2
        }
        _ => false,
    };
    let figure = |(place, &(id, base)): (usize, &(StandId, Base))| Figure {
        piece: Piece::Unit(unit.id),
        body: Piece::Command(command.id),
        number: id.0,
        side: command.side,
        dress: Dress { coat, ..Dress::of_command(view, command) },
        look: Look::Stand(Stand {
            is_in_file,
            condition,
            gait: if condition == Condition::Routed { Gait::Running } else { Gait::Standing },
            gaps: if place + 1 == bases.len() { gaps } else { 0 },
            has_colours: place == bases.len() / 2,
            variant: (id.0 % VARIANTS) as u8,
            ..Stand::at_rest(view.details.figure_kind(command.id, index, place), base.size)
        }),
        at: base.centre,
        facing: base.facing,
    };
    bases.iter().enumerate().map(figure).collect()
}

/// Those who have fallen between two moments. `stands` are the figures of the first, about whom
/// they lie.
pub fn fallen(moments: [&DynView; 2], stands: &[Figure]) -> Vec<Figure> {
    /// However many boxes a unit loses at once.
    const MOST: u8 = 4;
    let mut fallen = Vec::new();
    for (unit, lost) in tolls(moments) {
        let own = stands.iter().filter(|it| it.piece == Piece::Unit(unit) && it.base().is_some());
        let own = Vec::from_iter(own.filter(|it| it.dress.faded.is_none()));
        let mut dice = Dice::new(Seed(moments[0].clock.turn.into()), Stream::Decoration(unit.0));
        for _ in 0..lost.min(MOST) {
            let Some(&&stand) = dice.pick(&own) else { break };
            let [aside, ahead] = [(); 2].map(|()| dice.between(-0.9, 0.9));
            let at = stand.at + stand.facing.rotate(Vec2::new(ahead, aside));
            let facing = Vec2::from_angle(dice.between(-3.0, 3.0));
            fallen.push(Figure { look: Look::Fallen, at, facing, ..stand });
        }
    }
    fallen
}

/// What hangs in the air where volleys were fired.
pub fn smoke(traces: &[Trace], setup: &Setup) -> Vec<Figure> {
    let puffs = traces.iter().filter_map(|trace| {
        let &Trace::Fire(side, [from, to]) = trace else { return None };
        let (facing, piece) =
            ((to - from).try_normalize()?, Piece::Officer(OfficerId::commanding(side)));
        let (at, dress) = (from + facing * 1.1, Dress::of(setup, side));
        Some(Figure { piece, body: piece, number: 0, side, dress, look: Look::Smoke, at, facing })
    });
    puffs.collect()
}

/// Where a courier is shown who is at a place and going some way. On the road itself he and his
/// route would be lost among the columns.
pub fn beside_the_road(ground: &Ground, (at, heading): (Point, Vec2)) -> Point {
    const VERGE: Inches = Inches(1.2);
    let is_on_it = ground.is_on_road(at, Inches(0.7));
    if is_on_it { ground.nearest_inside(at - heading.perp() * VERGE) } else { at }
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
        let figure = Figure {
            piece,
            body,
            number: 0,
            side,
            dress: command.map_or(Dress::of(&view.setup, side), |it| Dress::of_command(view, it)),
            look: Look::Rider(rank),
            at,
            facing,
        };
        Some(Party { figure, followers })
    });
    let couriers = view.forces.couriers.iter().map(|courier| {
        let (piece, side, at) = (Piece::Courier(courier.id), courier.side, courier.at);
        let (look, facing) =
            (Look::Rider(Rank::Courier), courier.ridden.at(courier.ridden.length()).1);
        let at = beside_the_road(&view.setup.ground, (at, facing));
        Party {
            figure: Figure {
                piece,
                body: piece,
                number: 0,
                side,
                dress: Dress::of(&view.setup, side),
                look,
                at,
                facing,
            },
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
