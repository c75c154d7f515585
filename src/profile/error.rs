//! Why a profile was refused.

use std::fmt;

/// Why a text is not a valid profile. `Display` names the place and the cause.
#[derive(Clone, Debug, PartialEq)]
pub struct ProfileError(String);

impl ProfileError {
    pub(super) fn new(words: String) -> Self {
        Self(words)
    }
}

impl fmt::Display for ProfileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ProfileError {}
