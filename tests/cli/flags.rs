//! Flags that cannot take effect.

use crate::fixture::{CliFixture, EMPTY_BOARD};

#[test]
fn flag_without_effect_is_a_usage_error() {
    let fixture = CliFixture::new();
    fixture.write_file("w", include_bytes!("../../assets/master.weights"));
    for (args, expected_message) in [
        ("solve - --bot planner --goal score", "--goal"),
        ("solve - --heuristic lines --goal survive", "--goal"),
        ("solve - --bot greedy --top 2", "--top"),
        ("solve - --bot random --top 2", "--top"),
        ("sim --bot greedy --goal score", "--goal"),
        ("sim --force", "--trace"),
        ("lab --json --format csv", "--format csv"),
        ("lab --study ladder --bots greedy", "--bots"),
        ("lab --study shared --bots greedy", "--bots"),
        ("replay --export a.game --at 1", "--at"),
        ("replay --force", "--export"),
        ("replay --force --at 1", "--force"),
        ("train --resume --force", "--force"),
        ("train --resume --weights w", "--weights"),
    ] {
        fixture.assert_usage_error(args, expected_message);
    }
    for study in ["ladder", "shared", "grades"] {
        for flag in ["classic", "--rules blind", "--supply v1", "--cap 3000", "--revives 0"] {
            fixture.assert_usage_error(&format!("lab --study {study} {flag}"), "does not apply to --study");
        }
    }
}

#[test]
fn global_flags_are_accepted_everywhere_and_unused_weights_are_reported() {
    let fixture = CliFixture::new();
    fixture.write_file("w", include_bytes!("../../assets/master.weights"));
    for (args, uses_weights) in [
        ("config", false),
        ("man", false),
        ("sim --bot greedy --games 1", false),
        ("sim --games 1 --cap 3", true),
        ("lab --supply v7 --games 1 --cap 3", false),
        ("lab --supply v7 --games 1 --cap 3 --bots master", true),
    ] {
        let (_, diagnostics) = fixture.run_capturing(&format!("{args} --weights w --threads 1"));
        assert_eq!(diagnostics.contains("--weights has no effect"), !uses_weights, "{args}");
    }
}

#[test]
fn rules_that_cannot_change_the_answer_are_reported() {
    let fixture = CliFixture::new();
    for (flags, is_reported) in [("--bot planner", true), ("--bot planner --risk", false), ("", false)] {
        let (_, diagnostics) = fixture.run_capturing(&format!("solve {EMPTY_BOARD} x --rules blind {flags}"));
        assert_eq!(diagnostics.contains("--rules"), is_reported, "{flags}");
    }
}
