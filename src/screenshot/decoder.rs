//! Converts files and RGBA buffers to rasters, after checking the size limits.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use super::container::validate_container;
use super::raster::Raster;
use super::{MAX_FILE_SIZE, MAX_PIXEL_COUNT, ScreenshotError};

/// Decodes `bytes` and applies its EXIF orientation.
pub(super) fn decode_file(bytes: &[u8]) -> Result<Raster, ScreenshotError> {
    if bytes.len() > MAX_FILE_SIZE {
        return Err(ScreenshotError::FileTooLarge(bytes.len()));
    }
    let reader = ImageReader::with_format(Cursor::new(bytes), validate_container(bytes)?);
    let mut decoder = reader.into_decoder().map_err(convert_error)?;
    let (width, height) = decoder.dimensions();
    validate_pixel_count(width, height)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(convert_error)?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width(), image.height());
    let rgb_bytes = match image.has_alpha() {
        true => remove_alpha(image.into_rgba8().into_raw()),
        false => image.into_rgb8().into_raw(),
    };
    Ok(convert_rgb(width, height, rgb_bytes))
}

/// Composites the RGBA `bytes` over black.
pub(super) fn convert_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Raster, ScreenshotError> {
    validate_pixel_count(width, height)?;
    if bytes.len() as u64 != 4 * u64::from(width) * u64::from(height) {
        return Err(ScreenshotError::BufferSizeMismatch { width, height, length: bytes.len() });
    }
    Ok(convert_rgb(width, height, remove_alpha(bytes.to_vec())))
}

fn convert_rgb(width: u32, height: u32, bytes: Vec<u8>) -> Raster {
    let pixels = bytemuck::try_cast_vec(bytes).unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec());
    Raster { width: width as usize, height: height as usize, pixels }
}

/// Composites RGBA `bytes` over black in place. Ignores an alpha channel that is all zero, as some clipboards leave it.
fn remove_alpha(mut bytes: Vec<u8>) -> Vec<u8> {
    let ignores_alpha = bytes.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 0);
    let pixel_count = bytes.len() / 4;
    for index in 0..pixel_count {
        let alpha = bytes[4 * index + 3];
        bytes.copy_within(4 * index..4 * index + 4, 3 * index);
        if alpha != u8::MAX && !ignores_alpha {
            for channel in &mut bytes[3 * index..][..3] {
                *channel = (u16::from(*channel) * u16::from(alpha) / 255) as u8;
            }
        }
    }
    bytes.truncate(3 * pixel_count);
    bytes.shrink_to_fit();
    bytes
}

fn validate_pixel_count(width: u32, height: u32) -> Result<(), ScreenshotError> {
    let is_too_large = u64::from(width) * u64::from(height) > MAX_PIXEL_COUNT;
    if is_too_large { Err(ScreenshotError::TooManyPixels { width, height }) } else { Ok(()) }
}

fn convert_error(error: ImageError) -> ScreenshotError {
    ScreenshotError::CorruptFile(error.to_string().trim().to_owned())
}
