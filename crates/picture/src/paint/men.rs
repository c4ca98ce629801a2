//! Men on foot, seen from above and facing north.

use bevy_math::Vec2;
use egui::Color32;
use galloper_core::table::Point;

use super::{
    SHADE,
    canvas::Canvas,
    lit,
    uniform::{BLACK, BRASS, BUFF, Hat, PIPECLAY, STEEL, Uniform, WOOD},
};
use crate::figures::Gait;

const SKIN: Color32 = Color32::from_rgb(226, 176, 138);
const FELT: Color32 = Color32::from_rgb(84, 64, 48);
const ASH: Color32 = Color32::from_rgb(226, 196, 140);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arms {
    Musket,
    Pike,
    SwordAndBuckler,
    Sword,
    Drum,
    Rammer,
    None,
}

#[derive(Clone, Copy)]
pub struct Man {
    pub at: Point,
    /// Across his shoulders.
    pub size: f32,
    pub uniform: Uniform,
    pub gait: Gait,
}

impl Man {
    fn part(self, [x, y]: [f32; 2]) -> Point {
        self.at + Vec2::new(x, y) * self.size
    }

    fn oval(self, canvas: &mut Canvas, at: [f32; 2], radii: [f32; 2], colour: Color32) {
        canvas.oval(self.part(at), radii.map(|radius| radius * self.size), colour);
    }

    fn line(self, canvas: &mut Canvas, ends: [[f32; 2]; 2], width: f32, colour: Color32) {
        canvas.line(ends.map(|end| self.part(end)), width * self.size, colour);
    }

    pub fn paint(self, canvas: &mut Canvas, arms: Arms) {
        self.oval(canvas, [0.18, -0.22], [0.58, 0.44], SHADE);
        self.legs(canvas);
        if arms == Arms::Musket {
            let pack = if self.uniform.hat == Hat::Shako { BUFF } else { lit(FELT, 1.2) };
            self.line(canvas, [[-0.3, -0.36], [0.3, -0.36]], 0.26, pack);
        }
        self.shoulders(canvas);
        self.weapon(canvas, arms);
        self.hat(canvas);
    }

    fn legs(self, canvas: &mut Canvas) {
        let stride = match self.gait {
            Gait::Standing => return,
            Gait::Marching(is_left) => 0.5 * if is_left { 1.0 } else { -1.0 },
            Gait::Firing => 0.35,
            Gait::Running => 0.75,
        };
        for (x, y) in [(-0.18, stride), (0.18, -stride)] {
            self.line(canvas, [[x, 0.0], [x, y]], 0.24, self.uniform.trousers);
            self.line(canvas, [[x, y], [x, y * 1.3]], 0.2, BLACK);
        }
    }

    /// And all that shows of a rider, but for his hat.
    pub fn shoulders(self, canvas: &mut Canvas) {
        let coat = self.uniform.coat;
        self.oval(canvas, [0.0, 0.0], [0.56, 0.36], lit(coat, 0.42));
        self.oval(canvas, [-0.02, 0.02], [0.5, 0.3], coat);
        self.oval(canvas, [-0.27, 0.06], [0.17, 0.14], lit(coat, 1.35));
        match self.uniform.hat {
            Hat::Shako => {
                for x in [-0.4, 0.4] {
                    self.line(canvas, [[x, -0.12], [x, 0.12]], 0.16, PIPECLAY);
                }
            }
            Hat::Morion | Hat::Pot => {
                self.line(canvas, [[0.4, 0.22], [-0.3, -0.28]], 0.13, lit(self.uniform.badge, 1.2))
            }
            _ => self.line(canvas, [[0.36, 0.22], [0.2, -0.28]], 0.09, BLACK),
        }
    }

    fn weapon(self, canvas: &mut Canvas, arms: Arms) {
        match arms {
            // Men in rout have thrown everything away.
            _ if self.gait == Gait::Running => {}
            Arms::Musket => {
                let [butt, muzzle] = match self.gait {
                    Gait::Firing => [[0.26, 0.0], [0.12, 1.55]],
                    Gait::Standing => [[0.46, -0.1], [0.02, 1.15]],
                    _ => [[0.42, 0.42], [0.5, -0.6]],
                };
                self.line(canvas, [[-0.4, 0.1], [0.1, 0.6]], 0.19, lit(self.uniform.coat, 0.85));
                self.line(canvas, [butt, muzzle], 0.14, lit(WOOD, 0.7));
                self.line(
                    canvas,
                    [[butt[0].midpoint(muzzle[0]), butt[1].midpoint(muzzle[1])], muzzle],
                    0.07,
                    STEEL,
                );
                self.oval(canvas, [0.2, 0.62], [0.11; 2], SKIN);
            }
            Arms::Pike => {
                let tip = if matches!(self.gait, Gait::Marching(_)) { -2.2 } else { 2.8 };
                self.line(canvas, [[0.42, tip * -0.12], [0.42, tip]], 0.16, WOOD);
                self.line(canvas, [[0.4, tip * -0.12], [0.4, tip]], 0.08, ASH);
                self.line(canvas, [[0.41, tip], [0.41, tip * 1.14]], 0.12, STEEL);
            }
            Arms::Sword | Arms::SwordAndBuckler => {
                self.line(canvas, [[0.42, 0.1], [0.6, 1.0]], 0.09, STEEL);
                if arms == Arms::SwordAndBuckler {
                    self.oval(canvas, [-0.36, 0.38], [0.33, 0.24], BLACK);
                    self.oval(canvas, [-0.36, 0.38], [0.27, 0.18], BRASS);
                }
            }
            Arms::Drum => {
                self.oval(canvas, [-0.15, 0.52], [0.34; 2], self.uniform.badge);
                self.oval(canvas, [-0.15, 0.52], [0.25; 2], PIPECLAY);
                self.line(canvas, [[0.35, 0.2], [-0.1, 0.55]], 0.06, WOOD);
            }
            Arms::Rammer => {
                self.line(canvas, [[-0.3, -0.4], [0.5, 1.1]], 0.09, ASH);
                self.oval(canvas, [0.5, 1.1], [0.13; 2], BLACK);
            }
            Arms::None => {}
        }
    }

    pub fn hat(self, canvas: &mut Canvas) {
        let Uniform { coat, badge, hat, .. } = self.uniform;
        let patches: &[_] = match hat {
            Hat::Shako => &[
                ([0.0, 0.05], [0.25, 0.28], BLACK),
                ([-0.03, 0.02], [0.17; 2], lit(BLACK, 2.6)),
                ([0.0, 0.24], [0.08; 2], lit(badge, 1.4)),
            ],
            Hat::Bicorne => &[([0.0, 0.04], [0.48, 0.18], BLACK), ([0.1, 0.06], [0.08; 2], BRASS)],
            Hat::Kepi => &[
                ([0.0, 0.15], [0.21, 0.24], BLACK),
                ([0.0, 0.02], [0.22; 2], lit(coat, 0.55)),
                ([-0.02, 0.06], [0.15; 2], lit(coat, 1.1)),
            ],
            Hat::Slouch => &[
                ([0.0, 0.04], [0.26; 2], lit(FELT, 0.6)),
                ([-0.02, 0.05], [0.14, 0.16], lit(FELT, 1.35)),
            ],
            Hat::Morion => &[
                ([0.0, 0.04], [0.25, 0.37], lit(STEEL, 0.42)),
                ([-0.02, 0.04], [0.18, 0.24], STEEL),
                ([0.0, 0.04], [0.04, 0.3], lit(STEEL, 0.6)),
            ],
            Hat::Pot => &[
                ([0.0, -0.1], [0.22, 0.3], lit(STEEL, 0.4)),
                ([-0.02, 0.06], [0.2; 2], lit(STEEL, 0.85)),
            ],
            Hat::Broad => &[
                ([0.0, 0.04], [0.34; 2], FELT),
                ([0.0, 0.04], [0.18; 2], lit(FELT, 0.5)),
                ([-0.2, -0.1], [0.08, 0.2], PIPECLAY),
            ],
        };
        for &(at, radii, colour) in patches {
            self.oval(canvas, at, radii, colour);
        }
    }
}

/// A man lying on his face.
pub fn fallen(canvas: &mut Canvas, uniform: Uniform) {
    let man = Man { at: Point::ZERO, size: 0.26, uniform, gait: Gait::Standing };
    man.oval(canvas, [0.1, -0.3], [0.6, 1.2], Color32::from_black_alpha(45));
    for (x, spread) in [(-0.16, -0.4), (0.16, 0.25)] {
        man.line(canvas, [[x, -0.3], [spread, -1.3]], 0.28, uniform.trousers);
        man.line(canvas, [[spread, -1.3], [spread * 1.2, -1.52]], 0.24, BLACK);
        man.line(canvas, [[x * 2.0, 0.4], [spread * 2.4, 0.5 - spread * 1.4]], 0.2, uniform.coat);
    }
    man.oval(canvas, [0.0, 0.05], [0.4, 0.58], lit(uniform.coat, 0.9));
    man.oval(canvas, [0.0, 0.78], [0.22; 2], lit(FELT, 1.1));
    man.line(canvas, [[0.9, -0.9], [1.2, 0.8]], 0.1, WOOD);
}
