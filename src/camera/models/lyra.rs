//! A model of the third-person camera of Unreal's Lyra sample.

use super::{Eased, Step, stopped_by};
use crate::camera::Sweep;
use crate::camera::limit::{Limit, Rule};

/// The side rays: degrees to the right, degrees up, and the frames that each sleeps after a miss.
const RAYS: [(f32, f32, u8); 6] =
    [(16.0, 0.0, 3), (-16.0, 0.0, 3), (32.0, 0.0, 5), (-32.0, 0.0, 5), (0.0, 20.0, 4), (0.0, -20.0, 4)];
/// Metres taken off every hit.
const PUSH_OUT: f32 = 0.02;

#[derive(Clone, Debug, Default)]
pub(super) struct Feelers {
    /// The boom's length as a share of the wanted distance.
    share: f32,
    frames_asleep: [u8; RAYS.len()],
}

impl Feelers {
    pub fn advance(&mut self, step: &mut Step<'_>) -> Eased {
        let (boom, wanted) = (step.boom, step.wanted.max(0.001));
        let pushed_out = |limit: Limit| Limit { distance: (limit.distance - PUSH_OUT).max(0.0), ..limit };
        let centre = if step.safe.object.is_some() { pushed_out(step.safe) } else { step.safe };
        let mut least = centre;
        for (&(right, up, sleep), asleep) in RAYS.iter().zip(&mut self.frames_asleep) {
            if *asleep > 0 {
                *asleep -= 1;
                continue;
            }
            let side = if up == 0.0 { step.look.right() } else { step.look.up() };
            // With a shoulder offset the boom is slanted, and the camera's right is not square to it.
            let side = side.reject_from_normalized(boom.direction).normalize_or(side);
            let (sin, cos) = (right + up).to_radians().sin_cos();
            match step.cast(Sweep::new(boom.pivot, boom.direction * cos + side * sin, wanted, 0.0)) {
                Some(hit) => least = least.min(pushed_out(stopped_by(hit, hit.distance).by(Rule::Fan))),
                None => *asleep = sleep,
            }
        }

        let timing = &step.level.profile.timing;
        let (hard, soft) = (centre.distance / wanted, least.distance / wanted);
        let towards_soft =
            |seconds: f32, dt: f32| self.share + (soft - self.share) * (dt / seconds.max(1e-6)).min(1.0);
        self.share = match step.dt {
            None => soft,
            Some(dt) if self.share < soft => towards_soft(timing.return_time, dt),
            Some(_) if self.share > hard => hard,
            Some(dt) => towards_soft(timing.clip_time, dt),
        };
        Eased { length: self.share * wanted, goal: least }
    }
}
