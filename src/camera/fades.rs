//! Stage 8: fading the character when the camera is close, and the solids that hide it.

use glam::Vec3;

use super::frame::MOST_FADES;
use super::level::Level;
use super::spring::blend;
use super::world::Layers;
use super::{CollisionWorld, Filter, ObjectId, Sweep};

/// The time constant of a fade, in seconds.
const FADE: f32 = 0.06;
/// Half the width, in metres, of the line of sight. It starts a fade just before the character is covered.
const SIGHT_RADIUS: f32 = 0.2;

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
    pub fn advance<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        pivot: Vec3,
        eye: Vec3,
        dt: f32,
    ) {
        let fades = &level.profile.fades;
        let (sight, distance) = (eye - pivot).normalize_and_length();
        let closed = blend(FADE, dt);

        let nearness = (1.5 * distance / fades.character_distance - 0.5).clamp(0.0, 1.0);
        let goal = if fades.character { nearness * nearness * (3.0 - 2.0 * nearness) } else { 1.0 };
        self.character += (goal - self.character) * closed;
        if (goal - self.character).abs() < 0.002 {
            self.character = goal;
        }

        let mut hiding = [ObjectId(0); MOST_FADES];
        let mut count = 0;
        // It stops short of the eye, where the camera may be resting against a solid that hides nothing.
        let line = Sweep::new(pivot, sight, distance - SIGHT_RADIUS, SIGHT_RADIUS);
        while fades.solids && count < MOST_FADES && line.length > 0.0 {
            let filter =
                Filter { except: &hiding[..count], ..level.filter(Layers::SOLID.with(Layers::SLIM)) };
            let Some(hit) = level.world().sweep(&line, &filter) else { break };
            hiding[count] = hit.object;
            count += 1;
        }
        for &object in &hiding[..count] {
            if !self.objects.iter().flatten().any(|fade| fade.0 == object)
                && let Some(slot) = self.objects.iter_mut().find(|slot| slot.is_none())
            {
                *slot = Some((object, 1.0));
            }
        }
        for slot in &mut self.objects {
            let Some((object, opacity)) = slot else { continue };
            let hides = hiding[..count].contains(object);
            *opacity += (if hides { fades.solid_opacity } else { 1.0 } - *opacity) * closed;
            if !hides && *opacity > 0.99 {
                *slot = None;
            }
        }
    }
}
