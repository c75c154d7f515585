//! Results go to standard output; messages and progress go to standard error.

use std::io::{ErrorKind, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::files::{Error, Result, one_line, terminal_text};

/// Prints a result. A reader that has seen enough and closed the pipe is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    // A program gets CSV and JSON as they are. A terminal would act on a control code in them.
    let text = if out.is_terminal() { terminal_text(text) } else { text.into() };
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    print(&format!("{value:#}\n"))
}

pub fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", one_line(text));
}

/// A bar on a terminal; elsewhere, a line for each quarter.
pub struct Meter {
    bar: ProgressBar,
    job: &'static str,
}

impl Meter {
    pub fn new(job: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(100).with_style(style).with_message(job), job }
    }

    /// `share` runs from 0 to 1.
    pub fn show(&self, share: f32) {
        let percent = (share * 100.0) as u64;
        if !std::io::stderr().is_terminal() && percent / 25 > self.bar.position() / 25 {
            note(&format!("{}: {percent}%", self.job));
        }
        self.bar.set_position(percent);
    }

    /// Does `work` on a thread of its own, and shows its `share` meanwhile. A panic in it is the error.
    pub fn during<T: Send>(
        &self,
        work: impl FnOnce() -> T + Send,
        share: impl Fn() -> f32,
    ) -> std::thread::Result<T> {
        std::thread::scope(|scope| {
            let job = scope.spawn(work);
            while !job.is_finished() {
                self.show(share());
                std::thread::sleep(Duration::from_millis(30));
            }
            job.join()
        })
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
