//! The verdict, and what it cost each side.

use bevy_egui::egui::{Color32, Grid, Modal, Ui};
use galloper_core::{
    chance::Seed,
    table::{Side, Whereabouts},
    umpire::{DynView, Honours, Track, capitalised},
};
use galloper_play::record::BattleConfig;

use super::{Request, State};
use crate::{
    app::{
        file_dialogs::Export,
        page_stack::{Home, Navigate},
    },
    battle::guide::Lesson,
    desks::Intent,
    pages::rulebook::{prose, runs},
    widgets::{
        self, button, one_line,
        theme::{self, CLARET, CREAM, DIM, GOLD, INK, PAPER},
        words,
    },
};

pub fn show(
    ui: &mut Ui,
    view: &DynView,
    config: &BattleConfig,
    state: &mut State,
    intents: &mut Vec<Intent>,
) -> Option<Navigate> {
    let telling = view.verdict?.tell(&view.setup);
    let dialog = Modal::new("result".into())
        .frame(widgets::sheet())
        .backdrop_color(Color32::from_black_alpha(90));
    let dialog = dialog.show(ui.ctx(), |ui| {
        ui.set_width(440.0);
        widgets::note(
            ui,
            format!(
                "{}, {} {}, seed {}",
                view.setup.title, view.setup.rules.turn_is, view.clock.turn, config.seed.0
            ),
        );
        words(ui, &telling.headline, theme::serif(36.0), GOLD);
        words(ui, format!("{}.", telling.working), theme::sans(14.0), CREAM);
        ui.add_space(10.0);
        returns(ui, view);
        if view.verdict.is_some_and(|it| it.degree().is_some()) {
            widgets::note(ui, Honours::RULE);
        }
        ui.add_space(14.0);
        let lesson = Lesson::being(config);
        let next_lesson = lesson.and_then(|lesson| moral(ui, lesson));
        ui.horizontal(|ui| {
            let review = button(ui, "Review the battle").on_hover_text("With every secret shown");
            if review.clicked() {
                intents.push(Intent::Review);
            }
            if button(ui, "Battle report…")
                .on_hover_text("A web page to keep, print or pass round")
                .clicked()
            {
                state.request = Some(Request::Write(Export::Report));
            }
        });
        ui.horizontal(|ui| {
            if config.campaign.is_some() || state.home != Home::Title {
                let back = if config.campaign.is_some() {
                    "Back to the campaign"
                } else {
                    state.home.way_back()
                };
                let goes_back = widgets::primary(ui, back, true);
                state.result_put_away |= button(ui, "Look at the table").clicked();
                return goes_back.then_some(Navigate::Title);
            }
            let onward = lesson.map_or("Play again", |_| "On to a real battle");
            let again = widgets::primary(ui, onward, true);
            state.result_put_away |= button(ui, "Look at the table").clicked();
            let same = || BattleConfig { seed: Seed::fresh(), ..config.clone() };
            let again = again.then(|| Navigate::SetUp(lesson.map_or_else(same, Lesson::sequel)));
            button(ui, "Title screen")
                .clicked()
                .then_some(Navigate::Title)
                .or(again)
                .or(next_lesson)
        })
    });
    state.result_put_away |= dialog.should_close();
    dialog.inner.inner
}

/// Returns the next lesson, if it is asked for.
fn moral(ui: &mut Ui, lesson: &Lesson) -> Option<Navigate> {
    let slip = widgets::slip().fill(PAPER).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        words(ui, "What you have learnt", theme::serif(21.0), CLARET);
        prose(ui, &runs(&lesson.script.moral), (13.0, INK));
        lesson.next().filter(|next| ui.button(format!("Next lesson: {}", next.title)).clicked())
    });
    ui.add_space(8.0);
    slip.inner.map(Navigate::lesson)
}

/// Whether a row applies to this battle, its label, and each side's figure.
type Row<'a> = (bool, &'a str, &'a dyn Fn(Side) -> String);

/// Each side's return of losses.
fn returns(ui: &mut Ui, view: &DynView) {
    let commands = |side, counts: fn(Whereabouts) -> bool| {
        view.forces
            .of(side)
            .filter(|command| {
                counts(command.whereabouts) && view.setup.subordinates(command.id).next().is_none()
            })
            .count()
            .to_string()
    };
    let share = |side, part: fn(&Track) -> u32, whole: fn(&Track) -> u32| {
        let [part, whole] =
            [part, whole].map(|count| view.tracks(side).iter().map(count).sum::<u32>());
        format!("{part} of {whole}")
    };
    let victory = &view.setup.victory;
    let destroyed = format!("{}s destroyed or routed", capitalised(view.setup.rules.command_is));
    let toll = |side| view.details.toll(side);
    let beaten = |side| view.forces.of(side).filter(|it| it.resolve.is_beaten()).count();
    let honours = view.verdict.and_then(|verdict| verdict.honours);
    let rows: [Row; 9] = [
        (true, "", &|side| view.setup.armies[side].name.clone()),
        (victory.is_on_points(), "Points held", &|side| {
            view.holders.points(&victory.objectives)[side].to_string()
        }),
        (!victory.goals.is_empty(), "Brigades marched off", &|side| {
            commands(side, |at| matches!(at, Whereabouts::Exited(_)))
        }),
        (true, &destroyed, &|side| {
            commands(side, |at| matches!(at, Whereabouts::Fled | Whereabouts::Destroyed))
        }),
        (Side::BOTH.into_iter().any(|side| beaten(side) > 0), "Commands beaten", &|side| {
            beaten(side).to_string()
        }),
        (true, "Units lost", &|side| {
            share(side, |track| (track.crossed == track.boxes).into(), |_| 1)
        }),
        (true, view.setup.rules.losses, &|side| {
            share(side, |track| track.crossed.into(), |track| track.boxes.into())
        }),
        (Side::BOTH.into_iter().any(|side| toll(side) > 0), "Added for dead generals", &|side| {
            toll(side).to_string()
        }),
        (honours.is_some(), "Honours", &|side| honours.unwrap_or_default().of(side)),
    ];
    Grid::new("returns").min_col_width(122.0).spacing([12.0, 5.0]).show(ui, |ui| {
        for (_, label, figure) in rows.into_iter().filter(|(applies, ..)| *applies) {
            ui.colored_label(DIM, label);
            for side in Side::BOTH {
                let font = if label.is_empty() { theme::bold(13.0) } else { theme::sans(13.0) };
                one_line(ui, figure(side), font, CREAM);
            }
            ui.end_row();
        }
    });
    if view.verdict.is_some_and(|verdict| verdict.reason.is_a_rout()) {
        widgets::note(ui, "These returns are taken after any pursuit, and the verdict before it.");
    }
}
