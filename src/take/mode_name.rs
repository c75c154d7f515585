//! A mode's name that can be copied, so that the rows of a take can be.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// The empty name is the profile's base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModeName(&'static str);

impl ModeName {
    pub const BASE: Self = Self("");
    /// The modes that live play selects.
    pub const SPRINT: Self = Self("sprint");
    pub const AIM: Self = Self("aim");
    pub const CROUCH: Self = Self("crouch");

    /// Each name is kept once, until the program ends. Files are limited in how many they may bring.
    pub fn new(name: &str) -> Self {
        static KNOWN: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = known.get(name).copied().unwrap_or_else(|| String::from(name).leak());
        known.insert(kept);
        Self(kept)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }

    pub fn is_base(self) -> bool {
        self.0.is_empty()
    }
}
