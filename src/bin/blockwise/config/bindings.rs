//! The mapping from keys to actions.

use std::collections::BTreeMap;

use blockwise::string_or::StringOr;
use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};

use crate::terminal::Key;

pub(super) const DEFAULT_KEYS: &str = include_str!("../../../../assets/keys/default.toml");
const VIM_KEYS: &str = include_str!("../../../../assets/keys/vim.toml");

/// An entry of the `[keys]` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum KeyAction {
    Up,
    Down,
    Left,
    Right,
    Top,
    Bottom,
    FarLeft,
    FarRight,
    #[serde(rename = "next_place")]
    NextOrigin,
    #[serde(rename = "previous_place")]
    PreviousOrigin,
    #[serde(rename = "piece_1")]
    Piece1,
    #[serde(rename = "piece_2")]
    Piece2,
    #[serde(rename = "piece_3")]
    Piece3,
    NextPiece,
    PreviousPiece,
    Place,
    Hint,
    PartialHint,
    NextStep,
    PreviousStep,
    Autoplay,
    NextBot,
    #[serde(rename = "goal")]
    Objective,
    Faster,
    Slower,
    #[serde(rename = "meter")]
    RiskMeter,
    Undo,
    Revive,
    #[serde(rename = "end_run")]
    Resign,
    NewGame,
    Yes,
    Review,
    #[serde(rename = "analyse")]
    Analyze,
    Export,
    Copy,
    Tutorial,
    Pause,
    Help,
    Back,
    Quit,
}

impl KeyAction {
    /// Returns the action with this `name` in the `[keys]` table.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::deserialize(de::value::StrDeserializer::<de::value::Error>::new(name)).ok()
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum KeyPreset {
    #[default]
    Default,
    Vim,
}

/// Deserializes from one key name or from a list of key names.
#[derive(Clone, Debug)]
struct KeyList(Vec<Key>);

impl<'de> Deserialize<'de> for KeyList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parse_key = |name: &str| name.parse().map(|key| vec![key]);
        StringOr::Array.deserialize_value(deserializer, "a key in quotes, or a list of them", parse_key).map(Self)
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the key \"{0}\" is given to two actions{note}",
    note = .0.find_alias().map_or_default(|alias| format!(" (terminals send \"{alias}\" as this key)"))
)]
struct DuplicateKeyError(Key);

/// The keys of each action. No key belongs to two actions.
#[derive(Clone, Debug, Default)]
pub struct KeyBindings(BTreeMap<KeyAction, KeyList>);

impl<'de> Deserialize<'de> for KeyBindings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bindings = Self(BTreeMap::deserialize(deserializer)?);
        match bindings.0.values().flat_map(|keys| keys.0.iter().copied().unique()).duplicates().next() {
            Some(key) => Err(de::Error::custom(DuplicateKeyError(key))),
            None => Ok(bindings),
        }
    }
}

impl KeyBindings {
    pub(super) fn from_preset(preset: KeyPreset) -> Self {
        let parse_embedded = |text| toml::from_str::<Self>(text).expect("embedded key bindings are valid");
        match preset {
            KeyPreset::Default => parse_embedded(DEFAULT_KEYS),
            KeyPreset::Vim => parse_embedded(DEFAULT_KEYS).merge_overrides(parse_embedded(VIM_KEYS)),
        }
    }

    /// Replaces the keys of each action in `overrides`, and removes those keys from all other actions.
    pub(super) fn merge_overrides(mut self, overrides: Self) -> Self {
        for keys in self.0.values_mut() {
            keys.0.retain(|&key| overrides.find_action(key).is_none());
        }
        self.0.extend(overrides.0);
        self
    }

    pub fn find_action(&self, key: Key) -> Option<KeyAction> {
        self.0.iter().find(|(_, keys)| keys.0.contains(&key)).map(|(&action, _)| action)
    }

    pub fn keys(&self, action: KeyAction) -> &[Key] {
        self.0.get(&action).map_or(&[], |keys| &keys.0)
    }

    /// Returns the on-screen name of the first key of `action`.
    pub fn format_label(&self, action: KeyAction) -> String {
        self.keys(action).first().map_or_else(|| "(no key)".into(), Key::to_string)
    }

    pub fn list_bound_keys(&self) -> Vec<Key> {
        self.0.values().flat_map(|keys| &keys.0).copied().collect()
    }
}
