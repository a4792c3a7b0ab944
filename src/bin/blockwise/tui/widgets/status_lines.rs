//! Styled lines that several screens show.

use blockwise::analysis::{Grade, TrayEvaluation};
use blockwise::engine::MoveResult;
use blockwise::game::{GameState, PieceCursor};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::RenderContext;
use crate::text::analysis::format_tray_cost;
use crate::text::chart::scale_risk_logarithmically;
use crate::text::format::{format_lines, format_percent};

impl RenderContext<'_> {
    /// Describes the result of placing the piece at `cursor`.
    pub fn format_move_preview(&self, state: &GameState, cursor: PieceCursor) -> Line<'static> {
        let origin = cursor.0.origin;
        let Ok(MoveResult { lines, points, .. }) = { *state }.place_piece(cursor.0.slot, origin) else {
            return format!("{origin}: does not fit").fg(self.palette.bad).into();
        };
        match lines.count_lines() {
            0 => format!("{origin}: fits, +{points}").into(),
            _ => format!("{origin}: clears {}, +{points}", format_lines(lines)).fg(self.palette.good).bold().into(),
        }
    }

    pub fn format_risk_bar(&self, risk: f64) -> Vec<Span<'static>> {
        const WIDTH: usize = 6;
        let filled_width = (scale_risk_logarithmically(risk) * WIDTH as f64).ceil() as usize;
        let color = match risk {
            ..0.01 => self.palette.good,
            ..0.1 => self.palette.warning,
            _ => self.palette.bad,
        };
        vec![
            "■".repeat(filled_width).fg(color),
            "·".repeat(WIDTH - filled_width).dim(),
            format!(" {}", format_percent(risk)).fg(color),
        ]
    }

    pub fn get_grade_color(&self, grade: Grade) -> Color {
        match grade {
            Grade::Best | Grade::Good => self.palette.good,
            Grade::Inaccuracy => self.palette.warning,
            Grade::Mistake | Grade::Blunder => self.palette.bad,
        }
    }

    /// `end` is the state after the attempt.
    pub fn format_grade(&self, evaluation: &TrayEvaluation, end: &GameState) -> Vec<Line<'static>> {
        let grade = evaluation.grade();
        let explanation = match grade {
            _ if evaluation.is_unsolvable => {
                return vec![self.format_badge("no way", self.palette.accent).into(), "No order fitted.".into()];
            }
            _ if !end.is_tray_empty() => "All the pieces could be placed.".into(),
            Grade::Best if end.stage.is_some() => "Nothing clearly won more often.".into(),
            _ if end.stage.is_some() => {
                format!(
                    "It gives up at least {} of the chance to win the stage.",
                    format_percent(evaluation.regret.into())
                )
            }
            Grade::Best => "Nothing was clearly better.".into(),
            _ => format_tray_cost(evaluation).unwrap_or("It makes the next clear harder.".into()),
        };
        vec![self.format_badge(&grade.to_string(), self.get_grade_color(grade)).into(), explanation.into()]
    }
}
