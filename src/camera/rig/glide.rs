//! A move that takes an exact time, and that can be sent elsewhere on the way.

/// A cubic from a value and a speed to rest at a goal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Glide {
    from: f32,
    /// The speed at the start, times the duration.
    push: f32,
    pub goal: f32,
    seconds: f32,
    pub seconds_left: f32,
}

impl Glide {
    pub fn at(value: f32) -> Self {
        Self { from: value, goal: value, ..Self::default() }
    }

    /// Sets off for `goal` with the present speed. A slow move after a quick one takes less of it, or it would swing wide.
    pub fn head_for(&mut self, goal: f32, seconds: f32) {
        let push = self.share_done().map_or(0.0, |t| {
            let slope =
                6.0 * t * (1.0 - t) * (self.goal - self.from) + self.push * (1.0 - t) * (1.0 - 3.0 * t);
            slope * (seconds / self.seconds).min(1.0)
        });
        *self = Self { from: self.value(), push, goal, seconds, seconds_left: seconds };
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
        self.share_done().map_or(self.goal, |t| {
            self.from
                + (self.goal - self.from) * t * t * (3.0 - 2.0 * t)
                + self.push * t * (1.0 - t) * (1.0 - t)
        })
    }

    fn share_done(&self) -> Option<f32> {
        (self.seconds_left > 1e-6).then(|| 1.0 - self.seconds_left / self.seconds)
    }
}
