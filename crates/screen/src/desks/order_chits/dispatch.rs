//! The dispatch book: sending an order, choosing its courier's way, and following those sent.

use bevy_egui::egui::{Align, Layout, Ui, vec2};
use galloper_core::{
    table::{CommandId, Piece},
    umpire::{Tone, count},
};
use galloper_rules::order_chits::{
    Bearer, Duty, Leader, Letter, Order, Refusal, Staffwork, Stage, Station,
};

use super::{Sheet, draft::Draft, tray::Slot};
use crate::{
    app::settings::coats,
    desks::objection::Objection,
    table_view::chits::Card,
    widgets::{
        self, chip, one_line,
        theme::{self, CREAM, DIM, GOLD},
        words,
    },
};

/// More couriers than this are only counted, to leave room for the log.
const COURIERS_LISTED: usize = 2;

impl Sheet {
    pub(super) fn papers(&mut self, ui: &mut Ui) {
        self.preview();
        if let Some(draft) = self.draft.clone().filter(|draft| draft.stage != Stage::FirstOrders) {
            self.menus(ui, &draft);
            let selected = self.selection.command.map(|id| self.field.leader(id).clone());
            if let Some(leader) =
                selected.filter(|leader| leader.side == draft.side && leader.whereabouts.in_play())
            {
                widgets::slip().show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                    self.order_pad(ui, &draft, &leader);
                    self.station(ui, &draft, &leader);
                });
            }
        }
        self.couriers(ui);
    }

    fn menus(&mut self, ui: &mut Ui, draft: &Draft) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let dispatch = ui.menu_button("Dispatch…", |ui| {
                let addressees =
                    self.field.leaders_of(draft.side).filter(|leader| self.writes_to(leader.id));
                for id in addressees.map(|leader| leader.id).collect::<Vec<_>>() {
                    if ui.button(format!("To {}", self.field.name(id))).clicked() {
                        self.select(Some(Piece::Command(id)));
                    }
                }
            });
            dispatch.response.on_hover_text("Send a leader a new order");
            let setup = std::sync::Arc::clone(&self.field.setup);
            let name = |phase: usize| setup.phases.turn[phase].name;
            let stops = Staffwork::stops_after(draft.phase);
            if stops.is_empty() {
                return;
            }
            let later = ui.menu_button("Ask me later", |ui| {
                let mut stop = draft.staff.stop_after;
                ui.selectable_value(&mut stop, None, "Not this turn");
                for phase in stops {
                    _ = ui.selectable_value(
                        &mut stop,
                        Some(phase),
                        format!("After {}", name(phase)),
                    );
                }
                if stop != draft.staff.stop_after {
                    self.edit(|draft, _| draft.staff.stop_after = stop);
                }
            });
            later.response.on_hover_text(
                "Stop later in this turn, to send orders when you have seen what happens",
            );
        });
        if let Some(phase) = draft.staff.stop_after {
            widgets::note(
                ui,
                format!(
                    "You will be asked again after {}.",
                    self.field.setup.phases.turn[phase].name
                ),
            );
        }
    }

    /// The staffwork with a leader's letter changed, if that is legal.
    pub(super) fn with_letter(&self, draft: &Draft, new: Letter) -> Result<Staffwork, Refusal> {
        let mut staff = draft.staff.clone();
        match staff.letters.iter_mut().find(|letter| letter.to == new.to) {
            Some(letter) => *letter = new,
            None => staff.letters.push(new),
        }
        staff.check(&self.field, draft.side, false).map(|()| staff)
    }

    /// Until another is named, an order is for the same place as the last.
    fn with_order(&self, draft: &Draft, to: CommandId, order: Order) -> Result<Staffwork, Refusal> {
        let blank = Letter { aim: self.field.aim_intended_for(to), ..Letter::new(to, order) };
        self.with_letter(draft, Letter { order, ..draft.letter_to(to).cloned().unwrap_or(blank) })
    }

    fn order_pad(&mut self, ui: &mut Ui, draft: &Draft, leader: &Leader) {
        let (id, name) = (leader.id, self.field.name(leader.id));
        let Some(sender) = self.field.superior(id).map(|sender| self.field.name(sender.id)) else {
            one_line(ui, name, theme::bold(12.5), CREAM);
            return;
        };
        if !self.writes_to(id) {
            one_line(ui, name, theme::bold(12.5), CREAM);
            widgets::note(ui, format!("He has his orders from {sender}."));
            if chip(ui, &format!("Write to {sender}"), false).clicked() {
                self.select(self.field.superior(id).map(|it| Piece::Command(it.id)));
            }
            return;
        }
        let (bearer, written) = (self.field.bearer_to(id), draft.letter_to(id));
        one_line(ui, format!("Order for {name}"), theme::bold(12.5), CREAM);
        let how = if bearer == Bearer::InPerson { "in person" } else { "by courier" };
        one_line(ui, format!("From {sender}, {how}"), theme::sans(11.5), DIM);
        let (coat, width) = (
            coats(ui.ctx(), &self.field.setup.armies)[leader.side],
            ui.available_width() / 2.0 - 3.0,
        );
        let mut bar = None;
        for pair in Order::ALL.chunks(2) {
            ui.horizontal(|ui| {
                for &order in pair {
                    let (field, staff) = (&self.field, self.with_order(draft, id, order));
                    let obeys =
                        leader.state.reception(order, bearer, field.values()).obeys(field.values());
                    let slot = Slot {
                        card: Card::showing(
                            order.name(),
                            if staff.is_ok() { Tone::Plain } else { Tone::Past },
                        ),
                        size: vec2(width, 22.0),
                        caption: (&format!("obeys {obeys}"), DIM),
                        is_chosen: written.is_some_and(|letter| letter.order == order),
                        label: &format!("Send {order}"),
                    };
                    let hint = format!(
                        "{}. {}.",
                        field.values().summary(order, field.is_higher_command(id)),
                        field.chances(leader, order, bearer)
                    );
                    bar = staff.clone().err().filter(|_| order == Order::Hold).or(bar.take());
                    match (slot.show(ui, coat).on_hover_text(hint).clicked(), staff) {
                        (true, Ok(staff)) => self.edit(|draft, _| draft.staff = staff),
                        (true, Err(refusal)) => self.refuse(refusal, None),
                        (false, _) => {}
                    }
                }
            });
        }
        match (written, bar) {
            (Some(letter), _) => self.route(ui, letter),
            (None, Some(refusal)) => Objection::from(refusal).show(ui),
            (None, None) => {}
        }
    }

    /// The way that a letter will go, and the buttons that change it.
    fn route(&mut self, ui: &mut Ui, letter: &Letter) {
        let outlook = self
            .preview
            .as_ref()
            .and_then(|preview| preview.prospects.get(&letter.to))
            .map(|prospect| prospect.outlook());
        if self.in_the_saddle().is_some() {
            let hint = if letter.aim.is_some() { "" } else { ", wherever he thinks best" };
            let order = letter.order.aimed(letter.aim, &self.field.setup);
            words(ui, format!("{order}{hint}."), theme::bold(12.0), CREAM);
        }
        if let Some(outlook) = &outlook {
            let age =
                self.knowledge.as_ref().and_then(|it| it.age_of(letter.to)).filter(|&age| age > 0);
            let age =
                age.map(|it| format!("On news {} old: ", count(it, "turn"))).unwrap_or_default();
            words(ui, format!("{age}{outlook}."), theme::sans(12.0), GOLD);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            let mut via = None;
            if outlook.is_some() {
                via = chip(ui, "Quickest", letter.via.is_empty()).clicked().then(Vec::new);
                let safest =
                    chip(ui, "Safest", false).on_hover_text("Or drag the white dot on his route");
                let ways = || self.field.ways(self.field.leader(letter.to).side);
                via = via.take().or(safest.clicked().then(|| ways().safest_way(letter)));
                if safest.clicked() && via.as_ref() == Some(&letter.via) {
                    return self.remark("No other way is safer");
                }
            }
            let is_cancelled = ui
                .with_layout(Layout::right_to_left(Align::Center), |ui| {
                    chip(ui, "Cancel", false).clicked()
                })
                .inner;
            if is_cancelled || via.is_some() {
                self.edit(|draft, _| {
                    draft.staff.letters.retain(|other| other.to != letter.to);
                    draft.staff.letters.extend(via.map(|via| Letter { via, ..letter.clone() }));
                });
            }
        });
    }

    /// Where an officer rides, and whether a commander lends his benefit.
    fn station(&mut self, ui: &mut Ui, draft: &Draft, leader: &Leader) {
        let id = leader.id;
        let station = draft.staff.stations.get(&id).copied().unwrap_or(leader.state.station);
        let mut follows = station == Station::WithTroops;
        let is_shown = draft.stage == Stage::Mark && (self.field.is_higher_command(id) || !follows);
        if is_shown && ui.checkbox(&mut follows, "Keep up with his troops").changed() {
            let station = if follows { Station::WithTroops } else { Station::At(leader.place()) };
            self.edit(|draft, _| _ = draft.staff.stations.insert(id, station));
        }
        let is_his_own_master = self.in_the_saddle().is_some() && !self.field.setup.is_chiefs(id);
        if !self.field.is_higher_command(id) || is_his_own_master {
            return;
        }
        let mut withholds = draft.staff.withholding.contains(&id);
        let hint = "In one turn he either sends a courier or lends his benefit. Withholding it \
            keeps him free to send one later";
        match leader.state.duty {
            Duty::SentCourier => _ = widgets::note(ui, "He has sent a courier this turn."),
            Duty::LentBenefit => _ = widgets::note(ui, "He has lent his benefit this turn."),
            Duty::Free
                if ui
                    .checkbox(&mut withholds, "Withhold his benefit")
                    .on_hover_text(hint)
                    .changed() =>
            {
                self.edit(|draft, _| {
                    draft.staff.withholding.retain(|&other| other != id);
                    if withholds {
                        draft.staff.withholding.push(id);
                    }
                })
            }
            Duty::Free => {}
        }
    }

    /// The couriers who are about to go, other than the one in hand, and those on their way.
    fn couriers(&self, ui: &mut Ui) {
        let Some(preview) = &self.preview else { return };
        let drafted =
            preview.prospects.iter().filter(|(to, _)| Some(**to) != self.selection.command);
        let drafted = drafted.filter_map(|(&to, prospect)| {
            Some(("To send", self.draft.as_ref()?.letter_to(to)?, prospect))
        });
        let letters = self
            .field
            .couriers
            .iter()
            .filter_map(|courier| Some(&courier.message.as_ref()?.letter));
        let riding = letters
            .zip(&preview.riding)
            .map(|(letter, (_, prospect))| ("Riding", letter, prospect));
        let all: Vec<_> = drafted.chain(riding).collect();
        for (state, letter, prospect) in all.iter().take(COURIERS_LISTED) {
            widgets::slip().show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 2.0;
                words(
                    ui,
                    format!("{state}: {} to {}", letter.order, self.field.name(letter.to)),
                    theme::bold(12.0),
                    CREAM,
                );
                widgets::note(ui, prospect.outlook());
            });
        }
        if all.len() > COURIERS_LISTED {
            widgets::note(ui, format!("and {} more", all.len() - COURIERS_LISTED));
        }
    }
}
