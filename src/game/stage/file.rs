//! The TOML file of a stage, which docs/ADVENTURE.md specifies.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Deserializer};

use super::{Goal, ScriptedTray, Stage, StageError, StageLayout};
use crate::engine::{Rules, quote_truncated};
use crate::game::mode::ADVENTURE;
use crate::game::{GameConfig, Mode};
use crate::string_or::StringOr;

/// The rule sets that only stages use. The first is the default.
const STAGE_RULES: [(&str, &str); 4] = [
    ("standard", include_str!("../../../assets/adventure/rules/standard.toml")),
    ("gentle", include_str!("../../../assets/adventure/rules/gentle.toml")),
    ("small", include_str!("../../../assets/adventure/rules/small.toml")),
    ("bars", include_str!("../../../assets/adventure/rules/bars.toml")),
];

/// A stage file before validation.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StageKeys {
    name: String,
    #[serde(default)]
    text: String,
    board: StageLayout,
    goal: Goal,
    moves: Option<u32>,
    #[serde(default)]
    gem_percent: u8,
    #[serde(default)]
    trays: Vec<ScriptedTray>,
    #[serde(default = "parse_default_rules", deserialize_with = "deserialize_rules")]
    rules: Rules,
    #[serde(default)]
    seed: u64,
    par: Option<u32>,
}

/// A validated stage file.
///
/// ```
/// use blockwise::game::stage::{Goal, StageFile};
///
/// let file: StageFile = toml::from_str(r#"
///     name = "One gem"
///     board = "xxx*xx../......../......../......../......../......../......../........"
///     goal = { gems = 1 }
/// "#)?;
/// assert_eq!(file.config.stage.map(|stage| stage.goal), Some(Goal::Gems(1)));
/// # Ok::<(), toml::de::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "StageKeys")]
pub struct StageFile {
    /// The game that the file describes, as an adventure stage without a number.
    pub config: GameConfig,
}

impl TryFrom<StageKeys> for StageFile {
    type Error = StageError;

    fn try_from(keys: StageKeys) -> Result<Self, StageError> {
        let StageKeys { name, text, board, goal, moves, gem_percent, trays, rules, seed, par } = keys;
        let stage =
            Stage { name, text, layout: board, goal, move_limit: moves, par, gem_percent, scripted_trays: trays };
        stage.validate_stage(&rules)?;
        let mode = Mode::from_stage_number(&ADVENTURE, None);
        Ok(Self { config: GameConfig { mode, seed, rules, start: None, stage: Some(Arc::new(stage)) } })
    }
}

fn parse_embedded_rules(text: &str) -> Rules {
    toml::from_str(text).expect("embedded rules are valid")
}

fn parse_default_rules() -> Rules {
    parse_embedded_rules(STAGE_RULES[0].1)
}

fn find_rules(name: &str) -> Result<Rules, String> {
    let stage_rules = STAGE_RULES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let rules = stage_rules.map(|(_, text)| parse_embedded_rules(text)).or_else(|| Rules::find_built_in(name).cloned());
    rules.ok_or_else(|| {
        let names = STAGE_RULES.iter().map(|(name, _)| name).join(", ");
        format!("unknown rules {}; choose one of {names}, classic, blind, phone", quote_truncated(name))
    })
}

fn deserialize_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    StringOr::Map.deserialize_value(deserializer, "the name of a rule set, or a table that describes one", find_rules)
}
