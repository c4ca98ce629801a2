//! The rules lab: the computer plays a scenario many times, and the screen shows what comes of it.

mod battles;
mod charts;
mod findings;
mod heat;
mod plan;
mod run;
#[cfg(test)]
mod tests;

use bevy_egui::egui::{Align, Layout, Margin, Panel, ProgressBar, ScrollArea, Ui};

use self::{battles::Battles, heat::HeatMap, plan::Plan, run::Run};
use crate::{
    record::{FileKind, Fixture, Preferences},
    rules::with_setup,
    screen::{
        app::{
            file_dialogs::{Clerk, Stationery},
            page_stack::{Home, Page, Turn},
        },
        table_view::{scene::Tableau, viewport::Lens},
        widgets::{
            self, bar, button, one_line,
            theme::{self, ALARM, BAR, CREAM, GOLD, PANEL},
            words,
        },
    },
};

const SPREADSHEET: Stationery = Stationery {
    file: FileKind::Spreadsheet,
    title: "Write a row for each battle",
    kind: "Spreadsheet",
    suffix: "battles",
    extension: "csv",
};

pub struct Lab {
    plan: Plan,
    /// Why the plan could not be run.
    fault: Option<String>,
    /// Whether the player has asked for a run, which is begun before the next frame.
    is_to_run: bool,
    run: Option<Run>,
    focus: Focus,
    heat: HeatMap,
    battles: Battles,
    tableau: Tableau,
    /// The frame that the table will show through next.
    lens: Lens,
    home: Home,
}

/// What the player is looking at.
#[derive(Clone, Copy, Default)]
struct Focus {
    /// The index of the measure that is charted.
    measure: usize,
    /// The version whose battles are mapped and listed.
    version: usize,
}

impl Lab {
    pub fn new(fixture: Fixture) -> Self {
        let tableau = with_setup!(&fixture.setup, |setup| Tableau::before_play(setup));
        Self {
            plan: Plan::new(fixture),
            fault: None,
            is_to_run: false,
            run: None,
            focus: Focus::default(),
            heat: HeatMap::default(),
            battles: Battles::default(),
            lens: tableau.lens,
            tableau,
            home: Home::Title,
        }
    }

    pub fn begun(self) -> Self {
        Self { is_to_run: true, ..self }
    }

    fn top_bar(&mut self, ui: &mut Ui, clerk: &mut Clerk) -> Option<Turn> {
        one_line(ui, "The rules lab", theme::serif(24.0), GOLD);
        ui.add_space(8.0);
        let right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let leaves = ui.button(self.home.way_back()).clicked();
            if let Some(run) = &self.run {
                if ui
                    .button("Spreadsheet…")
                    .on_hover_text("A row for each battle, as CSV")
                    .clicked()
                {
                    let version = &run.versions[self.focus.version];
                    clerk.ask_where_to_write(SPREADSHEET, &version.title(), version.spreadsheet());
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    one_line(ui, run.heading(), theme::sans(13.0), CREAM)
                });
            }
            leaves.then_some(Turn::Title)
        });
        right.inner
    }

    fn plan(&mut self, ui: &mut Ui) {
        let foot = Panel::bottom("run").frame(Default::default()).resizable(false);
        foot.show_separator_line(false).show(ui, |ui| self.run_or_stop(ui));
        let chosen = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.plan.show(ui));
        if let Some(fixture) = chosen.inner {
            let fresh = Self::new(fixture);
            *self = Self { plan: fresh.plan.with_series_of(&self.plan), home: self.home, ..fresh };
        }
    }

    fn run_or_stop(&mut self, ui: &mut Ui) {
        ui.add_space(8.0);
        if let Some(fault) = &self.fault {
            words(ui, fault.trim_end(), theme::sans(12.5), ALARM);
        }
        let Some(run) = self.run.as_mut().filter(|run| run.is_playing()) else {
            self.is_to_run |=
                ui.horizontal(|ui| widgets::primary(ui, "Play the battles", true)).inner;
            return;
        };
        let (share, outlook) = run.progress();
        widgets::note(ui, outlook);
        ui.add(ProgressBar::new(share).desired_height(8.0).fill(GOLD));
        if button(ui, "Stop").on_hover_text("And keep the results so far").clicked() {
            run.stop();
        }
    }

    /// Returns a battle to watch.
    fn results(&mut self, ui: &mut Ui) -> Option<Fixture> {
        let (run, focus) = (self.run.as_ref().filter(|run| run.games() > 0)?, &mut self.focus);
        let watched =
            bar(Panel::bottom("charts"), 216.0, BAR, Margin::symmetric(14, 8)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 22.0;
                ui.columns_const(|[measure, lengths, battles]| {
                    charts::measure(measure, run, focus.measure);
                    charts::lengths(lengths, run, focus.version);
                    self.battles.show(battles, run, focus.version)
                })
            });
        let width = findings::width(run).min(ui.available_width() * 0.55);
        bar(Panel::right("findings"), width, PANEL, Margin::same(10))
            .show(ui, |ui| findings::show(ui, run, focus));
        self.heat.show(ui, run, focus, self.tableau.lens);
        watched.inner
    }
}

impl Page for Lab {
    fn advance(&mut self, _: f32, preferences: &Preferences) {
        if std::mem::take(&mut self.is_to_run) {
            match self.plan.begin() {
                Ok(run) => {
                    (self.run, self.fault) = (Some(run), None);
                    self.focus.version = 0;
                    self.heat.forget();
                }
                Err(fault) => self.fault = Some(fault),
            }
        }
        self.run.iter_mut().for_each(Run::take_in);
        self.tableau.reframe(self.lens.frame(), preferences);
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Preferences, clerk: &mut Clerk) -> Option<Turn> {
        let top = bar(Panel::top("top"), 46.0, BAR, Margin::symmetric(14, 0));
        let turn =
            top.show(ui, |ui| ui.horizontal_centered(|ui| self.top_bar(ui, clerk)).inner).inner;
        bar(Panel::left("plan"), 290.0, PANEL, Margin::same(12)).show(ui, |ui| self.plan(ui));
        let watched = self.results(ui);
        self.lens = self.lens.framed(ui.available_rect_before_wrap());
        turn.or(watched.map(|it| Turn::Visit(Box::new(Turn::Battle(it)))))
    }

    fn tableau(&self) -> &Tableau {
        &self.tableau
    }

    fn names(&self) -> Vec<&str> {
        self.plan.fixture.names()
    }

    fn home(&self) -> Home {
        Home::Lab
    }

    fn lies_over(&mut self, home: Home) {
        self.home = home;
    }

    fn is_busy(&self) -> bool {
        self.is_to_run
            || self.run.as_ref().is_some_and(Run::is_playing)
            || self.tableau.lens.frame() != self.lens.frame()
    }
}
