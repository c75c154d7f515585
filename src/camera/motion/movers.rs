//! The objects that move near the character.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::camera::level::{BARRIERS, Level};
use crate::camera::tuning::FASTEST;
use crate::camera::{Mover, ObjectId};

/// The movers that an update knows of. If there are more than it holds, they are the nearest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Movers(ArrayVec<Mover, 32>);

impl Movers {
    pub fn gather(&mut self, level: &Level<'_>, feet: Vec3, wanted: f32) {
        // Whatever closes in faster than the camera can come in could not be met anyway.
        let farthest = wanted * (1.0 + FASTEST * level.profile.timing.clip_time);
        self.0.clear();
        if self.add(level, feet, farthest).is_none() {
            self.0.clear();
            let _ = [0.25 * wanted, 1.25 * wanted, farthest]
                .into_iter()
                .try_for_each(|reach| self.add(level, feet, reach));
        }
    }

    /// Adds those within `reach`. `None` if they do not all fit.
    fn add(&mut self, level: &Level<'_>, feet: Vec3, reach: f32) -> Option<()> {
        let mut all_fit = true;
        level.movers(feet, reach, level.occluders.with(BARRIERS), &mut |mover| {
            let is_finite =
                [mover.velocity, mover.centre, mover.spin].iter().all(|&it| Vec3::from(it).is_finite());
            if is_finite && self.find(mover.object).is_none() {
                all_fit &= self.0.try_push(mover).is_ok();
            }
        });
        all_fit.then_some(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn all(&self) -> &[Mover] {
        &self.0
    }

    pub fn find(&self, object: ObjectId) -> Option<&Mover> {
        self.0.iter().find(|mover| mover.object == object)
    }

    /// The velocity of `object` at `point`, in m/s.
    pub fn velocity_of(&self, object: ObjectId, point: Vec3) -> Vec3 {
        self.find(object).map_or(Vec3::ZERO, |mover| {
            let radians_a_second = Vec3::from(mover.spin) * 1_f32.to_radians();
            Vec3::from(mover.velocity) + radians_a_second.cross(point - Vec3::from(mover.centre))
        })
    }
}
