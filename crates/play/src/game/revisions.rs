//! The drafts or moments that Undo and Redo step through.

#[derive(Clone, Debug)]
pub struct Revisions<D> {
    earlier: Vec<D>,
    later: Vec<D>,
}

/// A way through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    Forward,
}

/// How many steps can be taken each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steps {
    pub back: usize,
    pub forward: usize,
}

impl<D> Default for Revisions<D> {
    fn default() -> Self {
        Self { earlier: Vec::new(), later: Vec::new() }
    }
}

impl<D> Revisions<D> {
    /// Keeps what has just been changed from. Whatever had been undone cannot now be redone.
    pub fn note(&mut self, before: D) {
        self.earlier.push(before);
        self.forget_later();
    }

    /// Makes a change, and keeps what it was from if it has changed anything.
    pub fn edit(&mut self, draft: &mut D, change: impl FnOnce(&mut D))
    where
        D: Clone + PartialEq,
    {
        let before = draft.clone();
        change(draft);
        if *draft != before {
            self.note(before);
        }
    }

    pub fn forget_later(&mut self) {
        self.later.clear();
    }

    pub fn last(&self) -> Option<&D> {
        self.earlier.last()
    }

    /// Forgets the changes noted since there were so many steps back.
    pub fn truncate(&mut self, steps: Steps) {
        self.earlier.truncate(steps.back);
    }

    /// Exchanges `now` for its neighbour, and says whether it had one.
    pub fn step(&mut self, way: Way, now: &mut D) -> bool {
        let (from, to) = match way {
            Way::Back => (&mut self.earlier, &mut self.later),
            Way::Forward => (&mut self.later, &mut self.earlier),
        };
        from.pop().map(|next| to.push(std::mem::replace(now, next))).is_some()
    }

    pub fn steps(&self) -> Steps {
        Steps { back: self.earlier.len(), forward: self.later.len() }
    }
}

impl Steps {
    pub fn allow(self, way: Way) -> bool {
        match way {
            Way::Back => self.back > 0,
            Way::Forward => self.forward > 0,
        }
    }
}
