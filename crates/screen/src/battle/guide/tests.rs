//! Each lesson, played by clicking wherever the guide points.

use bevy_egui::egui::Key;
use galloper_play::game::handbooks;
use galloper_scenario::Handbook;

use super::{Lesson, pointer};
use crate::{app::page_stack::Navigate, pages::rulebook::Rulebook, tests::harness::Screen};

/// A lesson that took more clicks than this would not be over in five minutes.
const MOST_CLICKS: usize = 40;

fn lesson(rules: &str) -> Screen {
    Screen::on(Navigate::lesson(Handbook::named(handbooks(), rules).unwrap()), 1.0)
}

fn every_lesson() -> impl Iterator<Item = &'static Lesson> {
    let both = |it| [Lesson::in_rules(it)].into_iter().chain(Lesson::from_the_saddle(it));
    handbooks().iter().flat_map(both)
}

impl Screen {
    /// Left to himself, the player takes advice and presses the gold button.
    fn do_as_told(&mut self) {
        if self.shows(pointer::NAME) {
            self.click_at(self.place_of(pointer::NAME));
        } else {
            if self.offers("Advice") {
                self.click("Advice");
            }
            self.press(Key::Space);
        }
    }

    fn learn_it_all(&mut self) {
        for _ in 0..MOST_CLICKS {
            let is_done = self.shows("Learnt: ") && !self.shows("To learn: ");
            if is_done || self.shows("What you have learnt") {
                return assert!(is_done, "the battle ended first: {:?}", self.words());
            }
            self.do_as_told();
        }
        panic!("stuck among {:#?}", self.words());
    }
}

#[test]
fn a_player_who_does_as_he_is_told_learns_every_point_and_is_led_on_to_a_real_battle() {
    for lesson in every_lesson() {
        let mut screen = Screen::open(Some(lesson.config()), 1.0);
        screen.learn_it_all();
        for _ in 0..MOST_CLICKS {
            if !screen.shows("What you have learnt") {
                screen.do_as_told();
            }
        }
        assert!(
            screen.click("On to a real battle").offers("Begin the battle"),
            "{}",
            lesson.config().setup.title
        );
    }
}

#[test]
fn the_guide_is_still_there_when_a_lesson_is_continued() {
    let mut screen = lesson("written-orders");
    while !screen.shows("Learnt: ") {
        screen.do_as_told();
    }
    screen.click("Game").click("Leave this battle").click("Continue");
    screen.learn_it_all();
    assert!(!screen.click("Dismiss").shows("Learnt: "));
}

#[test]
fn every_point_has_its_rule_in_the_book() {
    for lesson in every_lesson() {
        let book = Rulebook::new(&lesson.config().setup);
        let points = lesson.script.points.iter().map(|point| &point.topic.rule);
        for rule in points.chain(lesson.script.asides.iter().map(|aside| &aside.topic.rule)) {
            assert!(book.covering(rule).is_some(), "{rule}");
        }
    }
}

#[test]
fn the_guide_explains_a_question_that_is_not_among_his_points() {
    let mut screen = lesson("dice-bag");
    while !screen.shows("move any officers?") {
        assert!(!screen.shows("That was the third black die"));
        screen.do_as_told();
    }
    assert!(screen.shows("That was the third black die"));
}

#[test]
fn one_lesson_leads_on_to_the_next() {
    let mut screen = lesson("written-orders");
    while !screen.shows("What you have learnt") {
        screen.do_as_told();
    }
    assert!(screen.click("Next lesson: Order Chits").shows("Leaders have tempers"));
}
