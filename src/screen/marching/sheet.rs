//! One view of the battle, and what the player is doing with it.

use super::{Draft, Plotted, Preview, dragging::Grasp};
use crate::{
    rules::common::Field,
    screen::drafting::{Notice, Selection},
    table::{Point, Side},
    umpire::{Mark, Overlay, Viewer},
};

pub struct Sheet<R: Plotted> {
    pub field: Field<R>,
    pub viewer: Viewer,
    /// The question that the player at the screen is answering.
    pub asked: Option<(Side, R::Question)>,
    /// The orders being written on the table, if those are what is asked for.
    pub draft: Option<Draft<R>>,
    /// The drafts that Undo goes back to.
    pub(super) earlier: Vec<Draft<R>>,
    pub choice: Option<R::Choice>,
    pub selection: Selection,
    pub(super) grasp: Option<Grasp>,
    pub notice: Option<Notice>,
    pub(super) threats: Option<Vec<(Overlay, Mark)>>,
    pub preview: Option<Preview<R>>,
}

impl<R: Plotted> Sheet<R> {
    pub(super) fn new(field: Field<R>, viewer: Viewer, asked: Option<(Side, R::Question)>) -> Self {
        Self {
            field,
            viewer,
            asked,
            draft: None,
            earlier: Vec::new(),
            choice: None,
            selection: Selection::default(),
            grasp: None,
            notice: None,
            threats: None,
            preview: None,
        }
    }

    /// The side that is deciding or, failing that, looking on.
    pub fn side(&self) -> Option<Side> {
        let viewer = if let Viewer::Side(side) = self.viewer { Some(side) } else { None };
        self.asked.as_ref().map(|&(side, _)| side).or(viewer)
    }

    pub fn question(&self) -> Option<&R::Question> {
        self.asked.as_ref().map(|(_, question)| question)
    }

    /// Changes the draft in a way that Undo can take back.
    pub fn edit(&mut self, change: impl FnOnce(&mut Draft<R>, &Field<R>)) {
        let Some(draft) = &mut self.draft else { return };
        let before = draft.clone();
        change(draft, &self.field);
        self.earlier.extend((*draft != before).then_some(before));
        self.notice = None;
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.earlier.pop() {
            (self.draft, self.notice, self.grasp) = (Some(earlier), None, None);
        }
    }

    pub fn refuse(&mut self, reason: impl ToString, tape: Option<[Point; 2]>) {
        self.notice = Some(Notice::refusal(reason, tape));
    }

    /// The draft, if troops or officers may move under it.
    pub fn moving(&self) -> Option<&Draft<R>> {
        self.draft.as_ref().filter(|draft| draft.licence.marches || draft.licence.rides)
    }
}
