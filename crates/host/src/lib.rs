//! What differs between a desktop and a browser, below the screen: where files are kept, and how
//! work is done in the background. Each has one interface, and a module for each platform.

pub mod disk;
pub mod work;
