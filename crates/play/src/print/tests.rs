use galloper_core::{
    chance::Seed,
    table::PerSide,
    umpire::{OrderFate, Viewer},
};
use galloper_opponent::Computer;
use galloper_scenario::Source;
use galloper_testing::{fixtures, played};

use super::{map, report, sheet};
use crate::record::{BattleConfig, Save};

fn pages_at(source: &Source, turn: u16) -> [String; 3] {
    let save = Save::from_text(&played(source, turn)).unwrap();
    let table = save.view(Viewer::Both);
    [report(&save), map(&table, "Now"), sheet(&table)]
}

#[test]
fn names_from_a_scenario_stay_text() {
    for source in fixtures::skirmishes() {
        let names =
            source.text().replace("Blue", "<script>&amp;").replace("The well", "\\\"><img>");
        for page in pages_at(&Source::new("marked up", names.replace("A ", "</title>")), u16::MAX) {
            assert!(page.contains("&lt;script&gt;&amp;amp;") && !page.contains("<script"));
            assert!(!page.contains("<img") && !page.contains("</title></title>"));
        }
    }
}

#[test]
fn a_page_needs_nothing_from_anywhere_else() {
    for page in Source::bundled().flat_map(|source| pages_at(&source, 3)) {
        let page = page
            .replace("http://www.w3.org/2000/svg", "")
            .replace("href=\"#", "")
            .replace("url(#", "");
        for outside in ["http", "src=", "href=", "url(", "@import", "NaN"] {
            assert!(!page.contains(outside), "{outside}");
        }
    }
}

#[test]
fn an_unfinished_battles_report_keeps_the_enemys_secrets_and_a_finished_one_does_not() {
    let source = Source::open("simgrad").unwrap();
    for (turn, tells_all) in [(4, false), (u16::MAX, true)] {
        let save = Save::from_text(&played(&source, turn)).unwrap();
        let is_theirs = |side| save.config.humans() != [side];
        let log = save.log(Viewer::Umpire).into_iter();
        let secrets = log.filter(|it| it.secret && it.side.is_some_and(is_theirs));
        let mut orders = secrets.map(|entry| entry.telling).filter(|it| it.working.contains('›'));
        let (page, order) = (report(&save), orders.next().unwrap().working);
        assert_eq!(page.contains(order.trim()), tells_all, "{order}");
    }
}

#[test]
fn every_rule_set_accounts_for_its_orders() {
    for (name, settings) in [
        ("simgrad", None),
        ("crossroads", None),
        ("key-bridge", None),
        ("ceresole", Some("command=radius-chance")),
        ("cheriton", None),
    ] {
        let source = Source::open(name).unwrap();
        let settings = Vec::from_iter(settings.map(|it| it.parse().unwrap()));
        let config = BattleConfig::solo(source, Seed(1)).unwrap().under(settings).unwrap();
        let mut save = config.begin().save();
        save.play_on(PerSide([Computer::Random, Computer::Colonel]), |_| false);
        let orders = save.orders(Viewer::Umpire);
        assert!(orders.iter().any(|it| it.fate == OrderFate::Obeyed), "{name}");
        assert!(orders.iter().all(|it| it.delivered.is_none_or(|turn| turn >= it.sent)));
        assert!(orders.iter().all(|it| it.delivered.is_some() || it.fate != OrderFate::Obeyed));
    }
}
