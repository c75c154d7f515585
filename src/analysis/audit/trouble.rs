//! The kinds of trouble that an audit finds.

/// What can be wrong at a spot, from the mildest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Trouble {
    Needless,
    Cramped,
    Obscured,
    Covered,
    Snap,
    Pop,
    Clip,
}

impl Trouble {
    pub const ALL: [Self; 7] =
        [Self::Needless, Self::Cramped, Self::Obscured, Self::Covered, Self::Snap, Self::Pop, Self::Clip];

    pub fn key(self) -> &'static str {
        ["needless", "cramped", "obscured", "covered", "snap", "pop", "clip"][self as usize]
    }

    /// What it means, with the way to cure it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Needless => {
                "The camera comes in for a wall that never comes. Make the object Solid, or lower the guard angle."
            }
            Self::Cramped => {
                "The camera has under a metre for half of a lap or more. Widen the place, or make its clutter Solid."
            }
            Self::Obscured => "A row of solids hides the character for much of the lap. Put a blocker there.",
            Self::Covered => {
                "The character fills the middle of the screen. Widen the place, or raise Lift and Side under Close."
            }
            Self::Snap => "The boom jumps on a walk. Make the object Solid or Slim, or raise the clip time.",
            Self::Pop => "The boom jumps in an orbit. Make the object Solid or Slim, or add whiskers.",
            Self::Clip => {
                "The camera cuts into it, or it hides the character. Check the sphere and the hard limit."
            }
        }
    }

    /// Puts one spot's `amount` of this trouble into words, with its unit.
    pub fn describe(self, amount: f32) -> String {
        match self {
            Self::Needless => format!("a pull-in of {amount:.2} m"),
            Self::Cramped => format!("{:.0}% of the lap", amount * 100.0),
            Self::Obscured => format!("hidden for {amount:.1} s"),
            Self::Covered => format!("covered for {amount:.1} s"),
            Self::Snap | Self::Pop => format!("a step of {amount:.2} m"),
            Self::Clip => format!("{amount:.0} frames"),
        }
    }
}
