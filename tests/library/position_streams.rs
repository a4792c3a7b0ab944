//! When the position reader yields a position from an input that arrives in parts.

use std::cell::Cell;
use std::io::{self, Read};

use blockwise::formats::PositionReader;
use itertools::Itertools;
use proptest::prelude::*;

use crate::fixtures::*;
use crate::position_forms::generate_position_text;

/// Returns at most `chunk_size` bytes for each read, and counts the reads, each of which could block on a pipe.
struct ChunkedInput<'a> {
    bytes: &'a [u8],
    chunk_size: usize,
    read_count: &'a Cell<usize>,
}

impl Read for ChunkedInput<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_count.update(|count| count + 1);
        self.bytes.by_ref().take(self.chunk_size as u64).read(buffer)
    }
}

/// A pipe whose writer is waiting for an answer.
struct BlockedInput;

impl Read for BlockedInput {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::WouldBlock.into())
    }
}

#[test]
fn self_delimiting_position_is_yielded_without_further_input() {
    let rows = EMPTY.replace('/', "\n");
    for (text, pieces) in [
        (format!("{EMPTY} x x\n\n"), "x x"),
        (format!("{EMPTY} x\n..."), "x"),
        (format!("{EMPTY}\n"), ""),
        (format!("{} 🟥\n", EMPTY.replace('.', "⬜")), "x"),
        (
            format!("{{\"board\": \"{EMPTY}\", \"pieces\": [\"xx\"], \"combo\": 2, \"kept\": true}}\n"),
            "xx combo=2 kept=yes",
        ),
        (format!("{{\n\"board\": \"{EMPTY}\"\n}}\n"), ""),
        (format!("{rows}\nxx xxx x\n"), "xx xxx x"),
        (format!("{rows}\n\nxx x./xx\n"), "xx x./xx"),
        (format!("{rows}\nxx combo=0\n"), "xx"),
        (format!("{rows}\nxx\nx/x\ncombo=0\n"), "xx x/x"),
        (format!("{rows}\nx\n{}", &EMPTY[..9]), "x"),
    ] {
        let position = PositionReader::new(text.as_bytes().chain(BlockedInput)).next().unwrap();
        assert_eq!(position.ok(), Some(parse_position(&format!("{EMPTY} {pieces}"))), "{text}");
    }
}

#[test]
fn position_that_can_continue_waits_for_further_input() {
    for pieces in ["", "xx\n", "xx/xx\n\n", "xx\nxx/xx\nxxx\n", "\n## ###\n", "#. ###\n", "##  ###\n", "xx xx/xx\nxx"] {
        let text = format!("{}\n{pieces}", EMPTY.replace('/', "\n"));
        let error = PositionReader::new(text.as_bytes().chain(BlockedInput)).next().unwrap().unwrap_err();
        assert_eq!(error.to_string(), io::Error::from(io::ErrorKind::WouldBlock).to_string(), "{pieces}");
    }
}

#[test]
fn buffered_positions_are_reported_until_last_complete_one() {
    let text = format!("{EMPTY} x\n{EMPTY} xx\n// comment\n{}\nx x\n{EMPTY} x", EMPTY.replace('/', "\n"));
    let mut reader = PositionReader::new(text.as_bytes().chain(BlockedInput));
    let flags = [(); 3].map(|()| reader.next().unwrap().map(|_| reader.has_buffered_position()).unwrap());
    assert_eq!(flags, [true, true, false]);
}

proptest! {
    #![proptest_config(make_proptest_config(500))]

    #[test]
    fn chunking_does_not_change_positions_and_buffered_position_needs_no_read(
        cases in prop::collection::vec(generate_position_text(), 1..8), chunk_size in 1..600_usize, reads_ahead: bool,
    ) {
        let (expected, texts): (Vec<_>, Vec<_>) =
            cases.into_iter().filter(|case| !case.2).map(|(position, text, _)| (position, text)).unzip();
        let (text, read_count) = (texts.concat(), Cell::new(0));
        let input = ChunkedInput { bytes: text.as_bytes(), chunk_size, read_count: &read_count };
        let mut reader = PositionReader::new(input);
        reader.reads_ahead = reads_ahead;
        for position in expected {
            let (is_buffered, previous_read_count) = (reader.has_buffered_position(), read_count.get());
            prop_assert_eq!(reader.next().unwrap().map_err(|error| error.to_string()), Ok(position), "{}", text);
            prop_assert_eq!(is_buffered, read_count.get() == previous_read_count, "{}", text);
        }
        prop_assert!(!reader.has_buffered_position() && reader.collect_vec().is_empty());
    }
}
