//! Failed writes, changes by other programs, and syncing.

use std::io;
use std::path::Path;
use std::sync::Mutex;

use blockwise::game::{GameEvent, GameSummary};

use super::*;
use crate::storage::error::UnsavedData;
use crate::storage::import_game;
use crate::storage::sync::BackgroundSync;

/// Makes each write to `path` fail, for any user.
fn make_path_unwritable(path: &Path) {
    fs::remove_file(path).ok();
    fs::create_dir_all(path).unwrap();
}

fn append_undo(storage: &mut Storage, game: &mut Game) {
    game.apply_event(GameEvent::Undo).unwrap();
    storage.append_events(game.header().started_at, &[GameEvent::Undo]);
}

#[test]
fn failed_save_is_retried_and_the_history_waits_for_it() {
    let (fixture, mut game) = (StorageFixture::new(), make_game(1));
    let (mut storage, game_file) = (fixture.open_with_game(&game), fixture.paths.game_file(make_id(1)));
    make_path_unwritable(&game_file);
    append_undo(&mut storage, &mut game);
    let reviewed = GameSummary { accuracy: Some(50.0), ..GameSummary::from_game(&game) };
    storage.finish_game(GameSummary::from_game(&game));
    storage.save_review(reviewed.clone(), vec![]);
    let other_summary = GameSummary::from_game(&make_game(2));
    storage.create_save(&make_game(2), None);
    storage.finish_game(other_summary.clone());

    assert!(storage.flush_writes().is_err() && storage.flush_writes().is_err());
    assert_eq!(storage.create_reader().load_history().games, std::slice::from_ref(&other_summary));

    fs::remove_dir(&game_file).unwrap();
    storage.flush_writes().unwrap();
    assert_eq!(import_game(&game_file).unwrap(), game);
    assert_eq!(storage.create_reader().load_history().games, [other_summary, reviewed]);
    assert!(!storage.has_unfinished_game());
}

#[test]
fn marker_remains_until_the_history_line_is_written() {
    let (fixture, game) = (StorageFixture::new(), make_game(1));
    let mut storage = fixture.open_with_game(&game);
    make_path_unwritable(&fixture.paths.history_file());
    storage.finish_game(GameSummary::from_game(&game));
    std::assert_matches!(storage.close_storage().unwrap_err().unsaved[..], [UnsavedData::GameResult]);
    assert_eq!(resume_any_game(&mut fixture.open_storage()), game);
}

#[test]
fn released_game_with_unsaved_moves_resumes_from_memory() {
    let (fixture, mut game) = (StorageFixture::new(), make_game(1));
    let mut storage = fixture.open_with_game(&game);
    make_path_unwritable(&fixture.paths.game_file(make_id(1)));
    append_undo(&mut storage, &mut game);
    storage.release_game(make_id(1));
    assert!(storage.flush_writes().is_err());
    assert_eq!(storage.list_suspended_games().len(), 1);
    assert_eq!(resume_any_game(&mut storage), game);
}

#[test]
fn close_retries_a_failed_save() {
    let (fixture, mut game) = (StorageFixture::new(), make_game(1));
    let (mut storage, game_file) = (fixture.open_with_game(&game), fixture.paths.game_file(make_id(1)));
    make_path_unwritable(&game_file);
    append_undo(&mut storage, &mut game);
    assert!(storage.flush_writes().is_err());
    fs::remove_dir(&game_file).unwrap();
    storage.close_storage().unwrap();
    assert_eq!(resume_any_game(&mut fixture.open_storage()), game);
}

#[test]
fn close_exports_only_games_with_moves() {
    let fixture = StorageFixture::new();
    fs::write(&fixture.paths.data_directory, "not a directory").unwrap();
    let close_with_game = |game: &Game| {
        let mut storage = fixture.open_storage();
        storage.create_save(game, None);
        storage.close_storage()
    };
    close_with_game(&make_empty_game(GameConfig::new(Mode::default(), 1), 1)).unwrap();
    let error = close_with_game(&make_game(1)).unwrap_err();
    let [UnsavedData::ExportedGame(path)] = &error.unsaved[..] else { panic!("unexpected error: {error}") };
    assert!(path.starts_with(fixture.root.path()) && error.to_string().contains(path.to_str().unwrap()));
    assert_eq!(import_game(path).unwrap(), make_game(1));
}

#[test]
fn moves_survive_an_editor_while_running_and_between_runs() {
    let text = serialize_game(&make_game(1));
    let contents = [encode_utf16(&text), text.trim_end().into(), text.replace('\n', "\r\n").into()];
    for (content, is_running) in itertools::iproduct!(&contents, [false, true]) {
        let (fixture, game_file) = StorageFixture::with_saved_game();
        let mut storage = fixture.open_storage();
        let game_before_edit = is_running.then(|| resume_any_game(&mut storage));
        fixture.write_file("edited", content);
        fs::rename(fixture.paths.data_directory.join("edited"), &game_file).unwrap();
        let mut game = game_before_edit.unwrap_or_else(|| resume_any_game(&mut storage));
        assert_eq!(game, make_game(1));
        append_undo(&mut storage, &mut game);
        storage.close_storage().unwrap();
        assert_eq!(resume_any_game(&mut fixture.open_storage()), game);
    }
}

#[test]
fn deleted_data_directory_is_restored_by_the_next_move() {
    let (fixture, mut game) = (StorageFixture::new(), make_game(1));
    let mut storage = fixture.open_with_game(&game);
    fs::remove_dir_all(&fixture.paths.data_directory).unwrap();
    append_undo(&mut storage, &mut game);
    storage.close_storage().unwrap();
    assert_eq!(resume_any_game(&mut fixture.open_storage()), game);
}

#[test]
fn written_files_and_their_directories_are_synced_on_another_thread() {
    static SYNCED_PATHS: Mutex<Vec<PathBuf>> = Mutex::new(vec![]);
    let (fixture, game) = (StorageFixture::new(), make_game(1));
    let mut storage = fixture.open_storage();
    storage.sync = BackgroundSync::new(|path| {
        SYNCED_PATHS.lock().unwrap().extend((std::thread::current().name() == Some("sync")).then(|| path.into()));
        Ok(())
    });
    storage.create_save(&game, None);
    storage.finish_game(GameSummary::from_game(&game));
    storage.close_storage().unwrap();
    let paths = &fixture.paths;
    let data_directory = paths.data_directory.clone();
    for path in [paths.game_file(make_id(1)), data_directory.join("games"), paths.history_file(), data_directory] {
        assert!(SYNCED_PATHS.lock().unwrap().contains(&path), "{} was not synced", path.display());
    }
}

#[test]
fn sync_happens_without_a_further_call() {
    static IS_SYNCED: std::sync::OnceLock<()> = std::sync::OnceLock::new();
    static SYNCED_PATH: Mutex<Option<PathBuf>> = Mutex::new(None);
    let mut sync = BackgroundSync::new(|path| {
        *SYNCED_PATH.lock().unwrap() = Some(path.into());
        IS_SYNCED.set(()).map_err(|()| io::Error::other("synced twice"))
    });
    sync.schedule_file(Path::new("file"));
    IS_SYNCED.wait();
    assert_eq!(*SYNCED_PATH.lock().unwrap(), Some("file".into()));
}

#[test]
fn failed_sync_rewrites_the_game_file() {
    let (fixture, game) = (StorageFixture::new(), make_game(1));
    let (mut storage, game_file) = (fixture.open_storage(), fixture.paths.game_file(make_id(1)));
    storage.sync = BackgroundSync::new(|_| Err(io::ErrorKind::StorageFull.into()));
    storage.create_save(&game, None);
    storage.flush_writes().unwrap();
    fs::write(&game_file, "").unwrap();
    storage.close_storage().unwrap();
    assert_eq!(import_game(&game_file).unwrap(), game);
}
