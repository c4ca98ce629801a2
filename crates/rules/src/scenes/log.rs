//! Reading a test battle's events as the event log would have them.

use galloper_core::umpire::{Event, Rules, Setup, Telling, Viewer};

pub trait Log {
    type Rules: Rules;

    /// Every event so far, and the battle's set-up.
    fn log(&self) -> (&[Event<Self::Rules>], &Setup<Self::Rules>);

    /// Every telling of one rule so far.
    fn told(&self, rule: &str) -> Vec<Telling> {
        let (events, setup) = self.log();
        events
            .iter()
            .map(|event| event.tell(setup))
            .filter(|telling| telling.rule == rule)
            .collect()
    }

    /// Every telling that a viewer knows of, with its turn.
    fn known_to(&self, viewer: Viewer) -> Vec<(u16, Telling)> {
        let (events, setup) = self.log();
        let known = events.iter().filter(|event| event.is_known_to(viewer));
        known.map(|event| (event.turn, event.tell(setup))).collect()
    }

    /// The logged results of one rule so far, with commas between.
    fn results(&self, rule: &str) -> String {
        let results = self.told(rule).into_iter().filter_map(|telling| telling.result);
        results.map(|result| result.to_string().replace('"', "")).collect::<Vec<_>>().join(", ")
    }
}
