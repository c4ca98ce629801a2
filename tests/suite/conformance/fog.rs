//! Nothing leaks through the fog: what a side does not know changes nothing that it is given.

use galloper_core::{
    chance::Seed,
    table::{CommandId, PerSide, Piece, Side},
    umpire::{DynView, Enquiry, LogEntry, Viewer},
};
use galloper_opponent::Computer;
use galloper_picture::{file, study::Aspect};
use galloper_play::{
    print,
    record::{BattleConfig, Save},
};
use galloper_testing::{COLONELS, bundled, fog::twins, with_rules};

const BATTLES: [(&str, &str); 5] = [
    ("arlanza", "sight=saddle"),
    ("simgrad", "sight=troops"),
    ("laurel-run", "sight=saddle"),
    ("laurel-run", "sight=troops"),
    ("champion-hill", "sight=saddle"),
];

/// Each side plays solo, on a seed of its own.
fn each_pair(turns: &[u16], mut check: impl FnMut(Side, [Save; 2])) {
    for (name, sight) in BATTLES {
        for (side, seed) in Side::BOTH.into_iter().zip([3, 5]) {
            let mut config = BattleConfig { seed: Seed(seed), ..bundled(name, &[sight]) };
            if side == Side::Two {
                config.players.0.reverse();
            }
            let pairs = twins(&config, side, turns);
            assert!(!pairs.is_empty(), "{name}");
            pairs.into_iter().for_each(|pair| check(side, pair));
        }
    }
}

fn told(log: &[LogEntry]) -> Vec<String> {
    let told = |it: &LogEntry| {
        format!("{:?}", (it.turn, it.stage, it.side, &it.telling, &it.motion, it.sign))
    };
    log.iter().map(told).collect()
}

/// All that a view has, and all that it says when asked.
fn said(view: &DynView, side: Side) -> Vec<String> {
    let (details, enquiry) = (&view.details, Enquiry::of(side));
    let whole = with_rules!(view.setup.rules, R => format!("{:?}", **view.typed::<R>()));
    let commands = view.forces.commands.iter().map(|it| {
        format!("{:?}", (details.roster_entry(it.id), details.particulars(Piece::Command(it.id))))
    });
    let forecasts =
        format!("{:?}", (details.words(&enquiry), details.intentions(side), view.standing()));
    commands.chain([whole, format!("{:?}", view.knowledge), forecasts]).collect()
}

#[test]
fn a_side_has_the_same_view_log_and_forecasts_whatever_it_does_not_know() {
    each_pair(&[1, 2, 3, 4, 5, 6, 7], |side, pair| {
        for viewer in [Viewer::Side(side), Viewer::Both] {
            let [one, other] =
                pair.each_ref().map(|it| (said(&it.view(viewer), side), told(&it.log(viewer))));
            assert_eq!(one, other);
        }
    });
}

#[test]
fn it_has_the_same_advice_and_refusals() {
    each_pair(&[2, 5], |side, pair| {
        let [one, other] = pair.each_ref().map(|save| {
            let advice = save.resume().advice(10.try_into().unwrap()).unwrap();
            // Answers that were made for the enemy's view, or an earlier one, are mostly refused.
            let mut strangers = Vec::new();
            let mut game = save.config.begin();
            while game.clock().turn < 3 {
                strangers.extend(game.computers_answer(Computer::Random));
                game.take_step(PerSide([Computer::Random; 2]));
            }
            let refusals =
                Vec::from_iter(strangers.iter().map(|it| save.resume().answer(side, it)));
            let mut game = save.resume();
            let commands = (0..save.config.setup.commands.len() as u32).map(CommandId);
            let gallopers = Vec::from_iter(commands.map(|id| game.ask_for_news(side, id, true)));
            (advice.answer, advice.reason, advice.plan, refusals, gallopers)
        });
        assert_eq!(one, other);
    });
}

#[test]
fn it_has_the_same_pages_and_pictures() {
    each_pair(&[4], |side, pair| {
        let [one, other] = pair.each_ref().map(|save| {
            let pictures = Aspect::ALL.map(|aspect| file::of_battle(save, aspect, side));
            (print::report(save), print::map(&save.table(), "now"), pictures)
        });
        assert!(one == other, "{}", pair[0].config.setup.title);
    });
}

#[test]
fn a_save_keeps_beliefs_and_the_reports_on_the_road() {
    for name in ["arlanza", "laurel-run"] {
        let mut game = bundled(name, &[]).begin();
        let is_a_report_riding =
            |view: DynView| view.forces.couriers.iter().any(|it| !it.id.is_numbered());
        while game.clock().turn < 4 || !is_a_report_riding(game.view(Viewer::Umpire)) {
            game.take_step(COLONELS);
        }
        let mut saves = [game.save(), Save::from_text(&game.save().to_text()).unwrap()];
        for save in &mut saves {
            save.play_on(COLONELS, |_| false);
        }
        assert_eq!(saves[0].to_text(), saves[1].to_text());
    }
}

#[test]
fn the_map_of_a_finished_battle_has_the_true_table() {
    let mut save = bundled("arlanza", &[]).begin().save();
    assert_eq!(save.table().viewer, Viewer::Side(Side::One));
    save.play_on(COLONELS, |_| false);
    assert_eq!(save.table().viewer, Viewer::Umpire);
}
