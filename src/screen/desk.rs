//! What a rule set adds to the screen, and what a player can ask of the game.

use bevy_egui::egui::{Rect, Ui};

use crate::{
    opponent::Doctrine,
    table::{CommandId, Junction, Piece, Point},
    umpire::{Describe, Event, Mark, Overlay, Rules, Tone, View},
};

/// A rule set that can be played on screen.
pub trait Playable: Doctrine + Describe {
    type Desk: Desk<Self>;
}

/// Something that a player asks for. Panels gather these, and the next frame acts on them.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent<R: Rules> {
    Answer(R::Answer),
    /// Draft what the colonel would do.
    Advise,
    /// Take up a secret decision that has been offered openly.
    DrawCurtain,
    LiftCurtain,
    /// Decline every optional decision until there is news.
    MarchOn,
    /// Stop marching on, or pause a battle between computers.
    Stop,
    /// Go on past a pause.
    Proceed,
    /// Fight the rest of this combat at once.
    Resolve,
    /// Finish the animation in hand.
    Skip,
    Point(Target),
    /// A right click on the table.
    TakeBack,
    Deselect,
}

/// What a click was on. A junction often has a piece standing on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    pub piece: Option<Piece>,
    pub junction: Option<Junction>,
    /// `None` for a click in a panel.
    pub spot: Option<Point>,
}

/// A step that waits for a click, so that players can follow a combat.
#[derive(Clone, Debug, PartialEq)]
pub struct Pause {
    pub heading: String,
    pub guidance: String,
    pub button: &'static str,
    /// Whether it shows how the combat ended.
    pub is_last: bool,
}

/// A rule set's own panels, with the draft of the answer that the player is writing.
pub trait Desk<R: Rules>: Default + Send + Sync {
    /// The answer that declines an optional decision.
    const DECLINE: R::Answer;
    /// The question with which an optional secret decision is offered, and its yes and no.
    const OFFER: [&'static str; 3];

    /// Throws the draft away. `view` is the new view, and `deciding` whether it is being asked.
    fn clear(&mut self, view: &View<R>, deciding: bool);

    /// Notes what has just happened, and says how many seconds it takes to show.
    fn witness(&mut self, events: &[Event<R>]) -> f32;

    fn pause(view: &View<R>) -> Option<Pause>;

    fn is_fighting(view: &View<R>) -> bool;

    /// Drafts whatever of the colonel's answer the player has not written already.
    fn advise(&mut self, answer: R::Answer, view: &View<R>);

    /// Uses a click for the draft, and says whether it did.
    fn click(&mut self, target: Target, view: &View<R>) -> bool;

    /// Undoes the last click on the draft.
    fn take_back(&mut self);

    fn selected(&self) -> Option<Piece>;

    fn select(&mut self, piece: Option<Piece>);

    /// The marks for the overlays, with the draft previewed. Called every frame.
    fn marks(&mut self, view: &View<R>) -> &[(Overlay, Mark)];

    /// The junctions to draw attention to.
    fn lit_junctions(&self, view: &View<R>) -> Vec<Junction>;

    /// What to add to a command's line in the order of battle.
    fn remark(&self, command: CommandId, view: &View<R>) -> Option<(String, Tone)>;

    /// The prompt bar, while a human has a decision to make.
    fn prompt(&mut self, ui: &mut Ui, view: &View<R>, intents: &mut Vec<Intent<R>>);

    /// Its part of the right-hand panel.
    fn papers(&self, ui: &mut Ui, view: &View<R>);

    /// The corners of the ground that a combat is on, and the part of `frame` that the inset leaves clear.
    fn scene(view: &View<R>, frame: Rect) -> Option<([Point; 2], Rect)>;

    /// Anything shown over the table. `progress` is how far the last step has been played back.
    fn inset(&mut self, ui: &mut Ui, view: &View<R>, frame: Rect, progress: f32);
}
