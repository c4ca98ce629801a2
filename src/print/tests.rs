use super::{map, report, sheet};
use crate::{
    chance::Seed,
    opponent::{Computer, Player},
    record::{
        AnySave, BattleConfig, Recorded, Save,
        tests::{fixtures, played},
        with_save,
    },
    rules::with_setup,
    scenario::Source,
    table::PerSide,
    umpire::{OrderFate, Viewer},
};

fn pages<R: Recorded>(save: &Save<R>) -> [String; 3] {
    let table = save.view(&save.now.snapshot, Viewer::Both);
    [report(save), map(&table, "Now"), sheet(&table)]
}

fn pages_at(source: &Source, turn: u16) -> [String; 3] {
    with_save!(AnySave::from_text(&played(source, turn)).unwrap(), |save| pages(&save))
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
        let AnySave::WrittenOrders(save) = AnySave::from_text(&played(&source, turn)).unwrap()
        else {
            panic!()
        };
        let is_theirs = |side| save.config.humans() != [side];
        let secrets =
            save.history.events.iter().filter(|it| it.secret && it.side.is_some_and(is_theirs));
        let mut orders =
            secrets.map(|event| event.tell(&save.setup)).filter(|it| it.working.contains('›'));
        let (page, order) = (report(&save), orders.next().unwrap().working);
        assert_eq!(page.contains(order.trim()), tells_all, "{order}");
    }
}

#[test]
fn every_rule_set_accounts_for_its_orders() {
    fn check<R: Recorded>(mut save: Save<R>) {
        save.play_on(PerSide([Computer::Random, Computer::Colonel]), |_| false);
        let events: Vec<_> = save.history.events.iter().map(|event| &**event).collect();
        let orders = R::orders(&events, &save.setup);
        assert!(orders.iter().any(|it| it.fate == OrderFate::Obeyed), "{}", R::NAME);
        assert!(orders.iter().all(|it| it.delivered.is_none_or(|turn| turn >= it.sent)));
        assert!(orders.iter().all(|it| it.delivered.is_some() || it.fate != OrderFate::Obeyed));
    }
    for (name, settings) in [
        ("simgrad", None),
        ("crossroads", None),
        ("key-bridge", None),
        ("ceresole", Some("command=radius-chance")),
        ("cheriton", None),
    ] {
        let source = Source::open(name).unwrap();
        let setup = source.set_up(&Vec::from_iter(settings.map(|it| it.parse().unwrap()))).unwrap();
        let config = BattleConfig::new(source, setup, Player::SOLO, Seed(1));
        with_setup!(config.setup.clone(), |setup| check(Save::begin(setup, config)));
    }
}
