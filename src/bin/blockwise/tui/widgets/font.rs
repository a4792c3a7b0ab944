//! A pixel font for the score, the banners and the logo.

use blockwise::game::ColorMap;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::RenderContext;
use super::pixels::PixelRect;
use super::sprite::shade_block;
use crate::config::Rgb;

/// The height of a glyph at scale 1.
pub const GLYPH_HEIGHT: i32 = 5;

/// Returns the rows of the glyph for `character`, separated by `/`. Any other character is a space.
fn get_glyph(character: char) -> &'static str {
    match character {
        '0' | 'O' => "###/#.#/#.#/#.#/###",
        '1' => ".#./##./.#./.#./###",
        '2' => "###/..#/###/#../###",
        '3' => "###/..#/.##/..#/###",
        '4' => "#.#/#.#/###/..#/..#",
        '5' | 'S' => "###/#../###/..#/###",
        '6' => "###/#../###/#.#/###",
        '7' => "###/..#/..#/..#/..#",
        '8' => "###/#.#/###/#.#/###",
        '9' => "###/#.#/###/..#/###",
        'A' => "###/#.#/###/#.#/#.#",
        'B' => "##./#.#/##./#.#/##.",
        'C' => "###/#../#../#../###",
        'D' => "##./#.#/#.#/#.#/##.",
        'E' => "###/#../##./#../###",
        'F' => "###/#../##./#../#..",
        'G' => "###/#../#.#/#.#/###",
        'I' => "###/.#./.#./.#./###",
        'K' => "#.#/#.#/##./#.#/#.#",
        'L' => "#../#../#../#../###",
        'M' => "#...#/##.##/#.#.#/#...#/#...#",
        'N' => "#..#/##.#/#.##/#..#/#..#",
        'R' => "###/#.#/##./#.#/#.#",
        'T' => "###/.#./.#./.#./.#.",
        'U' => "#.#/#.#/#.#/#.#/###",
        'V' => "#.#/#.#/#.#/#.#/.#.",
        'W' => "#...#/#...#/#.#.#/##.##/#...#",
        'Y' => "#.#/#.#/###/.#./.#.",
        '+' => ".../.#./###/.#./...",
        '%' => "#.#/..#/.#./#../#.#",
        '/' => "..#/..#/.#./#../#..",
        '-' => ".../.../###/.../...",
        _ => "././././.",
    }
}

/// A line of text in the pixel font.
pub struct PixelText {
    /// For each column at scale 1: the index of its character, and a bit for each row.
    columns: Vec<(usize, u8)>,
    scale: i32,
}

impl PixelText {
    pub fn new(text: &str, scale: i32) -> Self {
        let mut columns = vec![];
        for (index, glyph) in text.chars().map(get_glyph).enumerate() {
            let read_column = |x: usize| glyph.rsplit('/').fold(0, |bits, row| 2 * bits + u8::from(&row[x..=x] == "#"));
            columns.extend((0..glyph.len() / GLYPH_HEIGHT as usize).map(|x| (index, read_column(x))));
            columns.push((index, 0));
        }
        columns.pop();
        Self { columns, scale }
    }

    /// Uses the largest scale up to `max_scale` that fits in `max_width`. Returns `None` if none does.
    pub fn fit_to_width(text: &str, max_scale: i32, max_width: i32) -> Option<Self> {
        let text = Self::new(text, 1);
        let scale = max_scale.min(max_width / text.width().max(1));
        (scale > 0).then_some(Self { scale, ..text })
    }

    pub fn width(&self) -> i32 {
        self.scale * self.columns.len() as i32
    }

    pub fn height(&self) -> i32 {
        self.scale * GLYPH_HEIGHT
    }

    /// Returns the index of the character that covers the pixel at `x` and `y`.
    pub fn find_character(&self, x: i32, y: i32) -> Option<usize> {
        let &(index, bits) = self.columns.get(usize::try_from(x).ok()? / self.scale as usize)?;
        ((0..self.height()).contains(&y) && bits >> (y / self.scale) & 1 == 1).then_some(index)
    }
}

impl RenderContext<'_> {
    /// Draws `text` in the top left corner of `area`.
    pub fn draw_pixel_text(&mut self, area: PixelRect, text: &PixelText, color: Color) {
        let area = PixelRect { width: text.width(), height: text.height(), ..area };
        self.draw_bitmap(area, color, |x, y| text.find_character(x, y).is_some());
    }

    /// Draws `label` at the center of a block of color `background`, in the pixel font if it fits.
    pub fn draw_block_label(&mut self, block: PixelRect, label: &str, background: Rgb) {
        let color = if background.is_dark() { Rgb::WHITE } else { Rgb::BLACK };
        let scale = block.width / 9;
        if scale > 0 {
            let text = PixelText::new(label, scale);
            return self.draw_pixel_text(block.resize_centered(text.width(), text.height()), &text, color.into());
        }
        let center = block.resize_centered(label.len() as i32, block.height).to_rect();
        for (x, symbol) in (center.x..).zip(label.chars()) {
            let style = Style::new().fg(color.into()).bg(background.into()).bold();
            self.set_cell(Position::new(x, block.center_position().y), symbol, style);
        }
    }

    /// Draws the name of the game in blocks, as large as fits in `area`. It needs a panel.
    pub fn draw_large_logo(&mut self, area: PixelRect) {
        let text = PixelText::fit_to_width("BLOCKWISE", area.height / GLYPH_HEIGHT, area.width);
        let Some((surface, text)) = self.surface.zip(text) else { return };
        self.paint_pixels(area.resize_centered(text.width(), text.height()), |x, y, current| {
            let color = text.find_character(x, y).map(|index| surface.blocks[ColorMap::cycle_color(index)]);
            color.and_then(|color| shade_block(color, text.scale, x % text.scale, y % text.scale)).unwrap_or(current)
        });
    }
}
