//! Lengths that the boom has to keep to, and why.

use super::ObjectId;

/// Which rule set a length. It is only ever put into words: no stage acts on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rule {
    #[default]
    Wanted,
    Sweep,
    HardLimit,
    Ahead,
    Guard,
    Flank,
    Fan,
    Overlap,
    OrbitHold,
    HoldTime,
    Grace,
}

/// What stands beyond a limit. It decides the boom's state when it rests there, and what zoom may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Beyond {
    /// An occluder is in the boom's way, or soon will be.
    #[default]
    Occluder,
    /// Free space, which a move that the player has not begun would make unsafe.
    Risk,
    /// A solid, which the camera can cross.
    Solid,
    /// Free space, which the boom has to wait for.
    Wait,
}

/// A length for the boom, in metres, with the rule and the object behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Limit {
    pub distance: f32,
    pub beyond: Beyond,
    pub why: Rule,
    pub object: Option<ObjectId>,
}

impl Limit {
    pub fn wanted(distance: f32) -> Self {
        Self { distance, ..Self::default() }
    }

    pub fn occluder(distance: f32, object: ObjectId) -> Self {
        Self { distance, beyond: Beyond::Occluder, why: Rule::Sweep, object: Some(object) }
    }

    pub fn solid(distance: f32, object: ObjectId) -> Self {
        Self { distance, beyond: Beyond::Solid, why: Rule::Overlap, object: Some(object) }
    }

    /// The shorter of the two, or `self` if they tie.
    pub fn min(self, other: Self) -> Self {
        if other.distance < self.distance { other } else { self }
    }

    pub fn at(self, distance: f32) -> Self {
        Self { distance, ..self }
    }

    pub fn at_least(self, distance: f32) -> Self {
        self.at(self.distance.max(distance))
    }

    pub fn by(self, why: Rule) -> Self {
        Self { why, ..self }
    }
}

/// A pull-in with a deadline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rush {
    /// The speed to come in at, in m/s.
    pub speed: f32,
    /// The length to reach, which the rush does not go past.
    pub limit: Limit,
}

/// A length that will be allowed in some seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Later {
    pub distance: f32,
    pub seconds: f32,
}

/// Everything that the boom has to keep to this frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// What the hard limit holds the boom to.
    pub hard: Limit,
    /// Ease in to this over the clip time.
    pub ease_to: Limit,
    /// Do not return past this. It is never beyond `ease_to`.
    pub ceiling: Limit,
    /// If a hold set the ceiling: where it will be when the hold ends.
    pub after_hold: Option<Later>,
    /// The most urgent pull-in.
    pub rush: Option<Rush>,
}

impl Limits {
    pub fn new(hard: Limit) -> Self {
        Self { hard, ease_to: hard, ceiling: hard, after_hold: None, rush: None }
    }

    pub fn add_ceiling(&mut self, limit: Limit) {
        self.ceiling = self.ceiling.min(limit);
    }

    pub fn add_rush(&mut self, speed: f32, limit: Limit) {
        if speed > self.rush.map_or(0.0, |fastest| fastest.speed) {
            self.rush = Some(Rush { speed, limit });
        }
    }
}
