//! The history file: one JSON line for each game that has ended. A later line about a game replaces an earlier one.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use jiff::Timestamp;
use rustc_hash::FxHashMap;

use crate::engine::{Rules, Supply};
use crate::game::mode::{ModeOptions, find_mode};
use crate::game::{CategoryKey, GameSummary, Mode};

/// The content of a history file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParsedHistory {
    /// The games, in the order of their first lines.
    pub games: Vec<GameSummary>,
    /// The number of lines that were skipped because they are not a [`GameSummary`].
    pub invalid_line_count: usize,
}

/// Returns the bytes that append `summary` to a history file.
///
/// The line feed comes first, so that a truncated line before it cannot corrupt this one.
pub fn format_history_entry(summary: &GameSummary) -> String {
    format!("\n{}", serde_json::to_string(summary).expect("a summary has no map with non-string keys"))
}

/// Reads a history file.
///
/// A line without `category_key` gets the key that its category name implies. If the name does not determine the
/// rules, `find_key` is called with the game's identifier and should return the key of that game's header. If it
/// returns `None`, the key depends on the name alone.
///
/// # Errors
/// Fails if `input` does.
pub fn read_history(
    input: impl Read,
    find_key: impl FnMut(Timestamp) -> Option<CategoryKey>,
) -> io::Result<ParsedHistory> {
    let mut games = vec![];
    let invalid_line_count = stream_history(input, find_key, |game_index, summary| match games.get_mut(game_index) {
        Some(earlier) => *earlier = summary,
        None => games.push(summary),
    })?;
    Ok(ParsedHistory { games, invalid_line_count })
}

/// Like [`read_history`], but passes each valid line to `on_summary` with the index of its game. A game's first line
/// has the next unused index. Returns the number of invalid lines.
///
/// # Errors
/// Fails if `input` does.
pub fn stream_history(
    input: impl Read,
    mut find_key: impl FnMut(Timestamp) -> Option<CategoryKey>,
    mut on_summary: impl FnMut(usize, GameSummary),
) -> io::Result<usize> {
    let mut invalid_line_count = 0;
    let mut indices = FxHashMap::default();
    let mut inferred_keys = FxHashMap::default();
    for line in BufReader::new(DecodeReaderBytes::new(input)).split(b'\n') {
        let line = line?;
        let Ok(mut stored) = serde_json::from_slice::<GameSummary<Option<CategoryKey>>>(&line) else {
            invalid_line_count += usize::from(!line.trim_ascii().is_empty());
            continue;
        };
        let category_key = stored.category_key.take().unwrap_or_else(|| {
            let inferred: &InferredKey =
                inferred_keys.entry(stored.category_name.clone()).or_insert_with_key(|name| infer_key(name));
            let header_key = if inferred.is_exact { None } else { find_key(stored.started_at) };
            header_key.unwrap_or_else(|| inferred.key.clone())
        });
        let game_count = indices.len();
        on_summary(*indices.entry(stored.started_at).or_insert(game_count), attach_key(stored, category_key));
    }
    Ok(invalid_line_count)
}

fn attach_key(stored: GameSummary<Option<CategoryKey>>, category_key: CategoryKey) -> GameSummary {
    GameSummary {
        started_at: stored.started_at,
        // The name is printed to terminals.
        category_name: stored.category_name.replace(char::is_control, "?"),
        category_key,
        player: stored.player,
        score: stored.score,
        move_count: stored.move_count,
        move_count_before_revive: stored.move_count_before_revive,
        is_won: stored.is_won,
        is_finished: stored.is_finished,
        accuracy: stored.accuracy,
        regret_by_habit: stored.regret_by_habit,
        fork_move_count: stored.fork_move_count,
        stage_number: stored.stage_number,
        date: stored.date,
    }
}

struct InferredKey {
    key: CategoryKey,
    /// Whether only one rule set has the category name.
    is_exact: bool,
}

/// Parses `MODE[, RULES][, SUPPLY][, from a position]`.
fn infer_key(category_name: &str) -> InferredKey {
    let name = category_name.trim_suffix(", from a position");
    let (mode_key, deviations) = name.split_once(", ").unwrap_or((name, ""));
    let rules = infer_rules(mode_key, deviations);
    let key = CategoryKey {
        mode: mode_key.into(),
        rules_hash: rules.as_ref().map_or_else(|| crc32fast::hash(deviations.as_bytes()), Rules::compute_hash),
        has_start_position: name != category_name,
    };
    // An edited copy of the blind rules has the same category name as the built-in ones.
    InferredKey { key, is_exact: rules.is_some_and(|rules| rules.name != Rules::blind().name) }
}

/// Returns the built-in rules and supply that `deviations` names.
fn infer_rules(mode_key: &str, deviations: &str) -> Option<Rules> {
    let mode = Mode::new(find_mode(mode_key.split(' ').next()?).ok()?, ModeOptions::default()).ok()?;
    let default_rules = mode.default_rules();
    let (rules, supply_name) = match deviations.strip_prefix("blind") {
        Some(rest) => (Rules::blind(), rest.trim_prefix(", ")),
        None => (&default_rules, deviations),
    };
    let supply: Supply = match supply_name {
        "" => default_rules.supply.clone(),
        // The name omits a prefix that repeats the mode, as in "nemesis, preview".
        _ => supply_name.parse().or_else(|_| format!("{mode_key}-{supply_name}").parse()).ok()?,
    };
    Some(rules.with_supply(supply))
}
