//! The events of a game and their one-line notation, which docs/FORMATS.md specifies.

use std::fmt::{self, Display};
use std::str::FromStr;

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::{Deal, PlayerAction};
use crate::engine::{Move, quote_truncated};

const NO_GEM: &str = "-";

/// The owner of a board in a [`SoloGame`](super::SoloGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player.
    Player,
    /// The computer opponent.
    Opponent,
}

/// A move on the shared board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SeatMove {
    /// The zero-based seat. The player has seat 0.
    pub seat: u8,
    /// The move.
    pub placement: Move,
}

/// One entry of a game's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameEvent {
    /// A side receives a tray.
    Deal(Side, Deal),
    /// A side places a piece or revives.
    Action(Side, PlayerAction),
    /// The player's last action is reverted.
    Undo,
    /// The game becomes [`PlayerKind::Assisted`](super::PlayerKind::Assisted).
    Assisted,
    /// The player ends the game although a revive or a move is available.
    Resign,
    /// The clock of the shared board reaches this tick.
    Tick(u32),
    /// A seat places a piece on the shared board.
    SeatMove(SeatMove),
}

/// This line is not a [`GameEvent`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a move or a deal", quote_truncated(.0))]
pub struct EventParseError(pub String);

impl Display for GameEvent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let to_number = |index: u8| u16::from(index) + 1;
        if let Self::Deal(Side::Opponent, _) | Self::Action(Side::Opponent, _) = self {
            formatter.write_str("rival ")?;
        }
        match *self {
            Self::Deal(_, Deal { shapes, preview, gems }) => {
                write!(formatter, "deal {}", shapes.iter().format(" "))?;
                if gems.iter().any(Option::is_some) {
                    let words = gems.map(|gem| gem.map_or(NO_GEM.into(), |cell| cell.to_string()));
                    write!(formatter, " gems {}", words.join(" "))?;
                }
                preview.map_or(Ok(()), |preview| write!(formatter, " next {preview}"))
            }

            Self::Action(_, PlayerAction::Place { slot, origin }) => write!(formatter, "{} {origin}", to_number(slot)),
            Self::Action(_, PlayerAction::Revive) => formatter.write_str("revive"),
            Self::Undo => formatter.write_str("undo"),
            Self::Assisted => formatter.write_str("assisted"),
            Self::Resign => formatter.write_str("end"),
            Self::Tick(tick) => write!(formatter, "tick {tick}"),
            Self::SeatMove(SeatMove { seat, placement: Move { slot, shape, origin } }) => {
                write!(formatter, "seat {} {} {origin} {shape}", to_number(seat), to_number(slot))
            }
        }
    }
}

impl FromStr for GameEvent {
    type Err = EventParseError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        // No event has twelve words, so the truncation of a longer line cannot make it valid.
        let words: ArrayVec<&str, 12> = if line.is_ascii() {
            line.split_ascii_whitespace().take(12).collect()
        } else {
            line.split_whitespace().take(12).collect()
        };
        let event = match words[..] {
            ["undo"] => Some(Self::Undo),
            ["assisted"] => Some(Self::Assisted),
            ["end"] => Some(Self::Resign),
            ["tick", tick] => tick.parse().ok().map(Self::Tick),
            ["seat", seat, slot, origin, shape] => parse_seat_move(seat, slot, origin, shape).map(Self::SeatMove),
            ["rival", ref rest @ ..] => parse_solo_event(Side::Opponent, rest),
            _ => parse_solo_event(Side::Player, &words),
        };
        event.ok_or_else(|| EventParseError(line.into()))
    }
}

fn parse_one_based_index(word: &str) -> Option<u8> {
    word.parse::<u8>().ok()?.checked_sub(1)
}

fn parse_seat_move(seat: &str, slot: &str, origin: &str, shape: &str) -> Option<SeatMove> {
    let placement =
        Move { slot: parse_one_based_index(slot)?, shape: shape.parse().ok()?, origin: origin.parse().ok()? };
    Some(SeatMove { seat: parse_one_based_index(seat)?, placement })
}

fn parse_solo_event(side: Side, words: &[&str]) -> Option<GameEvent> {
    Some(match *words {
        ["revive"] => GameEvent::Action(side, PlayerAction::Revive),
        ["deal", first, second, third, ref rest @ ..] => {
            let parse_gem = |word: &str| if word == NO_GEM { Some(None) } else { word.parse().ok().map(Some) };
            let (gems, rest) = match *rest {
                ["gems", first, second, third, ref rest @ ..] => {
                    ([parse_gem(first)?, parse_gem(second)?, parse_gem(third)?], rest)
                }
                _ => (Default::default(), rest),
            };
            let preview = match *rest {
                [] => None,
                ["next", preview] => Some(preview.parse().ok()?),
                _ => return None,
            };
            let shapes = [first.parse().ok()?, second.parse().ok()?, third.parse().ok()?];
            GameEvent::Deal(side, Deal { shapes, preview, gems })
        }
        [slot, origin] => GameEvent::Action(
            side,
            PlayerAction::Place { slot: parse_one_based_index(slot)?, origin: origin.parse().ok()? },
        ),
        _ => return None,
    })
}
