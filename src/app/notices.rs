//! What the window has to tell the designer.

use crate::files::{Error, Result};

#[derive(Default)]
pub struct Notices {
    error: Option<Error>,
    /// What has been found wrong in passing. Each stays until it is dismissed.
    warnings: Vec<String>,
    /// Words on what just happened, and the clock at that time.
    latest: Option<(String, f64)>,
    /// Seconds since the window opened.
    clock: f64,
}

impl Notices {
    pub fn advance(&mut self, seconds: f64) {
        self.clock += seconds;
    }

    pub fn clock(&self) -> f64 {
        self.clock
    }

    pub fn tell(&mut self, words: impl Into<String>) {
        self.latest = Some((words.into(), self.clock));
    }

    /// The latest words, and their age in seconds.
    pub fn latest(&self) -> Option<(&str, f64)> {
        self.latest.as_ref().map(|(words, since)| (words.as_str(), self.clock - since))
    }

    /// Shows the error of `result`, if it has one, until that is dismissed.
    pub fn report(&mut self, result: Result<()>) {
        self.error = result.err().or(self.error.take());
    }

    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub fn warn(&mut self, words: String) {
        if !self.warnings.contains(&words) {
            self.warnings.push(words);
        }
    }

    pub fn warn_of(&mut self, warnings: impl IntoIterator<Item = String>) {
        warnings.into_iter().for_each(|words| self.warn(words));
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn dismiss_warnings(&mut self) {
        self.warnings.clear();
    }

    pub fn dismiss_error(&mut self) {
        self.error = None;
    }
}
