//! Everything that decides one picture of a scene.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;

use super::View;
use crate::analysis::Moment;
use crate::analysis::audit::Audit;
use crate::camera::{CollisionWorld, Filter, Hit, ObjectId};
use crate::scene::{Cheap, Object};
use crate::take::Stage;

/// An `Arc` that is equal only to its own clones, so that big things compare at no cost.
#[derive(Debug)]
pub struct Shared<T>(pub Arc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone, PartialEq)]
pub struct Shot {
    pub stage: Shared<Stage>,
    pub moment: Moment,
    pub view: View,
    /// What an outside view adds to the picture. `None` for the game view.
    pub outside: Option<Outside>,
    /// The sun casts shadows, and corners are shaded.
    pub shaded: bool,
}

/// What only an outside view shows.
#[derive(Clone, Default, PartialEq)]
pub struct Outside {
    pub selected: Cheap<BTreeSet<ObjectId>>,
    pub audit: Option<Shared<Audit>>,
    /// Indoors, what is above the character is left out.
    pub cut_away: bool,
}

impl Shot {
    /// The height of the character's head.
    pub(super) fn head(&self) -> Vec3 {
        let row = &self.moment.row;
        row.feet + Vec3::Y * row.body_height.unwrap_or(self.stage.scene().file.character.height)
    }

    /// The height above which the plan cuts everything away, and indoors the outside view cuts meshes away.
    pub(super) fn cut_height(&self) -> Option<f32> {
        self.outside.as_ref().filter(|outside| outside.cut_away)?;
        if self.view.is_plan() {
            return Some(self.head().y - 0.15 * (self.head().y - self.moment.row.feet.y));
        }
        let meshes =
            self.stage.world.at(self.moment.row.scene_t).only(|object| object.visible && object.is_mesh());
        let (towards_eye, distance) = (self.view.eye - self.head()).normalize_and_length();
        let ceiling = meshes.cast(self.head(), Vec3::Y, 30.0, 0.0).map(|hit| hit.distance);
        let covered =
            ceiling.or_else(|| meshes.cast(self.head(), towards_eye, distance, 0.0).map(|_| 1.0))?;
        Some(self.head().y + (covered - 0.05).min(0.7))
    }

    /// Where the boom meets what limits it, now or as a whisker foresees.
    pub(super) fn contact(&self) -> Vec3 {
        let (camera, moment) = (&self.moment.camera, &self.moment);
        let hits = moment.probes.iter().filter(|probe| probe.hit);
        let nearest = hits.min_by(|a, b| a.from.distance(a.to).total_cmp(&b.from.distance(b.to)));
        match nearest {
            _ if camera.safe_distance < camera.wanted_distance - 0.01 => {
                moment.pivot() + moment.level_look().direction() * camera.safe_distance
            }
            Some(probe) => probe.to,
            None => moment.eye(),
        }
    }

    /// The object that is seen in `direction`, and the point on it. What is cut away is not seen.
    pub fn pick(&self, direction: Vec3) -> Option<(Hit, Vec3)> {
        const FARTHEST: f32 = 1e6;
        let (world, eye) = (self.stage.world.at(self.moment.row.scene_t), self.view.eye);
        let to_cut =
            self.cut_height().map_or(0.0, |height| ((height - eye.y) / direction.y).clamp(0.0, FARTHEST));
        let cast = |from: Vec3, which: fn(&Object) -> bool| {
            world
                .only(which)
                .cast(from, direction, FARTHEST, 0.0)
                .map(|hit| (hit, from + direction * hit.distance))
        };
        let at_cut = eye + direction * to_cut;
        let shape = if self.view.is_plan() {
            let cut_through =
                world.only(|object| !object.is_mesh()).nearest(at_cut.into(), 0.01, &Filter::ALL);
            cut_through.map(|hit| (hit, at_cut)).or_else(|| cast(at_cut, |object| !object.is_mesh()))
        } else {
            cast(eye, |object| !object.is_mesh())
        };
        let hits = cast(at_cut, Object::is_mesh).into_iter().chain(shape);
        hits.min_by(|a, b| a.1.distance(eye).total_cmp(&b.1.distance(eye)))
    }
}
