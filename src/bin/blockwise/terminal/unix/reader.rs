//! The thread that reads the terminal's input.

use std::time::Instant;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::device::Device;
use super::parser::InputParser;
use crate::terminal::event::{EventHandler, TerminalEvent};
use crate::terminal::input::{EventFilter, InputSource};
use crate::terminal::key::Key;
use crate::terminal::modes::wait_until_active;

const READ_BUFFER_SIZE: usize = 16 << 10;

/// The thread blocks without a timeout unless input is incomplete, and ends on hang-up.
pub fn spawn_input_thread(device: Device, bound_keys: Vec<Key>, on_event: EventHandler) -> io::Result<()> {
    let read_input = move || {
        let mut parser = InputParser::default();
        let mut filter = EventFilter::new(InputSource::ByteStream, bound_keys);
        let mut buffer = [0; READ_BUFFER_SIZE];
        loop {
            let deadline = parser.deadline().into_iter().chain(filter.deadline()).min();
            let byte_count = match read_before_deadline(&device, &mut buffer, deadline) {
                Ok(byte_count) => byte_count,
                Err(Errno::INTR | Errno::AGAIN) => continue,
                Err(_) => return on_event(TerminalEvent::Closed),
            };
            let now = Instant::now();
            let events = parser.parse_bytes(&buffer[..byte_count], now);
            filter.filter_events(events, now).into_iter().for_each(&*on_event);
        }
    };
    thread::Builder::new().name("input".into()).spawn(read_input).map(drop)
}

/// Returns the number of bytes read, or 0 if `deadline` passes. End of file is a hang-up, and so an error.
fn read_before_deadline(device: &Device, buffer: &mut [u8], deadline: Option<Instant>) -> Result<usize, Errno> {
    if !poll_input(device, deadline)? {
        return Ok(0);
    }
    // Input belongs to the shell while the job is suspended, and the shell may consume it during this wait.
    wait_until_active(|| !device.is_in_background());
    if !poll_input(device, Some(Instant::now()))? {
        return Err(Errno::AGAIN);
    }
    match rustix::io::read(device.input(), buffer)? {
        0 => Err(Errno::IO),
        byte_count => Ok(byte_count),
    }
}

fn poll_input(device: &Device, deadline: Option<Instant>) -> Result<bool, Errno> {
    let timeout =
        deadline.and_then(|deadline| Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok());
    Ok(poll(&mut [PollFd::new(device.input(), PollFlags::IN)], timeout.as_ref())? > 0)
}
