//! Game modes as data.
//!
//! A mode is a [`ModeDefinition`] in a module of its own, registered in [`MODES`]. The engine, the command line and
//! the menu read the definition's fields and never match on a particular mode.

mod adventure;
mod classic;
mod daily;
mod definition;
mod nemesis;
mod parameters;
mod shared;
mod tutorial;
mod versus;

use std::convert::Infallible;
use std::fmt;

pub use adventure::ADVENTURE;
pub use classic::CLASSIC;
pub use daily::{DAILY, compute_daily_seed};
pub use definition::{GameStatus, ModeDefinition, TraySource, WinCondition};
use itertools::Itertools;
use jiff::civil::Date;
pub use nemesis::NEMESIS;
pub use parameters::{Difficulty, ModeError, ModeOptions, ModeParameters};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_with::{As, Map, Same};
pub use shared::SHARED;
pub use tutorial::TUTORIAL;
pub use versus::VERSUS;

use crate::engine::{DealerKind, Rules};
use crate::string_or::StringOr;

/// All modes, in menu order.
pub static MODES: &[&ModeDefinition] = &[&CLASSIC, &ADVENTURE, &DAILY, &NEMESIS, &VERSUS, &SHARED, &TUTORIAL];

/// Returns the registered mode with this case-insensitive `name`.
///
/// # Errors
/// Fails if there is none.
pub fn find_mode(name: &str) -> Result<&'static ModeDefinition, ModeError> {
    let definition = MODES.iter().find(|definition| definition.name.eq_ignore_ascii_case(name));
    definition.copied().ok_or_else(|| ModeError::UnknownMode(name.into()))
}

/// A mode with validated parameters. The default is classic.
///
/// ```
/// use blockwise::game::mode::{Difficulty, Mode, ModeOptions, VERSUS};
///
/// let mode = Mode::new(&VERSUS, ModeOptions { difficulty: Some(Difficulty::Planner), ..Default::default() })?;
/// assert_eq!(mode.tray_limit(), Some(20));
/// # Ok::<(), blockwise::game::mode::ModeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mode {
    definition: &'static ModeDefinition,
    parameters: ModeParameters,
}

impl Mode {
    /// Creates a mode whose default parameters are overridden by `options`.
    ///
    /// # Errors
    /// Fails if an option is out of range or does not apply to `definition`.
    pub fn new(definition: &'static ModeDefinition, options: ModeOptions) -> Result<Self, ModeError> {
        Self::from_parameters(definition, definition.default_parameters.apply_options(definition.name, options)?)
    }

    fn from_parameters(definition: &'static ModeDefinition, parameters: ModeParameters) -> Result<Self, ModeError> {
        if std::mem::discriminant(&parameters) != std::mem::discriminant(&definition.default_parameters) {
            return Err(ModeError::InvalidParameters(definition.name));
        }
        Ok(Self { definition, parameters: parameters.validate_ranges()? })
    }

    /// `definition` must be of a mode that is played in stages.
    pub(crate) fn from_stage_number(definition: &'static ModeDefinition, number: Option<u32>) -> Self {
        Self { definition, parameters: ModeParameters::Stage { number } }
    }

    /// Returns the number of a built-in stage.
    pub fn stage_number(self) -> Option<u32> {
        if let ModeParameters::Stage { number } = self.parameters { number } else { None }
    }

    /// Returns the definition.
    pub fn definition(self) -> &'static ModeDefinition {
        self.definition
    }

    /// Returns the parameters.
    pub fn parameters(self) -> ModeParameters {
        self.parameters
    }

    /// Returns the date that determines the seed.
    pub fn date(self) -> Option<Date> {
        if let ModeParameters::Date(date) = self.parameters { Some(date) } else { None }
    }

    /// Returns the seed that every player of this mode gets, if it has a date.
    pub fn fixed_seed(self) -> Option<u64> {
        self.date().map(compute_daily_seed)
    }

    /// Returns the difficulty of the opponent that plays the same trays on a separate board.
    pub fn opponent_difficulty(self) -> Option<Difficulty> {
        if let ModeParameters::Opponent { difficulty, .. } = self.parameters { Some(difficulty) } else { None }
    }

    /// Returns whether bots play on the player's board.
    pub fn has_shared_board(self) -> bool {
        matches!(self.parameters, ModeParameters::SharedBoard { .. })
    }

    /// Returns the number of trays after which the game ends.
    pub fn tray_limit(self) -> Option<u32> {
        if let ModeParameters::Opponent { tray_limit, .. } = self.parameters { Some(tray_limit) } else { None }
    }

    /// Returns the rules that apply unless the player chooses others.
    pub fn default_rules(self) -> Rules {
        self.apply_mode_constraints(Rules::classic().clone())
    }

    /// Returns `rules` with the dealer and the revives that this mode requires.
    pub fn apply_mode_constraints(self, mut rules: Rules) -> Rules {
        if self.definition.tray_source == TraySource::Adversarial && !rules.supply.dealer.is_adversarial() {
            rules.supply.dealer = DealerKind::Adversarial;
        }
        if !self.definition.allows_revives {
            rules.revive_count = 0;
        }
        rules
    }
}

impl Default for Mode {
    fn default() -> Self {
        Self { definition: &CLASSIC, parameters: CLASSIC.default_parameters }
    }
}

impl fmt::Debug for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Mode").field(&self.definition.name).field(&self.parameters).finish()
    }
}

/// A mode is stored as `"name"`, or as `{"name": parameters}` if it has parameters.
impl Serialize for Mode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.parameters {
            ModeParameters::None => serializer.serialize_str(self.definition.name),
            parameters => serializer.collect_map([(self.definition.name, parameters)]),
        }
    }
}

/// The entries of a stored mode. Unlike a map, it keeps a repeated key, which is an error.
#[derive(Deserialize)]
#[serde(transparent)]
struct ModeEntries(#[serde(with = "As::<Map<Same, Same>>")] Vec<(String, ModeParameters)>);

impl<'de> Deserialize<'de> for Mode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parse_name = |name: &str| Ok::<_, Infallible>(ModeEntries(vec![(name.into(), ModeParameters::None)]));
        let ModeEntries(entries) = StringOr::Map.deserialize_value(deserializer, "a string or map", parse_name)?;
        let entry = entries.into_iter().exactly_one();
        let (name, parameters) = entry.map_err(|entries| de::Error::invalid_length(entries.len(), &"one mode"))?;
        find_mode(&name).and_then(|definition| Self::from_parameters(definition, parameters)).map_err(de::Error::custom)
    }
}
