//! The record of the daily trays that games have shown.

use super::*;

#[test]
fn exposure_applies_to_other_games_up_to_its_tray_count() {
    let (fixture, seed) = (StorageFixture::new(), 20270108);
    let without_home = Storage::new(None, fixture.root.path().into());
    without_home.record_exposure(seed, make_id(1), 5);
    fixture.open_storage().record_exposure(seed, make_id(1), 5);
    fixture.open_storage().record_exposure(seed, make_id(1), 2);
    for storage in [fixture.open_storage(), without_home] {
        assert!(storage.is_exposed_elsewhere(seed, make_id(2), 5));
        assert!(!storage.is_exposed_elsewhere(seed, make_id(2), 6));
        assert!(!storage.is_exposed_elsewhere(seed, make_id(1), 1));
        assert!(!storage.is_exposed_elsewhere(seed + 1, make_id(2), 1));
    }
}

#[test]
fn old_days_are_pruned_and_never_displace_the_latest() {
    let fixture = StorageFixture::new();
    (20270101..=20270120)
        .chain([20260101])
        .for_each(|seed| fixture.open_storage().record_exposure(seed, make_id(1), 1));
    assert_eq!(fs::read_dir(fixture.paths.exposure_directory()).unwrap().count(), 7);
    assert!(fixture.open_storage().is_exposed_elsewhere(20270120, make_id(2), 1));
}
