//! Reading, recovering and seeking in game files.

use std::path::Path;
use std::{assert_matches, fs};

use blockwise::bot::BotKind;
use blockwise::formats::LineError;
use blockwise::formats::journal::{JournalError, read_game, read_header, recover_game};
use blockwise::game::{Game, GameEvent, GameSummary, IllegalActionError};
use itertools::Itertools;
use proptest::prelude::*;

use crate::fixtures::*;

/// Returns the name and the text of each game file in saves/, sorted by name.
fn read_example_saves() -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("saves")).unwrap().map(Result::unwrap);
    let files =
        entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap()));
    files.filter(|(name, _)| name.ends_with(".game")).sorted().collect()
}

#[test]
fn example_saves_load_completely() {
    let summaries = read_example_saves().into_iter().map(|(name, text)| {
        let GameSummary { category_name, player, move_count, score, .. } =
            GameSummary::from_game(&read_game(text.as_bytes()).unwrap());
        format!("{name}: {category_name} {player} {move_count} {score}")
    });
    let expected = [
        "adventure.game: adventure assisted 23 465",
        "classic.game: classic assisted 33 275",
        "daily.game: daily unassisted 20 166",
        "nemesis-in-progress.game: nemesis, preview unassisted 5 23",
        "shared.game: shared by 3 assisted 111 1048",
        "versus.game: versus rookie unassisted 11 44",
    ];
    assert_eq!(summaries.collect_vec(), expected);
}

#[test]
fn example_headers_serialize_to_identical_json() {
    for (name, text) in read_example_saves() {
        let json = serde_json::to_string(&read_header(text.as_bytes()).unwrap()).unwrap();
        assert_eq!(Some(json.as_str()), text.lines().nth(1), "{name}");
    }
}

#[test]
fn seeking_returns_states_of_sequential_replay() {
    let game = simulate_game(BotKind::Planner, 3, 700);
    let mut replayed = create_solo_game((*game.header().config).clone());
    assert!(game.player_log().actions().len() > 260);
    for event in game.iter_events() {
        if let GameEvent::Action(..) = event {
            let log = replayed.player_log();
            assert_eq!(game.player_log().state_at(log.actions().len()), *log.state());
        }
        replayed.apply_event(event).unwrap();
    }
    assert_eq!(replayed, game);
}

#[test]
fn truncation_at_any_byte_recovers_prefix_of_events() {
    let (mut shared_game, mut controllers) = create_shared_game(1, 7);
    (0..123).for_each(|_| _ = controllers.play_tick(&mut shared_game, None));
    let games = [shared_game.into(), simulate_game(BotKind::Planner, 1, 10).into()];
    let examples = read_example_saves().into_iter().map(|(_, text)| text).filter(|text| !text.contains("\ntick"));
    for text in games.iter().map(serialize_game).chain(examples) {
        let header_length = text.match_indices('\n').nth(1).unwrap().0;
        assert!((0..header_length).all(|length| recover_game(&text.as_bytes()[..length]).is_err()));
        for length in header_length..=text.len() {
            let (prefix, suffix) = text.split_at(length);
            let (terminated_lines, last_line) = prefix.rsplit_once('\n').unwrap();
            let is_kept = suffix.starts_with('\n') && !last_line.contains("deal ") && !last_line.starts_with("tick");
            let expected = read_game(if is_kept { prefix } else { terminated_lines }.as_bytes()).unwrap();
            assert_eq!(recover_game(prefix.as_bytes()).unwrap(), expected, "last line: {last_line:?}");
        }
    }
}

#[test]
fn unterminated_tick_is_recovered_only_if_it_ends_game() {
    let header = serialize_game(&create_shared_game(1, 7).0.into());
    let recover_tick = |line: &str| recover_game(format!("{header}{line}").as_bytes()).unwrap().count_steps();
    assert_eq!(["tick 2", "tick 20", "tick 20\n", "tick 200"].map(recover_tick), [0, 0, 20, 200]);
}

#[test]
fn deal_of_shape_outside_rules_is_rejected() {
    let header = serialize_game(&simulate_game(BotKind::Greedy, 1, 0).into());
    for line in ["deal x xxxxx xx", "deal x x x next xxxxx"] {
        assert_matches!(
            read_game(format!("{header}{line}\n").as_bytes()),
            Err(JournalError::IllegalEvent { line_number: 3, cause: IllegalActionError::UnknownShape(shape), .. })
                if shape == parse_shape("xxxxx")
        );
    }
}

#[test]
fn invalid_file_reports_line_and_cause() {
    let text = serialize_game(&simulate_game(BotKind::Greedy, 1, 3).into());
    for (text, expected_message) in [
        ("\0\0rubbish".into(), "not a Blockwise game file"),
        ("blockwise 3\nunknown\n".into(), "format 3 is from a newer version"),
        ("blockwise 1\n{\"\\u001b\":1}\n".into(), "line 2: invalid header: unknown field `\u{fffd}`"),
        (format!("{text}castle\n"), "line 7: \"castle\" is not a move or a deal"),
        (format!("{text}3 h8\n"), "line 7: move 4 (\"3 h8\") is illegal"),
    ] {
        let error = recover_game(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected_message), "{error}");
    }
    assert_matches!(read_game(std::io::repeat(b'x')), Err(JournalError::Line(LineError::TooLong(1))));
}

proptest! {
    #![proptest_config(make_proptest_config(300))]

    #[test]
    fn encoding_and_whitespace_do_not_change_game(
        file_index: prop::sample::Index,
        line_ending in "[ \t]{0,2}\r?\n(\r?\n|// comment\n)?",
        has_final_newline: bool,
        encoding_index in 0..3_usize,
    ) {
        let (_, text) = file_index.get(&read_example_saves()).clone();
        let variant = text.lines().join(&line_ending) + if has_final_newline { &line_ending } else { "" };
        let encodings = [encode_utf16(&variant), format!("\u{feff}{variant}").into_bytes(), variant.into_bytes()];
        let expected = read_game(text.as_bytes()).unwrap();
        prop_assert_eq!(&read_game(&encodings[encoding_index][..]).unwrap(), &expected);
        prop_assert_eq!(recover_game(&encodings[encoding_index][..]).unwrap(), expected);
    }

    #[test]
    fn mutated_file_is_rejected_or_round_trips(
        file_index: prop::sample::Index, byte_index: prop::sample::Index, replacement in "[0-9a-hx./ \n\"{\x1b]{0,3}",
    ) {
        let (_, mut text) = file_index.get(&read_example_saves()).clone();
        let index = byte_index.index(text.len());
        text.replace_range(index..=index, &replacement);
        match recover_game(text.as_bytes()) {
            Ok(game) => {
                let mut replayed = Game::new(game.header().clone()).unwrap();
                prop_assert!(game.iter_events().all(|event| replayed.apply_event(event).is_ok()));
                prop_assert_eq!(read_game(serialize_game(&game).as_bytes()).unwrap(), game);
            }
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
