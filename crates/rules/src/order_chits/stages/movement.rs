//! Movement: formations change, then both sides move together, and then the riders.

use galloper_core::table::{
    Body, Check, Inches, Manoeuvre, Mover, Plot, Pose, UnitId, Urge, move_together,
};

use crate::order_chits::{
    Event, Field, Formation, LiveField, Marking, Regiment, Umpire, event::Halt, regiment::Contact,
};

pub fn move_everyone(mut field: LiveField, mut umpire: Umpire) {
    for id in field.regiments.ids() {
        field.change_formation(id, &mut umpire);
    }
    field.move_regiments(&mut umpire);
    field.move_officers(&mut umpire);
    field.ride_on(&mut umpire);
}

impl Field {
    pub fn follow(&self, regiment: &Regiment, plot: &Plot) -> Manoeuvre {
        Manoeuvre::new(&self.setup.ground, &regiment.body, plot, regiment.pace(self.values()))
    }

    /// The move that a Move or a D chit makes if nobody is in the way.
    pub fn manoeuvre(&self, regiment: &Regiment, marking: &Marking) -> Option<Manoeuvre> {
        match marking {
            Marking::Move(plot) => Some(self.follow(regiment, plot)),
            Marking::Disengage => {
                let allowance = regiment.pace(self.values()).country;
                Some(Manoeuvre::slide(
                    &self.setup.ground,
                    &regiment.body,
                    self.way_back(regiment),
                    allowance,
                ))
            }
            _ => None,
        }
    }

    /// Where a unit would stand in a new formation, if there is room. It cannot form anywhere that
    /// a move could not take it.
    pub fn reformed(&self, regiment: &Regiment, into: Formation, pose: Pose) -> Option<Body> {
        let may_stand = |body: &Body| self.may_stand(regiment, body);
        self.room_to_form(regiment, (into.shape(), pose), self.values().standoff, may_stand)
    }

    /// Where a marking would leave a unit if nobody else moved. A charge has no such place.
    pub fn end_of(&self, regiment: &Regiment, marking: &Marking) -> Option<Body> {
        match *marking {
            Marking::Form { into, facing } => {
                let pose = regiment.body.pose();
                self.reformed(
                    regiment,
                    into,
                    Pose { facing: facing.unwrap_or(pose.facing), ..pose },
                )
            }
            _ => self.manoeuvre(regiment, marking).map(|manoeuvre| manoeuvre.end()),
        }
    }

    fn change_formation(&mut self, id: UnitId, umpire: &mut Umpire) {
        let regiment = &self.regiments[id];
        let Some(marking @ &Marking::Form { into, .. }) = regiment.troops.plotted() else { return };
        let body = self.end_of(regiment, marking);
        umpire.announce(
            regiment.side,
            Event::Formed { unit: regiment.id, into, had_room: body.is_some() },
        );
        if let Some(body) = body {
            let regiment = &mut self.regiments[id];
            regiment.body = body;
            regiment.troops.formation = into;
        }
    }

    /// `all` are those who take part in the phase.
    fn mover(&self, regiment: &Regiment, all: &[UnitId]) -> Mover {
        let (values, marking) = (self.values(), regiment.troops.plotted());
        let charge = match marking {
            Some(&Marking::Charge(target)) => {
                all.binary_search(&target).ok().zip(regiment.charge_reach(values))
            }
            _ => None,
        };
        let (urge, allowance) = match charge {
            Some((target, reach)) => (Urge::Charge(target), reach),
            None => {
                let manoeuvre = marking.and_then(|marking| self.manoeuvre(regiment, marking));
                (manoeuvre.map_or(Urge::Stay, Urge::Follow), regiment.pace(values).country)
            }
        };
        Mover { side: regiment.side, body: regiment.body.clone(), urge, allowance }
    }

    fn move_regiments(&mut self, umpire: &mut Umpire) {
        let all = self.regiments.ids();
        let movers = self.regiments.iter().map(|regiment| self.mover(regiment, &all)).collect();
        let moves = move_together(&self.setup.ground, movers, self.values().standoff);
        let before = self.regiments.clone();
        let before = Vec::from_iter(before.iter());
        for ((regiment, was), moved) in self.regiments.iter_mut().zip(&before).zip(moves) {
            let (unit, spent) = (was.id, moved.spent);
            regiment.body = moved.body;
            let halt = moved.check.map(|check| match check {
                Check::Enemy(by) => Halt::Enemy(before[by].id),
                Check::Crowded(by) => Halt::Crowded(before[by].id),
                Check::Contact(with) => {
                    let contact = Contact {
                        with: before[with].id,
                        on_flank: before[with].body.is_flanked_by(&was.body),
                    };
                    regiment.troops.contact = Some(contact);
                    Halt::Contact(contact)
                }
            });
            match was.troops.plotted() {
                Some(&Marking::Charge(target)) => {
                    umpire.announce(was.side, Event::Charged { unit, target, spent, halt })
                }
                Some(Marking::Move(_) | Marking::Disengage)
                    if spent > Inches::ZERO || halt.is_some() =>
                {
                    umpire.announce(was.side, Event::Moved { unit, spent, halt });
                }
                _ => {}
            }
        }
    }
}
