//! No words are cut short in any bundled battle, in the smallest window or a common one.

use std::collections::BTreeSet;

use bevy_egui::egui::{Key, Shape, Vec2, vec2};
use galloper_core::umpire::{Phase, Rules};
use galloper_rules::killer_beads::KillerBeads;
use galloper_scenario::Source;

use super::harness::{HOT_SEAT, SOLO, Screen, config};
use crate::app::page_stack::Navigate;

/// How many decisions of each battle are looked at, unless `GALLOPER_FIT` gives another number.
const DECISIONS: usize = 4;

impl Screen {
    fn resize(&mut self, size: Vec2) -> &mut Self {
        self.0.set_size(size);
        self.settle()
    }

    /// Words that end in an ellipsis, run out of the side of their panel, or fall off the foot of
    /// the prompt bar. Those on the table may be half out of sight, and so may those in a list.
    fn cut_short(&mut self) -> Vec<String> {
        let table = self.pages().scene().viewport.frame();
        let texts = self.0.output().shapes.iter().filter_map(|clipped| {
            let Shape::Text(text) = &clipped.shape else { return None };
            let (rect, room) = (text.visual_bounding_rect(), clipped.clip_rect.expand(1.0));
            let is_prompt =
                table.x_range().contains(rect.center().x) && room.top() > table.center().y;
            let overflows =
                rect.right() > room.right() || is_prompt && rect.bottom() > room.bottom();
            let is_on_the_table = table.expand(2.0).contains_rect(room);
            (text.galley.elided || overflows && !is_on_the_table)
                .then(|| text.galley.text().to_owned())
        });
        texts.collect()
    }

    /// Takes a decision on advice, with a command selected, and looks at each screen on the way.
    fn take_a_decision(&mut self, cut: &mut BTreeSet<String>) {
        if self.shows("eyes only") {
            self.press(Key::Enter);
        }
        cut.extend(self.cut_short());
        if self.offers("Advice") {
            let rows = self.buttons().into_iter().filter(|it| it.starts_with("Select "));
            let row = rows.take(2).last().expect("the order of battle is not empty");
            cut.extend(self.click(&row).cut_short());
            cut.extend(self.press(Key::Escape).press(Key::H).cut_short());
        }
        self.press(Key::Space);
    }
}

#[test]
fn the_longest_turn_sequence_is_named_in_full_in_the_smallest_window() {
    for scenario in ["zlett", "ceresole"] {
        let mut screen = Screen::playing(scenario, SOLO, 1.0);
        let picture = screen.resize(vec2(1280.0, 720.0)).picture();
        for Phase { name, .. } in KillerBeads::turn().phases() {
            assert!(
                picture.iter().any(|it| it.ends_with(&format!("] {name}"))),
                "{scenario}: {name}"
            );
        }
    }
}

#[test]
fn the_phases_stop_short_of_undo_on_a_tablet() {
    let mut screen = Screen::playing("simgrad", SOLO, 1.0);
    screen.follow_advice(&["Seal the orders"], "any new orders?").resize(vec2(1100.0, 640.0));
    let texts = screen.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) if text.pos.y < 40.0 => Some(text.visual_bounding_rect()),
        _ => None,
    });
    let mut texts = Vec::from_iter(texts);
    texts.sort_by(|one, other| one.left().total_cmp(&other.left()));
    assert!(texts.len() > 12 && texts.is_sorted_by(|one, other| one.right() < other.left()));
}

#[test]
fn the_title_screen_shows_every_battle_in_the_smallest_window() {
    let mut screen = Screen::open(None, 1.0);
    let buttons = screen.resize(vec2(1280.0, 720.0)).buttons();
    let battles = Vec::from_iter(buttons.iter().filter(|it| it.starts_with("Choose ")));
    assert!(battles.len() >= Source::bundled().count());
    for battle in battles {
        assert!(screen.place_of(battle).y < 690.0, "{battle}");
    }
}

#[test]
fn no_words_are_cut_short() {
    let decisions = std::env::var("GALLOPER_FIT").map_or(DECISIONS, |it| it.parse().unwrap());
    let mut cut = BTreeSet::new();
    for source in Source::bundled() {
        for (players, size) in [(SOLO, vec2(1280.0, 720.0)), (HOT_SEAT, vec2(1920.0, 1080.0))] {
            let mut screen = Screen::on(Navigate::SetUp(config(source.name(), players)), 1.0);
            cut.extend(screen.resize(size).cut_short());
            screen.click("Begin the battle");
            for _ in 0..decisions {
                if screen.offers("Play again") {
                    cut.extend(screen.cut_short());
                    break;
                }
                screen.take_a_decision(&mut cut);
            }
        }
    }
    assert_eq!(cut, BTreeSet::new());
}
