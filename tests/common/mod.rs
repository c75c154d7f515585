//! Running the binary in a folder of its own, with or without a display.
#![allow(dead_code, reason = "each test file uses a part")]

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Folder {
    folder: tempfile::TempDir,
    display: Option<(String, Running)>,
}

impl Folder {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().expect("no temporary folder"), display: None }
    }

    pub fn with_display() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"];
        let server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("Xvfb is missing; scripts/test installs it"));
        let number = server.0.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
        Self { display: Some((format!(":{}", number.expect("Xvfb did not start")), server)), ..Self::new() }
    }

    pub fn display(&self) -> &str {
        &self.display.as_ref().expect("no display").0
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).expect("cannot write");
    }

    /// The file's text; nothing, if it is not there.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command =
            Command::new(if program == "boomlab" { env!("CARGO_BIN_EXE_boomlab") } else { program });
        command
            .current_dir(self.folder.path())
            .env("BOOMLAB_HOME", self.path("home"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command.envs(self.display.as_ref().map(|(name, _)| ("DISPLAY", name)));
        command
    }

    /// Runs a command line that is split at spaces, except inside double quotes.
    pub fn run(&self, line: &str) -> Output {
        let parts = line.split('"').enumerate();
        let words: Vec<_> = parts
            .flat_map(
                |(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
            )
            .collect();
        self.command(words[0]).args(&words[1..]).output().unwrap_or_else(|error| panic!("{line}: {error}"))
    }

    /// The standard output of a command line that must succeed.
    pub fn output(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.output(line)).expect("not JSON")
    }

    /// Asserts that a command line fails with status 2, prints no result, and says each of `words`.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &[&str]) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{line}: {message}");
        assert!(
            words.iter().all(|word| message.contains(word))
                && message.len() < 1500
                && output.stdout.is_empty(),
            "{line}: {message}"
        );
    }

    /// Width, height, rate and count of frames, as ffmpeg finds them when it decodes a clip without complaint.
    pub fn decoded(&self, name: &str) -> String {
        let decoding = self.run(&format!("ffmpeg -v warning -i {name} -f null -"));
        assert!(
            decoding.status.success() && decoding.stderr.is_empty(),
            "{}",
            String::from_utf8_lossy(&decoding.stderr)
        );
        self.output(&format!("ffprobe -v error -count_frames -show_entries stream=width,height,r_frame_rate,nb_read_frames -of csv=p=0 {name}")).trim().to_owned()
    }
}

/// One column of a CSV text, as numbers.
pub fn column(csv: &str, name: &str) -> Vec<f64> {
    let mut lines = csv.lines().map(|line| line.split(','));
    let index =
        lines.next().and_then(|mut head| head.position(|title| title == name)).expect("no such column");
    lines
        .map(|mut cells| cells.nth(index).and_then(|cell| cell.parse().ok()).expect("not a number"))
        .collect()
}
