//! Searching a tree of bounding boxes, and that search on rapier's own tree.

use glam::{DVec3, Vec3A};
use rapier3d::parry::partitioning::{Bvh, BvhLeafCost, BvhNode};

use super::convex::{Contact, Path};

/// Boxes in a tree are single precision, so they are widened by this, in metres.
pub(super) const ROUNDING: f32 = 0.002;

/// A tree of bounding boxes, whose leaves are numbered.
pub(crate) trait Tree {
    /// The first contact that `test` finds among the leaves along `path`. It is given the path up to the best so far.
    fn along_path<T>(
        &self,
        path: &Path,
        test: impl Fn(u32, &Path) -> Option<(Contact, T)>,
    ) -> Option<(Contact, T)>;

    /// The nearest contact that `test` finds among the leaves within `reach`. It is given the best distance so far.
    fn near_point<T>(
        &self,
        point: DVec3,
        reach: f64,
        test: impl Fn(u32, f64) -> Option<(Contact, T)>,
    ) -> Option<(Contact, T)>;
}

/// What a leaf's test found, ranked for rapier's search of the tree.
struct Found<T>(f32, (Contact, T));

impl<T> BvhLeafCost for Found<T> {
    fn cost(&self) -> f32 {
        self.0
    }
}

/// Metres along `path` for each metre on each axis. It is never infinite, which would give NaN for a box that starts
/// exactly at the origin.
pub(super) fn per_metre(path: &Path) -> Vec3A {
    let direction = path.direction.as_vec3a();
    direction.abs().max(Vec3A::splat(1e-20)).copysign(direction).recip()
}

impl Tree for Bvh {
    #[inline]
    fn along_path<T>(
        &self,
        path: &Path,
        test: impl Fn(u32, &Path) -> Option<(Contact, T)>,
    ) -> Option<(Contact, T)> {
        let (origin, per_metre) = (path.origin.as_vec3a(), per_metre(path));
        let reach = path.radius as f32 + ROUNDING;
        let (low, high) = (origin + reach, origin - reach);
        let enters_at = move |node: &BvhNode, _| {
            let (a, b) =
                ((Vec3A::from(node.mins()) - low) * per_metre, (Vec3A::from(node.maxs()) - high) * per_metre);
            let (enters, leaves) = (a.min(b).max(Vec3A::ZERO).max_element(), a.max(b).min_element());
            if enters > leaves { f32::MAX } else { enters }
        };
        let hit = |leaf, best: f32| {
            let found = test(leaf, &Path { length: path.length.min(best.into()), ..*path })?;
            Some(Found(found.0.distance as f32, found))
        };
        self.find_best(path.length as f32 + ROUNDING, enters_at, hit).map(|(_, found)| found.1)
    }

    #[inline]
    fn near_point<T>(
        &self,
        point: DVec3,
        reach: f64,
        test: impl Fn(u32, f64) -> Option<(Contact, T)>,
    ) -> Option<(Contact, T)> {
        let point = point.as_vec3a();
        let least_distance = move |node: &BvhNode, _| {
            let beyond = (Vec3A::from(node.mins()) - point).max(point - Vec3A::from(node.maxs()));
            // A box that holds the point may hold a shape that it is inside, at any depth.
            let squared = (beyond - ROUNDING).max(Vec3A::ZERO).length_squared();
            if squared > 0.0 { squared.sqrt() } else { f32::MIN }
        };
        let hit = |leaf, best: f32| {
            let found = test(leaf, reach.min(best.into())).filter(|found| found.0.distance < reach)?;
            Some(Found(found.0.distance as f32, found))
        };
        self.find_best(reach as f32 + ROUNDING, least_distance, hit).map(|(_, found)| found.1)
    }
}
