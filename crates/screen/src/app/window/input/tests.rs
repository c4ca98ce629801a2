use std::time::Duration;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key as Meaning, KeyboardInput},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::{TouchInput, TouchPhase},
    },
    prelude::{CursorMoved, Entity, KeyCode, MouseButton, Vec2},
    window::WindowEvent,
};
use bevy_egui::egui::{self, Event, Key, MouseWheelUnit, vec2};

use super::{Frame, Translator};

const PLAIN: Frame = Frame { time: Duration::ZERO, scale: 1.0, zoom: 1.0 };
const WINDOW: Entity = Entity::PLACEHOLDER;

fn state(is_pressed: bool) -> ButtonState {
    if is_pressed { ButtonState::Pressed } else { ButtonState::Released }
}

fn stroke(key_code: KeyCode, logical_key: Meaning, is_pressed: bool) -> KeyboardInput {
    let text = match &logical_key {
        Meaning::Character(text) if is_pressed => Some(text.clone()),
        _ => None,
    };
    let state = state(is_pressed);
    KeyboardInput { key_code, logical_key, state, text, repeat: false, window: WINDOW }
}

fn tap(place: KeyCode, letter: &str) -> Vec<WindowEvent> {
    [true, false].map(|down| stroke(place, Meaning::Character(letter.into()), down).into()).into()
}

fn with_ctrl(inner: Vec<WindowEvent>) -> Vec<WindowEvent> {
    let ctrl = |down| vec![stroke(KeyCode::ControlLeft, Meaning::Control, down).into()];
    [ctrl(true), inner, ctrl(false)].concat()
}

/// What egui is given in each frame, of events that all come at once.
fn frames(events: &[WindowEvent], is_typing: bool) -> Vec<Vec<Event>> {
    let mut translator = Translator::default();
    for event in events {
        translator.hear(event, PLAIN, || Some("pasted".to_owned()));
    }
    let mut frames = Vec::new();
    while !translator.queue.is_empty() {
        frames.push(translator.queue.next_batch(is_typing));
    }
    frames
}

/// Each key that is pressed in a frame, and whether Ctrl is down.
fn presses(frame: &[Event]) -> Vec<(Key, bool)> {
    let press = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } => Some((key, modifiers.ctrl)),
        _ => None,
    };
    frame.iter().filter_map(press).collect()
}

fn text(frames: &[Vec<Event>]) -> String {
    let typed = frames.iter().flatten().filter_map(|event| match event {
        Event::Text(text) | Event::Paste(text) => Some(text.as_str()),
        _ => None,
    });
    typed.collect()
}

#[test]
fn a_chord_that_is_over_within_a_frame_keeps_its_ctrl_and_types_nothing() {
    let frames =
        frames(&[with_ctrl(tap(KeyCode::KeyS, "s")), tap(KeyCode::KeyH, "h")].concat(), false);
    assert_eq!(presses(&frames.concat()), [(Key::S, true), (Key::H, false)]);
    assert_eq!(text(&frames), "h");
}

#[test]
#[cfg(not(target_os = "macos"))]
fn a_quick_paste_pastes() {
    assert_eq!(text(&frames(&with_ctrl(tap(KeyCode::KeyV, "v")), true)), "pasted");
}

#[test]
fn quick_presses_have_a_frame_each_unless_they_are_typing() {
    let events = [(); 3].map(|()| tap(KeyCode::KeyW, "w")).concat();
    let counts =
        |is_typing| Vec::from_iter(frames(&events, is_typing).iter().map(|it| presses(it).len()));
    assert_eq!(counts(false), [1, 0, 1, 0, 1, 0]);
    assert_eq!(counts(true), [3]);
}

#[test]
fn a_held_enter_is_pressed_once_and_a_held_arrow_goes_on() {
    for (place, meaning, expected) in
        [(KeyCode::Enter, Meaning::Enter, 1), (KeyCode::ArrowUp, Meaning::ArrowUp, 3)]
    {
        let mut translator = Translator::default();
        let mut given = Vec::new();
        for repeat in [false, true, true] {
            let press = KeyboardInput { repeat, ..stroke(place, meaning.clone(), true) };
            translator.hear(&press.into(), PLAIN, || None);
            given.extend([(); 2].map(|()| translator.queue.next_batch(false)).concat());
        }
        assert_eq!(presses(&given).len(), expected);
    }
}

#[test]
fn a_key_comes_up_as_what_it_went_down_as() {
    // A full stop on an AZERTY keyboard, with Shift let go of first.
    let events = [
        stroke(KeyCode::ShiftLeft, Meaning::Shift, true),
        stroke(KeyCode::Comma, Meaning::Character(".".into()), true),
        stroke(KeyCode::ShiftLeft, Meaning::Shift, false),
        stroke(KeyCode::Comma, Meaning::Character(";".into()), false),
    ];
    let given = frames(&events.map(WindowEvent::from), false).concat();
    assert!(matches!(given.last(), Some(Event::Key { key: Key::Period, pressed: false, .. })));
}

#[test]
fn a_drag_that_is_over_within_a_frame_is_seen_to_begin_to_move_and_to_end() {
    let button =
        |down| MouseButtonInput { button: MouseButton::Left, state: state(down), window: WINDOW };
    let moved = CursorMoved { window: WINDOW, position: Vec2::new(90.0, 0.0), delta: None };
    let frames = frames(&[button(true).into(), moved.into(), button(false).into()], false);
    assert!(matches!(frames[0][..], [Event::PointerButton { pressed: true, .. }]));
    assert!(matches!(frames[1][..], [Event::PointerMoved(_)]));
    assert!(matches!(frames[2][..], [Event::PointerButton { pressed: false, .. }]));
}

/// What egui is given for each of some scrolls, at so many milliseconds.
fn scrolled(
    unit: MouseScrollUnit,
    scale: f32,
    scrolls: &[(u64, [f32; 2])],
) -> Vec<(MouseWheelUnit, egui::Vec2)> {
    let mut translator = Translator::default();
    for &(time, [x, y]) in scrolls {
        let scroll = MouseWheel { unit, x, y, window: WINDOW, phase: TouchPhase::Moved };
        let frame = Frame { time: Duration::from_millis(time), scale, ..PLAIN };
        translator.hear(&scroll.into(), frame, || None);
    }
    let given = translator.queue.next_batch(false).into_iter();
    let scroll = |event| match event {
        Event::MouseWheel { unit, delta, .. } => (unit, delta),
        other => panic!("{other:?}"),
    };
    given.map(scroll).collect()
}

#[test]
fn fingers_move_as_far_on_a_hidpi_screen() {
    let moved = [(MouseWheelUnit::Point, vec2(3.0, -10.0))];
    assert_eq!(scrolled(MouseScrollUnit::Pixel, 1.0, &[(0, [3.0, -10.0])]), moved);
    assert_eq!(scrolled(MouseScrollUnit::Pixel, 2.0, &[(0, [6.0, -20.0])]), moved);
}

#[test]
#[cfg(not(target_os = "macos"))]
fn fingers_that_are_reported_in_lines_are_told_from_a_wheel() {
    use MouseWheelUnit::{Line, Point};
    let scrolls = [
        (0, [0.0, 1.0]),
        (50, [0.0, 0.25]),
        (100, [0.0, 16.0 / 120.0]),
        (900, [0.0, 0.07]),
        (920, [0.0, 1.0]),
        (2000, [0.0, -1.0]),
    ];
    let units =
        Vec::from_iter(scrolled(MouseScrollUnit::Line, 1.0, &scrolls).into_iter().map(|it| it.0));
    assert_eq!(units, [Line, Line, Line, Point, Point, Line]);
}

#[test]
fn a_wheel_that_is_reported_in_pixels_is_told_from_fingers_that_gather_speed() {
    let scrolls = [(0, [0.0, 200.0]), (900, [0.0, 8.0]), (920, [0.0, 200.0])];
    let scrolled = scrolled(MouseScrollUnit::Pixel, 2.0, &scrolls);
    assert_eq!(scrolled[0], (MouseWheelUnit::Line, vec2(0.0, 1.0)));
    assert_eq!(scrolled[2], (MouseWheelUnit::Point, vec2(0.0, 100.0)));
}

/// What comes of touches, each with its time in milliseconds, its finger and how far across it is.
fn touched(touches: &[(u64, u64, TouchPhase, f32)]) -> Vec<String> {
    let mut fingers = super::Fingers::default();
    let events = touches.iter().flat_map(|&(time, id, phase, x)| {
        let position = Vec2::new(x, 0.0);
        let touch = TouchInput { phase, position, window: WINDOW, force: None, id };
        fingers.touched(&touch, Frame { time: Duration::from_millis(time), ..PLAIN })
    });
    let told = events.filter_map(|event| match event {
        Event::PointerButton { pos, pressed: true, .. } => Some(format!("press at {}", pos.x)),
        Event::PointerButton { pos, .. } => Some(format!("release at {}", pos.x)),
        Event::PointerGone => Some("gone".to_owned()),
        Event::Zoom(by) => Some(format!("zoom by {by}")),
        _ => None,
    });
    told.collect()
}

#[test]
fn a_tap_clicks_where_it_began_and_a_long_press_only_points() {
    use TouchPhase::{Ended, Moved, Started};
    let held =
        |time| touched(&[(0, 1, Started, 50.0), (40, 1, Moved, 57.0), (time, 1, Ended, 57.0)]);
    assert_eq!(held(150), ["press at 50", "release at 50", "gone"]);
    assert!(held(900).is_empty());
}

#[test]
fn a_drag_takes_hold_where_the_finger_came_down() {
    use TouchPhase::{Ended, Moved, Started};
    let touches = [(0, 1, Started, 50.0), (800, 1, Moved, 90.0), (900, 1, Ended, 90.0)];
    assert_eq!(touched(&touches), ["press at 50", "release at 90", "gone"]);
}

#[test]
fn two_fingers_zoom_and_press_nothing_even_as_they_leave_one_by_one() {
    use TouchPhase::{Ended, Moved, Started};
    let touches = [
        (0, 1, Started, 50.0),
        (20, 2, Started, 100.0),
        (60, 2, Moved, 150.0),
        (90, 2, Ended, 150.0),
        (99, 1, Moved, 10.0),
        (120, 1, Ended, 10.0),
    ];
    assert_eq!(touched(&touches), ["zoom by 2"]);
}

#[test]
fn a_drag_that_turns_into_a_pinch_is_put_back() {
    use TouchPhase::{Moved, Started};
    let touches = [(0, 1, Started, 50.0), (20, 1, Moved, 70.0), (40, 2, Started, 150.0)];
    assert_eq!(touched(&touches), ["press at 50", "release at 50"]);
}
