//! Starting in a web page.

use std::panic;

use bevy::prelude::*;
use galloper_play::record::Storage;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::{
    page_stack::{Navigate, PageStack},
    window,
};

#[wasm_bindgen(raw_module = "./notices.js")]
extern "C" {
    #[wasm_bindgen(js_name = tellOfACrash)]
    fn tell_of_a_crash(cause: &str);
}

/// Opens on the page that a link names, and returns at once. The browser runs it from then on.
pub fn open(link: &[(String, String)]) {
    panic::set_hook(Box::new(|panic| tell_of_a_crash(&panic.to_string())));
    let first = Navigate::linked(link);
    let mut pages = PageStack::new(first.clone().unwrap_or(Navigate::Title), Storage::usual());
    if let Err(cause) = first {
        pages.dialogs.complain("The link cannot be followed", cause);
    }
    let mut app = App::new();
    app.add_plugins(window::plugin);
    crate::run(app, pages);
}
