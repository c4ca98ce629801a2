//! What a fog adds to every view: the ground in sight, lost enemies, gunfire and the age of it all.

use std::sync::Arc;

use galloper_core::{
    table::{Inches, OfficerId, Piece, Point},
    umpire::{DynView, Enquiry, Knowledge, Line, Mark, Tone},
};

use crate::{
    paint::{Ramp, Shading},
    study::{Aspect, Study},
};

/// The line that points to gunfire starts and ends this far from the commander.
const GUNFIRE: [Inches; 2] = [Inches(2.5), Inches(8.0)];

impl Study {
    pub(crate) fn befog(&mut self, view: &DynView, knowledge: &Knowledge, enquiry: &Enquiry) {
        if self.aspect == Aspect::Table {
            self.shade_the_unseen(view, knowledge, enquiry);
        } else {
            self.notes.extend(knowledge.caveat());
        }
        self.marks.extend(lost_to_sight(view, knowledge));
        for (quarter, &eye) in
            knowledge.gunfire.iter().zip(knowledge.eyes.first().into_iter().cycle())
        {
            let [from, to] =
                GUNFIRE.map(|it| view.setup.ground.nearest_inside(eye + quarter.heading() * it));
            let path = vec![from, to].into();
            self.marks.push(Mark::Route {
                side: self.side,
                line: Line::Gunfire,
                path,
                command: None,
            });
            let meaning = format!("Gunfire to the {}, out of sight", quarter.name());
            self.marks.push(Mark::Badge {
                at: to,
                text: "gunfire".to_owned(),
                tone: Tone::Warning,
                meaning,
            });
        }
    }

    fn shade_the_unseen(&mut self, view: &DynView, knowledge: &Knowledge, enquiry: &Enquiry) {
        let (ground, army) = (&view.setup.ground, &view.setup.armies[self.side]);
        let mut rides = enquiry.rides.iter();
        let ride: Option<Point> =
            rides.find(|(id, _)| *id == OfficerId::commanding(self.side)).map(|it| it.1);
        self.title = match (knowledge.is_from_the_saddle(), ride) {
            _ if knowledge.eyes.is_empty() => "The table as it was set out".to_owned(),
            (true, Some(_)) => format!("What {} would see from there", army.commander),
            (true, None) => format!("What {} can see", army.commander),
            (false, _) => format!("What the {} troops can see", army.name),
        };
        let seen = knowledge.field_of_view(ground, ride);
        self.shading = Some(Arc::new(Shading::new(ground.size(), Ramp::Fog, &seen, 2)));
    }
}

/// A name where each command was last known to be, if it has nothing else on the table.
fn lost_to_sight<'a>(
    view: &'a DynView,
    knowledge: &'a Knowledge,
) -> impl Iterator<Item = Mark> + 'a {
    view.forces.commands.iter().filter_map(|command| {
        let (id, piece) = (command.id, Piece::Command(command.id));
        let is_unmarked = view.forces.place_of(piece).is_none() && view.setup.command(id).fights();
        let at = knowledge.last_known(id)?.at.filter(|_| is_unmarked)?;
        let text = format!(
            "{}, gone since {}",
            view.details.name(piece),
            knowledge.date_of(id, &view.setup)?
        );
        Some(Mark::Note { at, text, tone: Tone::Past, command: Some(id) })
    })
}
