//! The terminal: its modes, its input as events, and frame output.

mod capabilities;
mod encoder;
mod event;
mod frame_writer;
mod input;
mod key;
mod modes;
mod session;
#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use capabilities::TerminalCapabilities;
pub use event::{MouseAction, TerminalEvent};
pub use frame_writer::FrameWriter;
pub use key::Key;
pub use session::{TerminalOptions, TerminalSession};
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;
