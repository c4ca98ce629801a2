//! The record of one unit's move, and its words.

use galloper_core::{
    table::{Arm, Inches, Path, Piece, UnitId},
    umpire::{Motion, Telling},
};
use serde::{Deserialize, Serialize};

use super::{Formation, Halt, Marched, Marching};
use crate::common::{Regiment, Words, list};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moved {
    pub unit: UnitId,
    /// The way that a column's stands follow, from where its tail was.
    track: Option<Path>,
    pub spent: Inches,
    pub formed: Option<Formation>,
    pub halt: Option<Halt>,
}

impl Moved {
    pub fn new<R: Marching>(was: &Regiment<R>, marched: &Marched<R>) -> Self {
        let formed = Some(marched.unit.formation()).filter(|&now| now != was.formation());
        let stands = was.body.stands().rev().map(|stand| stand.centre);
        let path = (was.is_in_file() && formed.is_none()).then(|| marched.trail.path());
        let faces_about = |path: &Path| path.at(Inches::ZERO).1.dot(was.body.pose().facing) < 0.0;
        let path = path.filter(|path| path.points().len() > 1 && !faces_about(path));
        let track = path.map(|path| stands.collect::<Path>().then(&path));
        Self { unit: was.id, track, spent: marched.spent, formed, halt: marched.halt }
    }

    pub fn motion(&self) -> Option<Motion<'_>> {
        Some(Motion { piece: Piece::Unit(self.unit), path: self.track.as_ref()? })
    }
}

impl<R: Marching> Words<'_, R> {
    /// `sequel` says what follows if the move ends in contact.
    pub fn moved(&self, rule: &'static str, moved: &Moved, sequel: &str) -> Telling {
        let &Moved { unit, spent, formed, halt, .. } = moved;
        let marches =
            (spent > Inches::ZERO).then(|| format!("moves {:.1}", R::INFO.measure.of(spent)));
        let forms = formed.map(|into| match (into, self.0.unit(unit).1.arm) {
            (Formation::Line, Arm::Guns) => "unlimbers",
            (Formation::Column, Arm::Guns) => "limbers up",
            (Formation::Line, _) => "forms line",
            (Formation::Column, _) => "forms column",
        });
        let deed = list(marches.as_deref().into_iter().chain(forms));
        let (why, result) = match halt {
            Some(Halt::Contact(enemy)) => {
                return (self.of_unit(rule, unit, format_args!("attacks {}", self.unit(enemy))))
                    .because(sequel)
                    .fact("distance", spent.on_tape())
                    .result("contact")
                    .about(Piece::Unit(enemy))
                    .detail();
            }
            Some(Halt::Queue) => ("It waits its turn to cross".to_owned(), "queues"),
            Some(Halt::Crowded(by)) => (format!("{} is in the way", self.unit(by)), "crowded"),
            Some(Halt::KeptOff(by)) => (format!("It halts short of {}", self.unit(by)), "halts"),
            Some(Halt::NoRoomToForm) => {
                ("It has no room to change formation".to_owned(), "no-room")
            }
            Some(Halt::Forbidden) => ("It may go no further".to_owned(), "forbidden"),
            None => (String::new(), "moves"),
        };
        self.of_unit(rule, unit, if deed.is_empty() { "stands still" } else { &deed })
            .because(why)
            .fact("distance", spent.on_tape())
            .result(result)
            .routine()
    }
}
