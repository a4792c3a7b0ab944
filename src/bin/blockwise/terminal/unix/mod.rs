//! A Unix terminal: termios, signals, and the parsing of input bytes.

mod decoder;
mod device;
mod job_control;
mod parser;
mod reader;
#[cfg(test)]
mod tests;

pub(super) use device::Device;
pub(super) use job_control::JobControl;
pub(super) use reader::spawn_input_thread;
