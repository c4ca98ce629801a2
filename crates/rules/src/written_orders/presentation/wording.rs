//! Events in words, with the dice and facts that the event log promises for each rule.

use std::cmp::Ordering;

use galloper_core::{
    table::{
        Arm, CommandId, Junction,
        Piece::{self, Command, Courier, Officer, Unit},
        Side, UnitId,
    },
    umpire::{Telling, count},
};

use crate::{
    common::list,
    written_orders::{
        Event, Letter, Setup,
        combat::{Card, Stance},
        event::{Effect, Errand},
    },
};

pub fn tell(event: &Event, setup: &Setup) -> Telling {
    Words { setup }.tell(event)
}

struct Words<'a> {
    setup: &'a Setup,
}

impl Words<'_> {
    /// A telling whose headline starts with a piece's name.
    fn of(&self, rule: &'static str, piece: Piece, does: impl AsRef<str>) -> Telling {
        Telling::new(rule, format!("{} {}", self.setup.name(piece), does.as_ref())).about(piece)
    }

    /// A telling about a unit. Its name may be singular or plural, so no verb follows it.
    fn unit(&self, rule: &'static str, id: UnitId, news: impl AsRef<str>) -> Telling {
        Telling::new(rule, format!("{}: {}", self.setup.name(Unit(id)), news.as_ref()))
            .about(Unit(id))
    }

    fn army(&self, side: Side) -> &str {
        &self.setup.armies[side].name
    }

    fn brigades(&self, ids: &[CommandId]) -> String {
        list(ids.iter().map(|&id| self.setup.name(Command(id))))
    }

    fn place(&self, junction: Junction) -> String {
        match self.setup.ground.town_at(junction) {
            Some(town) => format!("{town} ({junction})"),
            None => format!("junction {junction}"),
        }
    }

    fn letter(&self, rule: &'static str, does: &str, Letter { to, order }: &Letter) -> Telling {
        (self.of(rule, Command(*to), does).because(order.to_string()))
            .fact("brigade", self.setup.name(Command(*to)))
            .fact("order", order.typed())
    }

    fn tell(&self, event: &Event) -> Telling {
        let values = &self.setup.values;
        let march = |brigade, does: String, result: &str| {
            self.of("orders.march", Command(brigade), does).result(result)
        };
        let retire = |brigade, does: &str, result: &str| {
            self.of("orders.retire", Command(brigade), does).result(result)
        };
        match *event {
            Event::Rated { brigade, roll, initiative } => self
                .of(
                    "orders.initiative",
                    Command(brigade),
                    format!("has an initiative of {initiative}"),
                )
                .rolled(values.initiatives.len() as u8, &[roll])
                .result(initiative.0)
                .routine(),
            Event::FirstOrders(ref letter) => {
                self.letter("orders.first", "has his first orders", letter).routine()
            }
            Event::Dispatched { courier, ref letter } => self
                .letter(
                    "orders.dispatch",
                    &format!("is sent an order, by courier {}", courier.0),
                    letter,
                )
                .about(Courier(courier))
                .fact("courier", courier.0),
            Event::CommanderBound { officer, to } => self
                .of("orders.commander", Officer(officer), "means to move his headquarters")
                .fact("to", vec![to.x, to.y])
                .routine(),
            Event::Rode { courier, road, country, errand, .. } => {
                let (does, result) = match errand {
                    Errand::Rides => ("rides on", "rides"),
                    Errand::Waits => ("is cut off, and waits", "waits"),
                    Errand::Delivers => ("delivers his order", "delivers"),
                };
                let telling = (self.of("orders.courier", Courier(courier), does))
                    .fact("road", road.on_tape())
                    .fact("country", country.on_tape())
                    .fact("courier", courier.0)
                    .result(result);
                let ridden = format!("{road:.1} by road and {country:.1} across country");
                match errand {
                    Errand::Rides => telling.because(ridden).routine(),
                    Errand::Delivers => telling.because(ridden),
                    Errand::Waits => telling.because("No way there keeps clear of the enemy"),
                }
            }
            Event::Read { courier, ref letter, obeyed } => {
                let (does, result) = match obeyed {
                    true => ("has new orders", "obeys"),
                    false => ("ignores an order older than the one in force", "ignores"),
                };
                self.letter("orders.delivery", does, letter)
                    .fact("courier", courier.0)
                    .result(result)
            }
            Event::Recalled { courier, brigade } => self
                .of("orders.delivery", Courier(courier), "turns back")
                .because(format!("{} has left the battle", self.setup.name(Command(brigade))))
                .fact("courier", courier.0)
                .result("undeliverable"),
            Event::CommanderRode { officer, ref way } => self
                .of("orders.commander", Officer(officer), format!("rides {:.1}", way.length()))
                .routine(),
            Event::PushedAside { rider } => {
                self.of("orders.commander", rider, "gives way to the enemy")
            }

            Event::Marched { brigade, distance, entered: Some(junction), .. } => {
                march(brigade, format!("enters at junction {junction}"), "enters")
                    .fact("inches", distance.on_tape())
            }
            Event::Marched { brigade, distance, .. } => {
                march(brigade, format!("marches {distance:.1}"), "marches")
                    .fact("inches", distance.on_tape())
                    .routine()
            }
            Event::Queued { brigade } => {
                march(brigade, "waits for the road to clear".to_owned(), "queues")
            }
            Event::Halted { brigade, enemy, distance } => self
                .of("orders.threat", Command(brigade), "halts")
                .because(format!("{} is {distance:.2} away", self.setup.name(Command(enemy))))
                .about(Command(enemy))
                .fact("distance", distance.on_tape())
                .result("halts")
                .news(),
            Event::Reached { brigade, junction } => {
                march(brigade, format!("reaches {}", self.place(junction)), "holds")
                    .because("He deploys, and waits for new orders")
                    .fact("junction", junction.0)
                    .news()
            }
            Event::Exited { brigade, junction } => {
                march(brigade, format!("leaves the table at junction {junction}"), "exits")
                    .fact("junction", junction.0)
                    .news()
            }
            Event::Reformed { brigade, holds } => self
                .of("orders.retire", Command(brigade), "re-forms")
                .because(if holds { "He holds where he is" } else { "His orders still stand" })
                .result("re-forms"),

            Event::Engaged { ref attackers, ref defenders } => {
                let verb = if attackers.len() == 1 { "attacks" } else { "attack" };
                let headline =
                    format!("{} {verb} {}", self.brigades(attackers), self.brigades(defenders));
                let telling = Telling::new("orders.combat", headline).news();
                attackers
                    .iter()
                    .chain(defenders)
                    .map(|&id| Command(id))
                    .fold(telling, Telling::about)
            }
            Event::Deployed { brigade, roll, initiative, units, deployed, allowed } => {
                let [for_three, for_two] = self.setup.values.deploy_chart;
                let band = match (allowed, for_three, for_two) {
                    (3, 50, _) => "Within half of".to_owned(),
                    (2, _, 100) => "Within".to_owned(),
                    (3, share, _) | (2, _, share) => format!("Within {share}% of"),
                    (.., 100) => "Over".to_owned(),
                    (.., share) => format!("Over {share}% of"),
                };
                self.of(
                    "orders.deploy",
                    Command(brigade),
                    format!("deploys {}", count(deployed, "unit")),
                )
                .because(format!("{band} his initiative of {}", initiative.0))
                .rolled(100, &[roll])
                .fact("initiative", initiative.0)
                .fact("units", units)
                .result(deployed)
            }
            Event::StoodReady { brigade, units } => self
                .of(
                    "orders.ready",
                    Command(brigade),
                    format!("has {} in line", count(units, "unit")),
                )
                .because("A brigade that is holding is fully deployed")
                .detail()
                .result(units),
            Event::Unlimbered { brigade, batteries } => self
                .of("orders.guns", Command(brigade), "unlimbers his guns")
                .because("Guns deploy whatever the roll")
                .detail()
                .result(batteries),
            Event::TookStance { side, stance } => {
                let (does, result) = match stance {
                    Stance::PressOn => ("press on at full speed", "press-on"),
                    Stance::Together => ("keep horse and foot together", "together"),
                    Stance::Stand => ("stand to receive the attack", "stand"),
                };
                Telling::new("orders.stance", format!("The {} {does}", self.army(side)))
                    .result(result)
                    .detail()
            }
            Event::Drew { side, card, effect } => {
                let face = card.face(values);
                let (name, result) = match card {
                    Card::Advance(index) => (
                        format!("{}: {}", face.title, face.lines.join(", ").to_lowercase()),
                        format!("advance-{}", values.advances[index].foot.on_tape()),
                    ),
                    Card::Deploy | Card::Hold => (face.title.to_owned(), face.title.to_lowercase()),
                };
                let effect = match (effect, card) {
                    (Effect::Closed { gap }, _) if gap.on_tape() == 0.0 => "Contact".to_owned(),
                    (Effect::Closed { gap }, _) => format!("The gap is {gap}"),
                    (Effect::BroughtUp(unit), _) => {
                        format!("They bring up {}", self.setup.name(Unit(unit)))
                    }
                    (Effect::Nothing, Card::Deploy) => "No unit is left in column".to_owned(),
                    (Effect::Nothing, _) => "They stay where they are".to_owned(),
                };
                Telling::new("orders.card", format!("The {} draw {name}", self.army(side)))
                    .because(effect)
                    .detail()
                    .result(result)
            }

            Event::Fired { unit, target, roll, stands, hits } => self
                .unit("orders.fire", unit, count(hits, "hit"))
                .detail()
                .because(format!(
                    "Fire of {roll} + {stands} {} = {}, at {}",
                    match self.setup.unit(unit).1.arm {
                        Arm::Guns => "for its guns",
                        Arm::Foot | Arm::Horse => "stands",
                    },
                    roll + stands,
                    self.setup.name(Unit(target))
                ))
                .about(Unit(target))
                .rolled(10, &[roll])
                .fact("stands", stands)
                .result(hits),
            Event::Tested { unit, roll, crossed, needed, passes } => {
                let (does, result) =
                    if passes { ("morale holds", "passes") } else { ("falling back", "fails") };
                self.unit("orders.morale", unit, does)
                    .detail()
                    .because(format!("Needed {} or less, with {crossed} crossed off", needed.0))
                    .rolled(100, &[roll])
                    .fact("crossed", crossed)
                    .fact("needed", needed.0)
                    .result(result)
            }
            Event::Spent { unit } => {
                self.unit("orders.spent", unit, "removed").because("No boxes are left")
            }
            Event::OddStands { side, stands, roll, chance, gains } => {
                let does = if gains { "gain an extra Kill Die" } else { "gain no extra Kill Die" };
                Telling::new("orders.odd-stands", format!("The {} {does}", self.army(side)))
                    .because(format!("{} over: a {chance} chance", count(stands, "stand")))
                    .rolled(100, &[roll])
                    .fact("stands", stands)
                    .result(u8::from(gains))
                    .detail()
            }
            Event::KillDice { side, ref rolls, units, stands, hits } => {
                let headline =
                    format!("The {} Kill Dice score {}", self.army(side), count(hits, "hit"));
                let (units_and, on) = (count(units, "unit"), values.kill_on);
                Telling::new("orders.kill-dice", headline)
                    .detail()
                    .because(format!("{units_and} and {stands} stands, hitting on {on} or less"))
                    .rolled(10, rolls)
                    .fact("units", units)
                    .fact("stands", stands)
                    .result(hits)
            }
            Event::Melee { attacker, rolls, stands, hits, totals } => {
                let attack =
                    |fares| format!("The {} attack {fares} the melee", self.army(attacker));
                let (headline, result) = match totals[0].cmp(&totals[1]) {
                    Ordering::Greater => (attack("wins"), "attacker"),
                    Ordering::Less => (attack("loses"), "defender"),
                    Ordering::Equal => ("The melee is tied, and rolled again".to_owned(), "tie"),
                };
                let [attack, defence] = [0, 1].map(|side| {
                    format!(
                        "{} × ({} stands + {}) = {}",
                        rolls[side],
                        stands[side],
                        count(hits[side], "hit"),
                        totals[side]
                    )
                });
                Telling::new("orders.melee", headline)
                    .because(format!("{attack} against {defence}"))
                    .rolled(10, &rolls)
                    .thrown_by(&[attacker, attacker.enemy()])
                    .fact("stands", stands.to_vec())
                    .fact("hits", hits.to_vec())
                    .result(result)
            }

            Event::CannotClose { side } => {
                Telling::new("orders.guns", format!("The {} cannot close", self.army(side)))
                    .because("They have only guns deployed")
                    .result("cannot-close")
            }
            Event::Won { side, unopposed } => {
                let telling = Telling::new(
                    "orders.outcome",
                    format!("The {} win the combat", self.army(side)),
                );
                let alone = format!("The {} have no deployed unit left", self.army(side.enemy()));
                if unopposed { telling.because(alone) } else { telling }.result(self.army(side))
            }
            Event::Retired { brigade, distance } => {
                retire(brigade, &format!("retires {distance:.1}"), "retires")
                    .because("He will spend his next March re-forming")
                    .fact("inches", distance.on_tape())
                    .news()
            }
            Event::Trapped { brigade, boxes } => {
                retire(brigade, "has no road to retire by", "trapped")
                    .because(format!("Each unit crosses off {boxes}"))
            }
            Event::Fled { brigade } => retire(brigade, "is driven off the table", "flees")
                .because("There is no safe ground on it to retire to"),
            Event::Destroyed { brigade } => {
                self.of("orders.spent", Command(brigade), "has lost his whole brigade")
            }
        }
    }
}
