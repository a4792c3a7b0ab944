//! Size-limited reading and atomic writing of files that users name or edit.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use encoding_rs_io::DecodeReaderBytes;
use serde::de::DeserializeOwned;

pub const MAX_TOML_SIZE: usize = 64 << 10;
const MAX_STREAMED_SIZE: u64 = 1 << 30;

/// The failure to read, parse or write the file at `path`.
#[derive(Debug, thiserror::Error)]
#[error("{}: {kind}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub kind: FileErrorKind,
}

#[derive(Debug, thiserror::Error)]
pub enum FileErrorKind {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is larger than the limit of {}", format_size(*.0))]
    TooLarge(u64),
    #[error(
        "{}{}{}",
        line_number.map_or_default(|line_number| format!("line {line_number}: ")),
        describe_integer_types(error.message()),
        key.as_ref().map_or_default(|key| format!(" (in `{key}`)"))
    )]
    Toml { line_number: Option<usize>, key: Option<Box<str>>, error: Box<toml::de::Error> },
    /// The error of another format's parser.
    #[error(transparent)]
    InvalidContent(Box<dyn Error + Send + Sync>),
}

impl FileError {
    pub fn new(path: &Path, kind: impl Into<FileErrorKind>) -> Self {
        Self { path: path.into(), kind: kind.into() }
    }

    pub fn from_content_error(path: &Path, error: impl Error + Send + Sync + 'static) -> Self {
        Self::new(path, FileErrorKind::InvalidContent(Box::new(error)))
    }
}

/// Replaces the Rust type at the end of a deserializer's `message`, as in "expected u32".
fn describe_integer_types(message: &str) -> String {
    match message.rsplit_once(", expected ") {
        Some((cause, "u8")) => format!("{cause}, expected an integer in 0..=255"),
        Some((cause, "u16" | "u32" | "u64" | "usize")) => format!("{cause}, expected a non-negative integer"),
        Some((cause, "i64")) => format!("{cause}, expected an integer"),
        _ => message.into(),
    }
}

fn format_size(size: u64) -> String {
    let (shift, unit) = [(30, "GiB"), (20, "MiB")]
        .into_iter()
        .find(|&(shift, _)| size.trailing_zeros() >= shift)
        .unwrap_or((10, "KiB"));
    format!("{} {unit}", size.div_ceil(1 << shift))
}

/// Opens a file of at most 1 GiB that the caller streams.
pub fn open_for_streaming(path: &Path) -> Result<File, FileError> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    let is_too_large = file.metadata().is_ok_and(|metadata| metadata.len() > MAX_STREAMED_SIZE);
    if is_too_large { Err(FileError::new(path, FileErrorKind::TooLarge(MAX_STREAMED_SIZE))) } else { Ok(file) }
}

pub fn read_bytes(path: &Path, max_size: usize) -> Result<Vec<u8>, FileError> {
    read_limited(path, File::open(path), max_size)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark. Invalid bytes become U+FFFD.
pub fn read_text(path: &Path, max_size: usize) -> Result<String, FileError> {
    read_limited(path, File::open(path).map(DecodeReaderBytes::new), max_size).map(String::from_utf8_lossy_owned)
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    let text = read_text(path, MAX_TOML_SIZE)?;
    let convert_error = |error: toml::de::Error, key: Option<Box<str>>| {
        let span = error.span().filter(|span| span.end > 0);
        let line_number = span.map(|span| 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count());
        FileError::new(path, FileErrorKind::Toml { line_number, key, error: Box::new(error) })
    };
    let deserializer = toml::Deserializer::parse(&text).map_err(|error| convert_error(error, None))?;
    serde_path_to_error::deserialize(deserializer).map_err(|error| {
        let key = error.path().iter().next().map(|_| error.path().to_string().into());
        convert_error(error.into_inner(), key)
    })
}

fn read_limited(path: &Path, input: io::Result<impl Read>, max_size: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = vec![];
    match input.and_then(|input| input.take(max_size as u64 + 1).read_to_end(&mut bytes)) {
        Ok(size) if size <= max_size => Ok(bytes),
        Ok(_) => Err(FileError::new(path, FileErrorKind::TooLarge(max_size as u64))),
        Err(error) => Err(FileError::new(path, error)),
    }
}

/// Replaces the file at `path` with the output of `write_content`, or leaves it unchanged. Creates the directory.
pub fn write_atomically(
    path: &Path,
    write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let write_file = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // If `path` is a symbolic link, its target is replaced and the link remains.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut output = BufWriter::new(AtomicWriteFile::open(target)?);
        write_content(&mut output)?;
        output.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
    };
    write_file().map_err(|error: io::Error| FileError::new(path, error))
}

/// Creates the file at `path` with the complete output of `write_content`, or not at all. Does not sync it.
///
/// Fails with [`io::ErrorKind::AlreadyExists`] instead of replacing a file. Creates the directory.
pub fn create_atomically(
    path: &Path,
    write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<File, FileError> {
    let create_file = || Ok(write_temporary_file(path, write_content)?.persist_noclobber(path)?);
    create_file().map_err(|error: io::Error| FileError::new(path, error))
}

/// Calls [`write_atomically`] if `path` exists, so that a power cut cannot lose durable content, and otherwise the
/// faster [`create_atomically`].
pub fn replace_or_create(
    path: &Path,
    write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    if path.exists() { write_atomically(path, write_content) } else { create_atomically(path, write_content).map(drop) }
}

/// Like [`write_atomically`], but leaves the sync to the caller.
pub fn write_without_sync(
    path: &Path,
    write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<File, FileError> {
    let write_file = || Ok(write_temporary_file(path, write_content)?.persist(path)?);
    write_file().map_err(|error: io::Error| FileError::new(path, error))
}

/// Writes a file in the directory of `path`.
fn write_temporary_file(
    path: &Path,
    write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<tempfile::NamedTempFile> {
    let directory = find_parent_directory(path);
    fs::create_dir_all(directory)?;
    // The default constructor would make the file private to its owner.
    let temporary_file = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    let mut output = BufWriter::new(temporary_file.as_file());
    write_content(&mut output)?;
    output.into_inner().map_err(io::IntoInnerError::into_error)?;
    Ok(temporary_file)
}

/// Returns the directory that contains `path`, which is `.` for a bare file name.
pub fn find_parent_directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
