//! The embedded puzzles, which are parsed on first use.

use std::sync::LazyLock;

use super::RatedPuzzle;

/// Returns the built-in puzzles in ascending order of rating.
pub fn list_puzzles() -> &'static [RatedPuzzle] {
    static PUZZLES: LazyLock<Vec<RatedPuzzle>> = LazyLock::new(|| {
        let lines = include_str!("../../assets/puzzles.jsonl").lines();
        lines.map(|line| serde_json::from_str(line).expect("embedded puzzles are valid")).collect()
    });
    &PUZZLES
}
