//! What a rule set adds to the screen, and what a player can ask of the game.

pub mod begun;
pub mod command_cards;
pub mod dice_bag;
pub mod drafting;
pub mod killer_beads;
pub mod marching;
pub mod objection;
pub mod order_chits;
pub mod written_orders;

use bevy_egui::egui::{Rect, Ui};
use dyn_clone::DynClone;
use galloper_core::{
    table::{CommandId, Junction, OfficerId, PerSide, Piece, Point, Side},
    umpire::{Act, DynView, LogEntry, Mark, Overlay, Plain, RosterEntry, RuleInfo, Rules, Unsound},
};
use galloper_opponent::Task;
pub use galloper_picture::annotate::Handle;
use galloper_picture::study::Aspect;
use galloper_play::{
    game::{DynAnswer, Steps, Way},
    record::{Habit, Memory},
};
use galloper_rules::{CommandCards, DiceBag, KillerBeads, OrderChits, WrittenOrders};

use crate::table_view::{chits::Counter, viewport::Viewport};

/// An empty desk for a rule set, with what the players had left standing.
pub fn desk_for(rules: &RuleInfo, memories: PerSide<Memory>) -> Box<dyn Desk> {
    let desks: [(&RuleInfo, Box<dyn Desk>); _] = [
        (WrittenOrders::INFO, Box::<written_orders::Desk>::default()),
        (OrderChits::INFO, Box::<order_chits::Desk>::default()),
        (CommandCards::INFO, Box::<marching::Desk<CommandCards>>::default()),
        (KillerBeads::INFO, Box::<marching::Desk<KillerBeads>>::default()),
        (DiceBag::INFO, Box::<marching::Desk<DiceBag>>::default()),
    ];
    let (_, mut desk) =
        desks.into_iter().find(|&(of, _)| of == rules).expect("every rule set has a desk");
    desk.recall(memories);
    desk
}

/// Something that a player asks for. Panels gather these, and the next frame acts on them.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Answer(DynAnswer),
    /// Draft what the marshal would do.
    Advise,
    DelegationChange(DelegationChange),
    /// From the saddle, have a galloper ride to a command for news, or call him back before he has.
    AskForNews(CommandId, bool),
    /// Take up a secret decision that has been offered openly.
    DrawCurtain,
    LiftCurtain,
    /// Decline every optional decision until there is news.
    MarchOn,
    /// Stop marching on, or pause a battle between computers.
    Stop,
    /// Go on past a pause.
    Proceed,
    /// Show one more thing in a battle between computers, and pause again.
    Step,
    /// Fight the rest of this combat at once.
    Resolve,
    /// Finish every animation up to the next question.
    Skip,
    /// Show the last turn again.
    Replay,
    /// Play a battle between computers out at once.
    Finish,
    Point(Target),
    Drag(Drag),
    /// Let go of what was being dragged.
    Drop,
    /// A right click on the table.
    TakeBack,
    Deselect,
    /// Undo or redo.
    Revise(Way),
    TakeUpHand,
    /// An act of the umpire's hand.
    Intervene(Act),
    Review,
    /// Put down the umpire's hand, or close the review.
    BackToPlay,
    /// To the start of this turn. It asks first, if the battle as it stands cannot be kept.
    Rewind(u16),
    RewindRegardless(u16),
}

impl Intent {
    pub fn answer(answer: impl Plain) -> Self {
        Self::Answer(DynAnswer::new(answer))
    }
}

/// A change to what the computer does for the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DelegationChange {
    Delegate(CommandId, Option<Task>),
    /// Ask what a command's task is to be.
    Aim(CommandId),
    TakeBack(CommandId),
    DelegateAll,
    TakeAllBack,
}

/// What a click was on. A junction often has a piece standing on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    pub piece: Option<Piece>,
    pub junction: Option<Junction>,
    /// `None` for a click in a panel.
    pub spot: Option<Point>,
}

/// Something being dragged across the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drag {
    pub grip: Grip,
    pub from: Point,
    pub to: Point,
    /// The piece that the pointer is over now.
    pub over: Option<Piece>,
    /// Whether it has only just been picked up.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Piece(Piece),
    /// One of the desk's handles, by its index when it was picked up.
    Handle(usize),
    /// A box drawn round several pieces.
    Box,
}

/// What the shared panels must know of how a rule set is handled.
pub struct DeskConfig {
    /// Whether a click on a stand picks its unit, and not its whole command.
    pub picks_units: bool,
    /// Whether it has combats to follow or resolve, and marches between them that can be left to
    /// run.
    pub has_combats: bool,
    pub prompt_height: f32,
    /// Its own gestures and keys, and what each does.
    pub handling: &'static [(&'static str, &'static str)],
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

dyn_clone::clone_trait_object!(Desk);

/// A rule set's own panels, with the draft of the answer that the player is writing. It takes
/// views, events and answers back to its rule set's types.
pub trait Desk: DynClone + Send + Sync {
    fn config(&self) -> &'static DeskConfig;

    /// The answer that declines an optional decision.
    fn decline(&self) -> DynAnswer;

    /// The question with which an optional secret decision is offered, and its yes and no.
    fn offer(&self, view: &DynView) -> [&'static str; 3];

    /// Puts on an empty desk what the players had left standing.
    fn recall(&mut self, _: PerSide<Memory>) {}

    fn memories(&self) -> PerSide<Memory> {
        PerSide::default()
    }

    /// Takes any draft to have been carried out, and starts afresh. `view` is the new view, and
    /// `deciding` whether it is being asked.
    fn clear(&mut self, view: &DynView, deciding: bool);

    /// The answer that is being written, for a save. `None` if nobody is writing one.
    fn begun(&self) -> Option<String>;

    /// Takes up the answer that [`Self::begun`] gave at this same decision.
    fn take_up(&mut self, begun: &str, view: &DynView) -> Result<(), Unsound>;

    /// Notes what has just happened, and says how many seconds it takes to show.
    fn witness(&mut self, events: &[LogEntry]) -> f32;

    fn pause(&self, view: &DynView) -> Option<Pause>;

    fn is_fighting(&self, _: &DynView) -> bool {
        false
    }

    /// The player's standing answer to the pending decision.
    fn habit(&self, _: &DynView) -> Habit {
        Habit::Ask
    }

    /// Drafts whatever of the marshal's answer the player has not written already.
    fn advise(&mut self, answer: &DynAnswer, view: &DynView);

    /// Rubs out whatever is drafted for some commands, and drafts the delegates' part of an answer.
    /// It is one step for Undo.
    fn entrust(&mut self, commands: &[CommandId], answer: Option<&DynAnswer>, view: &DynView);

    /// Undo does not go back past the draft as it now is.
    fn bar_undo(&mut self);

    /// Uses a click for the draft, and says whether it did.
    fn click(&mut self, target: Target, view: &DynView) -> bool;

    /// What a right click does.
    fn take_back(&mut self) {
        self.revise(Way::Back);
    }

    /// Undoes or redoes a change to the draft.
    fn revise(&mut self, way: Way);

    fn revisions(&self) -> Steps;

    fn selected(&self) -> Option<Piece>;

    fn select(&mut self, piece: Option<Piece>);

    /// The pieces to draw a halo round.
    fn haloed(&self) -> Vec<Piece> {
        Vec::from_iter(self.selected())
    }

    /// The side whose pieces can be dragged, if any can.
    fn dragging_side(&self) -> Option<Side> {
        None
    }

    fn drag(&mut self, _: Drag) {}

    fn handles(&self) -> Vec<Handle> {
        Vec::new()
    }

    /// The counters on the table, each piece's together, so far through the last step's playback.
    fn counters(&self, _progress: f32) -> Vec<Counter> {
        Vec::new()
    }

    /// The view that helps with what the player is doing now.
    fn helpful_view(&self, view: &DynView, is_dragging: bool) -> Aspect;

    /// Where the draft sends officers to.
    fn rides(&self, view: &DynView) -> Vec<(OfficerId, Point)>;

    /// The marks on the table, with the draft previewed. Called every frame.
    fn marks(&mut self, view: &DynView) -> &[(Overlay, Mark)];

    /// The junctions to draw attention to.
    fn lit_junctions(&self, _: &DynView) -> Vec<Junction> {
        Vec::new()
    }

    /// A command's entry in the order of battle, below its name.
    fn entry(&self, ui: &mut Ui, view: &DynView, entry: &RosterEntry);

    /// The prompt bar, while a human has a decision to make.
    fn prompt(&mut self, ui: &mut Ui, view: &DynView, intents: &mut Vec<Intent>);

    /// Its part of the right-hand panel. `progress` is how far the last step has been played back.
    fn papers(&mut self, ui: &mut Ui, view: &DynView, progress: f32);

    /// The corners of the ground that a combat is on, and the part of `frame` that the inset leaves
    /// clear.
    fn scene(&self, _: &DynView, _frame: Rect) -> Option<([Point; 2], Rect)> {
        None
    }

    /// Anything shown over the table.
    fn inset(&mut self, ui: &mut Ui, view: &DynView, viewport: Viewport, progress: f32);
}
