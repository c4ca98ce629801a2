//! Events in words, with the facts and results that the event log promises.

use std::fmt::Display;

use galloper_core::{
    chance::Percent,
    table::{Inches, PerSide, Piece, Side, UnitId},
    umpire::{Telling, count},
};

use crate::{
    common::{self, list},
    killer_beads::{Event, General, KillerBeads, Leash, Setup, Test, stages::losses::Loss},
};

type Words<'a> = common::Words<'a, KillerBeads>;

impl General {
    pub fn name(self, setup: &Setup) -> String {
        let first = &setup.command(self.division).name;
        match self.predecessors {
            0 => first.clone(),
            1 => format!("{first}'s successor"),
            later => format!("{first}'s successor no. {later}"),
        }
    }
}

pub fn tell(event: &Event, setup: &Setup) -> Telling {
    let words = common::Words(setup);
    match *event {
        Event::Arrived { command, is_blocked } => {
            words.arrived("beads.arrival", command, is_blocked)
        }
        Event::Initiative { rolls, first } => words.initiative(rolls, first),
        Event::Outside { unit, distance, leash, roll } => {
            words.outside(unit, distance, leash, roll)
        }
        Event::Moved(ref moved) => {
            words.moved("beads.move", moved, "They fight in this bound's Melee")
        }
        Event::Rode { general, is_fleeing: true, .. } => words
            .of_general("beads.ride", general, "is overrun, and gallops to the nearest unit")
            .detail(),
        Event::Rode { general, ref way, .. } => words
            .of_general("beads.ride", general, format_args!("rides {:.1}", way.length()))
            .fact("distance", way.length().on_tape())
            .routine(),
        Event::Struck { ref blow, ref rolls, beads } => words.blow(
            if blow.line.is_some() { "beads.fire" } else { "beads.melee" },
            blow,
            rolls,
            (beads, "bead"),
        ),
        Event::Tested { unit, test, roll, needs, passes } => {
            words.tested(unit, test, roll, needs, passes)
        }
        Event::Held { unit, roll, takes_a_bead } => words.held(unit, roll, takes_a_bead),
        Event::Retired { unit, retreat } => words.retreat("beads.retire", unit, retreat, "a stand"),
        Event::Transferred { general, ref from } => words.transferred(general, from),
        Event::Risked { general, beads, roll, risk, dies } => {
            words.risked(general, beads, roll, risk, dies)
        }
        Event::Lost { unit, beads, stands, roll, lost, due } => {
            words.lost(unit, [beads, stands, lost], roll, due)
        }
        Event::Replacement { general, roll, arrives } => words.replacement(general, roll, arrives),
    }
}

impl Words<'_> {
    fn of_general(&self, rule: &'static str, general: General, deed: impl Display) -> Telling {
        Telling::new(rule, format!("{} {deed}", general.name(self.0)))
            .fact("command", self.command(general.division))
            .about(Piece::Command(general.division))
    }

    fn initiative(&self, rolls: PerSide<u8>, first: Side) -> Telling {
        let army = self.0.armies[first].name.as_str();
        Telling::new("beads.initiative", format!("The {army} army moves first"))
            .because(format!("{} against {}", rolls[first], rolls[first.enemy()]))
            .rolled(10, &rolls.0)
            .thrown_by(&Side::BOTH)
            .result(army)
            .detail()
    }

    fn outside(
        &self,
        unit: UnitId,
        distance: Option<Inches>,
        leash: Leash,
        roll: Option<u8>,
    ) -> Telling {
        let values = &self.0.values;
        let (deed, result) = match leash {
            Leash::Free => ("may move all the same", "moves"),
            Leash::Halted => ("cannot move", "halts"),
            Leash::Half => ("moves at half speed", "half"),
            Leash::Retire => ("may only retire", "retires"),
        };
        let why = distance.map_or("It has no general".to_owned(), |distance| {
            format!("It is {distance:.1} from its general, and his radius is {}", values.radius)
        });
        let chance = roll.map(|_| format!(". It has a {} chance", values.radius_chance));
        self.of_unit("beads.radius", unit, deed)
            .because(why + &chance.unwrap_or_default())
            .rolled(100, roll.as_slice())
            .fact("distance", distance.map(Inches::on_tape))
            .result(result)
            .detail()
    }

    fn tested(&self, unit: UnitId, test: Test, roll: u8, needs: Percent, passes: bool) -> Telling {
        let (deed, result) =
            if passes { ("stands firm", "passes") } else { ("wavers, and takes a bead", "fails") };
        self.of_unit("beads.morale", unit, deed)
            .because(format!("Needs {} or less: {}", needs.0, test.working(&self.0.values)))
            .rolled(100, &[roll])
            .fact("level", test.level)
            .fact("casualties", test.casualties)
            .fact("penalty", test.penalty)
            .result(result)
            .detail()
    }

    fn held(&self, unit: UnitId, roll: u8, takes_a_bead: bool) -> Telling {
        let risk = self.0.values.hold_risk;
        let (deed, result) = if takes_a_bead {
            ("holds, and takes another bead", "casualty")
        } else {
            ("holds at no cost", "none")
        };
        self.of_unit("beads.hold", unit, deed)
            .because(format!("The risk was {risk}"))
            .rolled(100, &[roll])
            .result(result)
            .detail()
    }

    fn transferred(&self, general: General, from: &[(UnitId, u8)]) -> Telling {
        let beads: u16 = from.iter().map(|&(_, beads)| u16::from(beads)).sum();
        let shares = from.iter().map(|&(unit, beads)| format!("{beads} from {}", self.unit(unit)));
        let telling = self
            .of_general("beads.transfer", general, format_args!("takes {}", count(beads, "bead")))
            .because(list(shares))
            .result(beads);
        from.iter().fold(telling.detail(), |telling, &(unit, _)| telling.about(Piece::Unit(unit)))
    }

    fn risked(&self, general: General, beads: u16, roll: u8, risk: Percent, dies: bool) -> Telling {
        let values = &self.0.values;
        let odds = format!("With {}, his risk was {risk}", count(beads, "bead"));
        let telling = if dies {
            let sequel = if values.beads_return { ". They go back to their units" } else { "" };
            self.of_general("beads.officer", general, "falls dead")
                .because(odds + sequel)
                .result("dies")
                .news()
        } else {
            self.of_general("beads.officer", general, "lives")
                .because(odds)
                .result("lives")
                .detail()
        };
        telling.rolled(100, &[roll]).fact("beads", beads)
    }

    fn lost(
        &self,
        unit: UnitId,
        [beads, stands, lost]: [u8; 3],
        roll: Option<u8>,
        due: Loss,
    ) -> Telling {
        let deed = match lost {
            0 => format!("keeps its stands, and its {}", count(beads, "bead")),
            _ if lost == stands => "is destroyed".to_owned(),
            _ => format!("loses {}", count(lost, "stand")),
        };
        let telling = self
            .of_unit("beads.loss", unit, deed)
            .because(format!("{}: {due}", count(beads, "bead")))
            .rolled(100, roll.as_slice())
            .fact("beads", beads)
            .fact("stands", stands)
            .fact("left", if lost == 0 { beads } else { 0 })
            .result(lost);
        if lost == stands { telling.news() } else { telling.detail() }
    }

    fn replacement(&self, general: General, roll: u8, arrives: bool) -> Telling {
        let chance = self.0.values.replacement;
        let (deed, sequel, result) = if arrives {
            ("takes command", ". He takes no beads in the next bound", "arrives")
        } else {
            ("has not come", "", "none")
        };
        self.of_general("beads.replacement", general, deed)
            .because(format!("The chance was {chance}{sequel}"))
            .rolled(100, &[roll])
            .result(result)
    }
}
