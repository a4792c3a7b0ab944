//! The game file: a version line, a JSON header, and one event per line. Saving a move appends a line.

use std::io::{self, Read, Write};

use rustc_hash::FxHashMap;

use super::json_error::format_json_error;
use super::line_reader::{BufferedInput, LineError, LineReader, NumberedLine};
use crate::game::{ConfigError, EventParseError, Game, GameEvent, GameHeader, IllegalActionError, Side};

const BASE_FORMAT_VERSION: u32 = 1;
/// Adds stages. A game without a stage is written in the base format, so that earlier releases open it.
const STAGE_FORMAT_VERSION: u32 = 2;

/// The input is not a valid game file.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    /// The first line is not a version line.
    #[error("not a Blockwise game file")]
    InvalidMagic,
    /// The file has this format version, which is newer than the supported one.
    #[error("game format {0} is from a newer version of Blockwise")]
    UnsupportedVersion(u32),
    /// The header on this line is not valid JSON of the expected structure.
    #[error("line {0}: invalid header: {message}", message = format_json_error(.1))]
    InvalidHeader(usize, serde_json::Error),
    /// The header's configuration cannot be played.
    #[error("invalid header: {0}")]
    InvalidConfig(ConfigError),
    /// This line is not an event.
    #[error("line {0}: {1}")]
    InvalidEvent(usize, EventParseError),
    /// An event violates the rules.
    #[error("line {line_number}: move {move_number} (\"{event}\") is illegal: {cause}")]
    IllegalEvent {
        /// The one-based line of the event.
        line_number: usize,
        /// The one-based number of the next move of the event's side.
        move_number: u32,
        /// The event.
        event: GameEvent,
        /// The violated rule.
        cause: IllegalActionError,
    },
    /// A line cannot be read.
    #[error(transparent)]
    Line(#[from] LineError),
}

/// Writes a complete game file.
///
/// # Errors
/// Fails if `output` does.
pub fn write_game(game: &Game, output: &mut (impl Write + ?Sized)) -> io::Result<()> {
    let version = if game.header().config.stage.is_some() { STAGE_FORMAT_VERSION } else { BASE_FORMAT_VERSION };
    writeln!(output, "blockwise {version}\n{}", serde_json::to_string(game.header())?)?;
    write_events(game.iter_events(), output)
}

/// Writes the lines that append `events` to a game file.
///
/// # Errors
/// Fails if `output` does.
pub fn write_events(events: impl IntoIterator<Item = GameEvent>, output: &mut (impl Write + ?Sized)) -> io::Result<()> {
    // A long game repeats few distinct events, and a lookup is several times faster than formatting.
    let mut lines = FxHashMap::default();
    events
        .into_iter()
        .try_for_each(|event| output.write_all(lines.entry(event).or_insert_with(|| format!("{event}\n")).as_bytes()))
}

/// Reads only the header of a game file.
///
/// # Errors
/// Fails if the version line or the header is invalid.
pub fn read_header(input: impl Read) -> Result<GameHeader, JournalError> {
    parse_header(&mut LineReader::new(input))
}

/// Reads a game file and validates each event against the rules.
///
/// # Errors
/// Fails at the first invalid line.
pub fn read_game(input: impl Read) -> Result<Game, JournalError> {
    read_events(input, apply_line)
}

/// Like [`read_game`], but drops a last line that an interrupted write may have truncated.
///
/// # Errors
/// Fails at the first invalid line that ends in a line feed.
pub fn recover_game(input: impl Read) -> Result<Game, JournalError> {
    read_events(input, |game, line| {
        if line.is_terminated() {
            return apply_line(game, line);
        }
        if let Some(event) = line.text.parse().ok().filter(|&event| !may_be_truncated(event, game)) {
            game.apply_event(event).ok();
        }
        Ok(())
    })
}

/// Returns whether the line of `event` can be a prefix of the line of another legal event. That of a seat move cannot,
/// because its shape must equal the one in its slot.
fn may_be_truncated(event: GameEvent, game: &Game) -> bool {
    match (event, game) {
        (GameEvent::Tick(tick), Game::Shared(game)) => tick != game.state().tick() + game.count_remaining_ticks(),
        // The seed reproduces a dropped deal.
        (GameEvent::Deal(..), _) => true,
        _ => false,
    }
}

/// Creates the game of the header, and calls `handle_line` for each later line.
fn read_events(
    input: impl Read,
    handle_line: impl Fn(&mut Game, NumberedLine) -> Result<(), JournalError>,
) -> Result<Game, JournalError> {
    let mut lines = LineReader::new(input);
    let mut game = Game::new(parse_header(&mut lines)?).map_err(JournalError::InvalidConfig)?;
    while let Some(line) = lines.read_line()? {
        handle_line(&mut game, line)?;
    }
    Ok(game)
}

fn parse_header(lines: &mut LineReader<impl BufferedInput>) -> Result<GameHeader, JournalError> {
    let version_line = lines.read_line()?.ok_or(JournalError::InvalidMagic)?;
    match version_line.text.strip_prefix("blockwise").and_then(|version| version.trim().parse().ok()) {
        Some(BASE_FORMAT_VERSION | STAGE_FORMAT_VERSION) => {}
        Some(version) if version > STAGE_FORMAT_VERSION => return Err(JournalError::UnsupportedVersion(version)),
        _ => return Err(JournalError::InvalidMagic),
    }
    let line = lines.read_line()?.ok_or(JournalError::InvalidMagic)?;
    serde_json::from_str(line.text).map_err(|error| JournalError::InvalidHeader(line.line_number, error))
}

fn apply_line(game: &mut Game, line: NumberedLine) -> Result<(), JournalError> {
    let event: GameEvent = line.text.parse().map_err(|error| JournalError::InvalidEvent(line.line_number, error))?;
    game.apply_event(event).map_err(|cause| {
        let side = if let GameEvent::Action(side, _) = event { side } else { Side::Player };
        JournalError::IllegalEvent {
            line_number: line.line_number,
            move_number: 1 + game.count_moves(side),
            event,
            cause,
        }
    })
}
