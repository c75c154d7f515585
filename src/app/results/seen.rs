//! One camera on the frame that is shown.

use crate::analysis::{Fault, Moment};
use crate::profile::Profile;
use crate::render::Shared;
use crate::take::Stage;

/// What one profile's camera is doing on the frame that is shown.
pub struct Seen {
    pub stage: Shared<Stage>,
    pub profile: Profile,
    pub moment: Moment,
    /// The eye's latest places, oldest first, each with whether it follows a cut.
    pub trail: Vec<(glam::Vec3, bool)>,
    /// A fault on this frame or, in motion, just before it; and how much its mark has faded.
    pub fault: Option<(f32, Fault)>,
}
