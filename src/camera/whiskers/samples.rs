//! Safe distances sampled over time, with extra samples where they matter.

use crate::camera::frame::Limit;

/// A stretch of time, and the safe distance at its end. Where in it an occluder arrives is not known.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Interval {
    pub start: f32,
    pub end: f32,
    pub limit: Limit,
}

/// Up to `N` intervals in which an occluder was found, in no order.
pub(super) struct Samples<const N: usize> {
    intervals: [Interval; N],
    len: usize,
}

impl<const N: usize> Samples<N> {
    pub fn new() -> Self {
        Self { intervals: [Interval::default(); N], len: 0 }
    }

    pub fn push(&mut self, interval: Interval) {
        if interval.limit.object.is_some() && self.len < N {
            self.intervals[self.len] = interval;
            self.len += 1;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Interval> {
        self.intervals[..self.len].iter()
    }

    /// Halves the most urgent interval, `times` times, so that a corner's arrival is known to about a frame
    /// and the camera's speed does not step from whisker to whisker. An urgency of zero or less needs no halving.
    pub fn refine(
        &mut self,
        times: usize,
        urgency: impl Fn(&Interval) -> f32,
        sample: impl Fn(f32) -> Limit,
    ) {
        for _ in 0..times {
            let scored = self.intervals[..self.len].iter_mut().map(|interval| (urgency(interval), interval));
            let Some((_, interval)) =
                scored.filter(|(urgency, _)| *urgency > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
            else {
                return;
            };
            let middle = f32::midpoint(interval.start, interval.end);
            let start = std::mem::replace(&mut interval.start, middle);
            self.push(Interval { start, end: middle, limit: sample(middle) });
        }
    }
}
