//! A stand close up: its flocked base, and the figures on it.

use bevy_math::Vec2;
use egui::Color32;
use galloper_core::{chance::Dice, table::Point, umpire::FigureKind};

use super::{
    SHADE,
    canvas::{Canvas, ellipse},
    horses::{HIDES, Horse, gun, limber},
    lit,
    men::{Arms, Man},
    uniform::Uniform,
    whim,
};
use crate::{
    figures::{Gait, Stand},
    theme::CREAM,
};

const EARTH: Color32 = Color32::from_rgb(160, 140, 96);
const FLOCK: [Color32; 3] = [
    Color32::from_rgb(112, 142, 66),
    Color32::from_rgb(142, 160, 80),
    Color32::from_rgb(188, 170, 126),
];

/// Across and ahead, as shares of the base. The rear rank comes first, to be painted under.
const SIX: [[f32; 2]; 6] =
    [[-0.29, -0.22], [0.0, -0.22], [0.29, -0.22], [-0.29, 0.15], [0.29, 0.15], [0.0, 0.15]];
const FOUR: [[f32; 2]; 4] = [[-0.16, -0.21], [0.25, -0.21], [-0.25, 0.14], [0.16, 0.14]];
const CREW: [([f32; 2], Arms); 4] = [
    ([-0.2, -0.33], Arms::None),
    ([0.23, -0.31], Arms::Sword),
    ([-0.33, -0.02], Arms::None),
    ([0.33, 0.0], Arms::Rammer),
];

/// Its rim is of `colour`, which is its side's, and its front edge is pale.
pub fn stand(canvas: &mut Canvas, stand: Stand, uniform: Uniform, colour: Color32) {
    let (base, mut dice) =
        (Vec2::new(stand.size.width.0, stand.size.depth.0), whim(stand.variant.into()));
    canvas.block(Vec2::new(0.03, -0.04), base.into(), SHADE);
    canvas.block(Point::ZERO, base.into(), lit(colour, 0.45));
    canvas.block(Point::ZERO, (base - 0.025).into(), colour);
    canvas.block(Point::ZERO, (base - 0.11).into(), EARTH);
    for flock in FLOCK.into_iter().cycle().take(20) {
        let at = Vec2::new(dice.between(-0.5, 0.5), dice.between(-0.5, 0.5)) * (base - 0.2);
        canvas.convex(&ellipse(at, Vec2::splat(dice.between(0.025, 0.06)), 5), flock);
    }
    canvas.block(Vec2::Y * (base.y / 2.0 - 0.035), [base.x - 0.025, 0.04], CREAM);
    Painter { canvas, dice, stand, base, uniform: uniform.worn_by(stand.kind) }.figures();
}

struct Painter<'a> {
    canvas: &'a mut Canvas,
    dice: Dice,
    stand: Stand,
    base: Vec2,
    uniform: Uniform,
}

impl Painter<'_> {
    fn figures(&mut self) {
        let pair = [[-0.22, 0.0], [0.22, 0.0]];
        match self.stand.kind {
            FigureKind::Battalion => self.ranks(&SIX, 1.0, Arms::Musket),
            FigureKind::Regiment | FigureKind::Shot => self.ranks(&FOUR, 1.15, Arms::Musket),
            FigureKind::Sword => self.ranks(&FOUR, 1.05, Arms::SwordAndBuckler),
            FigureKind::Skirmishers => {
                self.ranks(&[[0.24, -0.1], [-0.26, 0.12]], 1.15, Arms::Musket)
            }
            FigureKind::Pike => {
                let file = |rank: f32| [-0.3, 0.0, 0.3].map(|it| [it + rank * 0.12, rank]);
                self.ranks([-0.28, -0.03, 0.22].map(file).as_flattened(), 0.92, Arms::Pike)
            }
            FigureKind::Dismounted => {
                for across in [-0.2, 0.2] {
                    Horse { gait: Gait::Standing, ..self.horse([across, -0.19], 0.58) }
                        .paint(self.canvas);
                }
                self.ranks(&[[-0.27, 0.28], [0.0, 0.24], [0.27, 0.28]], 1.0, Arms::Musket);
            }
            FigureKind::Lancers => {
                for place in pair {
                    self.horse(place, 1.0).barded(self.canvas, self.uniform);
                }
            }
            FigureKind::LightHorse => self.troop([[-0.22, 0.08], [0.22, -0.08]], 0.85),
            FigureKind::Horse | FigureKind::Troopers | FigureKind::Harquebusiers => {
                self.troop(pair, 1.0)
            }
            FigureKind::Gun => {
                gun(self.canvas, Vec2::Y * 0.15 * self.base, self.horse_length() * 0.85);
                for (place, arms) in CREW.into_iter().skip(self.stand.gaps.into()) {
                    self.man(place, 0.9, self.uniform).paint(self.canvas, arms);
                }
            }
            FigureKind::Limber => {
                let length = self.horse_length();
                gun(self.canvas, Vec2::Y * -0.32 * self.base, length * -0.45);
                limber(self.canvas, Vec2::Y * -0.08 * self.base, length * 0.55);
                self.horse([-0.15, 0.24], 0.52).ridden(self.canvas, self.uniform);
                self.horse([0.15, 0.24], 0.52).paint(self.canvas);
            }
        }
    }

    fn horse_length(&self) -> f32 {
        (self.base.y * 0.88).min(self.base.x * 1.2)
    }

    /// Nobody is glued down quite in his place, and men in rout are anywhere.
    fn place(&mut self, place: [f32; 2]) -> Point {
        let astray = if self.stand.gait == Gait::Running { 0.1 } else { 0.018 };
        let [x, y] = place.map(|it| it + self.dice.between(-astray, astray));
        Vec2::new(x, y) * self.base
    }

    fn man(&mut self, place: [f32; 2], size: f32, uniform: Uniform) -> Man {
        Man {
            at: self.place(place),
            size: size * (self.base.x * 0.28).min(self.base.y * 0.38),
            uniform: uniform.worn(self.dice.between(0.0, 1.0)),
            gait: self.stand.gait,
        }
    }

    fn horse(&mut self, place: [f32; 2], size: f32) -> Horse {
        let (at, hide) = (self.place(place), HIDES[self.dice.below(HIDES.len())]);
        Horse { at, length: size * self.horse_length(), hide, gait: self.stand.gait }
    }

    /// On the stand with the colours, the first man drums and the last is the officer.
    fn ranks(&mut self, places: &[[f32; 2]], size: f32, arms: Arms) {
        let has_colours = self.stand.has_colours && places.len() >= FOUR.len();
        for (index, &place) in places.iter().enumerate().skip(self.stand.gaps.into()) {
            let (uniform, arms) = match index {
                0 if has_colours => (self.uniform, Arms::Drum),
                last if has_colours && last + 1 == places.len() => {
                    (self.uniform.for_an_officer(), Arms::Sword)
                }
                _ => (self.uniform, arms),
            };
            self.man(place, size, uniform).paint(self.canvas, arms);
        }
    }

    fn troop(&mut self, places: [[f32; 2]; 2], size: f32) {
        for place in places.into_iter().skip(usize::from(self.stand.gaps / 2)) {
            let uniform = self.uniform.worn(self.dice.between(0.0, 1.0));
            self.horse(place, size).ridden(self.canvas, uniform);
        }
    }
}

/// The bank of smoke before a unit that has fired.
pub fn smoke(canvas: &mut Canvas) {
    let mut dice = whim(0);
    for puff in -3..=3i8 {
        let at = Vec2::new(f32::from(puff) * 0.42, dice.between(-0.25, 0.3));
        let rim = ellipse(at, Vec2::splat(dice.between(0.5, 0.8)), 10);
        canvas.glow(at, &rim, [Color32::from_white_alpha(170), Color32::from_white_alpha(1)]);
    }
}
