//! Turning a file's bytes into text.

use encoding_rs::UTF_8;
use thiserror::Error;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error(
    "line {line} is not UTF-8 text\n\
     help: open the file in a text editor, choose Save As, and set the encoding to UTF-8"
)]
pub struct NotUtf8 {
    pub line: usize,
}

/// The bytes are UTF-8, unless a byte order mark says that they are UTF-16. Every line of the text
/// ends in a line feed alone.
pub fn decode(bytes: &[u8]) -> Result<String, NotUtf8> {
    let (text, _, is_damaged) = UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(|it| it == '\0' || is_damaged && it == char::REPLACEMENT_CHARACTER) {
        Some(at) => Err(NotUtf8 { line: text[..at].matches('\n').count() + 1 }),
        None => Ok(text),
    }
}
