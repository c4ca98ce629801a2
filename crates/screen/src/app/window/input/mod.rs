//! Passes the mouse, the keys and fingers on to egui, in the order in which they were used.
//!
//! `bevy_egui` gives every event of a frame the modifiers of the frame's end, so a quick Ctrl+S
//! would lose its Ctrl. It also reports them every frame, which would keep the window awake.

mod keys;
mod queue;
#[cfg(test)]
mod tests;
mod touch;
mod wheel;

use std::time::Duration;

use bevy::{prelude::*, window::WindowEvent};
use bevy_egui::{
    EguiClipboard, EguiContext, EguiGlobalSettings, EguiInput, EguiPreUpdateSet,
    egui::{Event, PointerButton, Pos2, pos2},
};

use self::{keys::Keys, queue::Queue, touch::Fingers, wheel::Wheel};
use super::Clock;
use crate::{app::platform, widgets};

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    let theirs = &mut settings.input_system_settings;
    theirs.run_write_modifiers_keys_state_system = false;
    theirs.run_write_window_pointer_moved_messages = false;
    theirs.run_write_pointer_button_messages = false;
    theirs.run_write_window_touch_messages_system = false;
    theirs.run_write_mouse_wheel_messages_system = false;
    theirs.run_write_keyboard_input_messages_system = false;
    let pass_on = pass_on.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, pass_on);
}

fn pass_on(
    mut events: MessageReader<WindowEvent>,
    egui: Single<(&mut EguiInput, &mut EguiContext)>,
    window: Single<&Window>,
    clock: Res<Clock>,
    mut clipboard: ResMut<EguiClipboard>,
    mut translator: Local<Translator>,
) {
    let (mut input, mut context) = egui.into_inner();
    let context = context.get_mut();
    let frame =
        Frame { time: clock.elapsed(), scale: window.scale_factor(), zoom: context.zoom_factor() };
    for event in events.read() {
        translator.hear(event, frame, || platform::paste(&mut clipboard));
    }
    if widgets::wants_a_paste(context) {
        translator.queue.push(Vec::from_iter(platform::paste(&mut clipboard).map(Event::Paste)));
    }
    input.time = Some(frame.time.as_secs_f64());
    input.events.retain(|event| !matches!(event, Event::ModifiersChanged(_)));
    input.events.extend(translator.queue.next_batch(context.text_edit_focused()));
    if !translator.queue.is_empty() {
        context.request_repaint();
    }
}

/// What is needed to make sense of a frame's events.
#[derive(Clone, Copy)]
struct Frame {
    time: Duration,
    /// Physical pixels to a logical one.
    scale: f32,
    /// Logical pixels to one of egui's points.
    zoom: f32,
}

#[derive(Default)]
struct Translator {
    keys: Keys,
    wheel: Wheel,
    fingers: Fingers,
    pointer: Pos2,
    queue: Queue,
}

impl Translator {
    fn hear(&mut self, event: &WindowEvent, frame: Frame, paste: impl FnOnce() -> Option<String>) {
        let modifiers = self.keys.modifiers();
        let events = match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = pos2(moved.position.x, moved.position.y) / frame.zoom;
                vec![Event::PointerMoved(self.pointer)]
            }
            WindowEvent::MouseButtonInput(input) => {
                let Some(button) = button(input.button) else { return };
                let pressed = input.state.is_pressed();
                vec![Event::PointerButton { pos: self.pointer, button, pressed, modifiers }]
            }
            WindowEvent::MouseWheel(scroll) => vec![self.wheel.turned(scroll, frame, modifiers)],
            WindowEvent::TouchInput(touch) => {
                for event in self.fingers.touched(touch, frame) {
                    self.queue.push(vec![event]);
                }
                return;
            }
            // Repeats that piled up behind slow frames would run on after the key was let go of.
            WindowEvent::KeyboardInput(input) if input.repeat && !self.queue.is_empty() => return,
            WindowEvent::KeyboardInput(input) => self.keys.used(input, paste),
            WindowEvent::WindowFocused(window) if !window.focused => self.keys.let_go_of_all(),
            _ => return,
        };
        self.queue.push(events);
    }
}

fn button(button: MouseButton) -> Option<PointerButton> {
    match button {
        MouseButton::Left => Some(PointerButton::Primary),
        MouseButton::Right => Some(PointerButton::Secondary),
        MouseButton::Middle => Some(PointerButton::Middle),
        MouseButton::Back => Some(PointerButton::Extra1),
        MouseButton::Forward => Some(PointerButton::Extra2),
        MouseButton::Other(_) => None,
    }
}
