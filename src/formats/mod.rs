//! Text formats over [`Read`](std::io::Read) and [`Write`](std::io::Write). docs/FORMATS.md specifies them.

pub mod history;
pub mod journal;
mod json_error;
mod line_reader;
mod position_reader;
pub mod progress;
pub mod report;

pub use line_reader::{LineError, MAX_LINE_SIZE};
pub use position_reader::{Ambiguity, PositionError, PositionReader, parse_single_position};
