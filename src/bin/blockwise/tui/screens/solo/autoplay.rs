//! The timing and the cursor movement of autoplay.

use std::time::Duration;

use blockwise::engine::Move;
use blockwise::game::{GameState, PieceCursor};

use crate::config::Speed;
use crate::tui::context::AppContext;

#[derive(Default)]
pub struct AutoplayController {
    /// `None` while autoplay is off.
    next_input_time: Option<Duration>,
}

impl AutoplayController {
    pub fn is_running(&self) -> bool {
        self.next_input_time.is_some()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.next_input_time
    }

    pub fn start_autoplay(&mut self, context: &AppContext) {
        self.next_input_time = Some(context.next_input_time());
    }

    pub fn stop_autoplay(&mut self) {
        self.next_input_time = None;
    }

    pub fn apply_speed_change(&mut self, context: &AppContext) {
        self.next_input_time = self.next_input_time.map(|time| time.min(context.next_input_time()));
    }

    /// Returns whether an input is due, and if so schedules the next one.
    pub fn take_due_input(&mut self, context: &AppContext) -> bool {
        let is_due = self.next_input_time.is_some_and(|time| time <= context.now());
        if is_due {
            self.start_autoplay(context);
        }
        is_due
    }

    /// Makes one input toward `target`. Returns true if that input places the piece, which at the maximum speed is
    /// the first one.
    pub fn move_cursor(cursor: &mut Option<PieceCursor>, target: Move, state: &GameState, speed: Speed) -> bool {
        let Some(cursor) = cursor else {
            *cursor = Some(PieceCursor(target));
            return false;
        };
        speed == Speed::MAX || cursor.step_toward_target(target, state.board, state.tray)
    }
}
