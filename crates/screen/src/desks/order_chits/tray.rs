//! The tray of chits for the selected regiments, and of first orders for the selected leader.

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Key, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetType, vec2,
};
use galloper_core::{
    table::{CommandId, Inches, Point, Ranking},
    umpire::Tone,
};
use galloper_opponent::order_chits::Presence;
use galloper_play::record::UnitGoal;
use galloper_rules::order_chits::{Bearer, Chit, Formation, Marking, Order, Regiment};

use super::{Sheet, draft::Goals};
use crate::{
    desks::objection::Objection,
    table_view::chits::Card,
    widgets::{
        announce, chip, pressed_at,
        theme::{self, ALARM, DIM, GOLD},
    },
};

const KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

/// A counter to pick up, with a caption under it.
pub struct Slot<'a> {
    pub card: Card,
    pub size: Vec2,
    pub caption: (&'a str, Color32),
    pub is_chosen: bool,
    pub label: &'a str,
}

impl Slot<'_> {
    pub fn show(self, ui: &mut Ui, coat: Color32) -> Response {
        let (rect, response) = ui.allocate_exact_size(self.size + vec2(0.0, 15.0), Sense::click());
        let lift = if response.hovered() { -1.5 } else { 0.0 };
        let card = Rect::from_min_size(rect.min + vec2(0.0, lift), self.size);
        self.card.paint(ui.painter(), card, coat);
        if self.is_chosen {
            ui.painter().rect_stroke(
                card.expand(1.0),
                7,
                Stroke::new(2.0, GOLD),
                StrokeKind::Outside,
            );
        }
        ui.painter().text(
            rect.center_bottom(),
            Align2::CENTER_BOTTOM,
            self.caption.0,
            theme::sans(10.0),
            self.caption.1,
        );
        announce(&response, WidgetType::Button, self.label);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}

impl Sheet {
    /// What one unit would be marked with, on a chit's being picked with nothing more said.
    fn plain(&self, unit: &Regiment, chit: Chit) -> Option<Marking> {
        let field = &self.field;
        Some(match chit {
            Chit::Charge => {
                let targets =
                    field.of_side(unit.side.enemy()).filter(|enemy| field.can_charge(unit, enemy));
                Marking::Charge(targets.least_by(|enemy| unit.body.gap(&enemy.body))?.id)
            }
            Chit::Form => Marking::Form {
                into: Formation::of(unit.arm)[usize::from(!unit.is_in_file())],
                facing: self.front().filter(|_| unit.is_in_file()),
            },
            Chit::Fire => Marking::Fire(None),
            Chit::Disengage => Marking::Disengage,
            Chit::Move => Marking::Move(Default::default()),
            Chit::Hold | Chit::ConditionalHold => Marking::HOLD,
        })
    }

    /// The way that the selection's columns would deploy: all alike, towards the nearest enemy.
    fn front(&self) -> Option<Point> {
        let gaps = self.units().filter_map(|unit| self.field.nearest_enemy(unit.side, &unit.body));
        let (enemy, _) = gaps.least_by(|&(_, gap)| gap)?;
        let middle = self.middle().at;
        let about_him =
            Presence::of(&self.field, enemy.side, enemy.body.centre(), Inches(8.0)).middle;
        (about_him.unwrap_or(enemy.body.centre()) - middle).try_normalize()
    }

    /// The selected units that a chit would go to. If their order forbids it, that is only the
    /// one with most use for it.
    fn takers(&self, chit: Chit) -> Vec<(Regiment, Marking)> {
        let field = &self.field;
        let able = self.units().filter_map(|unit| Some((unit.clone(), self.plain(unit, chit)?)));
        let (gambles, allowed): (Vec<_>, Vec<_>) =
            able.partition(|(unit, _)| field.is_forbidden(unit, chit));
        let gamble =
            gambles.into_iter().least_by(|(unit, _)| field.gap_to_enemy(unit.side, &unit.body));
        if allowed.is_empty() { Vec::from_iter(gamble) } else { allowed }
    }

    /// Marks a chit on those that it goes to. Move, picked from the tray, is a move straight ahead.
    fn pick(&mut self, chit: Chit) {
        let takers = self.takers(chit);
        let ahead = |unit: &Regiment| {
            let pose = unit.body.pose();
            (
                unit.id,
                UnitGoal {
                    at: pose.at + pose.facing * unit.pace(self.field.values()).road.0,
                    facing: Some(pose.facing),
                },
            )
        };
        let goals: Goals =
            takers.iter().filter(|_| chit == Chit::Move).map(|(unit, _)| ahead(unit)).collect();
        if takers.is_empty() {
            let unit = self.units().next();
            let foe = unit
                .and_then(|unit| Some((unit, self.field.nearest_enemy(unit.side, &unit.body)?.0)));
            let refused = foe.and_then(|(unit, foe)| {
                Some((
                    self.field.check_marking(unit, &Marking::Charge(foe.id)).err()?,
                    unit.body.tape_to(&foe.body),
                ))
            });
            if let Some((refusal, tape)) = refused {
                self.refuse(refusal, Some(tape));
            }
            return;
        }
        self.edit(|draft, field| {
            for (unit, marking) in takers {
                draft.mark_or_gamble(field, &unit, marking);
            }
            draft.march(field, &goals);
            draft.goals.retain(|unit, _| !goals.contains_key(unit));
        });
    }

    pub(super) fn tray(&mut self, ui: &mut Ui, coat: Color32) {
        ui.spacing_mut().item_spacing.x = 6.0;
        for (chit, key) in Chit::TRAY.into_iter().zip(KEYS) {
            let (takers, Some(draft)) = (self.takers(chit), self.marking()) else { return };
            let gambler = takers
                .first()
                .map(|(unit, _)| unit)
                .filter(|unit| self.field.is_forbidden(unit, chit));
            let (name, meaning) = chit.meaning();
            let (caption, hint) = match gambler {
                Some(unit) => {
                    let (odds, who) =
                        (unit.initiative(self.field.values()), self.field.unit_name(unit.id));
                    let hint = format!(
                        "The brigade's order forbids it. One regiment may try it anyway: {who} \
                            needs more than its BMP of {} on a d6 ({odds}), or \
                            stands on Conditional Hold.",
                        unit.bmp(self.field.values())
                    );
                    (format!("try {odds}"), hint)
                }
                None if takers.is_empty() => (
                    name.to_owned(),
                    "None of these can charge anyone from where it stands.".to_owned(),
                ),
                None => (name.to_owned(), String::new()),
            };
            let slot = Slot {
                card: Card::showing(
                    chit.letters(),
                    if gambler.is_some() || takers.is_empty() { Tone::Past } else { Tone::Plain },
                ),
                size: vec2(42.0, 42.0),
                caption: (&caption, if gambler.is_some() { ALARM } else { DIM }),
                is_chosen: self.units().any(|unit| draft.chits[&unit.id].chit() == chit),
                label: &gambler
                    .map_or(format!("Chit {chit}"), |_| format!("Chit {chit}: {caption}")),
            };
            let slot = slot
                .show(ui, coat)
                .on_hover_text(format!("{name} ({}): it {meaning}. {hint}", key.name()));
            if slot.clicked() || pressed_at(ui, key) {
                self.pick(chit);
            }
        }
    }

    /// The formations that the selected units with FM could change into.
    pub(super) fn formations(&mut self, ui: &mut Ui) {
        let Some(draft) = self.marking() else { return };
        let changing = self.units().filter_map(|unit| match draft.chits[&unit.id] {
            Marking::Form { into, facing } => Some((unit.clone(), into, facing)),
            _ => None,
        });
        let changing: Vec<_> = changing.collect();
        let is_open = |unit: &Regiment, into| {
            unit.troops.formation != into && Formation::of(unit.arm).contains(&into)
        };
        for (into, name) in [
            (Formation::Line, "Line"),
            (Formation::Column, "Column"),
            (Formation::Skirmish, "Skirmish"),
            (Formation::Dismounted, "Dismount"),
        ] {
            let able = changing.iter().filter(|(unit, ..)| is_open(unit, into));
            if able.clone().next().is_some()
                && chip(ui, name, able.clone().all(|&(_, chosen, _)| chosen == into)).clicked()
            {
                self.edit(|draft, _| {
                    for (unit, _, facing) in able {
                        draft.mark(unit.id, Marking::Form { into, facing: *facing });
                    }
                });
            }
        }
    }

    /// The four orders for a leader before play, each with the chance that he obeys it at once.
    pub(super) fn first_orders(&mut self, ui: &mut Ui, id: CommandId, coat: Color32) {
        for (order, key) in Order::ALL.into_iter().zip(KEYS) {
            let (field, Some(draft)) = (&self.field, &self.draft) else { return };
            let (leader, division) = (field.leader(id), field.division_of(id));
            let bar = division
                .and_then(|division| draft.first_orders.get(&division.id))
                .filter(|&&above| !field.values().permits(above, order));
            let obeys = leader
                .state
                .reception(order, Bearer::FirstOrders, field.values())
                .obeys(field.values());
            let slot = Slot {
                card: Card::showing(
                    order.name(),
                    if bar.is_some() { Tone::Past } else { Tone::Plain },
                ),
                size: vec2(76.0, 42.0),
                caption: (&format!("obeys {obeys}"), DIM),
                is_chosen: draft.first_orders.get(&id) == Some(&order),
                label: &format!("Give {order}"),
            };
            let bar = bar
                .map(|above| format!("A division under {above} does not allow a brigade {order}"));
            let hint = format!(
                "{}. {}.",
                field.values().summary(order, field.is_higher_command(id)),
                field.chances(leader, order, Bearer::FirstOrders)
            );
            if !(slot.show(ui, coat).on_hover_text(hint).clicked() || pressed_at(ui, key)) {
                continue;
            }
            if let Some(bar) = bar {
                return self.refuse(Objection::new(bar, "chits.division"), None);
            }
            self.edit(|draft, _| _ = draft.first_orders.insert(id, order));
            self.turn_to_the_next_leader(id);
        }
    }
}
