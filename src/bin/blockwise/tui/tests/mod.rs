//! Tests of the state machine and its screens, without a terminal.

mod appearance;
mod companion;
mod harness;
mod input;
mod lifecycle;
mod picture;
mod play;
mod progression;
mod puzzles;
mod rendering;
mod screens;
