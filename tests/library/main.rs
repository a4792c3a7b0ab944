//! Tests of the library's public API, in one binary so that it is linked once.

mod adventure;
mod analysis;
mod bots;
mod dealer;
mod engine;
mod fixtures;
mod grades;
mod invalid_arguments;
mod journal;
mod modes;
mod position_forms;
mod position_streams;
mod progress;
mod puzzles;
mod reasons;
mod reference;
mod rules;
#[cfg(feature = "screenshot")]
mod screenshot;
mod search;
mod shared_board;
mod simulation;
mod stages;
#[cfg(feature = "training")]
mod training;
