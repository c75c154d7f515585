//! Reading text files.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::{Error, Result};

/// What was read from a file, and what looked wrong with the file but did not keep it from opening.
#[derive(Clone, Debug, PartialEq)]
pub struct Opened<T> {
    pub value: T,
    pub warning: Option<String>,
}

/// A text, and the name that errors give it.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The path as the user gave it, or the name of something built in.
    pub name: String,
    pub text: String,
    /// Says which line has bytes that could not be decoded, if any has.
    pub warning: Option<String>,
}

impl Source {
    /// A text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), warning: None }
    }

    /// Reads and [`decode`]s a file, a device or a pipe.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is larger than `max_bytes`, is not text, or holds only white space.
    pub fn read(path: &Path, max_bytes: u64) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = read_bytes(path, max_bytes).map_err(|error| error.in_file(&name))?;
        let Opened { value: text, warning } = decode(&bytes).map_err(|error| error.in_file(&name))?;
        if text.trim().is_empty() {
            return Err(Error::new("the file is empty").in_file(name).remedy("save or export it again"));
        }
        let warning =
            warning.map(|words| format!("{} {words}", path.file_name().unwrap_or_default().display()));
        Ok(Self { name, text: text.into_owned(), warning })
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

/// Decodes UTF-8, or what a byte order mark says. Every line ending becomes `\n`. A byte that does not fit becomes
/// U+FFFD, and the warning, which is to follow the file's name, gives the first line that has one.
///
/// # Errors
///
/// If there is a zero among the characters, as no text has.
pub fn decode(bytes: &[u8]) -> Result<Opened<Cow<'_, str>>> {
    let (mut text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(Error::new("the file is not text, or is UTF-16 with no byte order mark")
            .remedy("check that it is the right file, and save it as plain text in UTF-8"));
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let warning = is_damaged.then(|| {
        // A UTF-8 file may hold that character itself, ahead of its first bad byte.
        let sound = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let at = text.match_indices('\u{fffd}').nth(sound.matches('\u{fffd}').count()).map_or(0, |found| found.0);
        let (line, encoding) = (text[..at].matches('\n').count() + 1, encoding.name());
        format!("has bytes that are not {encoding}, the first on line {line}. They are read as \u{fffd}; save it as UTF-8")
    });
    Ok(Opened { value: text, warning })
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
    fn utf_8_and_what_a_mark_names_read_the_same_with_any_line_ending() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = TEXT.replace('\n', ending);
            for bytes in encodings(&format!("\u{feff}{text}")).into_iter().chain([text.into_bytes()]) {
                assert_eq!(decode(&bytes).unwrap(), Opened { value: TEXT.into(), warning: None });
            }
        }
    }

    #[test]
    fn a_stray_byte_costs_only_itself_and_its_line_is_named() {
        let bytes = [TEXT.as_bytes(), b"90\xb0"].concat();
        let Opened { value, warning } = decode(&bytes).unwrap();
        assert_eq!(value, format!("{TEXT}90\u{fffd}"));
        assert!(warning.unwrap().contains("on line 3."));
    }

    #[test]
    fn utf_16_with_no_mark_is_refused_by_name() {
        for bytes in &encodings(TEXT)[1..] {
            assert!(decode(bytes).unwrap_err().cause().contains("UTF-16 with no byte order mark"));
        }
    }

    #[test]
    fn pictures_and_workbooks_are_not_text() {
        for bytes in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0", &[0; 64]]
        {
            assert!(decode(bytes).unwrap_err().cause().starts_with("the file is not text"));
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
            assert!(!decode(&bytes).is_ok_and(|text| text.value.contains(['\r', '\0'])));
        }
    }
}
