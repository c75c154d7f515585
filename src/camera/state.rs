//! The states of the boom.

/// What the boom is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// At the wanted distance.
    #[default]
    Free,
    /// Shrinking for an obstacle.
    PullingIn,
    /// An obstacle holds the boom short of the wanted distance.
    Blocked,
    /// There is room, but the return has to wait.
    Holding,
    /// Growing back.
    Returning,
}
