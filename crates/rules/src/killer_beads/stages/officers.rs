//! Kill the Officer, and Officer Replacement.

use galloper_core::table::{Ranking, Whereabouts};

use crate::killer_beads::{Event, LiveField, Umpire};

/// A general who lives is rid of his beads. One who dies takes them with him, unless the option
/// sends them back.
pub fn kill(mut field: LiveField, mut umpire: Umpire) {
    let setup = umpire.setup();
    for command in &setup.commands {
        let general = field.general(command.id);
        let leader = field.leader_mut(command.id);
        leader.state.is_new = false;
        let beads = leader.state.beads();
        let burden = std::mem::take(&mut leader.state.burden);
        if beads == 0 {
            continue;
        }
        let risk = setup.values.bead_risk.times(beads);
        let roll = umpire.dice.d100();
        let dies = risk.covers(roll);
        umpire.announce(command.side, Event::Risked { general, beads, roll, risk, dies });
        if dies {
            leader.at = None;
            leader.state.deaths = general.predecessors.saturating_add(1);
        }
        if dies && setup.values.beads_return {
            for (id, beads) in burden {
                if let Some(unit) = field.regiment_mut(id) {
                    unit.troops.add_beads(beads);
                }
            }
        }
    }
}

/// The new man appears with the unit in the middle of his division.
pub fn replace(mut field: LiveField, mut umpire: Umpire) {
    let setup = umpire.setup();
    for command in &setup.commands {
        let (leader, units) = (field.leader(command.id), field.of_command(command.id));
        if leader.at.is_some() || leader.whereabouts != Whereabouts::OnTable {
            continue;
        }
        let remoteness =
            |at| units.clone().map(|unit| unit.body.centre().distance(at)).sum::<f32>();
        let Some(middle) = units.clone().least_by(|unit| remoteness(unit.body.centre())) else {
            continue;
        };
        let post = field.place_behind(command.side, &middle.body);
        drop(units);
        let general = field.general(command.id);
        let roll = umpire.dice.d100();
        let arrives = setup.values.replacement.covers(roll);
        umpire.announce(command.side, Event::Replacement { general, roll, arrives });
        if arrives {
            let leader = field.leader_mut(command.id);
            leader.at = Some(post);
            leader.state.is_new = true;
        }
    }
}
