//! The scenario editor: the table in the middle, what can be added on the left, and on the right
//! whatever is selected and whatever is wrong.

mod board;
mod deployment;
mod file;
mod inspection;
mod particulars;
mod problems;
mod state;
mod tabs;
#[cfg(test)]
mod tests;

use bevy_egui::egui::{
    Align, Button, Key, Layout, Margin, Modal, Modifiers, Panel, Popup, ScrollArea, Ui,
};

use self::{board::Board, file::Folio, state::Bench, tabs::Tabs};
pub use self::{deployment::Deployment, file::Manuscript};
use crate::{
    chance::Seed,
    record::{Fixture, Library, Preferences},
    screen::{
        app::{
            file_dialogs::Clerk,
            leaving::Unsaved,
            page_stack::{Home, Page, Turn},
            settings::Handling,
            window::Closing,
        },
        table_view::scene::Tableau,
        widgets::{
            self, bar, button, fields, one_line,
            theme::{self, BAR, CREAM, DIM, GOLD, PANEL},
        },
    },
};

const KEYS: [(&str, &str); 6] = [
    ("Ctrl+X, C, V, Delete", "Cut; copy; paste; delete"),
    ("Ctrl+Shift+S", "Save as"),
    ("Enter, Escape", "Finish a drawing; give it up"),
    ("Right click", "Take out a point"),
    ("Hold Alt", "Move in finer steps"),
    ("F5", "Play now"),
];

pub struct Editor {
    bench: Bench,
    board: Board,
    tabs: Tabs,
    folio: Folio,
    /// Where the player is going, once he has said what is to become of unsaved work.
    leaving: Option<Turn>,
}

impl Editor {
    pub fn new(manuscript: Manuscript, library: Library) -> Self {
        Self {
            bench: Bench::new(manuscript.draft.clone(), manuscript.source.clone()),
            board: Board::default(),
            tabs: Tabs::new(&library),
            folio: Folio::new(manuscript, library),
            leaving: None,
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, clerk: &mut Clerk) -> Option<Turn> {
        ui.spacing_mut().item_spacing.x = 4.0;
        let new = Popup::menu(&ui.button("New")).show(|ui| fields::rule_sets(ui, "New scenario"));
        let turn = new.and_then(|menu| menu.inner).map(Manuscript::blank).map(Turn::edit);
        if ui.button("Open…").clicked() | widgets::commanded(ui, Key::O, Modifiers::NONE) {
            self.folio.turn_to_its_folder(clerk);
            clerk.ask_for_a_file();
        }
        let saves_as = widgets::commanded(ui, Key::S, Modifiers::SHIFT);
        if ui.button("Save").on_hover_text("Ctrl+S").clicked()
            | widgets::commanded(ui, Key::S, Modifiers::NONE)
        {
            self.folio.save(&self.bench.draft, clerk);
        }
        if ui.button("Save as…").clicked() || saves_as {
            self.folio.save_as(&self.bench.draft, clerk);
        }
        ui.add_space(10.0);
        let right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let leaves = ui.button("Title screen").clicked();
            ui.add_space(6.0);
            self.bench.undo_buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 12.0;
                one_line(ui, &self.bench.draft.title, theme::serif(24.0), GOLD);
                let is_unsaved = self.folio.is_behind(&self.bench.draft);
                one_line(
                    ui,
                    self.folio.state(is_unsaved),
                    theme::sans(12.0),
                    if is_unsaved { CREAM } else { DIM },
                );
            });
            leaves.then_some(Turn::Title)
        });
        turn.or(right.inner)
    }

    /// The buttons that try the battle out, on top of the editor.
    fn trials(&mut self, ui: &mut Ui) -> Option<Turn> {
        const WHY_NOT: &str = "Mend the problems first";
        let is_sound = self.bench.inspection.is_sound();
        let plays = widgets::gold(ui, "Play now", is_sound, Key::F5);
        let tests =
            ui.add_enabled(is_sound, Button::new("Test balance").min_size([0.0, 34.0].into()));
        let tests = tests
            .on_hover_text("Have the computer play it many times")
            .on_disabled_hover_text(WHY_NOT);
        let (source, setup) = (plays || tests.clicked()).then(|| self.bench.finished())??;
        let fixture = Fixture::new(source, setup, self.tabs.players, Seed::fresh());
        Some(Turn::Visit(Box::new(if plays {
            Turn::Battle(fixture)
        } else {
            Turn::Balance(fixture)
        })))
    }

    fn ask_before_leaving(&mut self, ui: &Ui, clerk: &mut Clerk) -> Option<Turn> {
        self.leaving.as_ref().filter(|_| !clerk.is_asking())?;
        if !self.folio.is_behind(&self.bench.draft) {
            let is_stale = |turn: &Turn| matches!(turn, Turn::Edit(it) if self.folio.outdates(it));
            return self.leaving.take().filter(|turn| !is_stale(turn));
        }
        let dialog = Modal::new("unsaved".into()).frame(widgets::sheet()).show(ui.ctx(), |ui| {
            ui.set_width(420.0);
            widgets::heading(ui, "Save your changes?");
            widgets::note(
                ui,
                format!("{} has changes that will otherwise be lost.", self.bench.draft.title),
            );
            ui.add_space(8.0);
            let row = ui.horizontal(|ui| {
                let saves = widgets::primary(ui, "Save them", true);
                (saves, ["Discard them", "Stay"].map(|label| button(ui, label).clicked()))
            });
            row.inner
        });
        let (saves, [discards, stays]) = dialog.inner;
        if saves {
            self.folio.save(&self.bench.draft, clerk);
        } else if discards {
            self.folio.give_up(&self.bench.draft);
        }
        self.leaving.take_if(|_| stays || dialog.should_close());
        if saves || discards || self.leaving.is_none() {
            ui.ctx().request_repaint();
        }
        None
    }
}

impl Page for Editor {
    fn advance(&mut self, seconds: f32, _: &Preferences) {
        if self.bench.advance(seconds) {
            self.folio.insure(&self.bench.draft);
        }
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Preferences, clerk: &mut Clerk) -> Option<Turn> {
        self.folio.hear_from(clerk);
        let leaving = self.ask_before_leaving(ui, clerk);
        let top = bar(Panel::top("top"), 46.0, BAR, Margin::symmetric(14, 0));
        let turn =
            top.show(ui, |ui| ui.horizontal_centered(|ui| self.top_bar(ui, clerk)).inner).inner;
        bar(Panel::left("tabs"), 312.0, PANEL, Margin::same(10))
            .show(ui, |ui| self.tabs.show(ui, &mut self.bench, &mut self.board));
        let right =
            bar(Panel::right("particulars"), 300.0, PANEL, Margin::same(10)).show(ui, |ui| {
                let foot =
                    bar(Panel::bottom("trials"), 42.0, PANEL, Margin { top: 8, ..Margin::ZERO });
                let trial = foot.show(ui, |ui| ui.horizontal(|ui| self.trials(ui)).inner).inner;
                let height = problems::height(&self.bench).min(ui.available_height() * 0.42);
                let chosen = bar(Panel::bottom("problems"), height, PANEL, Margin::ZERO)
                    .show(ui, |ui| problems::show(ui, &self.bench));
                if let Some(part) = chosen.inner {
                    self.tabs.turn_to(&part);
                    self.bench.go_to(part);
                }
                ScrollArea::vertical()
                    .id_salt(&self.bench.selected)
                    .auto_shrink(false)
                    .show(ui, |ui| particulars::show(ui, &mut self.bench, &mut self.board));
                trial
            });
        bar(Panel::bottom("prompt"), 52.0, BAR, Margin::symmetric(14, 0))
            .show(ui, |ui| ui.horizontal_centered(|ui| self.board.prompt(ui, &mut self.bench)));
        self.board.show(ui, &mut self.bench, None);
        self.bench.watch(ui);
        leaving.or(turn).or(right.inner)
    }

    fn handling(&self) -> Handling {
        Handling::new("The editor", &KEYS)
    }

    fn tableau(&self) -> &Tableau {
        &self.bench.tableau
    }

    fn is_busy(&self) -> bool {
        self.bench.is_busy()
    }

    #[cfg(test)]
    fn is_thinking(&self) -> bool {
        self.bench.inspection.is_under_way()
    }

    fn put_away(&mut self, turn: &Turn) -> Vec<Unsaved> {
        self.folio.insure(&self.bench.draft);
        let is_kept_open = matches!(turn, Turn::Visit(_));
        Vec::from_iter(self.folio.at_risk(&self.bench.draft).filter(|_| !is_kept_open))
    }

    /// After Ctrl-C the work is left to be recovered.
    fn lets_go(&mut self, turn: &Turn) -> bool {
        let can_ask = !matches!(turn, Turn::Quit(Closing::Interrupted));
        self.leaving = (can_ask && self.folio.is_behind(&self.bench.draft)).then(|| turn.clone());
        self.leaving.is_none()
    }

    fn home(&self) -> Home {
        Home::Editor
    }
}
