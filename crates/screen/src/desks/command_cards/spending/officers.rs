//! The part of a Replenish in which reserve officers are sent to brigades.

use bevy_egui::egui::{Align, Layout, Ui};
use galloper_core::{table::CommandId, umpire::count};
use galloper_rules::command_cards::Field;

use super::stepper;
use crate::{
    desks::command_cards::{chain, wallet::Wallet},
    widgets::{
        one_line,
        theme::{self, CREAM, DIM, GOLD},
    },
};

pub fn show(ui: &mut Ui, wallet: &mut Wallet, field: &Field) {
    for (commander, corps) in field.corps_of(wallet.side) {
        let is_his = |&brigade: &CommandId| field.corps_over(brigade) == commander.id;
        let brigades: Vec<_> =
            field.vacancies(wallet.side, &[]).filter(|brigade| is_his(&brigade.id)).collect();
        if brigades.is_empty() {
            continue;
        }
        let left =
            usize::from(corps.reserve) - wallet.officers.iter().filter(|sent| is_his(sent)).count();
        ui.horizontal(|ui| {
            one_line(ui, "Reserve officers", theme::serif(19.0), GOLD);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let name = &field.setup.command(commander.id).name;
                one_line(
                    ui,
                    format!("{name} has {}", count(left, "officer")),
                    theme::sans(12.0),
                    DIM,
                );
            });
        });
        for brigade in brigades {
            let (name, sent) = (
                &field.setup.command(brigade.id).name,
                wallet.officers.iter().rposition(|&to| to == brigade.id),
            );
            let coming = field.officers_riding_to(brigade.id)
                + wallet.officers.iter().filter(|&&to| to == brigade.id).count();
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                chain::officers(ui, field, brigade, coming);
                one_line(ui, name, theme::bold(12.5), CREAM);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let can_send =
                        field.check_posting(wallet.side, brigade.id, &wallet.officers).is_ok();
                    if stepper(ui, "+", &format!("Send an officer to {name}"), can_send) {
                        wallet.officers.push(brigade.id);
                    }
                    if stepper(ui, "−", &format!("Keep an officer from {name}"), sent.is_some())
                        && let Some(index) = sent
                    {
                        wallet.officers.remove(index);
                    }
                    let ride = &wallet.rides[&brigade.id];
                    one_line(ui, format!("ride: {ride}"), theme::sans(11.5), DIM);
                });
            });
        }
    }
}
