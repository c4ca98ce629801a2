//! Lengths as a rule set's players speak of them: in inches, or in centimetres.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::table::Inches;

const CM_TO_THE_INCH: f64 = 2.54;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cm(pub f32);

impl Cm {
    pub fn inches(self) -> Inches {
        Inches(self.0 / CM_TO_THE_INCH as f32)
    }
}

impl fmt::Display for Cm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} cm", self.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    #[default]
    Inches,
    Centimetres,
}

impl Measure {
    /// How many of its marks make an inch.
    pub fn to_the_inch(self) -> f64 {
        match self {
            Self::Inches => 1.0,
            Self::Centimetres => CM_TO_THE_INCH,
        }
    }

    /// One mark on the tape.
    pub fn unit(self) -> Inches {
        match self {
            Self::Inches => Inches(1.0),
            Self::Centimetres => Cm(1.0).inches(),
        }
    }

    /// A length, ready to print. It takes a precision as [`Inches`] does.
    pub fn of(self, length: Inches) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Inches => fmt::Display::fmt(&length, f),
            Self::Centimetres => {
                // Rulings are made to a hundredth of an inch. Rounding up from the least length
                // that reads the same makes "10 cm" appear just when it is within 10 cm.
                let least = (length.on_tape() - 0.005).max(0.0) * CM_TO_THE_INCH;
                let cm = (least * 10.0).ceil() / 10.0;
                write!(f, "{} cm", if f.precision() == Some(0) { cm.round() } else { cm })
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tape_in_centimetres_agrees_with_the_ruling() {
        for limit in [5.0, 10.0, 15.0, 20.0, 25.0, 30.0].map(Cm) {
            assert_eq!(Measure::Centimetres.of(limit.inches()).to_string(), limit.to_string());
            for thousandths in -30i8..30 {
                let length = limit.inches() + Inches(f32::from(thousandths) / 1000.0);
                let shown = Measure::Centimetres.of(length).to_string();
                let shown = Cm(shown.trim_end_matches(" cm").parse().unwrap());
                assert_eq!(shown <= limit, length.within(limit.inches()), "{length:?}");
            }
        }
    }
}
