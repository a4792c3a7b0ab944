//! Rule sets: the shapes with their weights, the supply and the number of revives.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Bitboard, Shape, ShapeDistribution, Supply};
use crate::string_or::StringOr;

/// The maximum number of orientations in a rule set, so that a set of them fits in a `u128`.
pub const MAX_SHAPE_COUNT: usize = 128;
const MAX_WEIGHT: u32 = 1_000_000;
const MAX_NAME_LENGTH: usize = 24;

/// A constraint that a rule file violates.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// No shape can be dealt.
    #[error("no shape has a weight above zero")]
    ZeroTotalWeight,
    /// The weight of this shape exceeds the maximum.
    #[error("shape {0} has weight {1}, above the maximum of {MAX_WEIGHT}")]
    WeightTooLarge(Shape, u32),
    /// This shape is an orientation of an earlier entry.
    #[error("shape {0} is listed twice; one entry stands for all its rotations and reflections")]
    DuplicateShape(Shape),
    /// The rule set exceeds [`MAX_SHAPE_COUNT`].
    #[error("`shapes` has more than {MAX_SHAPE_COUNT} orientations in total")]
    TooManyShapes,
    /// The name is empty, too long, or has a control character.
    #[error("`name` must have 1 to {MAX_NAME_LENGTH} characters and no control character")]
    InvalidName,
}

/// A shape up to rotation and reflection. `weight` applies to each orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ShapeClass {
    #[serde(rename = "cells")]
    shape: Shape,
    weight: u32,
    #[serde(rename = "awkward", default, skip_serializing_if = "std::ops::Not::not")]
    is_awkward: bool,
}

/// A rule set before validation.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    name: Option<String>,
    #[serde(default, deserialize_with = "deserialize_supply")]
    supply: Supply,
    #[serde(default)]
    revives: u8,
    shapes: Vec<ShapeClass>,
}

/// A validated rule set. Use a built-in one, or deserialize a rule file.
///
/// ```
/// use blockwise::Rules;
///
/// assert_eq!(Rules::blind().iter_shapes().count(), 41);
///
/// let bars: Rules = toml::from_str(r#"shapes = [{ cells = "xxx", weight = 1 }]"#)?;
/// assert_eq!(bars.iter_shapes().count(), 2);
/// # Ok::<(), toml::de::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "RulesFile")]
pub struct Rules {
    /// The display name.
    pub name: String,
    /// How trays are dealt.
    pub supply: Supply,
    /// The number of revives at the start of a game.
    #[serde(rename = "revives")]
    pub revive_count: u8,
    #[serde(rename = "shapes")]
    shape_classes: Vec<ShapeClass>,
    /// One entry for each dealable orientation. The deals of a seed depend on this order.
    #[serde(skip)]
    orientations: Vec<ShapeClass>,
}

impl TryFrom<RulesFile> for Rules {
    type Error = RulesError;

    fn try_from(file: RulesFile) -> Result<Self, RulesError> {
        let name = file.name.unwrap_or_else(|| "custom".into());
        if !(1..=MAX_NAME_LENGTH).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(RulesError::InvalidName);
        }
        let mut orientations: Vec<ShapeClass> = vec![];
        for class in file.shapes.iter().filter(|class| class.weight > 0) {
            if class.weight > MAX_WEIGHT {
                return Err(RulesError::WeightTooLarge(class.shape, class.weight));
            } else if orientations.iter().any(|orientation| orientation.shape == class.shape) {
                return Err(RulesError::DuplicateShape(class.shape));
            }
            orientations
                .extend(class.shape.list_orientations().into_iter().map(|shape| ShapeClass { shape, ..*class }));
            if orientations.len() > MAX_SHAPE_COUNT {
                return Err(RulesError::TooManyShapes);
            }
        }
        if orientations.is_empty() {
            return Err(RulesError::ZeroTotalWeight);
        }
        Ok(Self { name, supply: file.supply, revive_count: file.revives, shape_classes: file.shapes, orientations })
    }
}

impl Rules {
    /// Returns the default rules: 31 shapes, supply `v7`, two revives.
    pub fn classic() -> &'static Self {
        static RULES: LazyLock<Rules> =
            LazyLock::new(|| parse_embedded_rules(include_str!("../../assets/rules/classic.toml")));
        &RULES
    }

    /// Returns the rules of published bot results: 41 shapes, no guarantee, no revives.
    pub fn blind() -> &'static Self {
        static RULES: LazyLock<Rules> =
            LazyLock::new(|| parse_embedded_rules(include_str!("../../assets/rules/blind.toml")));
        &RULES
    }

    /// Returns the rules that model the phone game: 41 shapes at its frequencies, the full guarantee, no revives.
    pub fn phone() -> &'static Self {
        static RULES: LazyLock<Rules> =
            LazyLock::new(|| parse_embedded_rules(include_str!("../../assets/rules/phone.toml")));
        &RULES
    }

    /// Returns the built-in rules with this case-insensitive `name`.
    pub fn find_built_in(name: &str) -> Option<&'static Self> {
        match name.to_lowercase().as_str() {
            "classic" => Some(Self::classic()),
            "blind" => Some(Self::blind()),
            "phone" => Some(Self::phone()),
            _ => None,
        }
    }

    /// Returns a copy with another `supply`.
    #[must_use]
    pub fn with_supply(&self, supply: Supply) -> Self {
        Self { supply, ..self.clone() }
    }

    /// Iterates over one orientation of each shape.
    pub fn iter_shape_classes(&self) -> impl Iterator<Item = Shape> {
        self.shape_classes.iter().map(|class| class.shape)
    }

    /// Iterates over every orientation that can be dealt.
    pub fn iter_shapes(&self) -> impl Iterator<Item = Shape> {
        self.orientations.iter().map(|orientation| orientation.shape)
    }

    /// Returns the distribution of a piece that is dealt onto `board` after `move_count` moves.
    pub fn compute_distribution(&self, board: Bitboard, move_count: u32) -> ShapeDistribution {
        let weights = self.orientations.iter().map(|&ShapeClass { shape, weight, is_awkward }| {
            u64::from(weight) * self.supply.compute_weight_multiplier(shape, is_awkward, board, move_count)
        });
        ShapeDistribution { shapes: self.iter_shapes().collect(), weights: weights.collect() }
    }

    /// Returns a hash of the content that ignores the name and the order of the shapes.
    ///
    /// History files store this value, so it must not change between releases.
    pub fn compute_hash(&self) -> u32 {
        let content = (&self.supply, self.revive_count, self.orientations.iter().sorted().collect_vec());
        crc32fast::hash(&serde_json::to_vec(&content).expect("rules have no map with non-string keys"))
    }
}

fn parse_embedded_rules(text: &str) -> Rules {
    toml::from_str(text).expect("embedded rules are valid")
}

fn deserialize_supply<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Supply, D::Error> {
    StringOr::Map.deserialize_value(deserializer, "the name of a supply, or a table that describes one", str::parse)
}
