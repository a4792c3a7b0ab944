//! The README's animated picture, which is a recording of the app as SVG.

use std::collections::BTreeMap;
use std::fmt::Write;

use blockwise::bot::BotKind;
use blockwise::game::mode::CLASSIC;
use itertools::Itertools;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::harness::*;
use crate::config::Rgb;

const PICTURE_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/picture.svg");
const FRAME_INTERVAL_MS: u64 = 40;
const SEED: u64 = 7;
const OPENING_MOVE_COUNT: u32 = 30;
/// Each key with the time until the next one.
const SCRIPT: [(&str, u64); 4] = [("h", 2400), ("enter", 1200), ("enter", 1200), ("enter", 2400)];

fn format_color(color: Color, default: Rgb) -> String {
    let Rgb([red, green, blue]) = Rgb::from_color(color).unwrap_or(default);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Returns the foreground and the background.
fn resolve_colors(cell: &Cell) -> [String; 2] {
    let [foreground, background] = [format_color(cell.fg, Rgb([220; 3])), format_color(cell.bg, Rgb([13, 15, 28]))];
    if cell.modifier.contains(Modifier::REVERSED) { [background, foreground] } else { [foreground, background] }
}

/// Encodes the cells of `frame` that differ from `previous`. A cell is 10 × 20 units.
fn encode_changes(frame: &Buffer, previous: Option<&Buffer>) -> String {
    let (mut paths, mut texts) = (BTreeMap::<String, String>::new(), String::new());
    for row in frame.area.rows() {
        let changes = row.positions().filter(|&position| previous.is_none_or(|old| old[position] != frame[position]));
        let changes = changes.collect_vec();
        for half in 0..2 {
            let pixels = changes.iter().map(|&position| {
                let [foreground, background] = resolve_colors(&frame[position]);
                (position.x, 1, if half == 0 && frame[position].symbol() == "▀" { foreground } else { background })
            });
            let runs = pixels.coalesce(|run, next| match run.0 + run.1 == next.0 && run.2 == next.2 {
                true => Ok((run.0, run.1 + 1, run.2)),
                false => Err((run, next)),
            });
            for (x, width, color) in runs {
                write!(paths.entry(color).or_default(), "M{x} {}h{width}v1H{x}z", 2 * row.y + half).unwrap();
            }
        }
        for position in changes.into_iter().filter(|&position| !" ▀".contains(frame[position].symbol())) {
            let (cell, x, y) = (&frame[position], 10 * position.x + 5, 20 * position.y + 15);
            let weight = if cell.modifier.contains(Modifier::BOLD) { r#" class="b""# } else { "" };
            let ([color, _], code_point) = (resolve_colors(cell), u32::from(cell.symbol().chars().next().unwrap()));
            write!(texts, r#"<text x="{x}" y="{y}" fill="{color}"{weight}>&#{code_point};</text>"#).unwrap();
        }
    }
    let paths = paths.iter().map(|(color, path)| format!(r#"<path fill="{color}" d="{path}"/>"#)).join("");
    format!(r#"<g transform="scale(10)">{paths}</g>{texts}"#)
}

/// Each frame is a layer that becomes visible at its time, so a viewer without animation shows the first one.
fn record_picture() -> String {
    let mut harness = AppHarness::new(make_config(&CLASSIC, SEED));
    harness.settings_mut().bot = BotKind::Planner;
    while harness.state().move_count < OPENING_MOVE_COUNT {
        harness.press_keys("h enter");
    }
    harness.advance_clock(5000);
    let duration_ms: u64 = SCRIPT.iter().map(|&(_, delay)| delay).sum();
    let (mut layers, mut previous, mut time_ms) = (vec![], None, 0);
    for (key, delay_ms) in SCRIPT {
        harness.press_keys(key);
        for _ in 0..delay_ms / FRAME_INTERVAL_MS {
            let frame = harness.render_frame(80, 24).0;
            let (changes, start) = (encode_changes(&frame, previous.as_ref()), time_ms as f64 / duration_ms as f64);
            let timing = format!(r#"keyTimes="0;{start:.4}" dur="{duration_ms}ms" repeatCount="indefinite""#);
            let animation = format!(r#"<animate attributeName="opacity" values="0;1" calcMode="discrete" {timing}/>"#);
            match &previous {
                None => layers.push(changes),
                Some(previous) if *previous != frame => {
                    layers.push(format!(r#"<g opacity="0">{animation}{changes}</g>"#))
                }
                Some(_) => {}
            }
            previous = Some(frame);
            time_ms += FRAME_INTERVAL_MS;
            harness.advance_clock(FRAME_INTERVAL_MS);
        }
    }
    let header = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 480" shape-rendering="crispEdges">"#;
    let style = "text{font:16px 'DejaVu Sans Mono',Menlo,Consolas,monospace;text-anchor:middle}.b{font-weight:700}";
    format!("{header}\n<style>{style}</style>\n{}\n</svg>\n", layers.join("\n"))
}

#[test]
fn readme_picture_matches_the_renderer() {
    let picture = record_picture();
    if std::env::var_os("UPDATE_PICTURE").is_some() {
        std::fs::write(PICTURE_PATH, &picture).unwrap();
    }
    let is_current = std::fs::read_to_string(PICTURE_PATH).unwrap().lines().eq(picture.lines());
    assert!(is_current, "run `UPDATE_PICTURE=1 cargo test --bin blockwise readme_picture`");
}
