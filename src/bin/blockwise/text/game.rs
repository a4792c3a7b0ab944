//! Supplies, modes and results as sentences.

use blockwise::engine::{DealerKind, DifficultyRamp, Guarantee, SmallPieceBoost, Supply};
use blockwise::game::{GameStatus, Mode, PlayerKind, SoloGame};
use blockwise::progress::{DailyPar, DailyResult};
use jiff::civil::Date;

use super::format::format_count;

pub fn describe_supply(supply: &Supply) -> Vec<String> {
    let mut sentences = vec![String::from("Each piece is drawn at random, at the odds shown.")];
    if supply.dealer.is_adversarial() {
        let tray_count = DealerKind::CANDIDATE_TRAY_COUNT;
        sentences.push(format!("The dealer draws {tray_count} trays, and deals one that leaves you worst off."));
    }
    if supply.dealer == DealerKind::AdversarialWithPreview {
        sentences.push("It shows one piece in advance.".into());
    }
    let has_opening = supply.opening_tray_count > 0 && supply.guarantee != Guarantee::Full;
    if has_opening {
        sentences.push(format!("The first {} trays can be placed whole.", supply.opening_tray_count));
    }
    let subject = if has_opening { "Every later tray" } else { "Every tray" };
    sentences.push(match supply.guarantee {
        Guarantee::None => format!("{subject} comes as drawn, even if nothing fits."),
        Guarantee::Alive => format!("{subject} has at least one piece that fits."),
        Guarantee::Full => format!("{subject} can be placed whole."),
    });
    sentences
        .extend(supply.awkward_multiplier.map(|multiplier| format!("Awkward pieces weigh {multiplier} times more.")));
    sentences.extend(supply.difficulty_ramp.map(|DifficultyRamp { move_interval, max_multiplier }| {
        format!("Awkward pieces gain weight every {move_interval} moves, up to {max_multiplier} times.")
    }));
    sentences.extend(supply.small_piece_boost.map(
        |SmallPieceBoost { max_cell_count, min_filled_count, multiplier }| {
            format!(
                "With {min_filled_count} cells filled, pieces of up to {max_cell_count} weigh {multiplier} times more."
            )
        },
    ));
    sentences
}

/// Returns how `mode` differs from classic.
pub fn describe_mode(mode: Mode) -> Option<String> {
    let prefix = mode.date().map_or_default(|date| format!("The game of {date}: "));
    mode.definition().description.map(|description| prefix + description)
}

/// Returns the date and the result of a finished daily game.
pub fn find_daily_result(game: &SoloGame) -> Option<(Date, DailyResult)> {
    let date = game.header().config.mode.date().filter(|_| game.status() != GameStatus::InProgress)?;
    let (state, is_assisted) = (game.player_log().state(), game.header().player != PlayerKind::Unassisted);
    Some((date, DailyResult { score: state.score_state.score, move_count: state.move_count, is_assisted }))
}

/// Returns the one-line result of a finished game whose seed everyone shares.
pub fn format_share_text(game: &SoloGame) -> Option<String> {
    find_daily_result(game).map(|(date, result)| format_daily_result(date, result, game.header().player))
}

/// Returns the result with the bots' scores and the streak.
pub fn format_extended_share_text(date: Date, result: DailyResult, par: Option<DailyPar>, streak: usize) -> String {
    let player = if result.is_assisted { PlayerKind::Assisted } else { PlayerKind::Unassisted };
    let par = par.map_or_default(|par| format!(" {}.", format_daily_par(par)));
    format!("{}.{par} Streak: {}.", format_daily_result(date, result, player), format_count(streak as u64, "day"))
}

pub fn format_daily_par(par: DailyPar) -> String {
    format!("Par: greedy {}, planner {}", par.greedy_score, par.planner_score)
}

fn format_daily_result(date: Date, result: DailyResult, player: PlayerKind) -> String {
    format!("Blockwise {date}: {} points in {} moves, {player}", result.score, result.move_count)
}
