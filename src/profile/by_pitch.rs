//! Curves over pitch: distance, lift and field of view.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Profile;

/// The rig at one pitch. The curves pass smoothly through a profile's keys without overshoot, and are flat beyond.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PitchKey {
    /// Degrees; positive raises the camera.
    pub pitch: f32,
    /// What the wanted distance is multiplied by.
    #[serde(default = "one")]
    pub distance_scale: f32,
    /// Metres added to the pivot's height.
    #[serde(default)]
    pub lift: f32,
    /// Degrees added to the field of view.
    #[serde(default)]
    pub extra_fov: f32,
}

fn one() -> f32 {
    1.0
}

impl PitchKey {
    /// A key that changes nothing.
    pub fn new(pitch: f32) -> Self {
        Self { pitch, distance_scale: 1.0, lift: 0.0, extra_fov: 0.0 }
    }

    fn values(&self) -> Vec3 {
        Vec3::new(self.distance_scale, self.lift, self.extra_fov)
    }
}

impl Profile {
    /// The curves at `pitch`.
    pub(crate) fn at_pitch(&self, pitch: f32) -> PitchKey {
        let keys = &self.by_pitch;
        let next = keys.partition_point(|key| key.pitch <= pitch);
        let values = match (next.checked_sub(1).map(|last| &keys[last]), keys.get(next)) {
            (Some(from), Some(to)) if to.pitch > from.pitch => {
                let width = to.pitch - from.pitch;
                let (t, slopes) =
                    ((pitch - from.pitch) / width, [next - 1, next].map(|at| slope(keys, at) * width));
                let eased = from.values().lerp(to.values(), t * t * (3.0 - 2.0 * t));
                eased + t * (1.0 - t) * (slopes[0] * (1.0 - t) - slopes[1] * t)
            }
            (from, to) => from.or(to).map_or(Vec3::X, PitchKey::values),
        };
        PitchKey { pitch, distance_scale: values.x, lift: values.y, extra_fov: values.z }
    }
}

/// The harmonic mean of the slopes to each side of a key, which keeps a cubic from overshooting. It is zero at a
/// peak, and at the ends.
fn slope(keys: &[PitchKey], at: usize) -> Vec3 {
    let Some([before, key, after]) = at.checked_sub(1).and_then(|before| keys.get(before..at + 2)) else {
        return Vec3::ZERO;
    };
    let between = |a: &PitchKey, b: &PitchKey| (b.values() - a.values()) / (b.pitch - a.pitch).max(1e-6);
    let (a, b) = (between(before, key), between(key, after));
    Vec3::select((a * b).cmpgt(Vec3::ZERO), 2.0 * a * b / (a + b), Vec3::ZERO)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_passes_through_its_keys_with_no_kink_or_overshoot_and_is_flat_beyond() {
        let keys = [(-40.0, 0.5), (0.0, 1.0), (2.0, 1.4), (30.0, 1.5), (60.0, 0.9)];
        let by_pitch =
            keys.map(|(pitch, distance_scale)| PitchKey { distance_scale, ..PitchKey::new(pitch) });
        let profile = Profile { by_pitch: by_pitch.into(), ..Profile::default() };
        let at = |pitch| profile.at_pitch(pitch).distance_scale;
        assert_eq!([at(-89.0), at(89.0)], [0.5, 0.9]);
        for (pitch, scale) in keys {
            assert_eq!(at(pitch), scale);
            assert!((at(pitch - 0.01) + at(pitch + 0.01) - 2.0 * scale).abs() < 1e-4, "a kink at {pitch}");
        }
        for pair in keys.windows(2) {
            let along = |step: u8| at(pair[0].0 + (pair[1].0 - pair[0].0) * f32::from(step) / 100.0);
            assert!((0..100).all(|step| (along(step + 1) - along(step)) * (pair[1].1 - pair[0].1) >= 0.0));
        }
    }
}
