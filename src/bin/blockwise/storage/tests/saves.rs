//! Saving, resuming, locking, importing and exporting.

use std::fs::{self, TryLockError};
use std::io;
use std::path::Path;

use blockwise::game::{GameEvent, GameSummary};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::storage::marker::is_held_elsewhere;
use crate::storage::{StorageError, import_game};

#[test]
fn example_games_of_every_format_import_completely() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("saves");
    let summaries = crate::storage::paths::list_files(&directory)
        .into_iter()
        .filter(|path| path.extension() == Some("game".as_ref()))
        .map(|path| {
            let GameSummary { category_name, player, move_count, score, .. } =
                GameSummary::from_game(&import_game(&path).unwrap());
            format!("{}: {category_name} {player} {move_count} {score}", path.file_name().unwrap().display())
        });
    assert_eq!(
        summaries.collect_vec(),
        [
            "adventure.game: adventure assisted 23 465",
            "classic.game: classic assisted 33 275",
            "daily.game: daily unassisted 20 166",
            "nemesis-in-progress.game: nemesis, preview unassisted 5 23",
            "shared.game: shared by 3 assisted 111 1048",
            "versus.game: versus rookie unassisted 11 44"
        ]
    );
}

#[test]
fn saving_a_move_appends_one_line_to_the_same_file() {
    let (fixture, game_file) = StorageFixture::with_saved_game();
    let (text, hard_link) = (fs::read_to_string(&game_file).unwrap(), fixture.root.path().join("link"));
    fs::hard_link(&game_file, &hard_link).unwrap();
    let mut storage = fixture.open_storage();
    resume_any_game(&mut storage);
    for event in [GameEvent::Undo, GameEvent::Assisted] {
        storage.append_events(make_id(1), &[event]);
        storage.flush_writes().unwrap();
    }
    assert_eq!(fs::read_to_string(&hard_link).unwrap(), text + "undo\nassisted\n");
}

#[test]
fn truncated_save_resumes_with_every_complete_move() {
    let (fixture, game_file) = StorageFixture::with_saved_game();
    let (text, original) = (fs::read_to_string(&game_file).unwrap(), make_game(1));
    for length in text.find("\ndeal").unwrap() + 1..text.len() {
        fs::write(&game_file, &text[..length]).unwrap();
        let mut storage = fixture.open_storage();
        let game = resume_any_game(&mut storage);
        let move_count = text[..length].lines().filter(|line| line.len() == 4 && *line != "deal").count();
        assert_eq!(game.count_steps(), move_count);
        assert!(game.iter_events().zip(original.iter_events()).all(|(recovered, expected)| recovered == expected));
        storage.append_events(make_id(1), &[]);
        storage.flush_writes().unwrap();
        assert_eq!(import_game(&game_file).unwrap(), game);
    }
}

#[test]
fn corrupt_save_is_quarantined_and_reported() {
    let (fixture, game_file) = StorageFixture::with_saved_game();
    fs::write(&game_file, b"\0\0invalid").unwrap();
    let result = fixture.open_storage().resume_game(|_| true);
    assert!(result.resumed.is_none() && result.warnings[0].to_string().contains(".damaged"));
    assert_eq!(fs::read(game_file.with_extension("damaged")).unwrap(), b"\0\0invalid");
    assert!(fixture.open_storage().resume_game(|_| true).warnings.is_empty());
}

#[test]
fn save_from_a_newer_version_is_unchanged() {
    let (fixture, game_file) = StorageFixture::with_saved_game();
    fs::write(&game_file, "blockwise 3\nunknown\n").unwrap();
    let mut storage = fixture.open_storage();
    assert!(storage.resume_game(|_| true).warnings[0].to_string().contains("newer"));
    storage.create_save(&make_game(2), None);
    storage.close_storage().unwrap();
    assert_eq!(fs::read_to_string(&game_file).unwrap(), "blockwise 3\nunknown\n");
}

#[test]
fn open_game_is_locked_until_its_release_is_flushed() {
    let fixture = StorageFixture::new();
    let (mut first, mut second) = (fixture.open_with_game(&make_game(1)), fixture.open_storage());
    assert!(second.resume_game(|_| true).resumed.is_none() && first.resume_game(|_| true).resumed.is_none());
    assert!(second.list_suspended_games().is_empty() && second.has_unfinished_game());
    first.release_game(make_id(1));
    first.flush_writes().unwrap();
    assert_eq!(second.list_suspended_games(), [make_game(1).header().clone()]);
    assert_eq!(resume_any_game(&mut second), make_game(1));
}

#[test]
fn resume_selects_the_most_recently_played_matching_game() {
    let fixture = StorageFixture::new();
    for (second, modified_second) in [(1, 30), (2, 10), (3, 20)] {
        fixture.open_with_game(&make_game(second));
        let file = fs::File::options().write(true).open(fixture.paths.game_file(make_id(second))).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(modified_second)).unwrap();
    }
    assert_eq!(resume_any_game(&mut fixture.open_storage()), make_game(1));
    let result = fixture.open_storage().resume_game(|header| header.started_at != make_id(1));
    assert_eq!(result.resumed.unwrap().game, make_game(3));
}

#[test]
fn only_would_block_means_that_another_process_holds_a_lock() {
    assert!(is_held_elsewhere(&Err(TryLockError::WouldBlock)));
    assert!(!is_held_elsewhere(&Err(TryLockError::Error(io::ErrorKind::Unsupported.into()))));
}

#[test]
fn fork_move_count_survives_a_resume() {
    for fork_move_count in [None, Some(7)] {
        let fixture = StorageFixture::new();
        let mut storage = fixture.open_storage();
        storage.create_save(&make_game(1), fork_move_count);
        storage.close_storage().unwrap();
        assert_eq!(fixture.open_storage().resume_game(|_| true).resumed.unwrap().fork_move_count, fork_move_count);
    }
}

#[test]
fn exported_game_imports_in_any_editor_encoding() {
    let (fixture, game) = (StorageFixture::new(), make_game(1));
    let (path, text) = (fixture.root.path().join("game"), serialize_game(&game));
    let padded = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
    for content in [padded.into_bytes(), text.trim_end().into(), encode_utf16(&text)] {
        fs::write(&path, content).unwrap();
        assert_eq!(import_game(&path).unwrap(), game);
    }
}

#[test]
fn export_needs_no_home_directory_and_replaces_no_file() {
    let (directory, game) = (TempDir::new().unwrap(), make_game(1));
    let mut storage = Storage::new(None, directory.path().into());
    let (first_path, second_path) =
        (storage.create_reader().export_game(&game).unwrap(), storage.create_reader().export_game(&game).unwrap());
    assert_eq!(first_path, directory.path().join("blockwise-19700101-000001.game"));
    assert_eq!(second_path, directory.path().join("blockwise-19700101-000001-2.game"));
    assert_eq!(import_game(&second_path).unwrap(), game);
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 2);
    storage.create_save(&game, None);
    std::assert_matches!(storage.flush_writes(), Err(StorageError::NoHomeDirectory));
    assert!(
        storage.create_reader().load_history().games.is_empty()
            && storage.create_reader().load_puzzles(|_| true).is_empty()
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mutated_save_is_reported_or_replays_legally(offset in 0..9999_usize, insertion in "[0-9a-hx./ \n\"{]{0,3}") {
        let (fixture, mut text) = (StorageFixture::new(), serialize_game(&make_game(1)));
        text.replace_range(offset % text.len()..=offset % text.len(), &insertion);
        fixture.write_file("runs/mutated", "");
        fixture.write_file("games/mutated.game", text);
        let result = fixture.open_storage().resume_game(|_| true);
        prop_assert_eq!(result.warnings.len(), usize::from(result.resumed.is_none()));
        if let Some(resumed) = result.resumed {
            let mut replayed = Game::new(resumed.game.header().clone()).unwrap();
            prop_assert!(resumed.game.iter_events().all(|event| replayed.apply_event(event).is_ok()));
        }
    }
}
