//! The text output of `solve`, which draws the board of each move.

use std::io::{self, Write};

use blockwise::Position;
use blockwise::analysis::{EvaluatedPlan, Solution};
use blockwise::bot::BotKind;
use blockwise::engine::{BOARD_SIZE, Bitboard, Cell, MoveResult};
use itertools::Itertools;

use crate::text::format::{format_count, format_percent};

const PANELS_PER_ROW: usize = 3;
const PANEL_WIDTH: usize = 25;

pub struct SolutionText<'a> {
    pub position: &'a Position,
    pub solution: &'a Solution,
    pub bot: BotKind,
    /// The number of pieces that a complete plan places.
    pub target_depth: usize,
    /// False for the phone game, whose points differ. The growth of the combo is shown instead.
    pub shows_points: bool,
}

impl SolutionText<'_> {
    pub fn write_plans(
        &self,
        compute_value: impl Fn(&EvaluatedPlan) -> f64,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let Self { solution: Solution { plans, is_exhaustive }, bot, target_depth, .. } = *self;
        let placed_count = plans[0].moves.len();
        let ratio = format!("{placed_count} of {target_depth}");
        match (placed_count < target_depth, is_exhaustive) {
            (true, true) => writeln!(output, "Not all pieces can be placed. The best plan places {ratio}.")?,
            (true, false) => writeln!(output, "Not all pieces were placed: {bot} found a way for {ratio}.")?,
            (false, _) => {}
        }
        if !is_exhaustive {
            writeln!(output, "This answer is not proven best.")?;
        }
        for (plan_number, plan) in (1..).zip(plans) {
            let name = if plans.len() > 1 { format!("Plan {plan_number}") } else { "Plan".into() };
            let lines = format_count(plan.count_lines(), "line");
            let gain = match plan.moves.iter().filter(|result| !result.lines.is_empty()).count() {
                _ if self.shows_points => {
                    format!("{}, value {}", format_count(plan.sum_points(), "point"), compute_value(plan))
                }
                0 => "no combo".into(),
                clear_count => format!("combo +{clear_count}"),
            };
            let risk = plan.risk.map_or_default(|risk| format!(", risk {}", format_percent(risk)));
            writeln!(output, "\n{name} by {bot}: {lines}, {gain}{risk}")?;
            self.write_panels(&plan.moves, output)?;
        }
        writeln!(output, "{}", if placed_count > 0 { "\n@ the piece   = cleared with it   # filled\n" } else { "" })
    }

    fn write_panels(&self, moves: &[MoveResult], output: &mut impl Write) -> io::Result<()> {
        let panels = (1..).zip(moves).map(|(move_number, result)| self.render_panel(move_number, result)).collect_vec();
        for panel_row in panels.chunks(PANELS_PER_ROW) {
            writeln!(output)?;
            for line_index in 0..panel_row[0].len() {
                let line = panel_row.iter().map(|panel| format!("{:PANEL_WIDTH$}", panel[line_index])).join("");
                writeln!(output, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }

    fn render_panel(&self, move_number: usize, result: &MoveResult) -> Vec<String> {
        let MoveResult { placement, board_before, lines, points, .. } = *result;
        let layers = [(placement.to_mask(), '@'), (lines.to_mask(), '='), (board_before, '#')];
        let select_symbol = |cell| layers.iter().find(|layer| layer.0.contains(cell)).map_or('.', |layer| layer.1);
        let is_rotated = self.position.find_shape(placement.slot) != Some(placement.shape);
        let heading = [
            format!("{move_number}. piece {} at {}", placement.slot + 1, placement.origin),
            format!(
                "{}{}{}",
                format_count(lines.count_lines(), "line"),
                if self.shows_points { format!(", +{points}") } else { String::new() },
                if is_rotated { ", turned" } else { "" }
            ),
            format!("  {}", Bitboard::from_row(0).iter_cells().map(Cell::column_letter).join(" ")),
        ];
        let render_row =
            |row| format!("{} {}", row + 1, Bitboard::from_row(row).iter_cells().map(select_symbol).join(" "));
        heading.into_iter().chain((0..BOARD_SIZE).map(render_row)).collect()
    }
}
