//! Converts the library's data to English sentences, tables and text charts.

pub mod analysis;
pub mod chart;
pub mod format;
pub mod game;
pub mod puzzle;
pub mod stage;
pub mod statistics;
