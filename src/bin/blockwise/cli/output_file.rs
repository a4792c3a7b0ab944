//! An output path that a user names: checked before the work starts, and written completely or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::error::{UsageError, WriteError};
use crate::files::{FileError, find_parent_directory, write_atomically};

pub struct OutputOptions<'a> {
    pub allows_replacement: bool,
    /// Whether a missing parent directory is created instead of being an error.
    pub creates_directory: bool,
    /// The files that the command reads, none of which may be the output.
    pub input_files: &'a [Option<&'a Path>],
}

pub struct OutputFile {
    path: PathBuf,
    destination: Destination,
}

enum Destination {
    /// A pipe, a device or an inherited descriptor, which receives each write directly.
    Stream(BufWriter<Box<dyn Write>>),
    /// A regular file. Until the commit the content is in an unnamed file, which an interrupt cannot leave behind.
    Regular { spool: BufWriter<File>, allows_replacement: bool },
}

impl OutputFile {
    pub fn open(path: &Path, options: &OutputOptions) -> Result<Self> {
        let to_file_error = |error| FileError::new(path, error);
        let has_trailing_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!path.is_dir() && !has_trailing_separator, UsageError::OutputIsDirectory(path.into()));
        if let Some(stream) = open_stream(path).map_err(to_file_error)? {
            return Ok(Self { path: path.into(), destination: Destination::Stream(BufWriter::new(stream)) });
        }
        let target = fs::canonicalize(path).ok();
        let mut inputs = options.input_files.iter().flatten().filter_map(|input| fs::canonicalize(input).ok());
        ensure!(inputs.all(|input| Some(input) != target), UsageError::OutputIsInput(path.into()));
        match path.symlink_metadata() {
            Ok(_) => ensure!(options.allows_replacement, UsageError::OutputExists(path.into())),
            Err(error) => ensure!(error.kind() == io::ErrorKind::NotFound, to_file_error(error)),
        }
        let mut directory = find_parent_directory(target.as_deref().unwrap_or(path));
        if options.creates_directory {
            directory = directory.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."));
        }
        // Creating the spool file also proves that the directory is writable. Its own name is omitted from the error.
        let spool = tempfile::tempfile_in(directory).map_err(|error| to_file_error(error.kind().into()))?;
        let destination =
            Destination::Regular { spool: BufWriter::new(spool), allows_replacement: options.allows_replacement };
        Ok(Self { path: path.into(), destination })
    }

    pub fn is_stream(&self) -> bool {
        matches!(self.destination, Destination::Stream(_))
    }

    pub fn append_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let result = match &mut self.destination {
            Destination::Stream(stream) => stream.write_all(bytes),
            Destination::Regular { spool, .. } => spool.write_all(bytes),
        };
        result.map_err(|error| self.convert_error(error))
    }

    /// Makes the bytes that were appended since the last commit the content of a regular file. Flushes a stream.
    pub fn commit_content(&mut self) -> Result<()> {
        let result = match &mut self.destination {
            Destination::Stream(stream) => stream.flush(),
            Destination::Regular { spool, allows_replacement } => {
                let copy_spool = |output: &mut dyn Write| {
                    spool.rewind()?;
                    io::copy(spool.get_mut(), output)?;
                    // Another process may have created the file while the command was working.
                    let is_conflict = !*allows_replacement && self.path.symlink_metadata().is_ok();
                    if is_conflict { Err(io::ErrorKind::AlreadyExists.into()) } else { Ok(()) }
                };
                write_atomically(&self.path, copy_spool).map_err(WriteError)?;
                *allows_replacement = true;
                spool.rewind().and_then(|()| spool.get_ref().set_len(0))
            }
        };
        result.map_err(|error| self.convert_error(error))
    }

    /// A broken pipe remains an [`io::Error`], which `main` treats as success.
    fn convert_error(&self, error: io::Error) -> anyhow::Error {
        match error.kind() {
            io::ErrorKind::BrokenPipe => error.into(),
            _ => WriteError(FileError::new(&self.path, error)).into(),
        }
    }
}

/// Returns whether `path` names this process's standard output.
pub fn is_standard_output(path: &Path) -> bool {
    parse_descriptor(path) == Some(1)
}

/// Returns `None` if `path` is a regular file or does not exist.
fn open_stream(path: &Path) -> io::Result<Option<Box<dyn Write>>> {
    // A descriptor may be redirected to a regular file. Opening it again would give it a second write offset.
    Ok(match parse_descriptor(path) {
        Some(1) => Some(Box::new(io::stdout())),
        Some(2) => Some(Box::new(io::stderr())),
        None if path.is_file() || !path.exists() => None,
        _ => Some(Box::new(File::options().append(true).open(path)?)),
    })
}

fn parse_descriptor(path: &Path) -> Option<u32> {
    match path.to_str()? {
        "/dev/stdout" => Some(1),
        "/dev/stderr" => Some(2),
        path => path.strip_prefix("/dev/fd/").or_else(|| path.strip_prefix("/proc/self/fd/"))?.parse().ok(),
    }
}
