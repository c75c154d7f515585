//! Finding a place on the boom where the sphere is free.

use arrayvec::ArrayVec;

use crate::camera::ObjectId;
use crate::camera::boom::Boom;
use crate::camera::level::{Excluded, Level};
use crate::camera::limit::Limit;
use crate::camera::tuning::{SKIN, SWEEP_ERROR};
use crate::camera::world::Layers;

/// How far beyond the boom, in metres, sized, the far side of a mesh is looked for.
const THICKEST_MESH: f32 = 30.0;

/// An object that the sphere overlaps, and how far it is at least to free space each way along the boom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstruction {
    pub object: ObjectId,
    inward: f32,
    outward: f32,
}

/// The boom, and what its sphere has to stay out of.
pub(crate) struct Overlap<'a> {
    level: Level<'a>,
    boom: Boom,
    layers: Layers,
    /// The stretches of the boom that lie inside meshes.
    insides: ArrayVec<(ObjectId, f32, f32), 8>,
}

impl<'a> Overlap<'a> {
    /// Looks at the first `length` metres of `boom`.
    pub fn new(level: &Level<'a>, boom: Boom, length: f32, layers: Layers) -> Self {
        let mut overlap = Self { level: level.keeping(6), boom, layers, insides: ArrayVec::new() };
        let mut crossed = Excluded::new();
        while let Some(hit) = level.excluding(&crossed).sweep(boom.pivot, boom.direction, length, 0.0, layers)
        {
            let known = overlap.level.can_spare(4)
                && overlap.add_insides(hit.object, hit.distance, length, &crossed).is_some();
            if !known || crossed.try_push(hit.object).is_err() {
                let end = end_of_crowd(level, &boom, &crossed, hit.distance, length, layers);
                overlap.insides.truncate(overlap.insides.capacity() - 1);
                overlap.insides.push((hit.object, hit.distance, end));
                break;
            }
        }
        Self { level: *level, ..overlap }
    }

    /// A mesh has no inside of its own. But the pivot is in free space, so the boom is inside from each odd face to
    /// the next. That holds for a crate with no bottom, and leaves the space behind a single quad free.
    ///
    /// An engine's triangles may face one way, so faces are gathered with rays in both directions.
    fn add_insides(&mut self, object: ObjectId, first: f32, length: f32, crossed: &Excluded) -> Option<()> {
        let (level, boom, layers) = (self.level, self.boom, self.layers);
        let past = surely_past(length);
        let has_its_own = level.excluding(crossed).nearest(boom.at(first + past), SKIN, layers);
        if has_its_own.is_some_and(|hit| hit.object == object && hit.distance <= 0.0) {
            return Some(());
        }
        let mut others = crossed.clone();
        let mut face_between = |from: f32, to: f32| {
            let sign = (to - from).signum();
            let ray = |level: &Level<'_>| {
                level.sweep(boom.at(from), boom.direction * sign, (to - from).abs(), 0.0, layers)
            };
            level.sweep_for(|hit| hit == object, &mut others, ray).map(|hit| from + sign * hit.distance)
        };
        let mut faces = ArrayVec::<f32, 16>::from_iter([first]);
        let mut from = first + past;
        while let Some(face) = (from < length).then(|| face_between(from, length)).flatten() {
            faces.try_push(face).ok()?;
            from = face + past;
        }
        from = length;
        while let Some(face) = (from > first + past).then(|| face_between(from, first + past)).flatten() {
            if faces.iter().any(|known| (known - face).abs() < past) {
                break; // It was met from the other side too, so the first rays saw every face.
            }
            faces.try_push(face).ok()?;
            from = face - past;
        }
        faces.sort_unstable_by(f32::total_cmp);
        let mut faces = faces.into_iter().peekable();
        while let Some(entry) = faces.next() {
            let (near, far) = (length.max(first + past), length + THICKEST_MESH * level.size());
            let goes_on = faces.peek().is_none()
                && face_between(near, far).or_else(|| face_between(far, near)).is_some();
            let Some(exit) = faces.peek().copied().or(goes_on.then_some(f32::INFINITY)) else { break };
            // The rays above step over the back of a thin panel. That only matters if the sphere fits behind it.
            let (before, after) = (entry - past, entry + past);
            let is_panel = exit - entry > 2.0 * boom.radius
                && face_between(after, before)
                    .is_some_and(|back| face_between(before, after).is_some_and(|front| back > front + SKIN));
            if !is_panel {
                faces.next();
                self.insides.try_push((object, entry, exit)).ok()?;
            }
        }
        level.can_spare(1).then_some(())
    }

    /// What the sphere overlaps or is inside at `distance`.
    pub fn obstruction(&self, distance: f32) -> Option<Obstruction> {
        self.within(distance, self.boom.radius - SKIN / 2.0)
    }

    fn within(&self, distance: f32, reach: f32) -> Option<Obstruction> {
        if let Some(&(object, from, to)) =
            self.insides.iter().find(|inside| (inside.1..inside.2).contains(&distance))
        {
            return Some(Obstruction {
                object,
                inward: distance - from + reach,
                outward: to - distance + reach,
            });
        }
        let hit = self.level.nearest(self.boom.at(distance), reach.max(SKIN / 2.0), self.layers)?;
        let depth = self.boom.radius - hit.distance;
        Some(Obstruction { object: hit.object, inward: depth, outward: depth })
    }

    /// The free place nearest to the obstructed `start`, going towards `end`, if one is found. The steps double, so
    /// a narrow gap far from `start` can be missed.
    pub fn free_towards(&self, start: f32, mut obstruction: Obstruction, end: f32) -> Option<Limit> {
        let (sign, radius) = ((end - start).signum(), self.boom.radius);
        let (mut distance, mut step) = (start, self.level.profile.collision.sphere_radius / 3.0);
        while distance != end {
            let jump = step.max(1.1 * if sign < 0.0 { obstruction.inward } else { obstruction.outward });
            let goes_on = jump < (end - distance).abs() && self.level.can_spare(3);
            distance = if goes_on { distance + sign * jump } else { end };
            step *= 2.0;
            if let Some(next) = self.within(distance, radius + if goes_on { SKIN } else { -SKIN / 2.0 }) {
                obstruction = next;
                continue;
            }
            // Slide back until the sphere all but touches, so that it rests at the same place every frame.
            let (back, way) = (self.boom.direction * -sign, (distance - start).abs());
            let hit = self.level.sweep(
                self.boom.at(distance),
                back,
                way,
                (radius - SKIN / 4.0).max(0.0),
                self.layers,
            );
            let slid = hit.map_or(0.0, |hit| (hit.distance - SKIN / 4.0).max(0.0));
            return Some(Limit::solid(
                distance - sign * slid,
                hit.map_or(obstruction.object, |hit| hit.object),
            ));
        }
        None
    }
}

/// Metres that take a ray past a face which a sweep of `length` has found.
fn surely_past(length: f32) -> f32 {
    4.0 * SKIN + 2.0 * SWEEP_ERROR * length
}

/// Where the boom is free again beyond `start`, for more objects than there are queries to tell apart: after the
/// last face, unless that one leads into a mesh.
fn end_of_crowd(
    level: &Level<'_>,
    boom: &Boom,
    known: &Excluded,
    start: f32,
    length: f32,
    layers: Layers,
) -> f32 {
    let ray = |level: &Level<'_>, from: f32, to: f32| {
        level.sweep(boom.at(from), boom.direction * (to - from).signum(), (to - from).abs(), 0.0, layers)
    };
    let crowd = level.excluding(known);
    let Some(last) = ray(&crowd, length, start) else { return f32::INFINITY };
    let end = length - last.distance;
    // The next face beyond the boom may be the far side of a mesh that the boom has entered.
    let may_be_crossed = |object| {
        let mut others = known.clone();
        let found = level.sweep_for(|hit| hit == object, &mut others, |level| ray(level, 0.0, length));
        found.is_some() || others.is_full() || !level.can_spare(1)
    };
    // Triangles that face one way are only met from outside, so the next one may also be a way in.
    let (from, far) = ((end + surely_past(length)).min(length), length + THICKEST_MESH * level.size());
    let leads_in = ray(&crowd, from, far).is_some_and(|next| {
        next.object == last.object || from + next.distance < length || may_be_crossed(next.object)
    });
    if leads_in { f32::INFINITY } else { end }
}
