//! Background work in slices, which the page's `work.js` fits in between frames. Threads would need
//! headers that not every web host can send.

use std::{num::NonZeroUsize, time::Duration};

use wasm_bindgen::prelude::*;
use web_time::Instant;

const SLICE: Duration = Duration::from_millis(10);

#[wasm_bindgen(raw_module = "./work.js")]
extern "C" {
    fn soon(task: JsValue);
    #[wasm_bindgen(js_name = newAlarm)]
    fn new_alarm(ring: JsValue) -> u32;
    #[wasm_bindgen(js_name = setAlarm)]
    fn set_alarm(alarm: u32, milliseconds: f64);
}

pub struct Alarm(u32);

pub fn cores() -> NonZeroUsize {
    NonZeroUsize::MIN
}

pub(super) fn drive(mut step: impl FnMut() -> bool + Send + 'static) {
    soon(Closure::once_into_js(move || {
        let begun = Instant::now();
        while step() {
            if begun.elapsed() > SLICE {
                return drive(step);
            }
        }
    }));
}

impl Alarm {
    pub fn new(ring: impl Fn() + Send + 'static) -> Self {
        Self(new_alarm(Closure::<dyn Fn()>::new(ring).into_js_value()))
    }

    pub fn set(&self, delay: Duration) {
        set_alarm(self.0, delay.as_secs_f64() * 1000.0);
    }
}
