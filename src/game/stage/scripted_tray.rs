//! A tray that a stage file specifies, and its notation.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::engine::{GridError, Shape, TRAY_SIZE};

/// The text of a [`ScriptedTray`] is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptedTrayError {
    /// The tray has this number of pieces.
    #[error("a tray has {TRAY_SIZE} pieces separated by spaces, got {0}")]
    InvalidPieceCount(usize),
    /// A piece is invalid.
    #[error(transparent)]
    InvalidShape(#[from] GridError),
}

/// A tray that a stage deals instead of a random one. The notation is its shapes, separated by spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct ScriptedTray(pub [Shape; TRAY_SIZE]);

impl FromStr for ScriptedTray {
    type Err = ScriptedTrayError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shapes: Vec<Shape> = text.split_whitespace().map(str::parse).try_collect()?;
        shapes[..].try_into().map(Self).map_err(|_| ScriptedTrayError::InvalidPieceCount(shapes.len()))
    }
}

impl Display for ScriptedTray {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.0.iter().format(" "))
    }
}
