//! What a link can name: a bundled battle with its seed, its players and its sight, or a lesson.

use galloper_core::chance::Seed;
use galloper_opponent::Player;
use galloper_play::{game::handbooks, record::BattleConfig};
use galloper_scenario::{Handbook, Setting, Source};

use super::page_stack::Navigate;

const NAMES: [&str; 5] = ["play", "learn", "seed", "players", "sight"];

impl Navigate {
    /// The page for the names and values in a link. The words are those of the command line.
    pub fn linked(link: &[(String, String)]) -> Result<Self, String> {
        let is_known = |name: &str| NAMES.iter().any(|known| known.eq_ignore_ascii_case(name));
        if let Some((name, _)) = link.iter().find(|(name, _)| !is_known(name)) {
            return Err(format!("A link cannot have \"{name}\". It can have {}", NAMES.join(", ")));
        }
        let value = |wanted: &str| {
            let pair = link.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
            pair.map(|(_, value)| value.trim())
        };
        match NAMES.map(value) {
            [None, None, None, None, None] => Ok(Self::Title),
            [Some(name), None, seed, players, sight] => {
                let sight = sight.map(|it| Setting { key: "sight".to_owned(), value: it.into() });
                let battle = battle(name, seed, players)?.under(Vec::from_iter(sight));
                battle.map(Self::Battle).map_err(|faults| faults.to_string())
            }
            [None, Some(rules), None, None, None] => rule_set(rules).map(Self::lesson),
            [None, Some(rules), None, None, Some(sight)] if sight.eq_ignore_ascii_case("saddle") => {
                Self::saddle_lesson(rule_set(rules)?).ok_or(format!("{rules} is not played from the saddle"))
            }
            _ => Err("A link has either play, with any seed, players and sight, or learn alone or with sight=saddle".to_owned()),
        }
    }
}

fn rule_set(name: &str) -> Result<&'static Handbook, String> {
    Handbook::named(handbooks(), name).ok_or_else(|| {
        let known = Vec::from_iter(handbooks().iter().map(|it| it.name)).join(", ");
        format!("There is no lesson for \"{name}\". Choose from {known}")
    })
}

fn battle(name: &str, seed: Option<&str>, players: Option<&str>) -> Result<BattleConfig, String> {
    let source = Source::bundled().find(|it| it.name().eq_ignore_ascii_case(name));
    let source = source.ok_or_else(|| {
        let known = Vec::from_iter(Source::bundled().map(|it| it.name().to_owned())).join(", ");
        format!("There is no battle called \"{name}\". Choose from {known}")
    })?;
    let seed = seed.map(str::parse).transpose();
    let seed = seed.map_err(|_| "A seed is a whole number, such as 1993")?;
    let players = players.map_or(Ok(Player::SOLO), Player::pair)?;
    let solo = BattleConfig::solo(source, seed.map_or_else(Seed::fresh, Seed).of_game(0));
    Ok(BattleConfig { players, ..solo.expect("the bundled scenarios are sound") })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linked(link: &str) -> Result<Navigate, String> {
        let pairs = link.split('&').filter_map(|pair| pair.split_once('='));
        Navigate::linked(&Vec::from_iter(pairs.map(|(name, it)| (name.to_owned(), it.to_owned()))))
    }

    #[test]
    fn a_link_names_a_battle_its_seed_and_its_players_in_either_case() {
        let Ok(Navigate::Battle(config)) = linked("Play=Zlett&seed=7&players=human,Human") else {
            panic!()
        };
        assert_eq!((config.source.name(), config.seed), ("zlett", Seed(7).of_game(0)));
        assert!(config.is_hot_seat());
        assert!(matches!(linked("learn=dice-bag"), Ok(Navigate::Battle(_))));
        assert!(matches!(linked(""), Ok(Navigate::Title)));
    }

    #[test]
    fn a_link_that_cannot_be_followed_says_why() {
        for (link, cause) in [
            ("play=/galloper/settings.ron", "no battle called"),
            ("play=zlett&seed=soon", "whole number"),
            ("play=zlett&players=human", "two players"),
            ("learn=chess", "no lesson for"),
            ("seed=7", "either play"),
            ("plya=zlett", "cannot have \"plya\""),
        ] {
            assert!(linked(link).is_err_and(|it| it.contains(cause)), "{link}");
        }
    }
}
