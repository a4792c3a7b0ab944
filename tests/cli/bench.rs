//! `blockwise bench`, whose signature changes whenever play does, and `blockwise train`.

use crate::fixture::CliFixture;

/// Returns a fixture whose file `positions.txt` has the first `position_count` test vectors.
fn make_fixture(position_count: usize) -> CliFixture {
    let vectors = include_str!("../data/vectors.txt").lines().filter_map(|line| line.split_once(" => "));
    let text: String = vectors.take(position_count).map(|(position, _)| format!("{position}\n")).collect();
    let fixture = CliFixture::new();
    fixture.write_file("positions.txt", text);
    fixture
}

#[test]
fn signature_of_the_test_vectors_is_pinned() {
    assert_eq!(make_fixture(40).run_json("bench --file positions.txt")["signature"], "08c55a93");
}

#[test]
fn trained_weights_load_and_change_the_signature() {
    let fixture = make_fixture(8);
    assert!(fixture.run_text("train --goal survive --rounds 1 --out new.weights").contains("Learning curve"));
    let compute_signature =
        |flags: &str| fixture.run_json(&format!("bench --file positions.txt {flags}"))["signature"].take();
    assert_eq!(compute_signature("--threads 1"), compute_signature("--threads 2"));
    assert_ne!(compute_signature(""), compute_signature("--weights new.weights"));
}
