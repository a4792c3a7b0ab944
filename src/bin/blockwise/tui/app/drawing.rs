//! Renders the app into a frame.

use std::time::Duration;

use ratatui::Frame;
use ratatui::buffer::Buffer;

use super::App;
use crate::tui::input::HintLocation;
use crate::tui::widgets::layout::{MIN_WINDOW_SIZE, ScreenLayout, is_window_usable};
use crate::tui::widgets::{FrameMetadata, HitMap, RenderContext, ascii};

impl App {
    /// Draws the visible screen and moves the terminal's cursor. Returns the regions that respond to the mouse.
    pub fn draw_frame(&self, frame: &mut Frame) -> HitMap {
        let FrameMetadata { hit_map, cursor_position } = self.draw_buffer(frame.buffer_mut());
        cursor_position.inspect(|&position| frame.set_cursor_position(position));
        hit_map
    }

    pub fn draw_buffer(&self, buffer: &mut Buffer) -> FrameMetadata {
        let area = buffer.area;
        let mut render = RenderContext::new(buffer, &self.context);
        if is_window_usable(area.as_size()) {
            let layout = ScreenLayout::new(area, render.surface.is_some(), self.context.save_error.is_some());
            if self.top_screen().is_dialog() {
                // The game gets no ticks behind a dialog, so its animations are drawn as finished.
                render.animation_time = Duration::MAX;
                self.session.screen.draw_screen(&mut render, &layout);
                render.metadata = FrameMetadata::default();
            }
            self.top_screen().draw_screen(&mut render, &layout);
            render.draw_key_hints(&layout, &self.list_key_hints(HintLocation::Footer));
            render.draw_notification(&layout);
        } else {
            let message = format!("Window too small: {}. Blockwise needs {MIN_WINDOW_SIZE}.", area.as_size());
            render.draw_paragraph(area, vec![message.into()]);
        }
        let metadata = render.finish_frame();
        if self.context.settings.is_ascii() {
            ascii::convert_to_ascii(buffer);
        }
        metadata
    }
}
