//! The files that `sim --trace`, `replay --export` and `train --out` write.

use std::fs;

use blockwise::bot::BotKind;

use crate::fixture::{CliFixture, serialize_game, simulate_game};

const TRACE_COMMAND: &str = "sim --bot greedy --games 1 --json --trace";
const EXPORT_COMMAND: &str = "replay a.game --export";
const TRAIN_COMMAND: &str = "train --goal survive --rounds 1 --out";
/// These commands run for hours unless they fail before the work starts.
const LONG_COMMANDS: [&str; 2] = ["sim --games 10000000 --trace", "train --out"];

fn make_fixture() -> CliFixture {
    let fixture = CliFixture::new();
    fixture.write_file("a.game", serialize_game(&simulate_game(BotKind::Greedy, 1, 4)));
    fixture
}

#[test]
fn existing_file_is_replaced_only_with_force() {
    for (command, expected_prefix) in
        [(TRACE_COMMAND, "{\"score\""), (EXPORT_COMMAND, "blockwise 1"), (TRAIN_COMMAND, "blockwise weights")]
    {
        let fixture = make_fixture();
        fixture.write_file("output", "original");
        fixture.assert_usage_error(&format!("{command} output"), "--force");
        assert_eq!(fixture.read_file("output"), "original");
        fixture.run_text(&format!("{command} output --force"));
        assert!(fs::read(fixture.resolve_path("output")).unwrap().starts_with(expected_prefix.as_bytes()));
        assert_eq!(fixture.count_files(), 2);
    }
}

#[test]
fn input_file_is_never_replaced() {
    let (fixture, rules) = (make_fixture(), include_str!("../../assets/rules/blind.toml"));
    fixture.write_file("r.toml", rules).write_file("w", include_bytes!("../../assets/master.weights"));
    for command in [TRACE_COMMAND, TRAIN_COMMAND] {
        fixture.assert_usage_error(&format!("{command} ./r.toml --rules r.toml --force"), "is an input");
    }
    fixture.assert_usage_error(&format!("{TRAIN_COMMAND} w --weights w --force"), "is an input");
    fixture.assert_usage_error(&format!("{EXPORT_COMMAND} a.game --force"), "is an input");
    assert_eq!(fixture.read_file("r.toml"), rules);
}

#[test]
fn invalid_path_fails_before_the_work_starts() {
    let fixture = make_fixture();
    for command in LONG_COMMANDS {
        fixture.assert_usage_error(&format!("{command} a.game/output"), "a.game/output");
        fixture.assert_usage_error(&format!("{command} . --force"), "is a directory");
        fixture.assert_usage_error(&format!("{command} new/"), "is a directory");
    }
    fixture.assert_usage_error(&format!("{} missing/output", LONG_COMMANDS[0]), "missing/output");
    assert_eq!(fixture.count_files(), 1);
}

#[test]
fn export_creates_its_directory() {
    let fixture = make_fixture();
    fixture.run_text(&format!("{EXPORT_COMMAND} new/directory/b.game"));
    assert_eq!(fixture.read_file("new/directory/b.game"), fixture.read_file("a.game"));
}

#[test]
fn later_checkpoints_replace_the_first() {
    let fixture = CliFixture::new();
    fixture.run_text("train --rounds 1 --out w");
    assert!(fixture.run_text("train --rounds 1 --goal score --resume --out w").contains("Wrote w"));
    assert_eq!(fixture.count_files(), 1);
}

#[cfg(unix)]
#[test]
fn pipe_or_device_needs_no_force() {
    let fixture = make_fixture();
    assert_eq!(fixture.run_text(&format!("{EXPORT_COMMAND} /dev/stdout")), fixture.read_file("a.game"));
    assert_eq!(fixture.run_text(&format!("{TRACE_COMMAND} /dev/null")).lines().count(), 1);

    let piped_text = fixture.run_text(&format!("{TRACE_COMMAND} /dev/stdout"));
    assert_eq!(piped_text.lines().count(), 2);
    let redirected = fs::File::create(fixture.resolve_path("redirected")).unwrap();
    fixture.build_command(&format!("{TRACE_COMMAND} /dev/stdout")).stdout(redirected).status().unwrap();
    assert_eq!(fixture.read_file("redirected"), piped_text);

    let weights = fixture.build_command(&format!("{TRAIN_COMMAND} /dev/stdout")).output().unwrap().stdout;
    assert!(blockwise::evaluation::Weights::from_bytes(&weights).is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn failed_write_has_status_1() {
    let output = make_fixture().build_command(&format!("{TRACE_COMMAND} /dev/full")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write /dev/full"));
}

#[cfg(target_os = "linux")]
#[test]
fn killed_run_leaves_the_directory_unchanged() {
    let fixture = CliFixture::new();
    fixture.write_file("output", "original");
    let mut child = fixture.build_command("sim --bot random --games 10000000 --trace output --force").spawn().unwrap();
    let (descriptor_directory, directory) = (format!("/proc/{}/fd", child.id()), fixture.resolve_path(""));
    let directory = directory.canonicalize().unwrap();
    let has_written_trace = || {
        fs::read_dir(&descriptor_directory).unwrap().flatten().any(|entry| {
            fs::read_link(entry.path()).is_ok_and(|target| target.starts_with(&directory))
                && fs::metadata(entry.path()).is_ok_and(|metadata| metadata.len() > 0)
        })
    };
    while !has_written_trace() {
        assert_eq!(child.try_wait().unwrap(), None, "the process exited before it wrote a trace");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((fixture.read_file("output").as_str(), fixture.count_files()), ("original", 1));
}
