//! `blockwise companion` with image files.

#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../library/screenshot/drawing/mod.rs"]
mod drawing;

use std::fs;

use blockwise::Position;
use image::ImageFormat;

use crate::fixture::HomeFixture;
use drawing::Scene;

const FIRST_POSITION: &str = "xxxxxxx./x......./......../......../......../......../..xx..../..xx.... x";
/// The board after the single cell of `FIRST_POSITION` has cleared the top row.
const SECOND_POSITION: &str = "......../x......./......../......../......../......../..xx..../..xx.... xx xxx x/x";

fn encode_screenshot(position: &str) -> Vec<u8> {
    let mut scene = Scene::new(1);
    scene.draw_position(&position.parse::<Position>().unwrap());
    scene.encode_image(ImageFormat::Png)
}

#[test]
fn watched_screenshot_is_awaited_and_carries_the_combo_across_a_restart() {
    let home = HomeFixture::new();
    let directory = home.path().join("shots");
    fs::create_dir(&directory).unwrap();
    fs::write(directory.join("1.png"), encode_screenshot(FIRST_POSITION)).unwrap();
    let mut pty = home.spawn_game(&["companion", "--watch", directory.to_str().unwrap()]);
    pty.wait_for_text("h1 ×1");
    let bytes = encode_screenshot(SECOND_POSITION);
    fs::write(directory.join("2.png"), &bytes[..bytes.len() / 2]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert!(!pty.read_output().read_screen().contains("Not read"));
    fs::write(directory.join("2.png"), bytes).unwrap();
    assert!(pty.wait_for_text("Step 1 of 3").wait_for_text("Combo ×1").send_input("q").wait_for_exit().success());
    home.spawn_game(&["companion"]).wait_for_text("Step 1 of 3").wait_for_text("Combo ×1");
}

#[test]
fn screenshot_loads_from_an_argument_or_a_dropped_file() {
    let home = HomeFixture::new();
    let [first_path, second_path] = ["first.png", "my shot.png"].map(|name| home.path().join(name));
    fs::write(&first_path, encode_screenshot(FIRST_POSITION)).unwrap();
    fs::write(&second_path, encode_screenshot(SECOND_POSITION)).unwrap();
    let mut pty = home.spawn_game(&["companion", first_path.to_str().unwrap()]);
    pty.wait_for_text("Step 1 of 1").send_input(&format!("\x1b[200~'{}' \x1b[201~", second_path.display()));
    pty.wait_for_text("Step 1 of 3");
}

#[test]
fn invalid_stored_position_is_kept_under_another_name() {
    let home = HomeFixture::new();
    fs::write(home.path().join("companion-1.json"), "{").unwrap();
    home.spawn_game(&["companion"]).wait_for_text("Cannot read the companion");
    assert_eq!(fs::read(home.path().join("companion-1.unreadable")).unwrap(), b"{");
}
