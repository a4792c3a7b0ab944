//! The player's progress in each entry of the home screen.

use blockwise::adventure::{ADVENTURE_COURSE, TUTORIAL_COURSE};
use blockwise::game::{GameConfig, PlayerKind};

use super::entries::{MenuAction, MenuEntry};
use crate::text::format::format_count;
use crate::tui::context::AppContext;

/// A measure of progress that does not depend on a mode.
#[derive(Clone, Copy)]
pub enum ProgressKind {
    None,
    CurrentScore(u64),
    LastAccuracy,
    Stars,
    Streak,
    Lessons,
    Rating,
    DueCount,
    GameCount,
    MedianLength,
}

impl MenuEntry {
    /// Returns `None` if there is no progress yet.
    pub fn format_progress(&self, context: &AppContext) -> Option<String> {
        let format_nonzero = |count: usize, noun| (count > 0).then(|| format_count(count as u64, noun));
        let progress = &context.progress;
        match (self.progress, &self.action) {
            (_, MenuAction::Play(choice)) => format_mode_progress(&choice.options[choice.selected_index].1, context),
            (ProgressKind::None, _) => None,
            (ProgressKind::CurrentScore(score), _) => Some(format_count(score, "point")),
            (ProgressKind::LastAccuracy, _) => Some(format!("last {:.0}%", context.statistics.accuracy_trend.last()?)),
            (ProgressKind::Stars, _) => (progress.adventure.count_wins() > 0).then(|| {
                format!(
                    "stage {}, ★ {}",
                    progress.adventure.find_next_stage(&ADVENTURE_COURSE),
                    progress.adventure.count_stars(..)
                )
            }),
            (ProgressKind::Streak, _) => {
                let today = context.clock.compute_date();
                let note = if progress.daily.find_result(today).is_some() { "done" } else { "play today" };
                Some(format!("{}, {note}", format_nonzero(progress.daily.count_streak(today), "day")?))
            }
            (ProgressKind::Lessons, _) => Some(progress.tutorial.count_wins())
                .filter(|&count| count > 0)
                .map(|count| format!("{count} of {}", TUTORIAL_COURSE.stage_count())),
            (ProgressKind::Rating, _) => {
                (progress.puzzles.attempted_count() > 0).then(|| format!("rating {}", progress.puzzles.rating().value))
            }
            (ProgressKind::DueCount, _) => {
                let count = context.due_mistakes.len()
                    + progress.puzzles.missed.iter_positions(context.clock.wall_time, true).count();
                (count > 0).then(|| format!("{count} due"))
            }
            (ProgressKind::GameCount, _) => {
                format_nonzero(context.history().len() + context.suspended_games.len(), "game")
            }
            (ProgressKind::MedianLength, _) => Some(format!("median {:.0} moves", context.statistics.median_length?)),
        }
    }
}

fn format_mode_progress(config: &GameConfig, context: &AppContext) -> Option<String> {
    let key = config.to_category_key();
    if context
        .suspended_games
        .iter()
        .any(|header| header.config.mode == config.mode && header.config.to_category_key() == key)
    {
        return Some("in progress".into());
    }
    let mut records = context.statistics.records.iter();
    let record = records.find(|record| record.category_key == key && record.player == PlayerKind::Unassisted)?;
    Some(match record.win_count {
        Some(win_count) => format!("won {win_count}/{}", record.game_count),
        None => format!("best {}", record.best_score),
    })
}
