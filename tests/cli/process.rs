//! Exit statuses, pipes, and the commands that print a fixed page.

use std::process::Stdio;

use blockwise::bot::BotKind;

use crate::fixture::{CliFixture, EMPTY_BOARD, serialize_game, simulate_game};

#[test]
fn invalid_input_has_status_2_and_names_its_cause() {
    let fixture = CliFixture::new();
    let game_text = serialize_game(&simulate_game(BotKind::Greedy, 1, 4));
    fixture
        .write_file("escape.toml", "\"\\u001b[31m\" = 1")
        .write_file("bad.weights", "blockwise weights 2\nshort")
        .write_file("illegal.game", game_text.replace("\ndeal", "\n3 h8\ndeal").replacen("3 h8\n", "", 1));
    let size_message = "line 1: piece 1: shape size 1×6 exceeds the maximum of 5×5";
    fixture.assert_usage_error(&format!("solve {EMPTY_BOARD} xxxxxx"), size_message);
    fixture.assert_usage_error(&format!("solve {EMPTY_BOARD}"), "no pieces");
    fixture.assert_usage_error("solve --file missing.txt", "missing.txt");
    fixture.assert_usage_error("sim --rules escape.toml", "escape.toml: line 1: unknown field");
    fixture.assert_usage_error("sim --rules missing", "no such rule file");
    fixture.assert_usage_error("sim --weights bad.weights", "corrupt");
    fixture.assert_usage_error("sim --supply v1 --cap 0", "cannot lose");
    fixture.assert_usage_error("replay illegal.game", "move 4 (\"3 h8\") is illegal");
    fixture.assert_usage_error("train --out escape.toml", "exists");
}

#[test]
fn daily_game_rejects_a_seed() {
    CliFixture::new().assert_usage_error("play --mode daily --seed 1", "the same for everyone");
}

#[test]
fn game_without_a_terminal_is_a_usage_error() {
    for args in ["", "play", "watch"] {
        CliFixture::new().assert_usage_error(args, "needs a terminal");
    }
}

#[test]
fn closed_pipe_is_not_an_error() {
    let fixture = CliFixture::new();
    fixture.write_file("many.txt", format!("{EMPTY_BOARD} x\n").repeat(5000));
    for args in
        ["solve --file many.txt --bot planner", "solve --file many.txt --bot planner --json", "completions bash", "man"]
    {
        let mut child = fixture.build_command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{args}");
    }
}

#[test]
fn reference_commands_print_their_pages() {
    let fixture = CliFixture::new();
    for (args, expected_text) in [
        ("--help", "Examples:"),
        ("sim --help", "Any legal move"),
        ("man", ".TH blockwise"),
        ("completions zsh", "#compdef"),
        ("config", "key_preset"),
        ("stats", "0 games"),
    ] {
        assert!(fixture.run_text(args).contains(expected_text), "{args}");
    }
}

#[test]
fn manual_page_documents_the_options_of_every_command() {
    let fixture = CliFixture::new();
    let (page, help) = (fixture.run_text("man").replace("\\-", "-"), fixture.run_text("--help"));
    assert!(page.contains("blockwise solve --image screenshot.png"), "the examples of solve are missing");
    let command_lines = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = command_lines.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    for name in names.filter(|&name| name != "help") {
        let section = page.split(".SS ").find(|section| section.starts_with(&format!("\"blockwise {name}\""))).unwrap();
        let command_help = fixture.run_text(&format!("{name} -h"));
        let flags = command_help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
        for flag in flags.filter(|flag| !["weights", "threads"].contains(flag)) {
            assert!(section.contains(&format!("--{flag}")), "{name} --{flag}");
        }
    }
    assert!(page.contains("--effort") && !page.contains("blockwise-play(1)"));
}
