//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Error, Result};

/// A longer chain of symbolic links is taken for a loop.
const MOST_LINKS: usize = 40;

/// Replaces the file at `path` in one step, as [`PendingFile`] does.
///
/// # Errors
///
/// If the file cannot be written. What was there is then untouched.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = PendingFile::create(path)?;
    file.write_all(bytes).map_err(|error| Error::writing(path, &error))?;
    file.commit()
}

/// A buffered file that appears only on [`commit`](Self::commit). Dropping it leaves no trace.
///
/// Symbolic links are followed, and a device or a pipe is written to directly.
#[derive(Debug)]
pub struct PendingFile {
    path: PathBuf,
    writer: BufWriter<Target>,
}

#[derive(Debug)]
enum Target {
    Replacement(AtomicWriteFile),
    Stream(File),
}

impl PendingFile {
    /// Starts a file that will replace `path`.
    ///
    /// # Errors
    ///
    /// If the folder is missing, or the folder or the old file is read-only.
    pub fn create(path: &Path) -> Result<Self> {
        let target = Target::open(path).map_err(|error| Error::writing(path, &error))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(target) })
    }

    /// Puts what was written in the old file's place.
    ///
    /// # Errors
    ///
    /// If it cannot all be written. The old file is then untouched.
    pub fn commit(self) -> Result<()> {
        (self.writer.into_inner().map_err(io::IntoInnerError::into_error))
            .and_then(Target::commit)
            .map_err(|error| Error::writing(&self.path, &error))
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Seek for PendingFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.writer.flush()?;
        self.writer.get_mut().file().seek(to)
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        let path = follow_links(path)?;
        // The system takes `a.csv/` for a folder, but the file would be put in place of `a.csv`.
        if !path
            .file_name()
            .is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
        {
            return Err(ErrorKind::IsADirectory.into());
        }
        match fs::metadata(&path) {
            Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() || is_descriptor(&path) => {
                File::options().append(true).open(path).map(Self::Stream)
            }
            // Renaming would replace a read-only file, such as one that version control has locked.
            Ok(old) if old.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
            _ => AtomicWriteFile::open(path).map(Self::Replacement),
        }
    }

    fn file(&mut self) -> &mut File {
        match self {
            Self::Replacement(file) => file.as_file_mut(),
            Self::Stream(file) => file,
        }
    }

    fn commit(self) -> io::Result<()> {
        match self {
            // A full disk may show only on syncing, and a failed `commit` leaves its temporary file behind.
            Self::Replacement(file) => file.sync_all().and_then(|()| file.commit()),
            Self::Stream(_) => Ok(()),
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match (self.file().write(bytes), self) {
            // The reader has seen all it wants, as `head` does.
            (Err(error), Self::Stream(_)) if error.kind() == ErrorKind::BrokenPipe => Ok(bytes.len()),
            (result, _) => result,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path.set_file_name(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// `/dev/stdout` leads here. It is a stream even when the shell has pointed it at a file.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd")
}

impl Error {
    /// Explains a failure to write `path`.
    pub fn writing(path: &Path, error: &io::Error) -> Self {
        let (cause, remedy) = match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => {
                ("its folder does not exist".into(), "create the folder, or check its spelling")
            }
            ErrorKind::IsADirectory => ("the path is a folder".into(), "add a file name"),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                ("it or its folder is read-only".into(), "make it writable, or save somewhere else")
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                ("the disk is full".into(), "free some space, or save to another disk")
            }
            _ => (error.to_string(), "save under another name or somewhere else"),
        };
        Self::new(format!("cannot write the file: {cause}")).in_file(path.display()).remedy(remedy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with_old_file() -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("狭い room.ron");
        save(&path, b"old").unwrap();
        (folder, path)
    }

    #[test]
    fn the_old_file_stays_until_the_commit() {
        let (_folder, path) = folder_with_old_file();
        let mut file = PendingFile::create(&path).unwrap();
        file.write_all(b"few").unwrap();
        file.rewind().unwrap();
        file.write_all(b"n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        file.commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn a_dropped_file_leaves_no_trace() {
        let (folder, path) = folder_with_old_file();
        PendingFile::create(&path).unwrap().write_all(&vec![1; 100_000]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn places_that_cannot_be_written_say_why() {
        let (folder, path) = folder_with_old_file();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        for (place, cause) in [
            (path.clone(), "read-only"),
            (folder.path().join("lost/a.ron"), "folder does not exist"),
            (folder.path().to_owned(), "is a folder"),
            (path.join(""), "is a folder"),
            (path.join("."), "is a folder"),
        ] {
            assert!(save(&place, b"new").unwrap_err().cause().contains(cause));
        }
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_whether_or_not_its_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("real", &link).unwrap();
        for contents in [b"one", b"two"] {
            save(&link, contents).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read(folder.path().join("real")).unwrap(), contents);
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_pipe_is_written_to() {
        use std::os::fd::AsRawFd;
        let (reader, writer) = io::pipe().unwrap();
        save(Path::new(&format!("/dev/fd/{}", writer.as_raw_fd())), b"t,d").unwrap();
        drop(writer);
        assert_eq!(io::read_to_string(reader).unwrap(), "t,d");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_named() {
        assert!(save(Path::new("/dev/full"), b"new").unwrap_err().cause().contains("disk is full"));
    }
}
