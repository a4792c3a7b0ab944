//! The practice queue.

use blockwise::analysis::Puzzle;
use blockwise::game::GameSummary;

use super::*;

/// A practice file without the optional keys.
const PUZZLE_JSON: &str = r#"{"setup":{"mode":"classic","seed":"7","rules":{"name":"custom",
"supply":{"dealer":"random","guarantee":"alive","full_trays":10},"revives":2,"shapes":[{"cells":"xx","weight":6}]}},
"position":"xxxxxx../......../......../......../......../......../......../........ xx xx xx",
"trays_dealt":4,"moves_before":9}"#;

fn parse_puzzle() -> Puzzle {
    serde_json::from_str(PUZZLE_JSON).unwrap()
}

#[test]
fn copies_of_a_puzzle_load_once_and_are_removed_together() {
    let fixture = StorageFixture::new();
    for name in ["20270104-185251-380062664-10", "20270104-185300-000000001-10", "renamed"] {
        fixture.write_file(&format!("practice/{name}.json"), PUZZLE_JSON);
    }
    fixture.write_file("practice/invalid.json", "{");
    let mut storage = fixture.open_storage();
    assert_eq!(storage.create_reader().load_puzzles(|_| true), [parse_puzzle()]);
    storage.remove_puzzle(parse_puzzle());
    storage.close_storage().unwrap();
    assert_eq!(fixture.open_storage().create_reader().load_puzzles(|_| true), []);
}

#[test]
fn review_does_not_store_a_queued_puzzle_again() {
    let (fixture, later_puzzle) = (StorageFixture::new(), Puzzle { move_count: 12, ..parse_puzzle() });
    let mut storage = fixture.open_storage();
    storage.save_review(GameSummary::from_game(&make_game(1)), vec![parse_puzzle()]);
    storage.save_review(GameSummary::from_game(&make_game(2)), vec![parse_puzzle(), later_puzzle.clone()]);
    storage.flush_writes().unwrap();
    assert_eq!(fs::read_dir(fixture.paths.practice_directory()).unwrap().count(), 2);
    assert_eq!(storage.create_reader().load_puzzles(|_| true), [later_puzzle, parse_puzzle()]);
}
