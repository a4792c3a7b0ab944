//! Changes one value in `config.toml` and preserves every other byte.

use std::path::Path;

use blockwise::evaluation::Objective;
use toml_edit::{Document, Item, TomlError, Value};

use super::settings::{Charset, render_default_config};
use crate::files::{FileError, MAX_TOML_SIZE, read_bytes, write_atomically};

/// A value that the interface can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    Theme(String),
    Charset(Charset),
    Animation(bool),
    Objective(Objective),
}

impl Setting {
    fn to_entry(&self) -> (&'static str, Value) {
        match self {
            Self::Theme(name) => ("theme", name.into()),
            Self::Charset(charset) => ("glyphs", charset.to_string().into()),
            Self::Objective(objective) => ("goal", objective.to_string().into()),
            Self::Animation(is_enabled) => ("animation", (*is_enabled).into()),
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum EditError {
    #[error("the file is not valid UTF-16")]
    InvalidUtf16,
    #[error("the file is not valid TOML: {}", .0.message())]
    InvalidToml(#[from] TomlError),
}

/// A lossless mapping between a file's bytes and text.
#[derive(Clone, Copy)]
enum Encoding {
    /// One `char` per byte, which preserves UTF-8 and every other ASCII-compatible encoding.
    Bytes,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// Returns the encoding of `bytes` and the length of its byte-order mark.
    fn detect_encoding(bytes: &[u8]) -> (Self, usize) {
        match bytes {
            [0xff, 0xfe, ..] => (Self::Utf16Le, 2),
            [0xfe, 0xff, ..] => (Self::Utf16Be, 2),
            [0xef, 0xbb, 0xbf, ..] => (Self::Bytes, 3),
            _ => (Self::Bytes, 0),
        }
    }

    fn decode_bytes(self, bytes: &[u8]) -> Result<String, EditError> {
        let decode_unit = match self {
            Self::Bytes => return Ok(bytes.iter().copied().map(char::from).collect()),
            Self::Utf16Le => u16::from_le_bytes,
            Self::Utf16Be => u16::from_be_bytes,
        };
        let (units, []) = bytes.as_chunks() else { return Err(EditError::InvalidUtf16) };
        let text: Result<_, _> = char::decode_utf16(units.iter().copied().map(decode_unit)).collect();
        text.map_err(|_| EditError::InvalidUtf16)
    }

    fn encode_text(self, text: &str) -> Vec<u8> {
        match self {
            Self::Bytes => text.chars().map(|character| character as u8).collect(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Stores `setting` in the config at `path`. A missing file is created from the default config.
pub fn write_setting(path: &Path, setting: &Setting) -> Result<(), FileError> {
    // UTF-16 takes up to twice the size of the decoded text, to which `MAX_TOML_SIZE` applies.
    let bytes = if path.exists() { read_bytes(path, 2 * MAX_TOML_SIZE + 2)? } else { render_default_config().into() };
    let edited = apply_setting(&bytes, setting).map_err(|error| FileError::from_content_error(path, error))?;
    write_atomically(path, |output| output.write_all(&edited))
}

fn apply_setting(bytes: &[u8], setting: &Setting) -> Result<Vec<u8>, EditError> {
    let (encoding, mark_length) = Encoding::detect_encoding(bytes);
    let (byte_order_mark, content) = bytes.split_at(mark_length);
    let (key, value) = setting.to_entry();
    let literal = match encoding {
        Encoding::Bytes => encoding.decode_bytes(value.to_string().as_bytes())?,
        Encoding::Utf16Le | Encoding::Utf16Be => value.to_string(),
    };
    let text = set_root_value(&encoding.decode_bytes(content)?, key, &literal)?;
    Ok([byte_order_mark, &encoding.encode_text(&text)].concat())
}

/// Replaces the value of `key` with `literal`, or inserts an entry after the last value of the root table.
///
/// The text is spliced because `toml_edit` normalizes line endings when it serializes a document.
fn set_root_value(text: &str, key: &str, literal: &str) -> Result<String, TomlError> {
    let document = Document::parse(text)?;
    let find_span = |item: &Item| item.as_value().and_then(Value::span);
    let mut edited = text.to_owned();
    if let Some(span) = document.get(key).and_then(find_span) {
        edited.replace_range(span, literal);
    } else {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let last_value_end = document.iter().filter_map(|(_, item)| find_span(item)).map(|span| span.end).max();
        match last_value_end.map_or(Some(0), |end| text[end..].find('\n').map(|offset| end + offset + 1)) {
            Some(index) => edited.insert_str(index, &format!("{key} = {literal}{newline}")),
            None => edited.push_str(&format!("{newline}{key} = {literal}")),
        }
    }
    // The insertion is invalid if `key` names a table.
    Document::parse(edited.as_str())?;
    Ok(edited)
}
