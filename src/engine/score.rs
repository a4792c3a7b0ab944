//! The scoring formula and the combo.

const EMPTY_BOARD_BONUS: u64 = 300;

/// The score and the combo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScoreState {
    /// The total of points.
    pub score: u64,
    /// The number of clearing moves since the last tray that cleared no line.
    pub combo: u32,
    /// Whether a move of the current tray has cleared a line, so that the combo continues after the tray.
    pub has_cleared_line: bool,
}

impl ScoreState {
    /// Returns the points per unit of combo for clearing `line_count` lines in one move.
    pub(crate) fn compute_line_bonus(line_count: u32) -> u64 {
        10 * u64::from(line_count * line_count.saturating_sub(1).max(1))
    }

    /// Adds a move that placed `cell_count` cells and cleared `line_count` lines. Returns its points.
    pub(crate) fn score_move(&mut self, cell_count: u32, line_count: u32, is_board_empty: bool) -> u64 {
        let mut points = u64::from(cell_count);
        if line_count > 0 {
            self.combo = self.combo.saturating_add(1);
            self.has_cleared_line = true;
            points += u64::from(self.combo) * Self::compute_line_bonus(line_count);
            points += if is_board_empty { EMPTY_BOARD_BONUS } else { 0 };
        }
        self.score = self.score.saturating_add(points);
        points
    }

    /// Resets the combo unless the tray has cleared a line.
    pub(crate) fn finish_tray(&mut self) {
        if !self.has_cleared_line {
            self.combo = 0;
        }
        self.has_cleared_line = false;
    }

    pub(crate) fn reset_combo(&mut self) {
        *self = Self { score: self.score, ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clear_scores_combo_times_line_bonus() {
        let score_lines =
            |line_count| ScoreState { combo: 2, ..ScoreState::default() }.score_move(4, line_count, false);
        assert_eq!([0, 1, 2, 3, 4, 5, 6].map(score_lines), [4, 34, 64, 184, 364, 604, 904]);
        assert_eq!(ScoreState::default().score_move(2, 1, true), 312);
    }
}
