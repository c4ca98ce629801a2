//! Galloper: a miniatures wargames table on screen, with the computer as umpire.
//!
//! This crate is the command line. Its whole interface is [`run`], which takes the same arguments
//! as the program.

mod cli;

pub use self::cli::run;
