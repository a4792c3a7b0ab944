//! Enters and restores the terminal's modes. The state is global because the panic hook restores it.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, Once, PoisonError};

use super::platform::Device;

/// Enables the alternate screen and bracketed paste, and hides the cursor.
const ENTER_SCREEN: &str = "\x1b[?1049h\x1b[?2004h\x1b[?25l";
/// Reverts `ENTER_SCREEN`. It first moves below the last row, for terminals without an alternate screen.
const LEAVE_SCREEN: &str = "\x1b[m\x1b[9999H\r\n\x1b[?2004l\x1b[?1049l\x1b[?25h";

static STATE: Mutex<ModeState> = Mutex::new(ModeState { active_device: None });
static ACTIVATION: Condvar = Condvar::new();

struct ModeState {
    /// `Some` while the modes are in effect.
    active_device: Option<Device>,
}

impl ModeState {
    /// Ignores errors, which occur only after a hang-up.
    fn restore_modes(&mut self) {
        if let Some(device) = self.active_device.take() {
            device.disable_input_reports().ok();
            device.write_bytes(LEAVE_SCREEN.as_bytes()).ok();
            device.disable_raw_mode().ok();
        }
    }
}

fn lock_state() -> MutexGuard<'static, ModeState> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn enter_modes(device: &Device) -> io::Result<()> {
    let mut state = lock_state();
    state.active_device = Some(device.clone());
    ACTIVATION.notify_all();
    device.enable_raw_mode()?;
    device.write_bytes(ENTER_SCREEN.as_bytes())?;
    device.enable_input_reports()
}

pub(super) fn restore_modes() {
    lock_state().restore_modes();
}

/// Blocks until the modes are in effect and `is_ready` returns true. `is_ready` is rechecked on each activation.
#[cfg(unix)]
pub(super) fn wait_until_active(is_ready: impl Fn() -> bool) {
    drop(ACTIVATION.wait_while(lock_state(), |state| state.active_device.is_none() || !is_ready()));
}

/// Makes a panic on any thread restore the terminal and exit with status 1.
pub(super) fn install_panic_hook() {
    static INSTALLATION: Once = Once::new();
    INSTALLATION.call_once(|| {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // The lock is held until the exit, so that no other thread draws or re-enters the modes.
            let mut state = lock_state();
            state.restore_modes();
            report_panic(panic);
            std::process::exit(1);
        }));
    });
}

/// An unbuffered writer to the terminal that discards its input while the modes are not in effect.
pub(super) struct ScreenOutput;

impl Write for ScreenOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock_state().active_device.as_ref().map_or(Ok(()), |device| device.write_bytes(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
