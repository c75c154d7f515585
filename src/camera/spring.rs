//! Easing that is the same at any frame rate.

use glam::Vec3;

/// A critically damped spring leaves 1% of a gap when ω·t is this: the root of (1 + x)·e⁻ˣ = 0.01.
pub(super) const SETTLED_AT: f32 = 6.638_352;

/// A value that starts gently, speeds up, and arrives without overshoot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spring {
    pub value: f32,
    /// How fast `value` changes, in its units a second.
    pub speed: f32,
}

impl Spring {
    pub fn at(value: f32) -> Self {
        Self { value, speed: 0.0 }
    }

    /// Moves towards `goal` without overshoot, so that 1% of the gap is left after `seconds`. Zero snaps.
    pub fn advance(&mut self, goal: f32, seconds: f32, dt: f32) -> f32 {
        let before = self.value - goal;
        if before.abs() < 1e-5 || seconds < 1e-4 {
            *self = Self::at(goal);
        } else {
            let (gap, speed) = damp(before, self.speed, SETTLED_AT / seconds, dt);
            *self = if gap * before > 0.0 { Self { value: goal + gap, speed } } else { Self::at(goal) };
        }
        self.value
    }

    /// As `advance`, for a goal that moves about: it keeps its speed where the goal crosses it.
    pub fn follow(&mut self, goal: f32, seconds: f32, dt: f32) -> f32 {
        let before = self.value - goal;
        if seconds < 1e-4 || (before.abs() < 1e-5 && self.speed.abs() < 1e-3) {
            *self = Self::at(goal);
        } else {
            let (gap, speed) = damp(before, self.speed, SETTLED_AT / seconds, dt);
            *self = Self { value: goal + gap, speed };
        }
        self.value
    }
}

/// A rate that has been through two equal low-pass filters, and how fast it changes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Smoothed {
    pub value: Vec3,
    /// How fast `value` changes, in its units a second.
    pub change: Vec3,
    halfway: Vec3,
}

impl Smoothed {
    pub fn feed(&mut self, rate: Vec3, time_constant: f32, dt: f32) {
        // The exact response, so that the frame rate does not matter.
        let decay = (-dt / time_constant).exp();
        let value = rate + (self.value - rate + (self.halfway - rate) * (dt / time_constant)) * decay;
        self.change += ((value - self.value) / dt - self.change) * blend(time_constant, dt);
        (self.halfway, self.value) = (rate + (self.halfway - rate) * decay, value);
        if rate.abs().max(self.halfway.abs()).max(value.abs()).max_element() < 0.01 {
            *self = Self::default();
        }
    }
}

/// The exact gap and speed of a critically damped spring after `dt`.
fn damp(gap: f32, speed: f32, omega: f32, dt: f32) -> (f32, f32) {
    let push = (speed + omega * gap) * dt;
    let decay = (-omega * dt).exp();
    ((gap + push) * decay, (speed - omega * push) * decay)
}

/// The share of a gap that a low-pass filter with `time_constant` seconds closes in `dt`.
pub(crate) fn blend(time_constant: f32, dt: f32) -> f32 {
    if time_constant > 0.0 { 1.0 - (-dt / time_constant).exp() } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_percent_is_left_after_the_time_from_10_to_1000_frames_a_second() {
        for hz in [10, 60, 144, 1000] {
            let mut spring = Spring::at(1.0);
            for _ in 0..hz {
                spring.advance(0.0, 1.0, 1.0 / hz as f32);
            }
            assert!((spring.value - 0.01).abs() < 1e-4, "{hz} Hz: {}", spring.value);
        }
    }

    #[test]
    fn a_fast_spring_stops_at_its_goal() {
        let mut spring = Spring { value: 0.1, speed: -50.0 };
        assert_eq!(spring.advance(0.0, 1.0, 0.1), 0.0);
    }
}
