use std::fs;

use blockwise::bot::BotKind;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::style::Color;
use strum::VariantArray;
use tempfile::TempDir;

use super::*;
use crate::terminal::TerminalCapabilities;

fn load_config(content: impl AsRef<[u8]>) -> Result<Settings, String> {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("config.toml");
    fs::write(&path, content).unwrap();
    fs::write(directory.path().join("custom.toml"), "accent = \"#010203\"").unwrap();
    fs::write(directory.path().join("invalid.toml"), "\nbad = \"#12\"").unwrap();
    Settings::load_settings(Some(&path), TerminalCapabilities::FULL).map_err(|error| error.to_string())
}

fn find_action(settings: &Settings, key_name: &str) -> Option<KeyAction> {
    settings.bindings.find_action(key_name.parse().unwrap())
}

/// Returns `text` as UTF-8, UTF-8 with a byte-order mark, UTF-16LE, UTF-16BE and Latin-1.
fn encode_all(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{text}");
    [
        text.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(|character| character as u8).collect(),
    ]
}

#[test]
fn default_config_equals_defaults_and_binds_every_action() {
    let defaults = Settings::load_settings(None, TerminalCapabilities::FULL).unwrap();
    assert_eq!(format!("{:?}", load_config(render_default_config()).unwrap()), format!("{defaults:?}"));
    assert!(KeyAction::VARIANTS.iter().all(|&action| !defaults.bindings.keys(action).is_empty()));
}

#[test]
fn key_overrides_merge_into_preset() {
    use KeyAction::{Hint, Left, Place, Undo};
    let settings = load_config("key_preset = \"vim\"\n[keys]\nundo = [\"Z\", \"я\"]\nplace = \"q\"").unwrap();
    assert_eq!(
        ["h", "i", "z", "Я", "u", "q", "enter"].map(|name| find_action(&settings, name)),
        [Some(Left), Some(Hint), Some(Undo), Some(Undo), None, Some(Place), None]
    );
}

#[test]
fn alias_binds_the_key_that_terminals_send() {
    for (alias, name) in
        [("shift-tab", "backtab"), ("ctrl-m", "enter"), ("ctrl-i", "tab"), ("ctrl-[", "esc"), ("shift-a", "A")]
    {
        let settings = load_config(format!("[keys]\nhint = \"{alias}\"")).unwrap();
        assert_eq!(find_action(&settings, name), Some(KeyAction::Hint), "{alias}");
    }
}

#[test]
fn config_loads_in_every_encoding() {
    for bytes in encode_all("# café\r\nbot = \"greedy\"\r\ntheme = \"custom.toml\"\r\n") {
        let settings = load_config(bytes).unwrap();
        assert_eq!((settings.bot, settings.palette.page.accent), (BotKind::Greedy, Color::Rgb(1, 2, 3)));
    }
}

#[test]
fn config_error_reports_line_and_cause() {
    for (text, expected) in [
        ("\n\nthem = \"dark\"".into(), "line 3: unknown field `them`"),
        ("theme = \"drak\"".into(), "line 1: unknown theme \"drak\""),
        ("theme = \"invalid.toml\"".into(), "invalid.toml: line 2: \"#12\" is not a color"),
        ("\nspeed = 9".into(), "line 2: `speed` must be in 1..=7, got 9"),
        ("speed = \"4\"".into(), "string \"4\", expected an integer (in `speed`)"),
        ("[keys]\n\nhnit = \"h\"".into(), "line 3: unknown variant `hnit`"),
        ("[keys]\nhint = [\"h\", \"entr\"]".into(), "line 2: \"entr\" is not a key"),
        ("[keys]\nhint = 4".into(), "expected a key in quotes, or a list of them"),
        ("[keys]\nhint = \"ctrl-c\"".into(), "line 2: Ctrl-C and Ctrl-Z cannot be rebound"),
        ("[keys]\nhint = \"z\"\nundo = \"z\"".into(), "the key \"z\" is given to two actions"),
        ("[keys]\nhint = \"ctrl-m\"\nplace = \"enter\"".into(), "terminals send \"ctrl-m\" as this key"),
        (format!("a = {}", "[".repeat(20_000)), "line 1"),
        ("#".repeat(70_000), "larger than the limit of 64 KiB"),
    ] {
        let error = load_config(text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn cycle_theme_wraps_in_both_directions() {
    let mut settings = load_config("theme = \"custom.toml\"").unwrap();
    for (offset, expected) in [(1, "neutral"), (-1, "ascii"), (2, "dark")] {
        settings.cycle_theme(offset);
        assert_eq!(settings.theme_name, expected);
    }
}

#[test]
fn write_setting_preserves_comments_line_endings_and_encoding() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("config.toml");
    for (original, expected) in [
        (
            "# café\ntheme = \"dark\" # at night\n[keys]\nhint = \"i\"\n",
            "# café\ntheme = \"light\" # at night\nanimation = false\n[keys]\nhint = \"i\"\n",
        ),
        ("# é\nspeed = 2", "# é\nspeed = 2\ntheme = \"light\"\nanimation = false"),
        ("[keys]\n", "theme = \"light\"\nanimation = false\n[keys]\n"),
    ] {
        for newline in ["\n", "\r\n"] {
            let encode_lines = |text: &str| encode_all(&text.replace('\n', newline));
            for (original, expected) in encode_lines(original).into_iter().zip(encode_lines(expected)) {
                fs::write(&path, original).unwrap();
                write_setting(&path, &Setting::Theme("light".into())).unwrap();
                write_setting(&path, &Setting::Animation(false)).unwrap();
                assert_eq!(fs::read(&path).unwrap(), expected);
            }
        }
    }
}

#[test]
fn write_setting_creates_missing_file_and_leaves_invalid_file_unchanged() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("new/config.toml");
    let setting = Setting::Charset(Charset::Ascii);
    write_setting(&path, &setting).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), render_default_config().replace("\"auto\"", "\"ascii\""));
    for content in [&b"speed = "[..], b"[glyphs]\n", b"\xff\xfe#\0\0\xd8"] {
        fs::write(&path, content).unwrap();
        assert!(write_setting(&path, &setting).is_err());
        assert_eq!(fs::read(&path).unwrap(), content);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn corrupt_config_loads_or_reports_its_path(
        offset in 0..2000_usize,
        inserted_bytes in prop::collection::vec(any::<u8>(), 1..6),
    ) {
        let mut bytes = render_default_config().replace("\n# ", "\n").into_bytes();
        bytes.drain(..bytes.windows(6).position(|window| window == b"[keys]").unwrap());
        let index = offset % bytes.len();
        bytes.splice(index..index, inserted_bytes);
        prop_assert!(load_config(bytes).err().is_none_or(|error| error.contains("config.toml: ")));
    }
}
