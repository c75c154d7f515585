//! A move that takes an exact time, and that can be sent elsewhere on the way.

/// An S-curve from one value to another, plus the speed that it started with, dying away.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Glide {
    from: f32,
    pub goal: f32,
    seconds: f32,
    pub seconds_left: f32,
    /// The speed at the start, and the seconds that it lasts.
    push: f32,
    push_seconds: f32,
}

impl Glide {
    pub fn at(value: f32) -> Self {
        Self { from: value, goal: value, ..Self::default() }
    }

    /// Sets off for `goal` with the present speed. That dies away as fast as it would have, or a slow move after a
    /// quick one would swing wide.
    pub fn head_for(&mut self, goal: f32, seconds: f32) {
        let eased =
            self.share_of(self.seconds).map(|t| 6.0 * t * (1.0 - t) * (self.goal - self.from) / self.seconds);
        let pushed = self.share_of(self.push_seconds).map(|t| self.push * (1.0 - t) * (1.0 - 3.0 * t));
        let push_seconds = seconds.min(if pushed.is_some() { self.push_seconds } else { self.seconds });
        let push = eased.unwrap_or(0.0) + pushed.unwrap_or(0.0);
        let push_seconds = if push == 0.0 { 0.0 } else { push_seconds };
        *self = Self { from: self.value(), goal, seconds, seconds_left: seconds, push, push_seconds };
    }

    /// Moves on by `dt`, towards `goal` in `seconds` if that is a new one.
    pub fn follow(&mut self, goal: f32, seconds: f32, dt: f32) -> f32 {
        if goal != self.goal {
            self.head_for(goal, seconds);
        }
        self.advance(dt);
        self.value()
    }

    pub fn advance(&mut self, dt: f32) {
        self.seconds_left = (self.seconds_left - dt).max(0.0);
    }

    pub fn value(&self) -> f32 {
        let eased = self
            .share_of(self.seconds)
            .map(|t| self.from + (self.goal - self.from) * t * t * (3.0 - 2.0 * t));
        let pushed = self
            .share_of(self.push_seconds)
            .map(|t| self.push * self.push_seconds * t * (1.0 - t) * (1.0 - t));
        eased.unwrap_or(self.goal) + pushed.unwrap_or(0.0)
    }

    /// How much of the first `seconds` has passed, unless all of it has.
    fn share_of(&self, seconds: f32) -> Option<f32> {
        let passed = self.seconds - self.seconds_left;
        (seconds - passed > 1e-6).then(|| passed / seconds)
    }
}
