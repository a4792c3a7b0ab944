//! The flags that several commands share, and the files that they name.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use blockwise::Rules;
use blockwise::bot::{Bot, BotKind, Effort};
use blockwise::engine::Supply;
use blockwise::evaluation::{Objective, Weights, WeightsSource};
use blockwise::game::Difficulty;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use super::error::UsageError;
use crate::files::{FileError, read_bytes, read_toml};

#[derive(clap::Args)]
pub struct RulesArgs {
    /// classic, blind, phone, or a rule file
    #[arg(long, value_name = "R")]
    pub rules: Option<PathBuf>,
    /// How trays are dealt: none, v1 to v7, nemesis or nemesis-preview [default: the rule set's]
    #[arg(long, value_name = "S")]
    pub supply: Option<Supply>,
}

impl RulesArgs {
    /// Returns the selected rules with the selected supply.
    pub fn load_rules(&self) -> Result<Rules, FileError> {
        let mut rules = self.rules.as_deref().map_or_else(|| Ok(Rules::classic().clone()), load_rules)?;
        rules.supply = self.supply.clone().unwrap_or(rules.supply);
        Ok(rules)
    }
}

pub fn load_rules(name_or_path: &Path) -> Result<Rules, FileError> {
    match name_or_path.to_str().and_then(Rules::find_built_in) {
        Some(rules) => Ok(rules.clone()),
        None if name_or_path.exists() => read_toml(name_or_path),
        None => {
            let message = "no such rule file; the built-in rules are classic, blind and phone";
            Err(FileError::new(name_or_path, io::Error::new(io::ErrorKind::NotFound, message)))
        }
    }
}

pub fn load_weights(path: &Path) -> Result<WeightsSource, FileError> {
    let weights = Weights::from_bytes(&read_bytes(path, Weights::FILE_SIZE)?);
    Ok(weights.map_err(|error| FileError::from_content_error(path, error))?.into())
}

/// Fails if `objective` or `effort` is given for a bot that has none.
pub fn configure_bot(
    kind: BotKind,
    objective: Option<Objective>,
    effort: Option<Effort>,
    weights: WeightsSource,
) -> Result<Bot, UsageError> {
    if objective.is_some() && kind != BotKind::Master {
        return Err(UsageError::UnusedObjective(kind));
    } else if effort.is_some() && kind != BotKind::Master {
        return Err(UsageError::UnusedEffort(kind));
    }
    Ok(Bot { kind, objective: objective.unwrap_or(Objective::Survive), effort: effort.unwrap_or_default(), weights })
}

/// Returns `game_count` consecutive seeds.
pub fn list_seeds(first_seed: u64, game_count: u32) -> Vec<u64> {
    (0..game_count).map(|game_index| first_seed.wrapping_add(game_index.into())).collect()
}

pub fn make_bot_parser() -> impl TypedValueParser<Value = BotKind> {
    VariantParser(|bot| {
        Some(match bot {
            BotKind::Random => "Any legal move",
            BotKind::Greedy => "The best single move by a formula",
            BotKind::Planner => "The best plan for the whole tray by a formula",
            BotKind::Master => "Exact search, a learned board value and look-ahead",
        })
    })
}

pub fn make_objective_parser() -> impl TypedValueParser<Value = Objective> {
    VariantParser(|objective| {
        Some(match objective {
            Objective::Survive => "Last as long as possible",
            Objective::Score => "Score as much as possible",
        })
    })
}

pub fn make_effort_parser() -> impl TypedValueParser<Value = Effort> {
    VariantParser(|effort| {
        Some(match effort {
            Effort::Fast => "Look ahead only on dangerous boards",
            Effort::Standard => "About a millisecond a tray",
            Effort::Deep => "As for a hint",
        })
    })
}

pub fn make_difficulty_parser() -> impl TypedValueParser<Value = Difficulty> {
    VariantParser::<Difficulty>(|_| None)
}

/// Parses the name of a variant in any case. The function returns each variant's help text.
#[derive(Clone)]
struct VariantParser<T>(fn(T) -> Option<&'static str>);

impl<T: VariantArray + Display + Copy> VariantParser<T> {
    fn list_possible_values(&self) -> Vec<PossibleValue> {
        let describe_variant = |&variant: &T| {
            let value = PossibleValue::new(variant.to_string());
            self.0(variant).into_iter().fold(value, PossibleValue::help)
        };
        T::VARIANTS.iter().map(describe_variant).collect()
    }
}

impl<T: VariantArray + Display + Copy + Send + Sync> TypedValueParser for VariantParser<T> {
    type Value = T;

    fn parse_ref(&self, command: &clap::Command, arg: Option<&clap::Arg>, value: &OsStr) -> Result<T, clap::Error> {
        let parser = PossibleValuesParser::new(self.list_possible_values());
        let name = parser.parse_ref(command, arg, &value.to_ascii_lowercase())?;
        let variant = T::VARIANTS.iter().find(|variant| variant.to_string() == name);
        variant.copied().ok_or_else(|| clap::Error::new(clap::error::ErrorKind::InvalidValue).with_cmd(command))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.list_possible_values().into_iter()))
    }
}
