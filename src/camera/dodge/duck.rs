//! How far the pivot has to sink towards the body: under a beam, into a crawl space, or through a jump.

use glam::Vec3;

use super::{Dodge, Need, Pace};
use crate::camera::boom::Boom;
use crate::camera::follow::Intent;
use crate::camera::level::{BARRIERS, Level};
use crate::camera::motion::Motion;
use crate::camera::tuning::{DODGE_TIME, GRAVITY, KNEE, PIVOT_MARGIN};

/// The pivot, without its shoulder offset, after the duck.
pub(super) struct Ducked {
    pub head: Vec3,
    /// The radius of a sphere at `head` that touches no barrier.
    pub room: f32,
    /// Where the head will be when the duck is done, and the room there.
    pub bound_for: Vec3,
    pub room_there: f32,
    /// The way that the head is free to go back.
    pub way_back: Vec3,
}

/// The line from the body up to where the head is asked to be.
#[derive(Clone, Copy)]
struct Neck {
    feet: Vec3,
    body: Vec3,
    head: Vec3,
    /// Metres of it that a barrier cuts off.
    short_by: f32,
    /// The sphere that fits at `head`, if that was found on the way.
    room: Option<f32>,
}

impl Neck {
    fn new(level: &Level<'_>, feet: Vec3, head: Vec3) -> Self {
        let (knee, radius) = (KNEE * level.size(), padded_radius(level));
        let (up, length) = (head - feet - Vec3::Y * knee).normalize_and_length();
        let overhead = level.sweep(feet + Vec3::Y * knee, up, length, 0.0, BARRIERS);
        let headroom = overhead.map_or(f32::INFINITY, |hit| knee + hit.distance * up.y.max(0.0));
        let body = feet + Vec3::Y * (1.8 * knee).min(headroom / 2.0);
        if overhead.is_none() && level.nearest(head, radius, BARRIERS).is_none() {
            return Self { feet, body, head, short_by: 0.0, room: Some(radius) };
        }
        let (share, _) =
            level.reach(body, head - body, level.fitting_radius(body, radius, BARRIERS), BARRIERS);
        Self { feet, body, head, short_by: (1.0 - share) * head.distance(body), room: None }
    }

    /// The head, sunk by `metres` down the neck and then down the body, until its sphere is on the floor.
    fn sunk(&self, level: &Level<'_>, metres: f32) -> Vec3 {
        let (down, length) = (self.body - self.head).normalize_and_length();
        let below = (metres - length).min(self.body.y - self.feet.y - padded_radius(level)).max(0.0);
        self.head + down * metres.min(length) - Vec3::Y * below
    }
}

fn padded_radius(level: &Level<'_>) -> f32 {
    level.profile.collision.sphere_radius * (1.0 + PIVOT_MARGIN)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Duck {
    /// How many metres the pivot has sunk below its usual height.
    sink: Dodge,
    /// Metres that the pivot hangs back while it sinks, having met an edge with no notice, and their direction.
    hang: Dodge,
    behind: Vec3,
    /// The head's last place relative to the feet, as asked for and as shown.
    last_asked: Vec3,
    last_shown: Option<Vec3>,
}

impl Duck {
    pub fn advance(
        &mut self,
        level: &Level<'_>,
        intent: &Intent,
        motion: &Motion,
        length: f32,
        pace: Pace,
        dt: f32,
    ) -> Ducked {
        let asked = intent.head - intent.feet;
        let risen = motion.walked.y + asked.y - std::mem::replace(&mut self.last_asked, asked).y;
        let own = Neck::new(level, intent.feet, intent.head);
        let soon = own.short_by.max(self.foreseen(level, intent, motion));
        let neck = self.hang_back(level, motion, own, dt);

        let stays_down =
            motion.airborne && risen > 0.0 && self.jump_would_pull_in(level, intent, motion, length);
        let mut now = neck.short_by;
        if stays_down {
            let in_sight = 1.2 * intent.most_lag - (level.profile.rig.pivot_height - asked.y);
            now = now.max((self.sink.amount() + risen).min(in_sight.max(self.sink.amount())));
        } else if risen < 0.0 && soon < self.sink.amount() {
            self.sink.relieve((-risen).min(self.sink.amount() - soon));
        }
        let need = Need { now, soon };
        let sunk = self.sink.advance(need, pace, dt);

        let fit = |at| level.fitting_radius(at, padded_radius(level), BARRIERS);
        let head = neck.sunk(level, sunk);
        let room = neck.room.filter(|_| sunk == 0.0).unwrap_or_else(|| fit(head));
        let bound_for = own.sunk(level, sunk.max(soon));
        self.last_shown = Some(head - intent.feet);
        Ducked {
            head,
            room,
            bound_for,
            room_there: if bound_for == head { room } else { fit(bound_for) },
            way_back: neck.sunk(level, sunk - self.sink.way_back(need)) - head,
        }
    }

    /// How far the head will have to sink where the character is going.
    fn foreseen(&self, level: &Level<'_>, intent: &Intent, motion: &Motion) -> f32 {
        let (velocity, knee) = (motion.gait.velocity(), KNEE * level.size());
        let Some(shown) = self.last_shown.filter(|_| velocity != Vec3::ZERO) else { return 0.0 };
        let short_by = |way: Vec3, height: f32| {
            let (_, stopped) = level.reach(intent.head.with_y(intent.feet.y + height), way, 0.0, BARRIERS);
            if stopped.is_some() {
                0.0
            } else {
                Neck::new(level, intent.feet + way, intent.head + way).short_by
            }
        };
        // A crawl space looks like a table until the character is nearer to it than anyone could stand.
        let (heading, step) = (velocity.normalize(), velocity.normalize() * knee * 0.65);
        let neck = intent.head - intent.feet - Vec3::Y * knee;
        if level.reach(intent.feet + step + Vec3::Y * knee, neck, 0.0, BARRIERS).1.is_some() {
            return short_by(step, knee);
        }
        // What is only as low as the head can be trusted from afar, if there is room for the chest beneath it.
        let (radius, way) = (level.profile.collision.sphere_radius, velocity * DODGE_TIME);
        let head = intent.feet + shown;
        if self.sink.amount() > 0.0 && level.nearest(head, radius, BARRIERS).is_some() {
            return 0.0;
        }
        match level.reach(head, way, radius, BARRIERS) {
            (share, Some(_)) => short_by(way * share + heading * 1.5 * padded_radius(level), 2.2 * knee),
            _ => 0.0,
        }
    }

    /// The neck to use this frame. It is the character's `own`, unless following that would drop the pivot in a snap.
    fn hang_back(&mut self, level: &Level<'_>, motion: &Motion, own: Neck, dt: f32) -> Neck {
        let (walked, size) = (motion.walked.with_y(0.0), level.size());
        let snaps =
            |neck: &Neck| neck.short_by > self.sink.amount() + (motion.walked.y.max(0.0) + 6.0 * size * dt);
        let stay = self.behind * self.hang.amount() - walked;
        let shifted = |by: Vec3| Neck::new(level, own.feet + by, own.head + by);
        let pace = Pace { give: 0.0, wait: 0.0, back: Some(DODGE_TIME) };
        let eased = self.hang.advance(Need::default(), pace, dt);
        let neck = if eased > 0.0 { shifted(self.behind * eased) } else { own };
        if !snaps(&neck) || stay == Vec3::ZERO || stay.length() > 1.5 * size {
            return neck;
        }
        let stayed = shifted(stay);
        let (knee, (behind, metres)) = (own.feet + Vec3::Y * KNEE * size, stay.normalize_and_length());
        if snaps(&stayed) || level.sweep(knee, behind, metres, 0.0, BARRIERS).is_some() {
            return neck;
        }
        (self.hang, self.behind) = (Dodge::default(), behind);
        self.hang.advance(Need { now: metres, soon: 0.0 }, pace, dt);
        stayed
    }

    /// Whether following the rest of a jump would cost the boom room that it keeps if the pivot stays down.
    fn jump_would_pull_in(&self, level: &Level<'_>, intent: &Intent, motion: &Motion, length: f32) -> bool {
        let Some(shown) = self.last_shown else { return false };
        let head = intent.feet + shown - Vec3::Y * motion.walked.y;
        let to_come = motion.gait.upward_speed().max(0.0).powi(2) / (2.0 * GRAVITY * level.size());
        let top = intent.feet.y + level.profile.rig.pivot_height + to_come;
        let low = level.boom(head, intent.look.direction());
        let way = Vec3::Y * (top - head.y).max(0.0);
        let (share, _) = level.reach(head, way, low.radius, level.walls());
        let room =
            |boom: &Boom| level.contact(boom, length, level.occluders).map_or(length, |hit| hit.distance);
        let raised = |share: f32| room(&Boom { pivot: head + way * share, ..low });
        let high = raised(share).min(raised(share / 2.0));
        high < 0.95 * length && high < 0.95 * room(&low)
    }
}
