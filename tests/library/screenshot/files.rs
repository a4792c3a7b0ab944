//! File formats, damaged files and limits.

use std::assert_matches;

use blockwise::engine::StableRng;
use blockwise::screenshot::{
    MAX_FILE_SIZE, ScreenshotError, has_image_signature, read_screenshot, read_screenshot_rgba,
};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage, imageops};

use super::drawing::{Scene, encode_image};

const FORMATS: [ImageFormat; 3] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];

fn encode_small_image(format: ImageFormat) -> Vec<u8> {
    encode_image(&RgbImage::from_fn(24, 24, |x, y| [x as u8 * 9, y as u8 * 7, 90].into()).into(), format)
}

#[test]
fn every_format_and_pixel_layout_is_read() {
    let (scene, expected) = Scene::with_random_position(1, 3);
    let image = DynamicImage::from(scene.canvas.image.clone());
    let converted_images = [image.to_rgba8().into(), image.to_rgb16().into(), image.to_rgba16().into()];
    let converted_files = converted_images.map(|image| encode_image(&image, ImageFormat::Png));
    for bytes in FORMATS.map(|format| scene.encode_image(format)).iter().chain(&converted_files) {
        assert!(has_image_signature(&bytes[..12]));
        assert_eq!(read_screenshot(bytes).unwrap().position, expected);
    }
}

#[test]
fn rgba_buffer_is_read_even_if_its_alpha_is_all_zero() {
    let (scene, expected) = Scene::with_random_position(2, 3);
    let mut image = DynamicImage::from(scene.canvas.image).into_rgba8();
    for alpha in [255, 0] {
        image.pixels_mut().for_each(|pixel| pixel[3] = alpha);
        assert_eq!(read_screenshot_rgba(image.width(), image.height(), &image).unwrap().position, expected);
    }
    assert_matches!(read_screenshot_rgba(2, 2, &[0; 15]), Err(ScreenshotError::BufferSizeMismatch { length: 15, .. }));
}

#[test]
fn exif_orientation_is_applied() {
    // A little-endian TIFF header and one entry: orientation 6, which is a clockwise rotation by 90 degrees.
    const EXIF: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let (scene, expected) = Scene::with_random_position(3, 3);
    let mut bytes = vec![];
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 90);
    encoder.set_exif_metadata(EXIF.to_vec()).unwrap();
    imageops::rotate270(&scene.canvas.image).write_with_encoder(encoder).unwrap();
    assert_eq!(read_screenshot(&bytes).unwrap().position, expected);
}

#[test]
fn every_prefix_of_a_file_is_incomplete() {
    for bytes in FORMATS.map(encode_small_image) {
        for length in 0..bytes.len() {
            assert!(read_screenshot(&bytes[..length]).unwrap_err().is_incomplete_file(), "{length} of {}", bytes.len());
        }
        assert!(!read_screenshot(&bytes).unwrap_err().is_incomplete_file());
    }
}

#[test]
fn end_marker_of_a_thumbnail_does_not_complete_a_jpeg() {
    let original = encode_small_image(ImageFormat::Jpeg);
    let bytes = [&original[..2], b"\xff\xe1\0\x06\xff\xd8\xff\xd9", &original[2..original.len() - 9]].concat();
    assert_eq!(read_screenshot(&bytes), Err(ScreenshotError::TruncatedFile));
}

#[test]
fn other_formats_are_refused() {
    for bytes in [&b"GIF89a\x01\0\x01\0"[..], b"RIFF\0\0\0\0WAVE", b"xx/xx"] {
        assert!(!has_image_signature(bytes));
        assert_eq!(read_screenshot(bytes), Err(ScreenshotError::UnsupportedFormat));
    }
    assert!(!has_image_signature(b""));
}

#[test]
fn limits_are_checked_before_decoding() {
    assert_matches!(read_screenshot(&vec![0; MAX_FILE_SIZE + 1]), Err(ScreenshotError::FileTooLarge(_)));
    // The header declares more pixels than the data has, so decoding would fail with another error.
    let mut bytes = encode_small_image(ImageFormat::Png);
    bytes[16..24].copy_from_slice([9000u32; 2].map(u32::to_be_bytes).as_flattened());
    let checksum = crc32fast::hash(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
    assert_eq!(read_screenshot(&bytes), Err(ScreenshotError::TooManyPixels { width: 9000, height: 9000 }));
    assert_matches!(read_screenshot_rgba(u32::MAX, u32::MAX, &[]), Err(ScreenshotError::TooManyPixels { .. }));
}

#[test]
fn corrupt_files_are_refused() {
    let mut rng = StableRng::new(0, 0);
    for original in FORMATS.map(encode_small_image) {
        for _ in 0..300 {
            let mut bytes = original.clone();
            bytes[rng.sample_below(original.len() as u64) as usize] = rng.next_u64() as u8;
            assert!(read_screenshot(&bytes).is_err());
        }
    }
}

#[test]
fn noise_of_any_dimensions_has_no_board() {
    let mut rng = StableRng::new(0, 0);
    for (width, height) in [(0, 0), (0, 9), (1, 1), (5000, 1), (64, 64), (64, 9000), (9000, 64), (300, 500)] {
        let pixels: Vec<u8> = (0..4 * width * height).map(|_| rng.next_u64() as u8).collect();
        assert_eq!(read_screenshot_rgba(width, height, &pixels), Err(ScreenshotError::NoBoard), "{width}×{height}");
    }
}
