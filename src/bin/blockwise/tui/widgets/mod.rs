//! The drawing primitives that screens share.
//!
//! With a [`crate::config::SurfaceColors`], cells are sprites on painted panels. Without one, they are characters.

pub mod ascii;
pub mod board;
mod board_effects;
mod chart;
mod chrome;
mod font;
mod glyph_cell;
pub mod grid;
mod hit_map;
pub mod layout;
pub mod opponent_board;
mod panel;
pub mod pixels;
mod render_context;
pub mod scoreboard;
pub mod seats;
mod special_cells;
mod sprite;
mod stage_status;
mod stars;
mod status_lines;
pub mod storyboard;
pub mod text;
pub mod thumbnail;
pub mod tray;

pub use hit_map::{HitMap, HitRegion};
pub use render_context::{FrameMetadata, RenderContext};
