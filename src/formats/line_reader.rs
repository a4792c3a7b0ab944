//! Streams the lines of a text in UTF-8, or in UTF-16 with a byte-order mark.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::string::FromUtf8Error;

use encoding_rs_io::DecodeReaderBytes;
use memchr::memchr;

/// The maximum size of a line in bytes.
pub const MAX_LINE_SIZE: usize = 64 << 10;

/// A line cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// The line with this number exceeds [`MAX_LINE_SIZE`].
    #[error("line {0}: the line is longer than the limit of 64 KiB")]
    TooLong(usize),
    /// The line with this number contains a carriage return that no line feed follows.
    #[error("line {0}: lines end in a bare carriage return; save the file with LF or CRLF")]
    BareCarriageReturn(usize),
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A line that is neither blank nor a `//` comment.
#[derive(Clone, Copy)]
pub(super) struct NumberedLine<'a> {
    pub line_number: usize,
    /// The line without leading and trailing whitespace.
    pub text: &'a str,
    /// The line with its indentation and its line ending.
    pub raw_text: &'a str,
}

impl NumberedLine<'_> {
    /// Returns false if the input ended before a line feed.
    pub(super) fn is_terminated(self) -> bool {
        self.raw_text.ends_with('\n')
    }
}

/// The next line, as far as it is buffered.
pub(super) struct BufferedLine<'a> {
    pub line_number: usize,
    pub raw_text: Cow<'a, str>,
}

pub(super) trait BufferedInput: BufRead {
    /// Returns the bytes that can be consumed without blocking.
    fn buffered_bytes(&self) -> &[u8];
}

pub(super) type DecodedInput<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

impl<R: Read> BufferedInput for DecodedInput<R> {
    fn buffered_bytes(&self) -> &[u8] {
        self.buffer()
    }
}

/// The buffered bytes of another input. Reading past them fails with [`io::ErrorKind::WouldBlock`].
pub(super) struct NonBlockingInput<'a>(&'a [u8]);

impl Read for NonBlockingInput<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.0.read(buffer)
    }
}

impl BufRead for NonBlockingInput<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.0.is_empty() { Err(io::ErrorKind::WouldBlock.into()) } else { Ok(self.0) }
    }

    fn consume(&mut self, byte_count: usize) {
        self.0.consume(byte_count);
    }
}

impl BufferedInput for NonBlockingInput<'_> {
    fn buffered_bytes(&self) -> &[u8] {
        self.0
    }
}

pub(super) struct LineReader<I> {
    input: I,
    /// The most recently read line. Its allocation is reused.
    line: String,
    line_number: usize,
    /// Whether the next read returns `line` again.
    is_line_pending: bool,
    /// A terminal can be read again after the end of the input, so the end is remembered.
    is_at_end: bool,
}

impl<R: Read> LineReader<DecodedInput<R>> {
    pub(super) fn new(input: R) -> Self {
        let input = BufReader::with_capacity(MAX_LINE_SIZE, DecodeReaderBytes::new(input));
        Self { input, line: String::new(), line_number: 0, is_line_pending: false, is_at_end: false }
    }
}

impl<I: BufferedInput> LineReader<I> {
    /// Returns `None` at the end of the input.
    pub(super) fn read_line(&mut self) -> Result<Option<NumberedLine<'_>>, LineError> {
        if !std::mem::take(&mut self.is_line_pending) && !self.load_content_line()? {
            return Ok(None);
        }
        Ok(Some(NumberedLine { line_number: self.line_number, text: self.line.trim(), raw_text: &self.line }))
    }

    /// Makes [`Self::read_line`] return its last line again.
    pub(super) fn unread_line(&mut self) {
        self.is_line_pending = true;
    }

    /// Returns the bytes that the next read starts with and that are available without blocking.
    pub(super) fn buffered_bytes(&self) -> &[u8] {
        if self.is_line_pending { self.line.as_bytes() } else { self.input.buffered_bytes() }
    }

    /// Returns the line that [`Self::read_line`] would, or its buffered prefix, without blocking.
    pub(super) fn peek_buffered_line(&self) -> Option<BufferedLine<'_>> {
        let lines = self.buffered_bytes().split_inclusive(|&byte| byte == b'\n').map(String::from_utf8_lossy);
        let mut lines = (self.line_number + usize::from(!self.is_line_pending)..).zip(lines);
        let (line_number, raw_text) = lines.find(|(_, line)| is_content(line.trim()))?;
        Some(BufferedLine { line_number, raw_text })
    }

    /// Returns a copy that reads only what is buffered.
    pub(super) fn to_non_blocking(&self) -> LineReader<NonBlockingInput<'_>> {
        let Self { line_number, is_line_pending, is_at_end, .. } = *self;
        let input = NonBlockingInput(self.input.buffered_bytes());
        LineReader { input, line: self.line.clone(), line_number, is_line_pending, is_at_end }
    }

    /// Returns false at the end of the input.
    fn load_content_line(&mut self) -> Result<bool, LineError> {
        while !self.is_at_end {
            let mut bytes = std::mem::take(&mut self.line).into_bytes();
            bytes.clear();
            self.line_number += 1;
            if self.input.by_ref().take(MAX_LINE_SIZE as u64 + 1).read_until(b'\n', &mut bytes)? > MAX_LINE_SIZE {
                return Err(LineError::TooLong(self.line_number));
            }
            self.is_at_end = !bytes.ends_with(b"\n");
            self.line = String::from_utf8(bytes).unwrap_or_else(FromUtf8Error::into_utf8_lossy);
            let text = self.line.trim();
            if memchr(b'\r', text.as_bytes()).is_some() {
                return Err(LineError::BareCarriageReturn(self.line_number));
            } else if is_content(text) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn is_content(trimmed_line: &str) -> bool {
    !trimmed_line.is_empty() && !trimmed_line.starts_with("//")
}
