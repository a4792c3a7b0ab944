//! The forms of a position that the reader accepts, and the errors for the others.

use std::assert_matches;
use std::io::Read;

use blockwise::Position;
use blockwise::formats::{Ambiguity, LineError, PositionError, PositionReader, parse_single_position};
use itertools::Itertools;
use proptest::prelude::*;

use crate::fixtures::*;

/// Returns the results of a reader with default settings, with each error as its message.
fn read_all_positions(input: impl Read) -> Vec<Result<Position, String>> {
    PositionReader::new(input).map(|result| result.map_err(|error| error.to_string())).collect()
}

fn assert_reads_as(text: &str, notation: &str) {
    assert_eq!(read_all_positions(text.as_bytes()), [Ok(parse_position(notation))], "{text}");
    assert_eq!(parse_single_position(text).unwrap(), parse_position(notation), "{text}");
}

fn format_rows(notation: &str) -> String {
    notation.replace('/', "\n") + "\n"
}

fn insert_cell_spaces(text: &str) -> String {
    text.lines().map(|line| line.chars().join(" ") + "\n").collect()
}

#[test]
fn sample_files_read_as_their_notation() {
    let replace_rows = |first_row: &str, last_row: &str| format!("{first_row}{}{last_row}", &EMPTY[8..63]);
    for (text, board, pieces) in [
        (include_str!("../data/positions/one-piece-per-line.txt"), EMPTY.into(), "xx xx/xx xxx"),
        (include_str!("../data/positions/pieces-as-grids.txt"), replace_rows("xxxxxx..", "x......."), "xx/x. xxx x/x"),
        (include_str!("../data/positions/pieces-with-spaces.txt"), replace_rows("xxxxx...", "........"), "xxx xx/xx"),
        (include_str!("../data/positions/position.json"), replace_rows("xxxxxx..", "x......."), "xx xx/xx x/x"),
    ] {
        assert_reads_as(text, &format!("{board} {pieces}"));
    }
}

#[test]
fn case_glyphs_whitespace_and_encoding_do_not_change_position() {
    let (notation, rows) = (format!("{CHECKERBOARD} xx x./xx"), format_rows(CHECKERBOARD));
    assert_eq!(read_all_positions(&encode_utf16(&format!("{notation}\r\n"))[..]), [Ok(parse_position(&notation))]);
    for text in [
        notation.to_uppercase(),
        notation.replace('x', "#"),
        notation.replace('x', "1").replace('.', "0"),
        notation.replace('x', "🟦").replace('.', "⬜\u{fe0f}"),
        notation.replace('x', "🟩").replace('.', "⬛"),
        notation.replace('x', "⬛").replace('.', "⬜"),
        notation.replace('x', "⬜").replace('.', "⬛"),
        notation.replace('x', "⬛"),
        notation.replace('x', "█").replace('.', "░"),
        format!("\u{feff}\r\n\r\n  {}\r\n\r\n", notation.replace(' ', "\t")),
        format!("{rows}xx x./xx"),
        format!("{}\r\nxx x./xx\r\n", rows.replace('x', "x ").replace('.', ". ").replace('\n', "\r\n")),
        format!("// board\n{}// pieces\nxx x./xx", rows.replace('\n', "\n\n")),
        format!("{CHECKERBOARD}\nxx\nx./xx"),
    ] {
        assert_reads_as(&text, &notation);
    }
}

#[test]
fn piece_layouts_read_as_their_notation() {
    for (text, pieces) in [
        ("x x x", "x x x"),
        ("xxxx xxxx", "xxxx xxxx"),
        ("x x x x x x x x", "x x x x x x x x"),
        ("..xx..../..x.....", "xx/x."),
        ("xx\nxxx\nx", "xx xxx x"),
        ("xx xx/xx\nxxx\ncombo=3 kept=yes", "xx xx/xx xxx combo=3 kept=yes"),
        ("##\n#.", "xx/x."),
        ("##\n##\n\n#\n#", "xx/xx x/x"),
        ("##\n#\n\n #\n###", "xx/x. .x./xxx"),
        (".....\n.###.\n..#..\n\n#", "xxx/.x. x"),
        ("## ### #\n#. ... #", "xx/x. xxx x/x"),
        ("\n##  ###  #\n##       #", "xx/xx xxx x/x"),
        ("\n         #\n##       #\n##  ###  #", "xx/xx xxx x/x/x"),
        ("🟥🟥 🟦⬜\n🟥⬜ 🟦🟦", "xx/x. x./xx"),
    ] {
        assert_reads_as(&(format_rows(EMPTY) + text), &format!("{EMPTY} {pieces}"));
    }
    for (text, pieces) in [
        ("xx x x", "xx x x"),
        ("x x/x", "x x/x"),
        ("1 1\n1 0\n\n1 1 1", "xx/x. xxx"),
        ("1 1   1 1 1\n1 0", "xx/x. xxx"),
        ("1 1\n1 1/1 1", "xx xx/xx"),
    ] {
        assert_reads_as(&(insert_cell_spaces(&format_rows(EMPTY)) + text), &format!("{EMPTY} {pieces}"));
    }
}

#[test]
fn ambiguous_input_reports_line_and_cause() {
    let (rows, spaced_rows) = (format_rows(EMPTY), insert_cell_spaces(&format_rows(EMPTY)));
    for (text, expected) in [
        (format!("{rows}xx\nxx"), (9, Ambiguity::LinesOrGrid)),
        (format!("{rows}\n#\n#\n##"), (10, Ambiguity::LinesOrGrid)),
        (format!("{rows}xx xx\nxx xx"), (9, Ambiguity::LinesOrGrid)),
        (format!("{rows}xx/xx\nxx\nx."), (9, Ambiguity::LinesOrGrid)),
        (format!("{rows}xx\nx.\n").replace('\n', "\n\n"), (17, Ambiguity::LinesOrGrid)),
        (format!("{rows}x\n\nxx\nxxx\nx"), (11, Ambiguity::UnalignedGrid)),
        (format!("{rows}🟥🟥 🟦🟦 🟩\n🟥⬜      🟩"), (9, Ambiguity::UnalignedGrid)),
        (format!("{rows}1 1\n1 0"), (9, Ambiguity::Spaces)),
        (format!("{rows}1 1 1   1 1/1 1"), (9, Ambiguity::Spaces)),
        (format!("{spaced_rows}1 1 1"), (9, Ambiguity::Spaces)),
        (format!("{spaced_rows}1 1 1 1 1/1 1"), (9, Ambiguity::Spaces)),
        (format_rows(&CHECKERBOARD.replace('x', "⬛").replace('.', "⬜")) + "xx", (1, Ambiguity::SquareColor)),
    ] {
        assert_matches!(
            PositionReader::new(text.as_bytes()).collect_vec()[..],
            [Err(PositionError::Ambiguous(line_number, cause))] if (line_number, cause) == expected,
            "{text}"
        );
    }
}

#[test]
fn invalid_input_reports_line_and_cause_and_yields_no_position() {
    let rows = format_rows(EMPTY);
    for (text, expected_message) in [
        (format!("\n{} x", &EMPTY[1..]), "line 2: board: row 1 has 7 cells, expected 8"),
        (format!("xxxxxxxx{} x", &EMPTY[8..]), "row 1 is already full"),
        (format!("{EMPTY} x xxxxxx"), "piece 2: shape size 1×6 exceeds the maximum of 5×5"),
        (format!("{EMPTY} ../.."), "piece 1: shape has no filled cell"),
        (format!("{EMPTY}{}", " x".repeat(13)), "more than 12 pieces"),
        (format!("{EMPTY} x combo=-1"), "combo=-1"),
        ("........\n.......\n".into(), "line 2: board: row 2 has 7 cells"),
        ("........\n".repeat(7), "line 1: board: found 7 rows"),
        (format!("{EMPTY} x\r{EMPTY} x"), "bare carriage return"),
        ("x".repeat(70_000), "line 1: the line is longer than the limit"),
        (format!("{rows}........\nxx"), "line 9: the board has more than 8 rows"),
        (format!("{rows}xx/xx\nxx\nx?"), "line 11: piece 3: row 1 has '?'"),
        (format!("{EMPTY} xx\nxx/xx"), "line 2: pieces or settings follow a one-line position"),
        (format!("{EMPTY} xx\n\ncombo=3\n"), "line 3: pieces or settings follow a one-line position"),
        (
            format!("{{\n\n\"board\": \"{EMPTY}\",\n\"peices\": []\n}}"),
            "line 4: invalid JSON position: unknown field `peices`",
        ),
        (format!(r#"{{"board": "{EMPTY}", "pieces": ["x"], "trays": ["xx"]}}"#), "duplicate field `pieces`"),
        (format!(r#"{{"board": "{EMPTY}", "pieces": [[[2]]]}}"#), "expected a cell: 0 or 1"),
        (format!(r#"{{"board": "{EMPTY}", "pieces": [[1, 1]]}}"#), "expected a row"),
        (format!(r#"{{"board": "{EMPTY}", "pieces": ["x x"]}}"#), "piece 1: row 1 has ' '"),
        (format!(r#"{{"board": "{EMPTY}", "combo": 1000001}}"#), "N up to 1000000"),
        (format!("{{\"board\": \"{EMPTY}\",\n\"pieces\": [\"x\"]"), "line 2: invalid JSON position: EOF"),
        ("[[0, 1]]".into(), "expected an object"),
    ] {
        let results = read_all_positions(text.as_bytes());
        assert_matches!(&results[..], [Err(message)] if message.contains(expected_message), "{expected_message}");
    }
}

#[test]
fn single_position_and_required_pieces_are_enforced() {
    assert_matches!(parse_single_position("// comment\n"), Err(PositionError::NoPosition));
    assert_matches!(parse_single_position(&format!("{EMPTY} x\n{EMPTY} x")), Err(PositionError::MultiplePositions));
    assert_matches!(parse_single_position(&format!("{EMPTY} x\nxx")), Err(PositionError::ContinuedLine(2)));
    for text in [format!("\n{EMPTY}\n{EMPTY} x\n"), format!("\n{0}\n{0}x", format_rows(EMPTY))] {
        let expected = [EMPTY.into(), format!("{EMPTY} x")].map(|notation| Ok(parse_position(&notation)));
        assert_eq!(read_all_positions(text.as_bytes()), expected);
        let mut reader = PositionReader::new(text.as_bytes());
        reader.requires_pieces = true;
        assert_matches!(reader.collect_vec()[..], [Err(PositionError::MissingPieces(2))]);
    }
}

#[test]
fn input_past_limit_is_rejected_before_its_end() {
    let read_error = |prefix: &str, repeated_text: &str| {
        let text = prefix.to_owned() + &repeated_text.repeat(500_000);
        let mut unread_bytes = text.as_bytes();
        let error = PositionReader::new(&mut unread_bytes).next().unwrap().unwrap_err();
        assert!(text.len() - unread_bytes.len() < 200_000);
        error
    };
    assert_matches!(read_error("", "x"), PositionError::Line(LineError::TooLong(1)));
    assert_matches!(read_error(&format_rows(EMPTY), "x\n"), PositionError::TooManyLines(109));
    assert_matches!(read_error("{\"pieces\": [\n", "[[1]],\n"), PositionError::JsonTooLong(1));
}

/// A way to write a position.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    OneLine,
    LineOfPieces,
    PiecePerLine,
    StackedGrids,
    AdjacentGrids,
    CompactJson,
    PrettyJson,
}

#[test]
fn json_cells_can_be_floats() {
    assert_reads_as(&format!(r#"{{"board": "{EMPTY}", "pieces": [[[1.0, 0.0], [1, 1]]]}}"#), &format!("{EMPTY} x./xx"));
}

fn format_json(position: &Position) -> serde_json::Value {
    let to_matrix = |notation: String| {
        notation.split('/').map(|row| row.chars().map(|cell| u8::from(cell == 'x')).collect_vec()).collect_vec()
    };
    let pieces = position.iter_shapes().map(|shape| to_matrix(shape.to_string())).collect_vec();
    serde_json::json!({ "board": to_matrix(position.board.to_string()), "pieces": pieces })
}

fn format_position(position: &Position, layout: Layout, has_cell_spaces: bool) -> String {
    let pieces = position.iter_shapes().map(|shape| shape.to_string()).collect_vec();
    let rows = format_rows(&position.board.to_string());
    let apply_spacing = |text: String| if has_cell_spaces { insert_cell_spaces(&text) } else { text };
    let format_adjacent_row = |row_index| {
        pieces.iter().map(|piece| format!("{:7}", piece.split('/').nth(row_index).unwrap_or_default())).join("") + "\n"
    };
    match layout {
        Layout::OneLine => format!("{position}\n"),
        Layout::LineOfPieces => apply_spacing(rows) + &pieces.join(" ") + "\n",
        Layout::PiecePerLine => apply_spacing(rows + &pieces.join("\n") + "\n"),
        Layout::StackedGrids => apply_spacing(rows + "\n" + &pieces.iter().map(|piece| format_rows(piece)).join("\n")),
        Layout::AdjacentGrids => apply_spacing(rows + "\n" + &(0..5).map(format_adjacent_row).join("")),
        Layout::CompactJson => format!("{}\n", format_json(position)),
        Layout::PrettyJson => format!("{:#}\n", format_json(position)),
    }
}

prop_compose! {
    /// Generates a position with a text for it, and whether that text can be ambiguous.
    pub fn generate_position_text()(
        board in generate_board(),
        shapes in prop::collection::vec(generate_standard_shape(), 1..=3),
        layout in prop::sample::select(vec![
            Layout::OneLine, Layout::LineOfPieces, Layout::PiecePerLine, Layout::StackedGrids, Layout::AdjacentGrids,
            Layout::CompactJson, Layout::PrettyJson,
        ]),
        (filled, empty) in prop::sample::select(vec![
            ("x", "."), ("#", "."), ("1", "0"), ("█", "·"), ("🟪", "⬜"), ("⬛", "⬜"),
        ]),
        has_cell_spaces: bool,
        line_ending in "\r?\n",
    ) -> (Position, String, bool) {
        let position = Position::new(board, shapes).unwrap();
        let text = format_position(&position, layout, has_cell_spaces).replace('x', filled).replace('.', empty);
        let is_single_column = position.iter_shapes().all(|shape| shape.width() == 1);
        let can_be_ambiguous = filled == "⬛" || match layout {
            Layout::LineOfPieces => has_cell_spaces && is_single_column,
            Layout::PiecePerLine => {
                position.iter_shapes().all(|shape| shape.height() == 1)
                    || has_cell_spaces && position.pieces().len() == 1
            }
            Layout::StackedGrids => position.pieces().len() == 1,
            Layout::AdjacentGrids => position.pieces().len() == 1 || empty == "⬜",
            _ => false,
        };
        (position, text.replace('\n', &line_ending), can_be_ambiguous)
    }
}

proptest! {
    #![proptest_config(make_proptest_config(2000))]

    #[test]
    fn every_form_reads_as_its_position_or_is_ambiguous(
        (position, text, can_be_ambiguous) in generate_position_text(),
    ) {
        match parse_single_position(&text) {
            Err(PositionError::Ambiguous(..)) if can_be_ambiguous => {}
            result => prop_assert_eq!(result.map_err(|error| error.to_string()), Ok(position), "{}", text),
        }
    }

    #[test]
    fn arbitrary_text_is_position_or_printable_error(
        has_board: bool, text in "[x./#01 \t\n\x1bé=combo⬛🟥{}\"\\[]{0,200}",
    ) {
        let text = if has_board { format_rows(EMPTY) + &text } else { text };
        for result in read_all_positions(text.as_bytes()) {
            match result {
                Ok(position) => prop_assert_eq!(parse_position(&position.to_string()), position),
                Err(message) => prop_assert!(message.starts_with("line ") && !message.contains(char::is_control)),
            }
        }
    }
}
