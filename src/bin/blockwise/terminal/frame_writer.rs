//! Writes the difference between consecutive frames as one synchronized update.

use std::io::{self, Write};

use ratatui::layout::Size;
use ratatui::{Frame, Terminal};

use super::capabilities::TerminalCapabilities;
use super::encoder::AnsiEncoder;

const BEGIN_SYNCHRONIZED_UPDATE: &[u8] = b"\x1b[?2026h";
const END_SYNCHRONIZED_UPDATE: &[u8] = b"\x1b[?2026l";

pub struct FrameWriter<W> {
    output: W,
    terminal: Terminal<AnsiEncoder>,
    is_repaint_pending: bool,
}

impl<W: Write> FrameWriter<W> {
    pub fn new(output: W, capabilities: TerminalCapabilities) -> Self {
        let terminal = Terminal::new(AnsiEncoder::new(capabilities)).expect("the encoder performs no I/O");
        Self { output, terminal, is_repaint_pending: false }
    }

    /// Passes the frame to `output` in one `write_all` call, or writes nothing if no cell and no cursor changed.
    ///
    /// [`Frame::set_cursor_position`] moves the cursor without showing it.
    pub fn draw_frame(&mut self, size: Size, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let encoder = self.terminal.backend_mut();
        encoder.size = size;
        encoder.bytes.clear();
        encoder.bytes.extend_from_slice(BEGIN_SYNCHRONIZED_UPDATE);
        if std::mem::take(&mut self.is_repaint_pending) {
            self.terminal.resize(size.into())?;
        }
        self.terminal.draw(render)?;
        let bytes = &mut self.terminal.backend_mut().bytes;
        if bytes.len() == BEGIN_SYNCHRONIZED_UPDATE.len() {
            return Ok(());
        }
        bytes.extend_from_slice(END_SYNCHRONIZED_UPDATE);
        let result = self.output.write_all(bytes).and_then(|()| self.output.flush());
        self.is_repaint_pending = result.is_err();
        result
    }

    /// Makes the next frame clear the screen and write every cell.
    pub(super) fn request_repaint(&mut self) {
        self.is_repaint_pending = true;
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use ratatui::style::{Color, Modifier, Style};
    use termprofile::TermProfile;

    use super::*;

    const SIZE: Size = Size::new(8, 3);

    /// Records each `write` call.
    #[derive(Default)]
    struct WriteLog(Vec<String>);

    impl Write for WriteLog {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(String::from_utf8(bytes.into()).unwrap());
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    fn make_writer(color_profile: TermProfile) -> FrameWriter<WriteLog> {
        let mut writer =
            FrameWriter::new(WriteLog::default(), TerminalCapabilities { color_profile, has_unicode: true });
        assert_eq!(encode_frame(&mut writer, |_| {}), "\x1b[m\x1b[2J");
        writer
    }

    /// Asserts that the frame is at most one synchronized write, and returns the content of that write.
    fn encode_frame(writer: &mut FrameWriter<WriteLog>, render: impl FnOnce(&mut Frame)) -> String {
        writer.draw_frame(SIZE, render).unwrap();
        let Some(text) = writer.output.0.pop() else { return String::new() };
        assert!(writer.output.0.is_empty());
        let content = text.strip_prefix("\x1b[?2026h").unwrap().strip_suffix("\x1b[?2026l").unwrap();
        assert!(!content.is_empty());
        content.into()
    }

    #[test]
    fn frame_encodes_only_changes() {
        let mut writer = make_writer(TermProfile::TrueColor);
        let style = Style::new().fg(Color::Rgb(1, 2, 3)).bg(Color::Indexed(200));
        let render = |frame: &mut Frame| {
            frame.buffer_mut().set_string(1, 0, "▀▀", style);
            frame.buffer_mut().set_string(5, 0, "▀", style.bg(Color::Red));
            frame.buffer_mut().set_string(0, 2, "a", Style::new());
        };
        assert_eq!(
            encode_frame(&mut writer, render),
            "\x1b[1;2H\x1b[38;2;1;2;3;48;5;200m▀▀\x1b[2C\x1b[41m▀\x1b[3H\x1b[ma"
        );
        assert_eq!(encode_frame(&mut writer, render), "");
        writer.request_repaint();
        assert!(encode_frame(&mut writer, render).starts_with("\x1b[m\x1b[2J\x1b[1;2H"));
    }

    #[test]
    fn cursor_moves_once_and_stays_hidden() {
        let mut writer = make_writer(TermProfile::TrueColor);
        assert_eq!(encode_frame(&mut writer, |frame| frame.set_cursor_position((3, 1))), "\x1b[2;4H");
        assert_eq!(encode_frame(&mut writer, |frame| frame.set_cursor_position((3, 1))), "");
    }

    #[test]
    fn sixteen_color_profile_emits_only_basic_codes() {
        let mut writer = make_writer(TermProfile::Ansi16);
        let mut codes = vec![];
        for index in 0..=255 {
            let style = Style::new().fg(Color::Indexed(index)).bg(Color::Rgb(index, 255 - index, 90));
            let text = encode_frame(&mut writer, |frame| frame.buffer_mut().set_string(0, 0, "x", style));
            let parameters = text.split("\x1b[").filter_map(|sequence| sequence.strip_suffix("mx"));
            codes.extend(parameters.flat_map(|list| list.split(';')).map(|code| code.parse::<u8>().unwrap()));
        }
        assert!(codes.len() > 16 && codes.iter().all(|code| matches!(code, 30..=37 | 40..=47 | 90..=97 | 100..=107)));
    }

    #[test]
    fn colorless_profile_keeps_attributes() {
        let style = Style::new().fg(Color::Red).bg(Color::Blue).bold().reversed();
        let render = |frame: &mut Frame| frame.buffer_mut().set_string(0, 0, "x", style);
        assert_eq!(encode_frame(&mut make_writer(TermProfile::NoColor), render), "\x1b[1H\x1b[1;7mx");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn emulated_screen_equals_each_frame(
            frames in vec(vec((0..2_usize, 0..3_usize, 0..3_usize, 0..4_usize), 24), 4),
        ) {
            let colors = [
                (Color::Reset, vt100::Color::Default),
                (Color::LightRed, vt100::Color::Idx(9)),
                (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
            ];
            let attributes = [Modifier::empty(), Modifier::BOLD, Modifier::DIM, Modifier::BOLD | Modifier::REVERSED];
            let mut writer = make_writer(TermProfile::TrueColor);
            let mut emulator = vt100::Parser::default();
            for cells in frames {
                let area = ratatui::layout::Rect::from(SIZE);
                let text = encode_frame(&mut writer, |frame| {
                    for (position, &(symbol, foreground, background, attribute)) in area.positions().zip(&cells) {
                        let style = Style::new().fg(colors[foreground].0).bg(colors[background].0);
                        let cell = frame.buffer_mut()[position].set_symbol([" ", "▀"][symbol]);
                        cell.set_style(style.add_modifier(attributes[attribute]));
                    }
                });
                emulator.process(text.as_bytes());
                for (position, (symbol, foreground, background, attribute)) in area.positions().zip(cells) {
                    let cell = emulator.screen().cell(position.y, position.x).unwrap();
                    prop_assert_eq!(cell.contents().trim(), ["", "▀"][symbol]);
                    prop_assert_eq!(cell.bgcolor(), colors[background].1);
                    prop_assert!(symbol == 0 && attribute == 0 || cell.fgcolor() == colors[foreground].1);
                    let flags = [Modifier::BOLD, Modifier::DIM, Modifier::REVERSED];
                    let expected = flags.map(|flag| attributes[attribute].contains(flag));
                    prop_assert_eq!([cell.bold(), cell.dim(), cell.inverse()], expected);
                }
            }
        }
    }
}
