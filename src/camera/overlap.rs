//! Stage 7: finding a place on the boom where the sphere is free.

use super::boom::Boom;
use super::frame::{Limit, Rule};
use super::level::SKIN;
use super::{CollisionWorld, Filter, ObjectId, Sweep};

/// The most objects along one boom that are checked for holding the camera.
const MOST_CROSSED: usize = 8;
/// The most faces of one mesh that are counted along the boom.
const MOST_FACES: usize = 16;
/// How far beyond the camera, in metres, the far side of a mesh is looked for.
const THICKEST_MESH: f32 = 30.0;
/// A search along the boom moves by at least the first of these, growing to the second. In metres.
const SEARCH_STEPS: (f32, f32) = (0.04, 0.25);

/// In metres, and in seconds.
const ROOM_TO_SPARE: f32 = 0.15;
const STAYED_OPEN: f32 = 0.7;

/// An object that the sphere overlaps, and how far it is at least to free space each way along the boom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstruction {
    pub object: ObjectId,
    inward: f32,
    outward: f32,
}

/// The boom, and what its sphere has to stay out of.
pub(crate) struct Overlap<'a, W: ?Sized> {
    pub world: &'a W,
    pub filter: Filter<'a>,
    pub boom: Boom,
}

impl<W: CollisionWorld + ?Sized> Overlap<'_, W> {
    /// What the sphere overlaps or is inside at `distance`.
    pub fn obstruction(&self, distance: f32) -> Option<Obstruction> {
        let reach = (self.boom.radius - SKIN / 2.0).max(SKIN / 2.0);
        match self.world.nearest(self.boom.at(distance).into(), reach, &self.filter) {
            Some(hit) => {
                let depth = self.boom.radius - hit.distance;
                Some(Obstruction { object: hit.object, inward: depth, outward: depth })
            }
            None => self.enclosing_mesh(distance),
        }
    }

    /// A mesh has no inside of its own. But the pivot is in free space, so the camera is inside a mesh if the
    /// boom has crossed it an odd number of times and it has another face beyond. That holds for a crate
    /// with no bottom, and leaves the space behind a single quad free.
    fn enclosing_mesh(&self, distance: f32) -> Option<Obstruction> {
        let ray = |from: f32, to: f32, filter: &Filter<'_>| {
            let hit = self
                .world
                .sweep(&Sweep::new(self.boom.at(from), self.boom.direction, to - from, 0.0), filter)?;
            Some((hit.object, from + hit.distance))
        };
        let mut crossed = [ObjectId(0); MOST_CROSSED];
        for count in 0..MOST_CROSSED {
            let (object, mut face) =
                ray(0.0, distance, &Filter { except: &crossed[..count], ..self.filter })?;
            crossed[count] = object;
            let only = self.filter.only(object);
            let just_past = |face: f32| face + 4.0 * SKIN;
            if self
                .world
                .nearest(self.boom.at(just_past(face)).into(), SKIN, &only)
                .is_some_and(|hit| hit.distance <= 0.0)
            {
                continue; // A shape with an inside, which the plain test would have found.
            }
            for faces in 1..=MOST_FACES {
                let Some((_, next)) = ray(just_past(face), distance + THICKEST_MESH, &only) else { break };
                if next > distance {
                    if faces % 2 == 1 {
                        return Some(Obstruction {
                            object,
                            inward: distance - face,
                            outward: next - distance,
                        });
                    }
                    break;
                }
                face = next;
            }
        }
        None
    }

    /// The farthest free place short of `distance`, if `distance` itself is not free.
    pub fn farthest_free(&self, distance: f32) -> Option<Limit> {
        self.free_towards(distance, self.obstruction(distance)?, 0.0)
    }

    /// The free place nearest to the obstructed `start`, going towards `end`, if there is one.
    fn free_towards(&self, start: f32, mut obstruction: Obstruction, end: f32) -> Option<Limit> {
        let sign = (end - start).signum();
        let (mut distance, mut step) = (start, SEARCH_STEPS.0);
        while distance != end {
            let last = distance;
            let jump = step.max(if sign < 0.0 { obstruction.inward } else { obstruction.outward });
            distance = if jump < (end - distance).abs() { distance + sign * jump } else { end };
            step = (step * 1.5).min(SEARCH_STEPS.1);
            if let Some(next) = self.obstruction(distance) {
                obstruction = next;
                continue;
            }
            // Slide back until the sphere all but touches, so that it rests at the same place every frame.
            let back = Sweep::new(
                self.boom.at(distance),
                self.boom.direction * -sign,
                (distance - last).abs(),
                self.boom.radius,
            );
            let hit = self.world.sweep(&back, &self.filter);
            return Some(Limit {
                distance: distance - sign * hit.map_or(0.0, |hit| hit.distance),
                rule: Rule::Overlap,
                object: Some(hit.map_or(obstruction.object, |hit| hit.object)),
            });
        }
        None
    }
}

/// Decides when to jump across an object. With the far side only just free, a sway of a millimetre would throw the
/// camera to and fro; so it takes room to spare, or a far side that has stayed free for a while.
#[derive(Clone, Debug, Default)]
pub(super) struct Crossing {
    seconds_open: f32,
}

impl Crossing {
    /// Where the camera has to go if `distance` is not free: across the object if it has grown from `shown` and there is
    /// room before `ceiling`, else in to the farthest free place.
    pub fn resolve<W: CollisionWorld + ?Sized>(
        &mut self,
        overlap: &Overlap<'_, W>,
        distance: f32,
        shown: f32,
        ceiling: f32,
        dt: f32,
    ) -> Option<Limit> {
        let obstruction = overlap.obstruction(distance)?;
        let growing = distance > shown;
        let across = overlap.free_towards(distance, obstruction, ceiling.max(distance));
        self.seconds_open = if across.is_some() { self.seconds_open + dt } else { 0.0 };
        let sure = across.filter(|far| {
            growing && (far.distance <= ceiling - ROOM_TO_SPARE || self.seconds_open >= STAYED_OPEN)
        });
        if sure.is_some() {
            self.seconds_open = 0.0;
        }
        // Where it just was comes first, since a search could step over a gap that narrow.
        let inward = |end: f32| overlap.free_towards(distance, obstruction, end);
        let free = sure.or_else(|| inward(shown.min(distance))).or_else(|| inward(0.0)).or(across);
        // With no room for the sphere anywhere, the pivot is the best place left.
        Some(free.unwrap_or(Limit { distance: 0.0, rule: Rule::Overlap, object: Some(obstruction.object) }))
    }
}
