//! The signatures and end markers of the supported file formats.
//!
//! The JPEG decoder pads a truncated file without an error, so completeness is checked here, before decoding.

use image::ImageFormat;

use super::ScreenshotError;

/// The signature of each format, in which `?` matches any byte.
const SIGNATURES: [(ImageFormat, &[u8]); 3] = [
    (ImageFormat::Png, b"\x89PNG\r\n\x1a\n"),
    (ImageFormat::Jpeg, b"\xff\xd8\xff"),
    (ImageFormat::WebP, b"RIFF????WEBP"),
];

/// Returns whether `bytes` starts like a PNG, JPEG or WebP file. The first 12 bytes suffice.
pub fn has_image_signature(bytes: &[u8]) -> bool {
    SIGNATURES.iter().any(|(_, signature)| bytes.len() >= signature.len() && matches_prefix(bytes, signature))
}

/// Returns the format of `bytes`, if it is a complete file.
pub(super) fn validate_container(bytes: &[u8]) -> Result<ImageFormat, ScreenshotError> {
    let entry = SIGNATURES.iter().find(|(_, signature)| matches_prefix(bytes, signature));
    let &(format, _) = entry.ok_or(ScreenshotError::UnsupportedFormat)?;
    let end_offset = match format {
        ImageFormat::Png => find_png_end(bytes),
        ImageFormat::Jpeg => find_jpeg_end(bytes),
        _ => read_array(bytes, 4).map(|size| (u32::from_le_bytes(size) as usize).saturating_add(8)),
    };
    if end_offset.is_some_and(|offset| offset <= bytes.len()) {
        Ok(format)
    } else {
        Err(ScreenshotError::TruncatedFile)
    }
}

/// Compares up to the length of the shorter argument.
fn matches_prefix(bytes: &[u8], signature: &[u8]) -> bool {
    bytes.iter().zip(signature).all(|(&byte, &expected)| expected == b'?' || byte == expected)
}

fn read_array<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

/// Returns the offset after the `IEND` chunk.
fn find_png_end(bytes: &[u8]) -> Option<usize> {
    const CHUNK_OVERHEAD: usize = 12;
    let mut offset = 8;
    loop {
        let data_length = u32::from_be_bytes(read_array(bytes, offset)?) as usize;
        let chunk_type = read_array(bytes, offset + 4)?;
        offset = offset.checked_add(data_length)?.checked_add(CHUNK_OVERHEAD)?;
        if chunk_type == *b"IEND" {
            return Some(offset);
        }
    }
}

/// Returns the offset after the `EOI` marker. Skips segments whole, because a thumbnail in one has its own `EOI`.
fn find_jpeg_end(bytes: &[u8]) -> Option<usize> {
    let mut offset = 2;
    loop {
        offset += bytes.get(offset..)?.iter().position(|&byte| byte == 0xff)? + 1;
        match bytes.get(offset)? {
            0xd9 => return Some(offset + 1),
            // Byte stuffing, fill bytes, and the markers that have no segment.
            0x00 | 0x01 | 0xd0..=0xd8 | 0xff => {}
            _ => offset += 1 + usize::from(u16::from_be_bytes(read_array(bytes, offset + 1)?)),
        }
    }
}
