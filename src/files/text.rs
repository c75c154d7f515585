//! Text files in whatever encoding they were saved.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Error, Result};

/// How much of a file's start is looked at to tell UTF-16 without a byte order mark.
const SAMPLE_BYTES: usize = 4096;

/// A text, and the name that errors give it.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The path as the user gave it, or the name of something built in.
    pub name: String,
    /// The contents.
    pub text: String,
}

impl Source {
    /// A text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads and [`decode`]s a file, a device or a pipe.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is larger than `max_bytes`, is not text, or holds only white space.
    pub fn read(path: &Path, max_bytes: u64) -> Result<Self> {
        let name = path.display().to_string();
        let text = read_bytes(path, max_bytes).and_then(decode).map_err(|error| error.in_file(&name))?;
        if text.trim().is_empty() {
            return Err(Error::new("the file is empty").in_file(name).remedy("save or export it again"));
        }
        Ok(Self { name, text })
    }
}

fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(|error| unreadable(&error))?;
    if metadata.is_dir() {
        return Err(Error::new("this is a folder, not a file").remedy("name a file inside it"));
    }
    if metadata.len() > max_bytes {
        return Err(too_large(max_bytes));
    }
    // Devices and pipes report no length, and may never end.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)
        .and_then(|file| file.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes))
        .map_err(|error| unreadable(&error))?;
    if bytes.len() as u64 > max_bytes { Err(too_large(max_bytes)) } else { Ok(bytes) }
}

fn unreadable(error: &io::Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            Error::new("there is no such file").remedy("check the spelling of its name and its folder")
        }
        ErrorKind::PermissionDenied => Error::new("you do not have permission to read the file")
            .remedy("change its permissions, or use a copy"),
        _ => Error::new(format!("cannot read the file: {error}"))
            .remedy("check that its drive is connected and that no other program has locked it"),
    }
}

fn too_large(max_bytes: u64) -> Error {
    let limit = match max_bytes {
        0..0x400 => format!("{max_bytes} bytes"),
        0x400..0x10_0000 => format!("{} KiB", max_bytes >> 10),
        _ => format!("{} MiB", max_bytes >> 20),
    };
    Error::new(format!("the file is larger than the limit of {limit}"))
        .remedy("check that it is the right file, or split it")
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, or failing those Windows-1252. Every line
/// ending becomes `\n`.
///
/// # Errors
///
/// If the bytes are not text.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let (encoding, mark_bytes) = Encoding::for_bom(&bytes).unwrap_or_else(|| (unmarked_encoding(&bytes), 0));
    let mut text = if encoding == UTF_8 && mark_bytes == 0 {
        String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned())
    } else {
        encoding.decode_without_bom_handling(&bytes[mark_bytes..]).0.trim_start_matches('\u{feff}').to_owned()
    };
    // Some Windows tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if is_binary(&text) {
        return Err(Error::new("the file is not text")
            .remedy("check that it is the right file, and save it as plain text in UTF-8"));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// In UTF-16 every ASCII character has a zero byte, always on the same side. UTF-8 text has none.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let zeros_from = |first| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros_from(0), zeros_from(1));
    if even.abs_diff(odd) <= sample.len() / 8 {
        UTF_8
    } else if odd > even {
        UTF_16LE
    } else {
        UTF_16BE
    }
}

/// A stray control character is left for the parser to point at.
fn is_binary(text: &str) -> bool {
    let controls = text.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    text.contains('\0') || controls > 1 + text.len() / 50
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "name: \"café 柱 🎥\",\nfov: 60\n";

    fn encodings(text: &str) -> [Vec<u8>; 3] {
        [
            text.into(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ]
    }

    #[test]
    fn every_unicode_encoding_and_line_ending_reads_the_same() {
        for mark in ["", "\u{feff}"] {
            for ending in ["\n", "\r\n", "\r"] {
                for bytes in encodings(&format!("{mark}{}", TEXT.replace('\n', ending))) {
                    assert_eq!(decode(bytes).unwrap(), TEXT);
                }
            }
        }
    }

    #[test]
    fn legacy_text_is_read_as_windows_1252() {
        assert_eq!(decode(b"caf\xe9 \x80 90\xb0\x1a".to_vec()).unwrap(), "café € 90°");
    }

    #[test]
    fn pictures_and_workbooks_are_not_text() {
        for bytes in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0", &[0; 64]]
        {
            assert_eq!(decode(bytes.to_vec()).unwrap_err().cause(), "the file is not text");
        }
    }

    #[test]
    fn files_that_cannot_be_used_say_why_and_what_to_do() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("blank"), "\u{feff} \r\n").unwrap();
        fs::write(folder.path().join("large"), "a".repeat(2049)).unwrap();
        for (name, cause) in [("lost", "no such"), ("", "folder"), ("blank", "empty"), ("large", "2 KiB")] {
            let path = folder.path().join(name);
            let report = Source::read(&path, 2048).unwrap_err().to_string();
            for part in [cause, "help:", path.to_str().unwrap()] {
                assert!(report.contains(part), "{report}");
            }
        }
        assert_eq!(Source::read(&folder.path().join("large"), 2049).unwrap().text.len(), 2049);
    }

    #[cfg(unix)]
    #[test]
    fn an_endless_device_is_refused() {
        assert!(Source::read(Path::new("/dev/zero"), 1 << 20).unwrap_err().cause().contains("1 MiB"));
    }

    #[test]
    fn damaged_bytes_give_clean_text_or_an_error() {
        let mut random = fastrand::Rng::with_seed(1);
        let samples = [encodings(TEXT), encodings(&format!("\u{feff}{TEXT}"))].concat();
        for _ in 0..5000 {
            let mut bytes = random.choice(&samples).unwrap().clone();
            for _ in 0..random.usize(..4) {
                let at = random.usize(..bytes.len());
                bytes[at] = random.u8(..);
            }
            bytes.truncate(random.usize(..bytes.len() * 2));
            assert!(!decode(bytes).is_ok_and(|text| text.contains(['\r', '\0'])));
        }
    }
}
