//! Reads a position from a screenshot of the phone game, with no calibration.
//!
//! The reader locates the grid by its geometry and infers the skin from the image. docs/SCREENSHOTS.md has the method.
//!
//! ```no_run
//! let reading = blockwise::screenshot::read_screenshot(&std::fs::read("screenshot.png")?)?;
//! println!("{}", reading.position);
//! for part in reading.list_uncertain_parts() {
//!     println!("check {part}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aggregate;
mod board;
mod color;
mod container;
mod decoder;
mod error;
mod grid;
mod raster;
mod reading;
mod recognition;
mod tray;

pub use container::has_image_signature;
pub use error::ScreenshotError;
pub use reading::ScreenshotReading;

use recognition::read_raster;

/// The maximum size of an image file, in bytes.
pub const MAX_FILE_SIZE: usize = 32 << 20;
/// The maximum width times height of an image. An 8K desktop has 33 million pixels.
pub const MAX_PIXEL_COUNT: u64 = 40_000_000;

/// Reads the position in the `bytes` of a PNG, JPEG or WebP file.
///
/// # Errors
/// Fails if the file is invalid, exceeds [`MAX_FILE_SIZE`] or [`MAX_PIXEL_COUNT`], or shows no readable position.
pub fn read_screenshot(bytes: &[u8]) -> Result<ScreenshotReading, ScreenshotError> {
    read_raster(&decoder::decode_file(bytes)?)
}

/// Reads the position in row-major `pixels` of four bytes each: red, green, blue and alpha.
///
/// # Errors
/// Fails if `pixels` does not match `width` and `height`, exceeds [`MAX_PIXEL_COUNT`], or shows no readable position.
pub fn read_screenshot_rgba(width: u32, height: u32, pixels: &[u8]) -> Result<ScreenshotReading, ScreenshotError> {
    read_raster(&decoder::convert_rgba(width, height, pixels)?)
}
