//! What a save keeps of a sheet.

use galloper_core::{table::UnitId, umpire::Unsound};
use serde::{Deserialize, Serialize};

use super::{Draft, MarchingUi, Sheet};
use crate::desks::{begun, drafting::Selection};

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Begun<R: MarchingUi> {
    draft: Option<Draft<R>>,
    chosen: Option<R::Answer>,
    /// The selected units, if the draft's sundries may be an order for them.
    group: Vec<UnitId>,
}

impl<R: MarchingUi> Sheet<R> {
    pub(super) fn begun(&self) -> Option<String> {
        self.asked.as_ref()?;
        let has_sundries = self.draft.as_ref().is_some_and(|it| it.sundries != Default::default());
        let group = if has_sundries { self.selection.units.clone() } else { Vec::new() };
        Some(begun::write(&Begun { draft: self.draft.clone(), chosen: R::chosen(self), group }))
    }

    pub(super) fn take_up(&mut self, text: &str) -> Result<(), Unsound> {
        let Begun::<R> { draft, chosen, group } = begun::read(text, &self.field.setup)?;
        let is_ours =
            |&id: &UnitId| self.field.regiment(id).is_some_and(|it| Some(it.side) == self.side());
        let is_draft_sound = match (&draft, &self.draft) {
            (Some(kept), Some(fresh)) => kept.could_follow(fresh, &self.field),
            (kept, fresh) => kept.is_none() && fresh.is_none(),
        };
        let is_choice_sound = chosen.as_ref().is_none_or(|answer| R::could_choose(self, answer));
        if !(is_draft_sound && is_choice_sound && group.iter().all(is_ours)) {
            return Err(begun::not_for_this_decision());
        }
        if let Some(answer) = chosen {
            R::advise(self, answer);
        }
        if let Some(kept) = draft {
            self.edit(|draft, _| *draft = kept);
        }
        let command = group.first().map(|&id| self.field.setup.unit(id).0.id);
        self.selection = Selection { piece: None, command, units: group };
        Ok(())
    }
}
