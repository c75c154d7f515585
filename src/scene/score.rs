//! The scores by name. A scene's limits are on them; `analysis` works them out.

/// Which way a score is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Better {
    Lower,
    Higher,
}

macro_rules! scores {
    ($($(#[doc = $help:literal])+ $variant:ident: $key:literal, $label:literal, $unit:literal, $decimals:literal;)+) => {
        /// One measure of a replay. There is no overall score: a camera parked in the character's head would win it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Score { $($(#[doc = $help])+ $variant,)+ }

        impl Score {
            /// Every score, in the order of tables.
            pub const ALL: [Self; [$($key),+].len()] = [$(Self::$variant),+];

            /// Every score's key.
            pub const KEYS: &[&str] = &[$($key),+];

            /// Its name in files and flags.
            pub fn key(self) -> &'static str {
                match self { $(Self::$variant => $key,)+ }
            }

            /// Its name as people read it.
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)+ }
            }

            /// Empty for a count or a ratio.
            pub fn unit(self) -> &'static str {
                match self { $(Self::$variant => $unit,)+ }
            }

            /// What it measures.
            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => concat!($($help),+).trim_ascii(),)+ }
            }

            /// How many decimals it is shown with.
            pub fn decimals(self) -> usize {
                match self { $(Self::$variant => $decimals,)+ }
            }
        }
    };
}

scores! {
    /// Frames with the eye or the near plane inside or cutting anything visible but a ghost.
    ClippedFrames: "clipped_frames", "Clipped frames", "", 0;
    /// Time with a visible occluder on the line from pivot to eye.
    HiddenSeconds: "hidden_seconds", "Hidden", "s", 2;
    /// Time with a solid or slim object on the line from pivot to eye.
    ObscuredSeconds: "obscured_seconds", "Obscured", "s", 2;
    /// Steps of over 10 cm out of, or across, a solid; several in a row, the same way, are one. They are meant, so largest step and pops leave them out.
    SolidJumps: "solid_jumps", "Solid jumps", "", 0;
    /// The largest change of d in one frame.
    LargestStep: "largest_step", "Largest step", "m", 3;
    /// Frames in which d changes faster than 15 m/s.
    Pops: "pops", "Pops", "", 0;
    /// The largest sideways or upward move of the eye, or move of the pivot by itself, in one frame that the player did not ask for.
    LargestSwing: "largest_swing", "Largest swing", "m", 3;
    /// Time spent more than 10 cm short of the safe distance.
    LagSeconds: "lag_seconds", "Lag", "s", 2;
    /// Times that d turns round by more than 5 cm.
    Reversals: "reversals", "Reversals", "", 0;
    /// Mean d over mean safe distance. Well above 1, the camera spent time beyond a wall.
    RoomKept: "room_kept", "Room kept", "", 3;
    /// RMS of the eye's height less its centred 0.25 s average.
    HeightRipple: "height_ripple", "Height ripple", "m", 4;
    /// Times that d, or the pivot by itself, starts to move faster than 15 m/s, for a wanted distance of 4 m.
    Snaps: "snaps", "Snaps", "", 0;
    /// Falls of d by a sixteenth of the wanted distance or more.
    PullIns: "pull_ins", "Pull-ins", "", 0;
    /// Pull-ins for which, until a second after the lowest point, a plain spring arm never came in even half as far.
    NeedlessPullIns: "needless_pull_ins", "Needless pull-ins", "", 0;
    /// How far d moves in all.
    Travel: "travel", "Travel", "m", 1;
    /// Time in which d moves faster than 9 m/s, for a wanted distance of 4 m.
    RushedSeconds: "rushed_seconds", "Rushed", "s", 2;
    /// Time with d under 0.3 of the wanted distance while a plain spring arm has twice that.
    CrowdedSeconds: "crowded_seconds", "Crowded", "s", 2;
    /// Time in which the character fills over two thirds of the screen's middle ninth, faded or not.
    CoveredSeconds: "covered_seconds", "Covered", "s", 2;
    /// Time in which an obstacle has turned the view over 15° from the player's own.
    TurnedSeconds: "turned_seconds", "Turned", "s", 2;
}

impl Score {
    /// Which way it is better.
    pub fn better(self) -> Better {
        if self == Self::RoomKept { Better::Higher } else { Better::Lower }
    }

    /// A value as people read it, without its unit.
    pub fn show(self, value: f32) -> String {
        format!("{value:.*}", self.decimals())
    }

    /// Which of `values` are the best, as shown. None are if they all tie. Room kept is the better the nearer it is to
    /// 1, from either side.
    pub fn best_of(self, values: &[f32]) -> Vec<bool> {
        let badness = |&value: &f32| {
            let value = match self.better() {
                Better::Higher => (1.0 - value).abs(),
                Better::Lower => value,
            };
            (value * 10_f32.powi(self.decimals() as i32)).round()
        };
        let least = values.iter().map(badness).fold(f32::INFINITY, f32::min);
        let tie = values.iter().all(|value| badness(value) == least);
        values.iter().map(|value| !tie && badness(value) == least).collect()
    }
}
