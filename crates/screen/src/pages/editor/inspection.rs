//! The check of a draft, in the background. It is the text that is checked, as `check` would.

use galloper_core::umpire::DynSetup;
use galloper_host::work::Job;
use galloper_play::game::handbooks;
use galloper_scenario::{
    Fault, Source,
    draft::{Draft, Part},
};

#[derive(Default)]
pub struct Inspection {
    running: Option<Job<Report>>,
    /// The draft that is next, with the file that it came from.
    waiting: Option<(Draft, Source)>,
    /// The latest that is finished.
    pub report: Report,
}

#[derive(Default)]
pub struct Report {
    pub sound: Option<(Source, DynSetup)>,
    pub problems: Vec<(Part, Fault)>,
    /// With those that are not listed.
    pub count: usize,
}

impl Inspection {
    pub fn ask(&mut self, draft: Draft, origin: Source) {
        self.waiting = Some((draft, origin));
    }

    pub fn is_under_way(&self) -> bool {
        self.running.is_some() || self.waiting.is_some()
    }

    pub fn is_sound(&self) -> bool {
        self.report.sound.is_some()
    }

    pub fn is_at_fault(&self, part: &Part) -> bool {
        self.report.problems.iter().any(|(faulty, _)| faulty == part)
    }

    pub fn attend(&mut self) {
        if self.running.as_ref().is_none_or(Job::is_finished) {
            self.take_the_next();
        }
    }

    pub fn finish(&mut self) {
        while self.is_under_way() {
            self.take_the_next();
        }
    }

    fn take_the_next(&mut self) {
        if let Some(running) = self.running.take() {
            self.report = running.outcome();
        }
        self.running = self
            .waiting
            .take()
            .map(|(draft, origin)| Job::begin(async move { inspect(&draft, &origin) }));
    }
}

fn inspect(draft: &Draft, origin: &Source) -> Report {
    let source = Source::new(origin.name(), draft.to_text(origin.text()));
    match source.set_up(handbooks(), &[]) {
        Ok(setup) => Report { sound: Some((source, setup)), ..Report::default() },
        Err(faults) => {
            let part = |fault: &Fault| {
                fault.place.as_ref().map_or(Part::Values, |place| draft.part_at(place))
            };
            let problems = faults.iter().map(|fault| (part(fault), fault.clone())).collect();
            Report { sound: None, problems, count: faults.count() }
        }
    }
}
