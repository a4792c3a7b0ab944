//! `blockwise lab --study puzzles`.

use std::io::{self, Write};

use blockwise::puzzles::{RatedPuzzle, list_puzzles, mine_puzzles};

use crate::cli::printing::make_progress_bar;
use crate::cli::table::{Format, print_records};

/// Prints the built-in puzzles, or `mined_count` new ones from the games that start at `first_seed`.
pub fn report_puzzles(
    mined_count: Option<u16>,
    first_seed: u64,
    format: Format,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mined_puzzles = mined_count.map(|count| {
        let progress = make_progress_bar(count.into(), "puzzles");
        mine_puzzles(count.into(), first_seed, |fraction| progress.set_position((fraction * f64::from(count)) as u64))
    });
    let to_row = |RatedPuzzle { position, task, rating, difficulty, .. }: &RatedPuzzle| {
        vec![
            ("rating", rating.to_string()),
            ("theme", task.theme.to_string()),
            ("lines", task.min_line_count.to_string()),
            ("solutions", difficulty.solution_count.to_string()),
            ("sequences", difficulty.sequence_count.to_string()),
            ("position", position.to_string()),
        ]
    };
    print_records(mined_puzzles.as_deref().unwrap_or_else(|| list_puzzles()), to_row, format, output)
}
