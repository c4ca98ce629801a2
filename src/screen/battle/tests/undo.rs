use std::sync::Arc;

use crate::{
    chance::Seed,
    opponent::{Computer, Player},
    record::{BattleConfig, Preferences, Storage, tests::fixtures::skirmishes},
    rules::with_setup,
    screen::{
        battle::{BattlePage, Wait},
        desks::{Intent, Playable},
        tests::harness::{SOLO, Screen},
        widgets::revisions::Way,
    },
    table::PerSide,
    umpire::Setup,
};

impl<R: Playable> BattlePage<R> {
    /// Does something, and plays on to the next question, or to the end.
    fn carry_on(&mut self, intent: Intent<R>) {
        self.intents.push(intent);
        loop {
            self.advance(10.0, &Preferences::default());
            match self.wait {
                Wait::Answer(_) | Wait::Offer(_) | Wait::Over => return,
                Wait::Curtain(_) => self.intents.push(Intent::LiftCurtain),
                _ => self.intents.extend((self.wait != Wait::Playing).then_some(Intent::Proceed)),
            }
        }
    }
}

/// Gives every answer, and tries to take each back. Returns how many could be.
fn try_to_undo_every_answer<R: Playable>(setup: &Arc<Setup<R>>, config: &BattleConfig) -> usize {
    let (mut page, mut undone) =
        (BattlePage::new(Arc::clone(setup), config.clone(), &Storage::nowhere()), 0);
    page.carry_on(Intent::Deselect);
    while let Some(decision) = page.battle.decision() {
        let answer = page.computers_answer(Computer::Colonel).unwrap();
        let before = page.save();
        page.carry_on(Intent::Answer(answer));
        let after = page.save();

        let (was, now) = (&before.now.snapshot, &after.now.snapshot);
        let told = &page.log[before.history.events.len()..];
        let has_learnt = told
            .iter()
            .any(|it| !it.telling.dice.is_empty() || it.event.ruling().is_some_and(R::discloses));
        let is_same_player = now.decision().is_some_and(|next| next.side == decision.side)
            && now.clock.decisions_made == was.clock.decisions_made + 1;
        let can_undo = page.steps().allow(Way::Back);
        assert!(
            !can_undo || is_same_player && !has_learnt && was.dice == now.dice,
            "{:?}",
            was.clock
        );
        if can_undo {
            for (way, save) in [(Way::Back, before), (Way::Forward, after)] {
                page.carry_on(Intent::Revise(way));
                assert_eq!((page.position(), &page.history), (save.now, &save.history));
                assert_eq!(page.log.len(), save.history.events.len());
            }
            undone += 1;
        }
    }
    undone
}

#[test]
fn undo_stops_at_any_roll_draw_reveal_or_change_of_player_and_otherwise_leaves_the_same_battle() {
    let mut undone = 0;
    for source in skirmishes() {
        for (seed, players) in
            (1..9).zip([Player::SOLO, PerSide([Player::Human; 2])].into_iter().cycle())
        {
            let config =
                BattleConfig::new(source.clone(), source.set_up(&[]).unwrap(), players, Seed(seed));
            undone += with_setup!(&config.setup, |setup| try_to_undo_every_answer(setup, &config));
        }
    }
    assert!(undone > 0);
}

#[test]
fn a_written_order_is_undone_and_redone_click_by_click() {
    let mut screen = Screen::playing("simgrad", SOLO, 1.0);
    assert!(!screen.offers("Undo"));
    screen.click("Junction 3").click("Junction 4").click("Junction 19");
    assert!(screen.click("Undo").click("Undo").shows("3, hold") && !screen.shows("3 › 4"));
    assert!(screen.click("Redo").shows("3 › 4, hold"));
    assert!(!screen.click("Junction 17").offers("Redo"));
}
