//! The guide, who stands over a lesson: he says what a rule is for, and points at what to click.
//!
//! What has been learnt is read from the log, and what to do next from the screen. So he keeps up
//! with Undo, with a save, and with a player who has ideas of his own.
//!
//! His cues name controls as a screen reader would, so renaming a button can strand one. A test
//! plays each lesson by clicking where he points.

mod lesson;
mod pointer;

use bevy_egui::egui::{
    Align, Align2, Frame, Layout, Margin, Panel, Rect, Sense, Stroke, Ui, Vec2, WidgetType,
};
use galloper_core::{
    table::Side,
    umpire::{DynView, LogEntry},
};

pub use self::lesson::Lesson;
use self::lesson::{Aim, Cue, LessonScript, Teaching, Topic};
use crate::{
    app::access::{LabelledWidget, labelled_widgets},
    pages::rulebook::{self, prose, runs},
    table_view::viewport::Viewport,
    widgets::{
        self, chip, one_line,
        theme::{self, CLARET, CREAM, INK, PAPER},
    },
};

/// His strip has room for two lines of teaching, and for one more if it is narrow.
const HEIGHT: f32 = 103.0;
const LINE: f32 = 18.0;
const NARROW: f32 = 780.0;
/// The size of the ring round a place on the cloth.
const SPOT: f32 = 30.0;

pub struct Guide {
    script: &'static LessonScript,
    /// It stays up while the umpire works.
    topic: Option<&'static Topic>,
    is_dismissed: bool,
}

impl Guide {
    pub fn new(lesson: &'static Lesson) -> Self {
        let script = &lesson.script;
        Self { script, topic: script.points.first().map(|it| &it.topic), is_dismissed: false }
    }

    /// `is_asked` is whether the battle is waiting for the player.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (view, log): (&DynView, &[LogEntry]),
        is_asked: bool,
        viewport: Viewport,
    ) {
        if self.is_dismissed || view.verdict.is_some() {
            return;
        }
        let is_learnt = |teaching: &Teaching| log.iter().any(|entry| teaching.is_shown_by(entry));
        let learnt = Vec::from_iter(self.script.points.iter().map(is_learnt));
        let room = ui.available_rect_before_wrap();
        let height = if room.width() < NARROW { HEIGHT + LINE } else { HEIGHT };
        let next = is_asked.then(|| {
            // His own words must not be taken for a cue.
            let (mut screen, strip) =
                (labelled_widgets(ui.ctx()), room.with_max_y(room.top() + height));
            screen.retain(|it| !strip.contains_rect(it.rect));
            self.take_up(&learnt, view.clock.turn, &screen, viewport)
        });
        let (cue, place) = next.flatten().unzip();
        let panel = widgets::bar(Panel::top("guide"), height, PAPER, Margin::ZERO);
        panel.show(ui, |ui| {
            let page = Frame::new().inner_margin(Margin::symmetric(16, 6));
            page.show(ui, |ui| self.speak(ui, &learnt, cue));
            if let Some(place) = place {
                pointer::show(ui, place);
            }
        });
    }

    /// Turns to the topic that suits the screen. Returns the next thing to do, and where.
    fn take_up(
        &mut self,
        learnt: &[bool],
        turn: u16,
        screen: &[LabelledWidget],
        viewport: Viewport,
    ) -> Option<(&'static Cue, Rect)> {
        let LessonScript { points, asides, .. } = self.script;
        let mut due = points.iter().zip(learnt).filter(|&(it, &learnt)| turn >= it.from && !learnt);
        let next = due.find_map(|(teaching, _)| {
            let cue =
                teaching.cues.iter().find_map(|cue| Some((cue, cue.place(screen, viewport)?)));
            Some((&teaching.topic, cue?))
        });
        let (topic, cue) = next.unzip();
        self.topic =
            topic.or_else(|| Some(&asides.iter().find(|it| shows(screen, &it.when))?.topic));
        cue
    }

    fn speak(&mut self, ui: &mut Ui, learnt: &[bool], cue: Option<&Cue>) {
        ui.spacing_mut().item_spacing = Vec2::new(5.0, 3.0);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let dismiss = chip(ui, "Dismiss", false).on_hover_text("Play on without the guide");
                self.is_dismissed = dismiss.clicked();
                if let Some(topic) = self.topic
                    && chip(ui, "The rule", false).clicked()
                {
                    rulebook::look_up(ui.ctx(), &topic.rule);
                }
                ui.add_space(6.0);
                self.progress(ui, learnt);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let heading = self.topic.map_or("Over to you", |it| &it.heading);
                    one_line(ui, heading, theme::serif(23.0), CLARET);
                });
            });
        });
        let words = self.topic.map_or(&self.script.meanwhile, |it| &it.words);
        prose(ui, &runs(words), (13.0, INK));
        if let Some(cue) = cue {
            prose(ui, &runs(&format!("▶ {}", cue.say)), (14.0, CLARET));
        }
    }

    /// A number for each point, filled in once it has been learnt. They are added from the right.
    fn progress(&self, ui: &mut Ui, learnt: &[bool]) {
        for (index, (teaching, &is_learnt)) in
            self.script.points.iter().zip(learnt).enumerate().rev()
        {
            let (disc, response) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
            let (fill, ink) = if is_learnt { (CLARET, CREAM) } else { (PAPER, CLARET) };
            ui.painter().circle(disc.center(), 9.0, fill, Stroke::new(1.2, CLARET));
            ui.painter().text(
                disc.center(),
                Align2::CENTER_CENTER,
                index + 1,
                theme::bold(11.0),
                ink,
            );
            let state = format!(
                "{}: {}",
                if is_learnt { "Learnt" } else { "To learn" },
                teaching.topic.heading
            );
            widgets::announce(&response.on_hover_text(&state), WidgetType::Label, &state);
        }
    }
}

impl Teaching {
    fn is_shown_by(&self, LogEntry { side, telling, .. }: &LogEntry) -> bool {
        *side == Some(Side::One)
            && telling.rule == self.topic.rule
            && telling.headline.contains(&self.saying)
    }
}

fn shows(screen: &[LabelledWidget], words: &str) -> bool {
    screen.iter().any(|it| it.label.contains(words))
}

impl Cue {
    /// Where it points, if it fits what is on the screen.
    fn place(&self, screen: &[LabelledWidget], viewport: Viewport) -> Option<Rect> {
        let holds = |words: &String| {
            words.strip_prefix('!').map_or(shows(screen, words), |it| !shows(screen, it))
        };
        let place = match &self.at {
            Aim::Control(name) => {
                let controls = screen.iter().filter(|it| it.is_button && it.is_enabled);
                let is_named =
                    |label: &str| label == name || name.ends_with(' ') && label.starts_with(name);
                controls.filter(|it| is_named(&it.label)).min_by_key(|it| it.label.len())?.rect
            }
            &Aim::Cloth(at) => Rect::from_center_size(viewport.to_screen(at), Vec2::splat(SPOT)),
        };
        self.when.iter().all(holds).then_some(place)
    }
}

#[cfg(test)]
mod tests;
