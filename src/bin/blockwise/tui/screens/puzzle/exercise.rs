//! What the puzzle screen plays, and in which order.

use std::collections::VecDeque;

use blockwise::analysis::Puzzle;
use blockwise::game::GameState;
use blockwise::progress::{PlayerProgress, ProgressEvent, RepetitionSchedule};
use blockwise::puzzles::{RatedPuzzle, list_puzzles};
use itertools::{Itertools, chain};

use crate::tui::context::AppContext;

#[derive(Clone)]
pub enum Exercise {
    /// A puzzle whose first attempt changes the player's rating.
    New(&'static RatedPuzzle),
    /// A puzzle that was missed earlier.
    Repeated(&'static RatedPuzzle),
    /// A tray of one of the player's games.
    Mistake(Box<Puzzle>),
}

impl Exercise {
    pub fn rated_puzzle(&self) -> Option<&'static RatedPuzzle> {
        match *self {
            Self::New(puzzle) | Self::Repeated(puzzle) => Some(puzzle),
            Self::Mistake(_) => None,
        }
    }

    pub fn to_state(&self) -> GameState {
        match self {
            Self::New(puzzle) | Self::Repeated(puzzle) => puzzle.to_state(),
            Self::Mistake(puzzle) => puzzle.to_state(),
        }
    }

    /// Returns the schedule of this kind of exercise, and the key of this one in it.
    pub fn locate_in_schedule<'a>(&self, progress: &'a PlayerProgress) -> (&'a RepetitionSchedule, String) {
        match self {
            Self::New(puzzle) | Self::Repeated(puzzle) => (&progress.puzzles.missed, puzzle.position.to_string()),
            Self::Mistake(puzzle) => (&progress.mistakes, puzzle.position.to_string()),
        }
    }

    /// Returns `None` for a tray that is not in the practice queue.
    pub fn to_progress_event(&self, is_solved: bool, context: &AppContext) -> Option<ProgressEvent> {
        let (_, position) = self.locate_in_schedule(&context.progress);
        match self {
            Self::New(puzzle) | Self::Repeated(puzzle) => {
                Some(ProgressEvent::Puzzle { position, rating: puzzle.rating, is_solved })
            }
            Self::Mistake(puzzle) => {
                context.due_mistakes.contains(puzzle).then_some(ProgressEvent::Mistake { position, is_solved })
            }
        }
    }
}

/// Returns the player's own mistakes and the missed puzzles that are due, alternately.
pub fn list_due_exercises(context: &AppContext) -> VecDeque<Exercise> {
    let (progress, now) = (&context.progress, context.clock.wall_time);
    // The collection is not parsed unless a puzzle is due.
    let has_due_puzzle = progress.puzzles.missed.iter_positions(now, true).next().is_some();
    let puzzles = if has_due_puzzle { progress.puzzles.list_due_puzzles(list_puzzles(), now) } else { vec![] };
    let mistakes = context.due_mistakes.iter().map(|puzzle| Exercise::Mistake(Box::new(puzzle.clone())));
    mistakes.interleave(puzzles.into_iter().map(Exercise::Repeated)).collect()
}

pub enum ExerciseSource {
    /// These exercises, and then the screen closes.
    Queue(VecDeque<Exercise>),
    /// New puzzles without end, in turn with the exercises that are due.
    Rated,
}

impl ExerciseSource {
    pub fn take_next(&mut self, previous: Option<&Exercise>, context: &AppContext) -> Option<Exercise> {
        match self {
            Self::Queue(exercises) => exercises.pop_front(),
            Self::Rated => {
                let is_repetition_next = matches!(previous, Some(Exercise::New(_)));
                let repetition = is_repetition_next.then(|| list_due_exercises(context).pop_front()).flatten();
                chain(repetition, context.progress.puzzles.select_puzzle(list_puzzles()).map(Exercise::New)).next()
            }
        }
    }
}
