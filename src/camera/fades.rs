//! Fading the character when the camera is close to it, and the props that hide it.

use glam::Vec3;

use super::ObjectId;
use super::frame::MOST_FADES;
use super::level::{Excluded, Level};
use super::props::PROPS;
use super::spring::blend;
use super::tuning::FADE;

#[derive(Clone, Debug)]
pub(super) struct Fades {
    pub character: f32,
    pub objects: [Option<(ObjectId, f32)>; MOST_FADES],
}

impl Default for Fades {
    fn default() -> Self {
        Self { character: 1.0, objects: [None; MOST_FADES] }
    }
}

impl Fades {
    /// Fades the character by the eye's distance from its body, taken as the line from its feet up to the pivot's height.
    pub fn character(&mut self, level: &Level<'_>, feet: Vec3, eye: Vec3, dt: f32) {
        let fades = &level.profile.fades;
        let body = feet + Vec3::Y * (eye.y - feet.y).min(level.profile.rig.pivot_height).max(0.0);
        let clear = (1.5 * eye.distance(body) / fades.character_distance - 0.5).clamp(0.0, 1.0);
        let goal = if fades.character { clear * clear * (3.0 - 2.0 * clear) } else { 1.0 };
        // Only coming back is eased: a fade out that lagged would show the inside of the character.
        self.character = (self.character + (goal - self.character) * blend(FADE, dt)).min(goal);
        if goal - self.character < 0.002 {
            self.character = goal;
        }
    }

    /// Fades the props between `pivot` and `eye`. With `any_near` false there are none.
    pub fn props(&mut self, level: &Level<'_>, any_near: bool, pivot: Vec3, eye: Vec3, dt: f32) {
        let fades = &level.profile.fades;
        let (sight, distance) = (eye - pivot).normalize_and_length();
        // The line of sight has a width, so that a fade starts just before the character is covered. It stops short of
        // the eye, where the camera may be resting against a solid that hides nothing.
        let radius = 0.2 * level.size();
        let (mut hiding, mut all_found) = (Excluded::new(), !(any_near && fades.solids));
        while !all_found && !hiding.is_full() && level.can_spare(1) {
            let hit = level.excluding(&hiding).sweep(pivot, sight, distance - radius, radius, PROPS);
            all_found = hit.is_none();
            hiding.extend(hit.map(|hit| hit.object));
        }
        for &object in &hiding {
            if !self.objects.iter().flatten().any(|fade| fade.0 == object)
                && let Some(slot) = self.objects.iter_mut().find(|slot| slot.is_none())
            {
                *slot = Some((object, 1.0));
            }
        }
        for slot in &mut self.objects {
            let Some((object, opacity)) = slot else { continue };
            let hides = hiding.contains(object);
            // One that there were no queries left to look for stays as it is.
            if hides || all_found || hiding.is_full() {
                *opacity += (if hides { fades.solid_opacity } else { 1.0 } - *opacity) * blend(FADE, dt);
            }
            if !hides && *opacity > 0.99 {
                *slot = None;
            }
        }
    }
}
