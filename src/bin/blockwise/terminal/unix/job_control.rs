//! Signals, and the stopping and continuing of the job.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use rustix::process::{Signal, getpid, kill_current_process_group, kill_process};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::device::Device;
use crate::terminal::event::{EventHandler, TerminalEvent};

const TERMINATING_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
/// The time allowed for the handlers of signals that were sent together with SIGCONT.
const SIGNAL_DELIVERY_DELAY: Duration = Duration::from_millis(100);

pub struct JobControl {
    is_terminating: Arc<AtomicBool>,
    was_continued: Arc<AtomicBool>,
}

impl JobControl {
    /// Installs the signal handlers, and spawns the thread that passes signals to `on_event`.
    pub fn start(on_event: EventHandler) -> io::Result<Self> {
        let job_control = Self { is_terminating: Arc::default(), was_continued: Arc::default() };
        let mut signals = Signals::new(TERMINATING_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ]))?;
        for signal in TERMINATING_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&job_control.is_terminating))?;
        }
        signal_hook::flag::register(SIGCONT, Arc::clone(&job_control.was_continued))?;
        thread::Builder::new().name("signals".into()).spawn(move || {
            for signal in signals.forever() {
                match signal {
                    SIGTSTP => on_event(TerminalEvent::SuspendRequested),
                    SIGCONT => on_event(TerminalEvent::Continued),
                    SIGWINCH => on_event(TerminalEvent::Resize),
                    // With a handler installed, exceeding the file size limit fails the write and not the process.
                    SIGXFSZ => {}
                    _ => on_event(TerminalEvent::Closed),
                }
            }
        })?;
        Ok(job_control)
    }

    /// Stops the job, including a wrapper script, until SIGCONT. Returns at once in an orphaned process group.
    ///
    /// SIGTSTP has a handler in this process, and SIGSTOP would stop an orphaned group forever. SIGTTIN has the
    /// default action of SIGTSTP, which the kernel discards in an orphaned group.
    pub fn stop_job(&self, device: &Device) -> io::Result<()> {
        self.was_continued.store(false, Ordering::SeqCst);
        if device.is_controlling_terminal() {
            Ok(kill_current_process_group(Signal::TTIN)?)
        } else {
            // The other members of the process group are not a job of this terminal.
            Ok(kill_process(getpid(), Signal::TTIN)?)
        }
    }

    /// Keeps the job stopped while it is in the background. Returns false if a terminating signal arrives there.
    pub fn wait_for_foreground(&self, device: &Device) -> io::Result<bool> {
        let mut has_requested_stop = false;
        while device.is_in_background() {
            thread::sleep(SIGNAL_DELIVERY_DELAY);
            if self.is_terminating.load(Ordering::SeqCst) {
                return Ok(false);
            }
            if device.is_in_background() {
                if has_requested_stop && !self.was_continued.load(Ordering::SeqCst) {
                    return Err(io::Error::other("the process is in the background and has no job control"));
                }
                self.stop_job(device)?;
                has_requested_stop = true;
            }
        }
        Ok(true)
    }
}
