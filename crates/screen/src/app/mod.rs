//! The application round the pages: the window, settings, file dialogs and screen readers.

pub mod access;
pub mod file_dialogs;
pub mod leaving;
mod link;
pub mod navigate;
pub mod opening;
pub mod page_stack;
pub mod platform;
pub mod settings;
pub mod window;
