//! The groups within which games compete for records.

use serde::{Deserialize, Serialize};

use super::mode::ModeParameters;
use super::{GameConfig, Mode};
use crate::engine::Rules;

const STAGE_RULES_HASH: u32 = 0;

/// Identifies the games that share records: those of one mode under rules with equal content.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CategoryKey {
    /// The mode's name, with the opponent's difficulty or the number of seats.
    pub mode: String,
    /// [`Rules::compute_hash`] of the rules, or 0 for a stage.
    pub rules_hash: u32,
    /// Whether the game started from a given position.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_start_position: bool,
}

impl CategoryKey {
    /// Returns whether the games are stages or lessons, which earn stars instead of records.
    pub fn is_stage(&self) -> bool {
        self.rules_hash == STAGE_RULES_HASH
    }
}

impl GameConfig {
    /// Returns the key of this game's records.
    pub fn to_category_key(&self) -> CategoryKey {
        CategoryKey {
            mode: format_mode_key(self.mode),
            rules_hash: if self.stage.is_some() { STAGE_RULES_HASH } else { self.rules.compute_hash() },
            has_start_position: self.start.is_some(),
        }
    }

    /// Returns the `category` field of the history and of reports: the mode, then each deviation from its defaults.
    pub fn to_category_name(&self) -> String {
        let mode_key = format_mode_key(self.mode);
        if self.stage.is_some() {
            return mode_key;
        }
        let default_rules = self.mode.default_rules();
        let is_same_except_supply = |rules: &Rules| {
            self.mode.apply_mode_constraints(rules.clone()).with_supply(self.rules.supply.clone()) == self.rules
        };
        let mut name = mode_key.clone();
        if !is_same_except_supply(&default_rules) {
            let is_built_in = Rules::find_built_in(&self.rules.name).is_some_and(is_same_except_supply);
            name += &format!(", {}{}", self.rules.name, if is_built_in { "" } else { " (own rules)" });
        }
        if self.rules.supply != default_rules.supply {
            name += &format!(", {}", self.rules.supply.name().trim_prefix(&format!("{name}-")));
        }
        if self.start.is_some() {
            name += ", from a position";
        }
        name
    }
}

fn format_mode_key(mode: Mode) -> String {
    let name = mode.definition().name;
    match mode.parameters() {
        ModeParameters::None | ModeParameters::Date(_) | ModeParameters::Stage { number: Some(_) } => name.into(),
        ModeParameters::Stage { number: None } => "own stage".into(),
        ModeParameters::Opponent { difficulty, .. } => format!("{name} {difficulty}"),
        ModeParameters::SharedBoard { bot_count, .. } => format!("{name} by {}", bot_count + 1),
    }
}
