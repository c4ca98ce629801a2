//! The views, on battles in mid-fight.

use galloper_core::{
    chance::Seed,
    table::{CommandId, Inches, PerSide, Piece, Point, Side, compass},
    umpire::{Colours, DynView, Enquiry, Mark, Viewer, Word},
};
use galloper_opponent::Computer;
use galloper_play::record::{BattleConfig, Save};
use galloper_scenario::Source;

use crate::{
    figures::{Look, figures},
    file,
    paint::Ramp,
    scene::TableScene,
    study::{Aspect, Study},
    theme::contrast,
};

const ONE_OF_EACH: [&str; 5] = ["simgrad", "crossroads", "key-bridge", "ceresole", "cheriton"];

fn at_turn(source: Source, turn: u16) -> Save {
    let mut game = BattleConfig::solo(source, Seed(1)).unwrap().begin();
    while game.clock().turn < turn && game.verdict().is_none() {
        game.take_step(PerSide([Computer::Colonel; 2]));
    }
    game.save()
}

fn view_of(name: &str, turn: u16) -> DynView {
    at_turn(Source::open(name).unwrap(), turn).view(Viewer::Side(Side::One))
}

#[test]
fn the_danger_at_each_place_is_that_of_the_enemies_who_are_said_to_hit_it() {
    for name in ONE_OF_EACH {
        let (view, enquiry) = (view_of(name, 3), Enquiry::of(Side::One));
        let levels = view.details.danger(&enquiry).levels;
        let enemy = view.forces.crowd(Side::Two);
        let squares = levels.squares_about(Point::ZERO, Inches::ENDLESS).step_by(7);
        let near =
            squares.map(|it| levels.middle_of(it)).filter(|&at| enemy.reaches(at, Inches(5.0)));
        let hit = near.map(|at| {
            (levels.at(at) >= 1.5, !view.details.exposure(&enquiry, Some(at)).is_empty())
        });
        let hit = Vec::from_iter(hit);
        let agreed = hit.iter().filter(|(shaded, is_hit)| shaded == is_hit).count();
        // Long shots are ruled on for four squares at once.
        assert!(agreed * 100 >= hit.len() * 93, "{name}: {agreed} of {}", hit.len());
        assert!(hit.contains(&(true, true)), "{name}");
    }
}

#[test]
fn a_brigade_lies_in_the_band_of_the_turns_that_its_courier_takes() {
    let view = view_of("simgrad", 4);
    let study = Study::new(&view, Aspect::Command, &Enquiry::of(Side::One));
    assert!(study.words.len() >= 3);
    let mut compared = 0;
    for word in study.words.iter().filter(|it| (0.2..0.8).contains(&it.effort.fract())) {
        let head = word.way.as_ref().unwrap().end().unwrap();
        // Beside a river or the enemy, the bands are closer together than the grid can show.
        if compass(8).any(|way| study.shading.as_ref().unwrap().band_at(head + way * 2.0) == 0) {
            continue;
        }
        compared += 1;
        let band = &study.bands[study.shading.as_ref().unwrap().band_at(head)];
        assert_eq!(band[..1], word.text[..1], "{word:?}");
    }
    assert!(compared > 0);
}

#[test]
fn the_command_view_follows_a_general_to_where_he_is_sent() {
    for name in ONE_OF_EACH {
        let view = view_of(name, 2);
        let (officers, to) = (view.forces.officers.iter(), Point::new(3.0, 3.0));
        let own = officers.filter(|it| it.side == Side::One && it.id.0 < 2);
        let sent = Enquiry { rides: own.map(|it| (it.id, to)).collect(), ..Enquiry::of(Side::One) };
        let there = view.details.command(&sent);
        assert!(there.levels.at(to) > there.bands.len() as f32 - 1.5, "{name}");
        assert_ne!(there.levels, view.details.command(&Enquiry::of(Side::One)).levels, "{name}");
    }
}

#[test]
fn the_orders_view_has_nothing_of_the_enemys_lines_of_march() {
    let view = view_of("simgrad", 3);
    let lines_of = |side| {
        let marks = Study::new(&view, Aspect::Orders, &Enquiry::of(side)).marks;
        marks.iter().filter(|it| matches!(it, Mark::Route { command: Some(id), .. } if view.setup.command(*id).side == side)).count()
    };
    assert!(lines_of(Side::One) > 0);
    assert_eq!(lines_of(Side::Two), 0);
}

#[test]
fn each_band_differs_from_the_next_in_grey_and_under_deuteranopia() {
    for (ramp, counts) in [(Ramp::Danger, &[5, 6][..]), (Ramp::Command, &[2, 3, 5, 6])] {
        for &bands in counts {
            // Safe ground is told from the palest band by its line.
            let first = usize::from(ramp == Ramp::Danger);
            let colours = Vec::from_iter((first..bands).map(|band| ramp.as_seen(band, bands)));
            for pair in colours.windows(2) {
                assert!(contrast(pair[0], pair[1]) > 1.15, "{pair:?}");
                assert_eq!(pair[0].intensity() > pair[1].intensity(), ramp == Ramp::Danger);
            }
        }
    }
}

#[test]
fn a_picture_has_its_key_and_its_names_as_text_and_can_be_a_png() {
    let text = Source::open("crossroads").unwrap().text().replace("Burke", "<b>&Burke");
    let save = at_turn(Source::new("marked up", text), 4);
    for aspect in [Aspect::Danger, Aspect::Command, Aspect::Orders] {
        let svg = file::of_battle(&save, aspect, Side::One);
        assert!(svg.contains(&format!("{}: ", aspect.name())) && svg.contains("Union (ours)"));
        assert!(
            svg.contains("&lt;b&gt;&amp;Burke") && !svg.contains("<b>") && !svg.contains("NaN")
        );
    }
    let png = file::png(&file::of_battle(&save, Aspect::Table, Side::One)).unwrap();
    assert!(png.starts_with(b"\x89PNG") && png.len() > 50_000);
}

#[test]
fn a_unit_has_the_coat_and_the_flag_that_its_scenario_gives_it() {
    let text = Source::open("crossroads").unwrap().text().replace(
        "name: \"69th New York\",",
        "name: \"69th New York\", coat: (20, 120, 60), flag: Cross,",
    );
    let view = at_turn(Source::new("green", text), 0).view(Viewer::Both);
    let figures = figures(&view);
    let green = Vec::from_iter(figures.iter().filter(|it| it.dress.coat == Some([20, 120, 60])));
    let names = green.iter().map(|it| it.piece).map(|it: Piece| view.setup.name(it));
    assert!(names.clone().count() > 0 && names.clone().all(|it| it.ends_with("69th New York")));
    let flag = Look::Flag(Colours::Cross, 0);
    assert!(green.iter().any(|it| it.look == flag));
}

#[test]
fn the_place_that_is_marked_as_the_worst_is_in_the_highest_band_that_there_is() {
    for name in ["crossroads", "key-bridge", "ceresole", "cheriton"] {
        let view = view_of(name, 3);
        let survey = view.details.danger(&Enquiry::of(Side::One));
        let Some(&Mark::Worst { at }) = survey.marks.last() else { panic!("{name}") };
        let enemy = view.forces.crowd(Side::Two);
        let (_, highest) = survey.levels.peak(|at| !enemy.reaches(at, Inches(2.0))).unwrap();
        assert!(survey.levels.at(at) >= highest, "{name}");
        assert!(survey.notes[0].starts_with("Most dangerous: "), "{name}");
    }
}

#[test]
fn commands_that_read_alike_are_hardest_to_reach_together_unless_all_do() {
    let hardest = |efforts: &[(f32, &str)]| {
        let words = (0..).zip(efforts).map(|(id, &(effort, text))| Word {
            to: CommandId(id),
            text: text.to_owned(),
            effort,
            way: None,
        });
        let study = Study { words: words.collect(), ..Study::plain(Side::One) };
        Vec::from_iter(study.hardest_to_reach().iter().map(|word| word.to.0))
    };
    assert_eq!(hardest(&[(2.1, "3 turns"), (0.5, "1 turn"), (2.9, "3 turns")]), [0, 2]);
    assert!(hardest(&[(0.2, "1 turn"), (0.5, "1 turn")]).is_empty());
}

#[test]
fn the_orders_view_names_one_of_ours_and_one_of_theirs_in_each_fight() {
    let view = view_of("key-bridge", 5);
    let study = Study::new(&view, Aspect::Orders, &Enquiry::of(Side::One));
    let fights = study.notes[0].trim_start_matches("Hottest fights: ").trim_end_matches('.');
    for fight in fights.split("; ") {
        let sides = fight.split(" with ").map(|name| {
            let mut commands = view.forces.commands.iter();
            commands.find(|it| view.details.name(Piece::Command(it.id)) == name).unwrap().side
        });
        assert!(sides.eq(Side::BOTH), "{fight}");
    }
}

#[test]
fn the_armies_of_every_bundled_battle_differ_in_grey_and_under_deuteranopia() {
    for config in BattleConfig::bundled() {
        let [one, two] = TableScene::bare(&config.setup).coats().0;
        assert!(contrast(one, two) > 1.8, "{}", config.setup.title);
    }
}
