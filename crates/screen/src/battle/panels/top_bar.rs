//! The top bar: the battle's title, the turn, the phase strip, Undo and the menus.

use bevy_egui::egui::{Align, Align2, Layout, Sense, Ui, WidgetType, vec2};
use galloper_core::{
    table::Side,
    umpire::{DynView, capitalised},
};
use galloper_play::{
    game::Steps,
    record::{BattleConfig, Preferences},
};

use super::{State, game_menu};
use crate::{
    app::settings::coats,
    desks::Intent,
    pages::rulebook::Rulebook,
    widgets::{
        announce, one_line,
        theme::{self, CREAM, DIM, GOLD, INK, PANEL},
        undo_buttons,
    },
};

/// The room round a phase's name: the least that will do, and as much as looks well.
const PADDING: [f32; 2] = [8.0, 18.0];
const PHASE_GAP: f32 = 3.0;
/// Before the first phase, and between one side's phases and the other's.
const SIDE_GAP: f32 = 14.0;
/// What its colour and the gaps add to an army's name.
const BESIDE_AN_ARMY: f32 = 16.0;

pub struct TopBar<'a> {
    pub view: &'a DynView,
    pub config: &'a BattleConfig,
    pub steps: Steps,
    /// Whether the battle itself is over, whichever moment of it is in view.
    pub is_over: bool,
    pub preferences: &'a mut Preferences,
    pub state: &'a mut State,
    pub intents: &'a mut Vec<Intent>,
}

impl TopBar<'_> {
    /// `moment` is written in place of the turn and its phases.
    pub fn show(mut self, ui: &mut Ui, moment: Option<String>) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            game_menu::show(ui, &mut self);
            if ui.button("Rules").clicked() {
                self.state.rulebook = Some(Rulebook::new(&self.view.setup).at_the_turn());
            }
            let why_not = "Undo goes back to the last roll, draw, reveal or change of player";
            self.intents.extend(undo_buttons(ui, self.steps, why_not).map(Intent::Revise));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.scope(|ui| {
                    ui.set_max_width((ui.available_width() - 700.0).max(130.0));
                    one_line(ui, &self.view.setup.title, theme::serif(24.0), GOLD);
                });
                ui.add_space(8.0);
                one_line(
                    ui,
                    moment.clone().unwrap_or_else(|| turn(self.view)),
                    theme::sans(13.0),
                    CREAM,
                );
                if moment.is_none() {
                    phase_strip(ui, self.view);
                }
            });
        });
    }
}

pub fn turn(view: &DynView) -> String {
    let (turn, setup) = (view.clock.turn, &view.setup);
    if turn == 0 {
        return "Before play".to_owned();
    }
    let time = setup.day.map(|day| format!(", {}", day.time_of(turn))).unwrap_or_default();
    format!("{} {turn} of {}{time}", capitalised(setup.rules.turn_is), setup.victory.turn_limit)
}

/// The turn sequence, as the rule set declares it, under the name of each side in turn.
fn phase_strip(ui: &mut Ui, view: &DynView) {
    ui.spacing_mut().item_spacing.x = PHASE_GAP;
    let phases = view.setup.phases.of_turn(view.clock.turn);
    let width = |name: &str| {
        ui.painter().layout_no_wrap(name.to_owned(), theme::sans(12.0), DIM).size().x + PHASE_GAP
    };
    let mut movers = Vec::from_iter(phases.iter().map(|phase| phase.side(view.setup.first)));
    movers.dedup();
    let heading = |side: Side| {
        let name = view.setup.armies[side].name.clone();
        ui.painter().layout_no_wrap(name, theme::bold(12.5), CREAM).size().x + BESIDE_AN_ARMY
    };
    let headings: f32 = movers.iter().map(|side| SIDE_GAP + side.map_or(0.0, heading)).sum();
    let (room, count) = (ui.available_width() - headings, phases.len() as f32);
    let words: f32 = phases.iter().map(|phase| width(phase.name)).sum();
    let padding = ((room - words) / count).floor().clamp(PADDING[0], PADDING[1]);
    // If there is not room to name them all, the one in hand is named, and as many as fit after it.
    let mut spare = room - (width("8") + padding) * count;
    let named =
        (0..phases.len()).cycle().skip(view.clock.phase).take(phases.len()).take_while(|&index| {
            spare -= width(phases[index].name) - width("8");
            spare >= 0.0 || index == view.clock.phase
        });
    let named = Vec::from_iter(named);
    let mut mover = None;
    for (index, phase) in phases.iter().enumerate() {
        let side = phase.side(view.setup.first);
        if index == 0 || side != mover {
            ui.add_space(SIDE_GAP);
        }
        if side != mover
            && let Some(side) = side
        {
            let (army, coat) =
                (&view.setup.armies[side], coats(ui.ctx(), &view.setup.armies)[side]);
            let (swatch, _) = ui.allocate_exact_size(vec2(7.0, 14.0), Sense::hover());
            ui.painter().rect_filled(swatch.shrink2(vec2(1.5, 0.0)), 1, coat);
            one_line(ui, &army.name, theme::bold(12.5), CREAM);
            ui.add_space(3.0);
        }
        mover = side;
        let now = index == view.clock.phase && view.verdict.is_none();
        let name =
            if named.contains(&index) { phase.name.to_owned() } else { (index + 1).to_string() };
        let (fill, ink) = if now { (GOLD, INK) } else { (PANEL, DIM) };
        let text = ui.painter().layout_no_wrap(name, theme::sans(12.0), ink);
        let (pill, response) =
            ui.allocate_exact_size(vec2(text.size().x + padding, 26.0), Sense::hover());
        ui.painter().rect_filled(pill, 13, fill);
        ui.painter().galley(
            Align2::CENTER_CENTER.anchor_size(pill.center(), text.size()).min,
            text,
            ink,
        );
        if now {
            announce(&response, WidgetType::Label, &format!("Phase: {}", phase.name));
        } else if !named.contains(&index) {
            response.on_hover_text(phase.name);
        }
    }
}
