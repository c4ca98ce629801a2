//! What the men of each period wear.

use egui::Color32;
use galloper_core::umpire::{Colours, FigureKind};

use super::lit;
use crate::figures::Dress;

pub const BLACK: Color32 = Color32::from_rgb(26, 24, 26);
pub const STEEL: Color32 = Color32::from_rgb(214, 220, 226);
pub const WOOD: Color32 = Color32::from_rgb(92, 58, 32);
pub const BRASS: Color32 = Color32::from_rgb(214, 164, 70);
pub const PIPECLAY: Color32 = Color32::from_rgb(240, 236, 224);
pub const BUFF: Color32 = Color32::from_rgb(206, 170, 108);
const CADET_GREY: Color32 = Color32::from_rgb(146, 146, 148);
const BUTTERNUT: Color32 = Color32::from_rgb(160, 134, 96);
const SKY_BLUE: Color32 = Color32::from_rgb(128, 156, 200);

#[derive(Clone, Copy, Debug)]
pub struct Uniform {
    pub coat: Color32,
    pub trousers: Color32,
    pub hat: Hat,
    /// That of a plume, a sash or a saddle cloth, which is the side's own.
    pub badge: Color32,
    pub army: Colours,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hat {
    /// With epaulettes and cross-belts.
    Shako,
    /// An officer's.
    Bicorne,
    /// In the colour of the coat.
    Kepi,
    Slouch,
    /// With a comb.
    Morion,
    /// With a tail.
    Pot,
    /// Felt, with a broad brim and a feather.
    Broad,
}

impl Uniform {
    /// `badge` is the colour of the side.
    pub fn new(Dress { army, coat, .. }: Dress, badge: Color32) -> Self {
        let (usual, trousers, hat) = match army {
            Colours::Tricolour => (badge, PIPECLAY, Hat::Shako),
            Colours::Cross => (badge, CADET_GREY, Hat::Shako),
            Colours::Stripes => (lit(badge, 0.85), SKY_BLUE, Hat::Kepi),
            Colours::Saltire => (CADET_GREY, BUTTERNUT, Hat::Slouch),
            Colours::WhiteCross | Colours::RaggedStaff => (badge, BUFF, Hat::Morion),
            Colours::Roundels | Colours::Piles => (badge, lit(BUTTERNUT, 0.7), Hat::Broad),
        };
        let coat = coat.map_or(usual, |[r, g, b]| Color32::from_rgb(r, g, b));
        Self { coat, trousers, hat, badge, army }
    }

    /// As one kind of troops wears it.
    pub fn worn_by(self, kind: FigureKind) -> Self {
        match kind {
            FigureKind::Pike | FigureKind::Sword | FigureKind::Lancers => {
                Self { hat: Hat::Morion, ..self }
            }
            FigureKind::Harquebusiers => Self { hat: Hat::Pot, coat: BUFF, ..self },
            FigureKind::Shot | FigureKind::LightHorse => Self { hat: Hat::Broad, ..self },
            _ => self,
        }
    }

    pub fn for_an_officer(self) -> Self {
        let hat = match self.hat {
            Hat::Shako => Hat::Bicorne,
            Hat::Kepi | Hat::Slouch => Hat::Slouch,
            _ => Hat::Broad,
        };
        Self { hat, ..self }
    }

    /// As one man wears it, for a `whim` from 0 to 1. Coats fade, and the South wears what it has.
    pub fn worn(self, whim: f32) -> Self {
        let faded = Self { coat: lit(self.coat, 0.88 + 0.24 * whim), ..self };
        match (self.army, whim) {
            (Colours::Saltire, ..0.3) if self.coat == CADET_GREY => {
                Self { coat: BUTTERNUT, ..self }
            }
            (Colours::Saltire, 0.7..) => Self { hat: Hat::Kepi, ..faded },
            _ => faded,
        }
    }
}
