//! The words for movement, fire, morale and charges.

use galloper_core::{
    table::{Inches, Piece, UnitId},
    umpire::{Telling, count},
};

use crate::order_chits::{
    Formation, Morale, Setup, Values,
    clash::{self, Clash, Strength},
    event::{Halt, Retreat},
    stages::morale::{Cause, Test},
    volley::{self, Volley},
};

pub struct Words<'a>(pub &'a Setup);

impl Volley {
    /// How its `dice` are reckoned.
    pub fn working(&self, dice: usize, values: &Values) -> String {
        let factors = self.factors.iter().map(|&factor| {
            let name = match factor {
                volley::Factor::Moving => "moving",
                volley::Factor::Shaken => "shaken",
                volley::Factor::Skirmishing => "skirmishing",
                volley::Factor::Cover => "cover",
                volley::Factor::OpenOrder => "open order",
                volley::Factor::Dense => "dense target",
                volley::Factor::Enfilade => "enfilade",
            };
            format!(", {name} ×{}", f32::from(factor.percent(values)) / 100.0)
        });
        let stands = count(self.stands, "stand");
        let dice = if dice == 1 { "1 die".to_owned() } else { format!("{dice} dice") };
        format!(
            "{stands} ×{} at {:.1}{}: {dice}",
            self.dice_a_stand,
            self.range(),
            factors.collect::<String>()
        )
    }
}

impl Test {
    /// What it `needs`, and why.
    pub fn working(&self, needs: i16, setup: &Setup) -> String {
        let values = &setup.values;
        let penalties = ["lost stands", "being unsteady", "being flanked"]
            .into_iter()
            .zip(self.penalties(values));
        let penalties =
            penalties.filter(|&(_, by)| by > 0).map(|(name, by)| format!(", +{by} for {name}"));
        let help = self
            .helper
            .map(|helper| format!(", −{} for {}", helper.benefit, helper.who.name(setup)));
        let modifiers: String = help.into_iter().chain(penalties).collect();
        let plain = self.bmp + values.morale_margin + 1;
        if modifiers.is_empty() {
            format!("{needs} or more")
        } else {
            format!("{needs} or more ({plain} for its quality{modifiers})")
        }
    }
}

impl Strength {
    fn working(&self, setup: &Setup) -> String {
        let factors = self.factors.iter().map(|&factor| {
            let name = match factor {
                clash::Factor::Shaken => "shaken",
                clash::Factor::Unready => "unready",
                clash::Factor::Flank => "flank",
                clash::Factor::Mounted => "mounted",
                clash::Factor::Uphill => "uphill",
                clash::Factor::Cover => "cover",
            };
            format!(", {name} {:+}", factor.worth(&setup.values))
        });
        let help =
            self.helper.map(|helper| format!(", {} +{}", helper.who.name(setup), helper.benefit));
        count(self.stands, "stand") + &help.into_iter().chain(factors).collect::<String>()
    }
}

impl Words<'_> {
    /// A telling whose headline starts with a unit's name.
    fn of(&self, rule: &'static str, unit: UnitId, deed: impl AsRef<str>) -> Telling {
        let telling = Telling::new(rule, format!("{} {}", self.0.unit_name(unit), deed.as_ref()));
        telling.about(Piece::Unit(unit)).fact("unit", self.0.unit_name(unit))
    }

    fn at(&self, telling: Telling, target: UnitId) -> Telling {
        telling.about(Piece::Unit(target)).fact("target", self.0.unit_name(target))
    }

    pub fn fired(&self, volley: &Volley, rolls: &[u8], is_halved: bool, figures: u8) -> Telling {
        let values = &self.0.values;
        let effect = if figures == 0 { "no effect".to_owned() } else { count(figures, "figure") };
        let telling = self.of(
            "chits.fire",
            volley.firer,
            format!("fires on {}: {effect}", self.0.unit_name(volley.target)),
        );
        let halved = if is_halved { ", halved on a unit disengaging" } else { "" };
        let telling = telling.because(format!(
            "{}, hitting on {}{halved}",
            volley.working(rolls.len(), values),
            values.hit_on
        ));
        let telling = self
            .at(telling, volley.target)
            .rolled(6, rolls)
            .fact("range", volley.range().on_tape());
        telling.result(figures).detail()
    }

    pub fn lost_stands(&self, unit: UnitId, lost: u8, left: u8) -> Telling {
        let deed = if left == 0 {
            "is destroyed".to_owned()
        } else {
            format!("loses {}, and has {left}", count(lost, "stand"))
        };
        let telling = self.of("chits.loss", unit, deed).fact("left", left).result(lost);
        if left == 0 { telling } else { telling.detail() }
    }

    pub fn tested(
        &self,
        unit: UnitId,
        cause: Cause,
        test: &Test,
        (dice, needs): ([u8; 2], i16),
        [was, now]: [Morale; 2],
    ) -> Telling {
        let (why, key) = match cause {
            Cause::LostStand => ("After losing a stand", "lost-stand"),
            Cause::LostCharge => ("After losing a charge", "lost-charge"),
            Cause::FriendRouted => ("With a friend in rout", "friend-routed"),
            Cause::LeaderFell => ("With its leader fallen", "leader-fell"),
            Cause::Rally => ("To rally", "rally"),
        };
        let deed = match (was, now) {
            _ if was == now && cause == Cause::Rally => "does not rally",
            _ if was == now => "stands firm",
            (Morale::Routed, _) => "rallies, still shaken",
            (_, Morale::Good) => "rallies",
            (_, Morale::Shaken) => "is shaken",
            (_, Morale::Routed) => "routs",
        };
        let telling = self
            .of("chits.morale", unit, deed)
            .because(format!("{why} it needed {}", test.working(needs, self.0)));
        let telling = telling.rolled(6, &dice).fact("cause", key).fact("needs", needs);
        let telling = telling
            .fact("benefit_from", test.helper.map(|helper| helper.who.name(self.0)))
            .result(now.to_string());
        if was == now { telling.detail() } else { telling }
    }

    pub fn fell_back(&self, unit: UnitId, is_routed: bool, retreat: Retreat) -> Telling {
        let verb = if is_routed { "runs" } else { "falls back" };
        let tell =
            |deed: String, result: &str| self.of("chits.fall-back", unit, deed).result(result);
        match retreat {
            Retreat::By(distance) => tell(format!("{verb} {distance:.1}"), "retires")
                .fact("distance", distance.on_tape())
                .detail(),
            Retreat::OffTheTable => tell(format!("{verb} off the table"), "gone"),
            Retreat::Trapped => tell("is trapped".to_owned(), "trapped")
                .because("With no way back, it stays and loses a stand"),
        }
    }

    pub fn formed(&self, unit: UnitId, into: Formation, had_room: bool) -> Telling {
        if had_room {
            return self
                .of("chits.formation", unit, format!("is now {into}"))
                .result(into.to_string())
                .routine();
        }
        self.of("chits.formation", unit, "has no room to change formation").result("no-room")
    }

    pub fn moved(&self, unit: UnitId, spent: Inches, halt: Option<Halt>) -> Telling {
        let telling = self
            .of("chits.move", unit, format!("spends {spent:.1} of its move"))
            .fact("spent", spent.on_tape());
        match halt {
            Some(Halt::Enemy(by)) => {
                telling.because(format!("It is stopped by {}", self.0.unit_name(by))).routine()
            }
            Some(Halt::Crowded(by)) => telling
                .because(format!("It stops short of {}, for want of room", self.0.unit_name(by)))
                .routine(),
            _ => telling.routine(),
        }
    }

    pub fn charged(
        &self,
        [unit, target]: [UnitId; 2],
        spent: Inches,
        halt: Option<Halt>,
    ) -> Telling {
        let (target, deed, result) = match halt {
            Some(Halt::Contact(contact)) if contact.on_flank => {
                (contact.with, "charges the flank of", "flank")
            }
            Some(Halt::Contact(contact)) => (contact.with, "charges home on", "contact"),
            Some(Halt::Enemy(by)) => (by, "is met in its charge by", "met"),
            _ if spent == Inches::ZERO => (target, "does not get under way against", "balks"),
            _ => (target, "falls short of", "short"),
        };
        let telling = self.of("chits.charge", unit, format!("{deed} {}", self.0.unit_name(target)));
        self.at(telling, target).fact("spent", spent.on_tape()).result(result)
    }

    /// The end of a charge that needs no roll.
    pub fn unopposed(&self, [unit, target]: [UnitId; 2], deed: &str, result: &str) -> Telling {
        self.at(
            self.of("chits.charge", unit, format!("{deed} {}", self.0.unit_name(target))),
            target,
        )
        .result(result)
    }

    pub fn clashed(
        &self,
        clash: &Clash,
        dice: [[u8; 2]; 2],
        totals: [i16; 2],
        is_mutual: bool,
        figures: u8,
    ) -> Telling {
        let Clash { attack, defence } = clash;
        let rolls = dice.map(|[one, other]| one + other);
        let (margin, attacker, defender) =
            (totals[0].saturating_sub(totals[1]), attack.units[0], defence.units[0]);
        let (deed, result) = match margin {
            0 if is_mutual => ("rebounds from", "drawn"),
            1.. => ("beats", "attacker"),
            _ => ("is repulsed by", "defender"),
        };
        let sides = [(attack, rolls[0], totals[0]), (defence, rolls[1], totals[1])];
        let [ours, theirs] = sides.map(|(side, roll, total)| {
            format!("{total} (rolled {roll}, {})", side.working(self.0))
        });
        let tie = if margin == 0 && !is_mutual { ". The defender holds on a tie" } else { "" };
        let cost = if figures == 0 {
            String::new()
        } else {
            format!(". The loser loses {}", count(figures, "figure"))
        };
        let telling =
            self.of("chits.melee", attacker, format!("{deed} {}", self.0.unit_name(defender)));
        let telling = attack.units[1..]
            .iter()
            .fold(telling, |telling, &unit| telling.about(Piece::Unit(unit)));
        let telling =
            self.at(telling, defender).because(format!("{ours} against {theirs}{tie}{cost}"));
        let throwers = [attacker, defender].map(|unit| self.0.unit(unit).0.side);
        telling
            .rolled(6, dice.as_flattened())
            .thrown_by(&throwers)
            .fact("margin", margin)
            .result(result)
    }
}
