//! The colours of plots, for the dark window and for white paper alike. They stay apart for colour-blind eyes.

pub type Rgb = [u8; 3];

/// The colours of A, B and further profiles.
const PROFILES: [Rgb; 6] =
    [[56, 160, 240], [240, 150, 30], [20, 175, 130], [205, 110, 190], [150, 120, 240], [170, 160, 40]];
pub const SAFE: Rgb = [150, 156, 166];
pub const WANTED: Rgb = [105, 112, 124];
pub const IDEAL: Rgb = [90, 190, 110];
pub const EASED: Rgb = [190, 150, 230];
pub const FAULT: Rgb = [240, 65, 65];

pub fn of_profile(index: usize) -> Rgb {
    PROFILES[index % PROFILES.len()]
}
