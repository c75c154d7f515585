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
    /// As long as an obstacle allows.
    Blocked,
    /// There is room, but the return has to wait.
    Holding,
    /// Growing back.
    Returning,
}
