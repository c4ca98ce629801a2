//! The colonel's habits.
