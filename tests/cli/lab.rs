//! `blockwise lab`.

use crate::fixture::CliFixture;

#[test]
fn unlosable_supply_is_rejected() {
    let reports = CliFixture::new().run_json("lab --supply v1 --games 4 --cap 200");
    assert_eq!(reports[0]["verdict"], "rejected: cannot be lost");
}

#[test]
fn rule_names_are_escaped_in_csv_and_markdown() {
    let fixture = CliFixture::new();
    fixture.write_file("mine.toml", "name = \"=1+1|x\"\nshapes = [{ cells = \"xxx/xxx\", weight = 1 }]");
    assert!(fixture.run_text("lab mine.toml --games 2 --cap 50 --format csv").contains("\n'=1+1|x,greedy,2,"));
    assert!(fixture.run_text("lab mine.toml --games 2 --cap 50 --format markdown").contains("| =1+1\\|x | greedy |"));
}

#[test]
fn grades_study_plays_only_the_selected_bots() {
    let accuracies = CliFixture::new().run_json("lab --study grades --bot Random --games 1 --format json");
    assert_eq!(accuracies.as_array().unwrap().len(), 1);
    assert_eq!(accuracies[0][0], "random");
    assert!(accuracies[0][1]["mean"].is_f64() && accuracies[0][1]["calibration"]["blind"][0]["measured"].is_f64());
}

#[test]
fn effort_study_reports_each_selected_effort_with_an_interval() {
    let reports = CliFixture::new().run_json("lab --study effort --effort fast --games 2");
    assert_eq!((reports.as_array().unwrap().len(), &reports[0]["effort"]), (1, &"fast".into()));
    let [estimate, low, high] = [&reports[0]["moves_per_death"], &reports[0]["ci95"][0], &reports[0]["ci95"][1]]
        .map(|number| number.as_f64().unwrap());
    assert!(low < estimate && estimate < high && estimate > 10_000.0, "{reports}");
}

#[test]
fn random_dealer_that_rejects_many_trays_is_too_slow() {
    let fixture = CliFixture::new();
    fixture.write_file(
        "squares.toml",
        "supply = \"v1\"\nshapes = [{ cells = \"xxxxx/xxxxx/xxxxx/xxxxx/xxxxx\", weight = 1 }]",
    );
    let reports = fixture.run_json("lab squares.toml --bots greedy --games 8 --cap 50");
    assert_eq!(reports[0]["verdict"], "rejected: slow to deal");
}

#[test]
fn columns_stay_aligned_after_a_wide_name() {
    let fixture = CliFixture::new();
    fixture.write_file("mine.toml", "name = \"方块方块\"\nshapes = [{ cells = \"xxx/xxx\", weight = 1 }]");
    let text = fixture.run_text("lab mine.toml --games 2 --cap 50");
    assert!(text.starts_with("rule      bot") && text.contains("\n方块方块  greedy"), "{text}");
}
