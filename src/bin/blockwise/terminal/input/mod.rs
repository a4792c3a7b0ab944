//! The platform-independent filters between decoded input and terminal events. They read no clock.

mod filter;
mod key_resolution;
mod paste;
mod repeat;
#[cfg(test)]
mod tests;

pub(super) use filter::EventFilter;
#[cfg(unix)]
pub(super) use paste::MAX_PASTE_SIZE;
pub(super) use repeat::InputSource;
