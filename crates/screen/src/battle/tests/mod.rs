mod begun;
mod computers;
mod fog;
mod keeping;
mod outside;
mod undo;
mod views;
