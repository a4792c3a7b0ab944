//! The user's settings: `config.toml`, key bindings and themes.

mod bindings;
mod color;
mod editor;
mod palette;
mod settings;
mod speed;
#[cfg(test)]
mod tests;
mod theme;

pub use self::palette::{Palette, SurfaceColors, TextColors};
pub use bindings::KeyAction;
pub use color::Rgb;
pub use editor::{Setting, write_setting};
pub use settings::{Charset, Settings, render_default_config};
pub use speed::Speed;
