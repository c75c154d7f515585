//! Where the player asks the pivot to be, before any obstacle has a say.

use glam::{Vec2, Vec3};

use super::boom::Look;
use super::motion::Motion;
use super::rig::Outlook;
use super::spring::{Spring, blend};
use super::tuning::{FADE, LEAD_EASE, MOST_LAG};
use crate::profile::{self, Profile};

/// What the player asks for this frame. It owes nothing to the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Intent {
    pub feet: Vec3,
    /// The pivot without its shoulder offset or its lead.
    pub head: Vec3,
    /// The shoulder offset in `x`, to the camera's right, and the height in `y` that `head` has when at rest.
    pub place: Vec2,
    pub bound_for: Outlook,
    /// How far the pivot runs ahead of the character.
    pub lead: Vec3,
    pub look: Look,
    /// The most metres by which the pivot may trail the character in height and leave it on the screen.
    pub most_lag: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chase {
    follow: Follow,
    /// How far the pivot leads the character, along x and along z.
    lead: [Spring; 2],
    /// The boom's length, smoothed so that a snap does not throw the pivot as well.
    recent_length: f32,
}

impl Chase {
    /// `length` is the boom's on the last frame.
    pub fn advance(
        &mut self,
        profile: &Profile,
        (look, bound_for): (Look, Outlook),
        motion: &Motion,
        length: f32,
        dt: f32,
    ) -> Intent {
        self.recent_length += (length - self.recent_length) * blend(FADE, dt);
        let most_lag = MOST_LAG * self.recent_length;
        // The screen is about twice as wide as it is high.
        let most = Vec3::new(2.0, 1.0, 2.0) * most_lag;
        let goal = (motion.gait.velocity().with_y(0.0) * profile.rig.lead_time).clamp_length_max(most.x);
        let [x, z] = &mut self.lead;
        let lead = Vec3::new(x.follow(goal.x, LEAD_EASE, dt), 0.0, z.follow(goal.z, LEAD_EASE, dt));
        Intent {
            feet: motion.feet,
            head: motion.feet + self.follow.head(&profile.rig, motion.walked, most, dt),
            place: Vec2::new(profile.rig.shoulder_offset, profile.rig.pivot_height),
            bound_for,
            lead: lead.clamp_length_max(most.x),
            look,
            most_lag,
        }
    }
}

/// The eased following of the character. It is kept as a lag and not as a position, so that it is as precise far
/// from the origin as near it.
#[derive(Clone, Debug, Default)]
pub(super) struct Follow {
    lag: [Spring; 3],
}

impl Follow {
    /// From the feet to the pivot, after the character has `moved`. It trails by at most `most` metres on each axis.
    pub fn head(&mut self, rig: &profile::Rig, moved: Vec3, most: Vec3, dt: f32) -> Vec3 {
        let seconds = [rig.follow_time, rig.height_time, rig.follow_time];
        let lag = Vec3::from_array(std::array::from_fn(|axis| {
            // Half of the move before easing and half after, as if it had been spread over the frame.
            let spring = &mut self.lag[axis];
            let half = if seconds[axis] > dt { moved[axis] / 2.0 } else { 0.0 };
            spring.value -= moved[axis] - half;
            spring.follow(0.0, seconds[axis], dt);
            spring.value = (spring.value - half).max(-most[axis]).min(most[axis]);
            spring.value
        }));
        lag + Vec3::Y * rig.pivot_height
    }
}
