//! The progress file and its mirror.

use std::fs;

use blockwise::progress::{ProgressEvent, ProgressRecord};

use super::*;
use crate::storage::error::ProgressWarning;

fn make_record(second: i64) -> ProgressRecord {
    ProgressRecord { time: make_id(second), event: ProgressEvent::Mistake { position: "a".into(), is_solved: true } }
}

fn save_record(storage: &mut Storage, second: i64) {
    storage.save_progress(&make_record(second));
    storage.flush_writes().unwrap();
}

/// Returns a fixture with two records.
fn create_fixture() -> StorageFixture {
    let fixture = StorageFixture::new();
    let (mut first, mut second) = (fixture.open_storage(), fixture.open_storage());
    save_record(&mut first, 1);
    save_record(&mut second, 2);
    fixture
}

fn load_times(fixture: &StorageFixture) -> Vec<i64> {
    fixture
        .open_storage()
        .create_reader()
        .load_progress()
        .records
        .iter()
        .map(|record| record.time.as_second())
        .collect()
}

#[test]
fn either_copy_restores_the_other_and_the_damaged_file_is_kept() {
    for index in 0..2 {
        let fixture = create_fixture();
        let paths = fixture.paths.progress_files();
        fs::write(&paths[index], b"\x00\xffgarbage").unwrap();
        let loaded = fixture.open_storage().create_reader().load_progress();
        let Some(ProgressWarning::Repaired(kept_path)) = loaded.warning else { panic!("{loaded:?}") };
        assert_eq!(fs::read(kept_path).unwrap(), b"\x00\xffgarbage");
        fs::remove_file(&paths[1 - index]).unwrap();
        assert_eq!(load_times(&fixture), [1, 2]);
        assert_eq!(fs::read(&paths[0]).unwrap(), fs::read(&paths[1]).unwrap());
        assert!(fixture.open_storage().create_reader().load_progress().warning.is_none());
    }
}

#[test]
fn file_with_a_newer_line_is_never_rewritten() {
    let fixture = create_fixture();
    let content = "{\"version\":2,\"kind\":\"medal\"}\ngarbage";
    fixture.write_file("progress.jsonl", content);
    let loaded = fixture.open_storage().create_reader().load_progress();
    assert!(matches!(loaded.warning, Some(ProgressWarning::UnsupportedVersion(_))) && loaded.records.len() == 2);
    assert_eq!(fs::read_to_string(&fixture.paths.progress_files()[0]).unwrap(), content);
}

#[test]
fn record_is_appended_to_a_file_that_was_saved_as_utf16() {
    let fixture = create_fixture();
    let [path, mirror_path] = fixture.paths.progress_files();
    fs::write(&path, encode_utf16(&fs::read_to_string(&path).unwrap())).unwrap();
    save_record(&mut fixture.open_storage(), 3);
    fs::remove_file(mirror_path).unwrap();
    assert_eq!(load_times(&fixture), [1, 2, 3]);
}

#[test]
fn failed_write_is_retried_or_reported_on_close() {
    let fixture = StorageFixture::new();
    let paths = fixture.paths.progress_files();
    paths.iter().for_each(|path| fs::create_dir_all(path).unwrap());
    let [mut closed, mut retried] = [1, 2].map(|second| {
        let mut storage = fixture.open_storage();
        storage.save_progress(&make_record(second));
        storage
    });
    assert!(closed.flush_writes().is_err() && retried.flush_writes().is_err());
    assert!(closed.close_storage().unwrap_err().to_string().contains("puzzle results are lost"));
    paths.iter().for_each(|path| fs::remove_dir(path).unwrap());
    retried.flush_writes().unwrap();
    assert_eq!(load_times(&fixture), [2]);
}
