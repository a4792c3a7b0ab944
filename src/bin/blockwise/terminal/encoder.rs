//! A ratatui backend that encodes cell updates as compact escape sequences in memory.

use std::io::{self, Write};

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::{Cell, CellWidth};
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};

use super::capabilities::TerminalCapabilities;

/// Each attribute with the SGR parameters that set and reset it.
const ATTRIBUTE_CODES: [(Modifier, u8, u8); 9] = [
    (Modifier::BOLD, 1, 22),
    (Modifier::DIM, 2, 22),
    (Modifier::ITALIC, 3, 23),
    (Modifier::UNDERLINED, 4, 24),
    (Modifier::SLOW_BLINK, 5, 25),
    (Modifier::RAPID_BLINK, 6, 25),
    (Modifier::REVERSED, 7, 27),
    (Modifier::HIDDEN, 8, 28),
    (Modifier::CROSSED_OUT, 9, 29),
];
const FOREGROUND_BASE: u8 = 30;
const BACKGROUND_BASE: u8 = 40;

/// The state that SGR sequences control.
#[derive(Clone, Copy, Default, PartialEq)]
struct Rendition {
    foreground: Color,
    background: Color,
    attributes: Modifier,
}

/// Tracks the terminal's cursor and rendition across frames, and appends only changes to `bytes`.
pub(super) struct AnsiEncoder {
    pub bytes: Vec<u8>,
    pub size: Size,
    capabilities: TerminalCapabilities,
    rendition: Rendition,
    /// `None` if the position is unknown.
    cursor: Option<Position>,
    is_clear_pending: bool,
}

impl AnsiEncoder {
    pub fn new(capabilities: TerminalCapabilities) -> Self {
        let rendition = Rendition::default();
        Self { bytes: vec![], size: Size::ZERO, capabilities, rendition, cursor: None, is_clear_pending: true }
    }

    fn move_cursor(&mut self, target: Position) -> io::Result<()> {
        match self.cursor.replace(target) {
            Some(cursor) if cursor == target => Ok(()),
            Some(cursor) if cursor.y == target.y && cursor.x < target.x => match target.x - cursor.x {
                1 => write!(self.bytes, "\x1b[C"),
                distance => write!(self.bytes, "\x1b[{distance}C"),
            },
            _ if target.x == 0 => write!(self.bytes, "\x1b[{}H", target.y + 1),
            _ => write!(self.bytes, "\x1b[{};{}H", target.y + 1, target.x + 1),
        }
    }

    fn compute_rendition(&self, cell: &Cell) -> Rendition {
        let is_foreground_visible = cell.symbol() != " " || !cell.modifier.is_empty();
        let background = self.capabilities.adapt_color(cell.bg);
        let foreground =
            if is_foreground_visible { self.capabilities.adapt_color(cell.fg) } else { self.rendition.foreground };
        Rendition { foreground, background, attributes: cell.modifier }
    }

    fn set_rendition(&mut self, target: Rendition) -> io::Result<()> {
        let current = std::mem::replace(&mut self.rendition, target);
        if target == current {
            return Ok(());
        }
        if target == Rendition::default() {
            return write!(self.bytes, "\x1b[m");
        }
        write!(self.bytes, "\x1b[")?;
        self.write_attribute_parameters(current.attributes, target.attributes)?;
        if target.foreground != current.foreground {
            self.write_color_parameters(target.foreground, FOREGROUND_BASE)?;
        }
        if target.background != current.background {
            self.write_color_parameters(target.background, BACKGROUND_BASE)?;
        }
        // The final byte replaces the separator after the last parameter.
        self.bytes.pop();
        write!(self.bytes, "m")
    }

    fn write_attribute_parameters(&mut self, mut current: Modifier, target: Modifier) -> io::Result<()> {
        for (attribute, _, reset_code) in ATTRIBUTE_CODES {
            if (current - target).contains(attribute) {
                write!(self.bytes, "{reset_code};")?;
                // One parameter resets both bold and dim, or both blink rates.
                current -= ATTRIBUTE_CODES.iter().filter(|codes| codes.2 == reset_code).map(|codes| codes.0).collect();
            }
        }
        for (attribute, set_code, _) in ATTRIBUTE_CODES {
            if (target - current).contains(attribute) {
                write!(self.bytes, "{set_code};")?;
            }
        }
        Ok(())
    }

    fn write_color_parameters(&mut self, color: Color, base: u8) -> io::Result<()> {
        let offset = match color {
            Color::Rgb(red, green, blue) => return write!(self.bytes, "{};2;{red};{green};{blue};", base + 8),
            Color::Indexed(index) => return write!(self.bytes, "{};5;{index};", base + 8),
            Color::Black => 0,
            Color::Red => 1,
            Color::Green => 2,
            Color::Yellow => 3,
            Color::Blue => 4,
            Color::Magenta => 5,
            Color::Cyan => 6,
            Color::Gray => 7,
            Color::Reset => 9,
            Color::DarkGray => 60,
            Color::LightRed => 61,
            Color::LightGreen => 62,
            Color::LightYellow => 63,
            Color::LightBlue => 64,
            Color::LightMagenta => 65,
            Color::LightCyan => 66,
            Color::White => 67,
        };
        write!(self.bytes, "{};", base + offset)
    }
}

impl Backend for AnsiEncoder {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, updates: I) -> io::Result<()> {
        if std::mem::take(&mut self.is_clear_pending) {
            (self.rendition, self.cursor) = (Rendition::default(), None);
            write!(self.bytes, "\x1b[m\x1b[2J")?;
        }
        for (x, y, cell) in updates {
            self.move_cursor(Position { x, y })?;
            self.set_rendition(self.compute_rendition(cell))?;
            self.bytes.extend_from_slice(cell.symbol().as_bytes());
            // Terminals differ in the cursor position after the last column and after a wide character.
            self.cursor = (cell.cell_width() == 1 && x + 1 < self.size.width).then_some(Position { x: x + 1, y });
        }
        Ok(())
    }

    /// The cursor is hidden for the whole session.
    fn hide_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(self.cursor.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.move_cursor(position.into())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.is_clear_pending = true;
        Ok(())
    }

    /// A full-screen viewport requests only [`ClearType::All`].
    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.clear()
    }

    fn size(&self) -> io::Result<Size> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
