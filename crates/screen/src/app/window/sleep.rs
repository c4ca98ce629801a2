//! The window sleeps until there is input, or until the time at which egui has asked for a frame.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::RequestRedraw,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui::ViewportId};
use galloper_host::work;

const LONGEST_SLEEP: Duration = Duration::from_secs(600);

/// Wakes the window after the last delay that it has been set for.
#[derive(Resource)]
struct Alarm(work::Alarm);

/// How long egui can wait for its next frame.
#[derive(Resource, Default)]
pub(super) struct Patience(pub Duration);

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    let alarm = Alarm(work::Alarm::new(waker(app)));
    let note = note_patience.after(EguiPostUpdateSet::EndPass);
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(alarm)
        .init_resource::<Patience>()
        .add_systems(PostUpdate, note.before(EguiPostUpdateSet::ProcessOutput))
        .add_systems(PostUpdate, sleep_until_wanted.after(EguiPostUpdateSet::ProcessOutput));
}

/// Something that wakes the window from any thread.
pub fn waker(app: &App) -> impl Fn() + Send + use<> {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    move || _ = event_loop.send_event(WinitUserEvent::WakeUp)
}

fn note_patience(output: Single<&EguiFullOutput>, mut patience: ResMut<Patience>) {
    let viewport = output.0.as_ref().and_then(|it| it.viewport_output.get(&ViewportId::ROOT));
    patience.0 = viewport.map_or(Duration::ZERO, |viewport| viewport.repaint_delay);
}

/// `bevy_egui` asks for a frame at once, however long egui could have waited.
fn sleep_until_wanted(
    patience: Res<Patience>,
    alarm: Res<Alarm>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
) {
    if !patience.0.is_zero() {
        redraws.clear();
        alarm.0.set(patience.0);
    }
}
