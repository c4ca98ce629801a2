mod keeping;
mod outside;
mod undo;
