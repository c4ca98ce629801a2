//! House rules: a named set of changes to one rule set's values, for any scenario to use.

use serde::{Deserialize, Serialize};

use crate::{
    FORMAT, Faults, Handbooks, Kind, Named, Place, Source, handbook::Handbook, notation,
    reader::Reader,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Filed {
    format: u32,
    house_rules: String,
    rules: String,
    values: Named,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HouseRules {
    pub name: String,
    pub handbook: &'static Handbook,
    pub values: Named,
}

impl HouseRules {
    pub fn to_text(&self) -> String {
        let (house_rules, rules) = (self.name.trim().to_owned(), self.handbook.name.to_owned());
        let filed = Filed { format: FORMAT, house_rules, rules, values: self.values.clone() };
        notation::write(&filed, "")
    }

    /// The first thing that is wrong with them, if anything is.
    pub fn check(&self) -> Result<(), String> {
        let faults =
            Source::new("", self.to_text()).house_rules(std::slice::from_ref(self.handbook)).err();
        faults.iter().flat_map(Faults::iter).next().map_or(Ok(()), |fault| Err(fault.cause.clone()))
    }
}

impl Handbook {
    /// Whether these changes to its values can be played under.
    pub fn accepts(&self, values: &Named) -> bool {
        let mut checker = crate::fault::Checker::default();
        self.typed.check_values(values, &mut checker);
        checker.count() == 0
    }
}

impl Source {
    pub fn house_rules(&self, handbooks: Handbooks) -> Result<HouseRules, Faults> {
        let mut reader = Reader::of(self);
        let rules =
            reader.could_be(Kind::HouseRules).then(|| reader.house_rules(handbooks)).flatten();
        reader.verdict(rules)
    }
}

impl Reader<'_> {
    fn house_rules(&mut self, handbooks: Handbooks) -> Option<HouseRules> {
        let (filed, handbook) = (self.read::<Filed>(), self.handbook(handbooks));
        let (Filed { house_rules: name, values, .. }, handbook) = filed.zip(handbook)?;
        self.checker.name(&name, &Place::of("house_rules"));
        handbook.typed.check_values(&values, &mut self.checker);
        Some(HouseRules { name, handbook, values: handbook.conformed(&values) })
    }
}
