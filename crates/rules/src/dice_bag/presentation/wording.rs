//! Events in words, with the facts and results that the event log promises.

use galloper_core::{
    table::{CommandId, PerSide, Piece, Side, UnitId},
    umpire::{Telling, count},
};

use crate::{
    common::{self, list},
    dice_bag::{DiceBag, Die, Event, Face, Rally, Setup},
};

type Words<'a> = common::Words<'a, DiceBag>;

pub fn tell(event: &Event, setup: &Setup) -> Telling {
    let words = common::Words(setup);
    match *event {
        Event::Arrived { command, is_blocked } => words.arrived("bag.arrival", command, is_blocked),
        Event::Filled { armies } => words.filled(armies),
        Event::Drawn { die, black_left } => words.drawn(die, black_left),
        Event::Passed { side, is_final } => {
            let dice = if is_final { "all its remaining dice" } else { "a die" };
            Telling::new("bag.pass", format!("The {} army passes {dice}", words.army(side)))
                .routine()
        }
        Event::Ordered { commander, face, ref units } => words.ordered(commander, face, units),
        Event::Moved(ref moved) => words.moved("bag.move", moved, "They fight when the draw ends"),
        Event::Rode { officer, ref way, is_fleeing: false } => {
            words.rode("bag.ride", Piece::Officer(officer), way)
        }
        Event::Rode { officer, ref way, .. } => words
            .rode("bag.ride", Piece::Officer(officer), way)
            .because("He is overrun, and gallops to the nearest unit"),
        Event::Sprung { unit, victim, face } => words
            .of_unit(
                "bag.ambush",
                unit,
                format_args!("springs its ambush on {}", words.unit(victim)),
            )
            .fact("target", words.unit(victim))
            .result(face.name().to_lowercase())
            .about(Piece::Unit(victim))
            .detail(),
        Event::Struck { ref blow, ref rolls, hits } => words.blow(
            if blow.line.is_some() { "bag.fire" } else { "bag.melee" },
            blow,
            rolls,
            (hits, "hit"),
        ),
        Event::Weakened { unit, points, cohesion, routs } => {
            words.weakened(unit, points, cohesion, routs)
        }
        Event::OfficerAtRisk { command, unit, hits, dice, falls } => {
            words.at_risk(command, unit, hits, dice, falls)
        }
        Event::Tested { unit, cohesion, dice, passes } => {
            words.tested(unit, cohesion, dice, passes)
        }
        Event::FellBack { unit, retreat } => words.retreat("bag.retreat", unit, retreat, "a point"),
        Event::Rallied { unit, rally, dice, regained, maximum } => {
            words.rallied(unit, rally, dice, regained, maximum)
        }
        Event::Counted { side, routed, breaks_at } => Telling::new(
            "bag.army",
            format!("The {} army has lost {}", words.army(side), count(routed, "unit")),
        )
        .because(format!("It breaks at {breaks_at}"))
        .result(routed)
        .routine(),
    }
}

impl Words<'_> {
    fn army(&self, side: Side) -> &str {
        &self.0.armies[side].name
    }

    fn filled(&self, armies: PerSide<u16>) -> Telling {
        let (red, black) = (self.0.values.red_dice, self.0.values.black_dice);
        let [one, two] = Side::BOTH.map(|side| format!("{} {}", armies[side], self.army(side)));
        Telling::new("bag.fill", "The bag is filled")
            .because(format!("{one}, {two}, {red} red and {black} black"))
            .fact("armies", armies.0.to_vec())
            .fact("red", red)
            .fact("black", black)
            .detail()
    }

    fn drawn(&self, die: Die, black_left: u8) -> Telling {
        let told = |headline: &str, result: &str| Telling::new("bag.draw", headline).result(result);
        match die {
            Die::Army(side) => told(&format!("A {} die", self.army(side)), "army").routine(),
            Die::Red => told("A red die: the guns fire", "red").routine(),
            Die::Black if black_left == 0 => {
                told("The last black die ends the draw", "black").detail()
            }
            Die::Black => {
                told(&format!("A black die, with {black_left} to come"), "black").detail()
            }
        }
    }

    fn ordered(&self, commander: CommandId, face: Face, units: &[UnitId]) -> Telling {
        let (name, names) = (self.command(commander), units.iter().map(|&unit| self.unit(unit)));
        let telling = Telling::new("bag.order", format!("{name} orders {}", face.name()))
            .because(list(names.clone()))
            .fact("commander", name)
            .fact("units", names.collect::<Vec<_>>())
            .result(face.name().to_lowercase());
        units.iter().fold(telling.detail(), |telling, &unit| telling.about(Piece::Unit(unit)))
    }

    fn weakened(&self, unit: UnitId, points: u8, cohesion: u8, routs: bool) -> Telling {
        let working = format!("It loses {}, and has Cohesion {cohesion}", count(points, "point"));
        let telling = if routs {
            self.of_unit("bag.cohesion", unit, "routs").result("routs").news()
        } else {
            self.of_unit("bag.cohesion", unit, "is weakened").result("weakened").routine()
        };
        telling.because(working).fact("points", points).fact("cohesion", cohesion)
    }

    fn at_risk(
        &self,
        command: CommandId,
        unit: UnitId,
        hits: u8,
        dice: [u8; 2],
        falls: bool,
    ) -> Telling {
        let (values, total) = (&self.0.values, dice[0] + dice[1]);
        let telling = if falls {
            self.of_command("bag.officer", command, "falls").result("falls").news()
        } else {
            self.of_command("bag.officer", command, "is unhurt").result("unhurt").detail()
        };
        telling
            .because(format!(
                "He is with {}: {total} and {}, and {} would fell him",
                self.unit(unit),
                count(hits, "hit"),
                values.falls_on
            ))
            .rolled(6, &dice)
            .fact("hits", hits)
            .about(Piece::Unit(unit))
    }

    fn tested(&self, unit: UnitId, cohesion: u8, dice: [u8; 2], passes: bool) -> Telling {
        let total = dice[0] + dice[1];
        let (deed, result) =
            if passes { ("stands firm", "passes") } else { ("gives way", "fails") };
        self.of_unit("bag.morale", unit, deed)
            .because(format!("It rolls {total}, and needs under {cohesion}, its Cohesion"))
            .rolled(6, &dice)
            .fact("cohesion", cohesion)
            .result(result)
            .detail()
    }

    fn rallied(
        &self,
        unit: UnitId,
        rally: Rally,
        dice: [u8; 2],
        regained: u8,
        maximum: u8,
    ) -> Telling {
        let (values, total) = (&self.0.values, dice[0] + dice[1]);
        let deed = if regained > 0 {
            format!("rallies to Cohesion {}", rally.cohesion.saturating_add(regained))
        } else {
            format!("fails to rally, and will never be above {maximum} again")
        };
        self.of_unit("bag.rally", unit, deed)
            .because(format!("It rolls {total}, and needs {} or more", values.rally_on))
            .rolled(6, &dice)
            .fact("distance", rally.distance.on_tape())
            .fact("cohesion", rally.cohesion)
            .fact("maximum", rally.maximum)
            .fact("new_maximum", maximum)
            .result(regained)
            .detail()
    }
}
