//! Keeping the pivot out of walls, and the boom off them: the duck, the tuck, the shortened lead and the rise.
//!
//! Each only works out a [`Need`]. How the camera then gives way, waits and comes back is [`Dodge`]'s affair.

mod duck;
mod lead;
mod rise;
mod shift;
mod tuck;

use glam::{Vec2, Vec3};

use super::boom::Boom;
use super::follow::Intent;
use super::level::Level;
use super::limit::Limit;
use super::motion::Motion;
use super::pose::Pose;
use super::rig::Outlook;
use super::spring::Spring;
use super::tuning::{DODGE_TIME, SKIN, STAYED_FREE};
use duck::Duck;
pub(super) use rise::Rise;
use shift::Shift;

/// How far something has to give way: at once, and within the dodge time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Need {
    pub now: f32,
    pub soon: f32,
}

impl Need {
    pub fn most(self) -> f32 {
        self.now.max(self.soon)
    }
}

/// The times of a dodge, in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub give: f32,
    /// How long the need must have been gone before coming back.
    pub wait: f32,
    /// `None` while something else bars the way back.
    pub back: Option<f32>,
}

/// The one way in which the camera avoids anything other than by the boom's length.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dodge {
    amount: Spring,
    seconds_free: f32,
}

impl Dodge {
    /// Gives way by at least `need.now`, eases towards `need.soon`, and eases back once neither has asked for as
    /// much during the wait. So a row of obstacles is one dodge. Returns how far it has given way.
    pub fn advance(&mut self, need: Need, pace: Pace, dt: f32) -> f32 {
        self.seconds_free = if self.way_back(need) > 0.0 { self.seconds_free + dt } else { 0.0 };
        let (goal, amount) = (need.most(), &mut self.amount);
        if goal > amount.value {
            amount.advance(goal, pace.give, dt);
        } else {
            amount.speed = amount.speed.min(0.0);
            match pace.back.filter(|_| self.seconds_free >= pace.wait) {
                Some(seconds) => _ = amount.advance(goal, seconds, dt),
                None => amount.speed = 0.0,
            }
        }
        if amount.value < need.now {
            *amount = Spring { value: need.now, speed: amount.speed.max(0.0) };
        }
        amount.value
    }

    /// How far it will come back if `need` stays as it is. It does not set off for the last tenth.
    pub fn way_back(self, need: Need) -> f32 {
        let resting = self.amount.speed >= 0.0 && need.most() > 0.9 * self.amount.value;
        if resting { 0.0 } else { (self.amount.value - need.most()).max(0.0) }
    }

    pub fn amount(self) -> f32 {
        self.amount.value
    }

    /// Takes back `by` at once, for a dodge that the character's own move has made up.
    pub fn relieve(&mut self, by: f32) {
        self.amount.value = (self.amount.value - by).max(0.0);
    }
}

/// What the pivot's dodges remember from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Pivot {
    shift: Shift,
    /// Metres by which the lead is shortened.
    short_lead: Dodge,
    duck: Duck,
    /// Metres by which the shoulder offset is shortened.
    tuck: Dodge,
    /// The pivot stays where it is, because going back would swing the boom into a wall.
    barred: bool,
    /// The last frame's pivot relative to the feet, and the shoulder offset and the length of lead asked for then.
    last: (Vec3, f32, f32),
}

impl Pivot {
    /// `length` is the boom's on the last frame.
    pub fn advance(
        &mut self,
        level: &Level<'_>,
        intent: &Intent,
        motion: &Motion,
        length: f32,
        dt: f32,
    ) -> Pose {
        let back = (!self.barred).then_some(level.profile.timing.return_time);
        let pace = Pace { give: DODGE_TIME, wait: STAYED_FREE, back };
        let (last_pivot, last_shoulder, last_lead) = self.last;
        let (mut intent, waits_for) = self.shift.advance(level, intent, intent.feet + last_pivot, length, dt);

        // An offset that shrinks makes up for a dodge, so a swap from a tight side sets off at once.
        let (towards, lead) = intent.lead.normalize_and_length();
        self.short_lead.relieve((last_lead - lead).max(0.0));
        self.tuck.relieve((last_shoulder.abs() - intent.place.x * last_shoulder.signum()).max(0.0));
        let short_lead = self.short_lead.advance(lead::need(level, &intent, motion), pace, dt).min(lead);
        intent.head += towards * (lead - short_lead);
        let intent = &intent;
        let neck = self.duck.advance(level, intent, motion, length, pace, dt);

        let (side, offset) = (intent.look.right() * intent.place.x.signum(), intent.place.x.abs());
        let need = tuck::need(level, intent, motion, &neck);
        let tuck = self.tuck.advance(need, pace, dt).min(offset);
        let pivot = neck.head + side * (offset - tuck);
        let (radius, direction) = (level.profile.collision.sphere_radius, intent.look.direction());
        let boom = if offset == 0.0 && neck.room > radius + SKIN {
            Boom { pivot, direction, radius }
        } else {
            level.boom(pivot, direction)
        };

        let way_back = neck.way_back + side * self.tuck.way_back(need);
        let in_the_way = in_the_way_back(level, &boom, way_back, length);
        self.barred = in_the_way.is_some_and(|limit| limit.distance < 0.98 * length);
        self.last = (pivot - intent.feet, intent.place.x, lead);
        let Outlook { place: end, seconds } = intent.bound_for;
        let outlook =
            Outlook { place: end - Vec2::Y * intent.place.y, seconds: seconds.max(DODGE_TIME / 2.0) };
        Pose {
            boom,
            look: intent.look,
            head: neck.bound_for,
            room: neck.room_there,
            shoulder: (offset - tuck) * intent.place.x.signum(),
            granted: intent.place,
            outlook: (end.distance(intent.place) > SKIN).then_some(outlook),
            moved: neck.head - intent.head - side * tuck - towards * short_lead,
            // While the character moves, the boom clears the obstacle by itself.
            make_way: waits_for
                .or(in_the_way.filter(|_| motion.gait.velocity() == Vec3::ZERO && !motion.airborne)),
        }
    }
}

/// What would stop a boom of about `length` if its pivot moved by `way_back`: a beam that it is still under, say.
fn in_the_way_back(level: &Level<'_>, boom: &Boom, way_back: Vec3, length: f32) -> Option<Limit> {
    if way_back.length() < 0.01 * level.size() {
        return None;
    }
    let on_the_way = |share: f32| {
        let moved = Boom { pivot: boom.pivot + way_back * share, ..*boom };
        level
            .contact(&moved, 1.1 * length, level.occluders)
            .map(|hit| Limit::occluder(hit.distance, hit.object))
    };
    let limit = [0.33, 0.67, 1.0].into_iter().filter_map(on_the_way).reduce(Limit::min)?;
    Some(limit.at_least(level.least_length()))
}
