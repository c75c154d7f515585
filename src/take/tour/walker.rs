//! The stick of a tour: it chooses far goals, follows the way to each, and gets round what it is stuck on.

use std::collections::HashSet;

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::physics::Routes;
use crate::scene::Body;

/// A goal is the farthest from the earlier ones, of this many that are drawn.
const DRAWN: usize = 10;
const REMEMBERED_GOALS: usize = 6;
/// When the next foothold is this many frames late the character jumps, and after this many it looks for another way.
const STUCK: (u32, u32) = (10, 65);
/// The stick is aimed, and the eyes look, at most this many footholds along the way.
const AIM: usize = 9;
const LOOK: usize = 16;

pub struct Walker<'a> {
    routes: &'a Routes<'a>,
    radius: f32,
    range: usize,
    rng: Rng,
    /// The footholds to the goal, and the index of the one that has been reached.
    way: Vec<u32>,
    reached: usize,
    idle_frames: u32,
    /// How many frames the way to the next foothold may take.
    due_frames: u32,
    /// Footholds that the character turned out not to get to.
    barred: HashSet<u32>,
    goals: Vec<Vec3>,
}

impl<'a> Walker<'a> {
    pub fn new(routes: &'a Routes<'a>, body: &Body, start: u32, range: usize, rng: Rng) -> Self {
        let goals = vec![routes.floor.footholds[start as usize].feet];
        let mut walker = Self {
            routes,
            radius: body.radius,
            range,
            rng,
            way: Vec::new(),
            reached: 0,
            idle_frames: 0,
            due_frames: (2.0 * routes.floor.spacing / body.walk_speed * crate::take::HZ as f32) as u32,
            barred: HashSet::new(),
            goals,
        };
        walker.plan(start);
        walker
    }

    fn place(&self, index: usize) -> Vec3 {
        self.routes.floor.footholds[self.way[index.min(self.way.len() - 1)] as usize].feet
    }

    fn plan(&mut self, start: u32) {
        let (routes, mut reach) =
            (self.routes, self.routes.reach(start, self.range, |at| self.barred.contains(&at)));
        if reach.footholds.len() < LOOK && !self.barred.is_empty() {
            self.barred.clear();
            reach = routes.reach(start, self.range, |_| false);
        }
        let feet = |at: u32| routes.floor.footholds[at as usize].feet;
        let worth = |&at: &u32| {
            // Another storey is a far part, though it may be right overhead.
            let apart = |goal: &Vec3| ((feet(at) - goal) * Vec3::new(1.0, 3.0, 1.0)).length();
            let nearest = self.goals.iter().rev().take(REMEMBERED_GOALS).map(apart).fold(f32::MAX, f32::min);
            nearest * (0.3 + (routes.room_at(at) / (3.0 * self.radius)).min(1.0))
        };
        let far = &reach.footholds[reach.footholds.len() / 3..];
        let goal = (0..DRAWN)
            .filter_map(|_| self.rng.choice(far).copied())
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))
            .unwrap_or(start);
        self.goals.push(feet(goal));
        (self.way, self.reached, self.idle_frames) = (reach.way_to(goal), 0, 0);
    }

    /// The push on the stick, as x and z, and whether to jump.
    pub fn steer(&mut self, feet: Vec3) -> (Vec2, bool) {
        let off = |index: &usize| self.place(*index).distance(feet);
        let nearest = (self.reached..self.way.len())
            .take(AIM)
            .min_by(|a, b| off(a).total_cmp(&off(b)))
            .unwrap_or(self.reached);
        self.idle_frames = if nearest > self.reached { 0 } else { self.idle_frames + 1 };
        self.reached = nearest;
        if self.idle_frames > self.due_frames + STUCK.1 {
            self.barred.extend(self.way[self.reached..].iter().skip(1).take(3));
            self.plan(self.routes.floor.nearest(feet).unwrap_or(self.way[self.reached]));
        } else if self.reached + 2 >= self.way.len() && self.way.len() > 1 {
            self.plan(self.way[self.reached]);
        }
        // In the open it cuts corners, and in a door it keeps to the footholds.
        let room = self.way[self.reached..]
            .iter()
            .take(4)
            .map(|&at| self.routes.room_at(at))
            .fold(f32::MAX, f32::min);
        let ahead = (2 + (1.5 * room / self.routes.floor.spacing).min(AIM as f32) as usize).min(AIM);
        let push = (self.place(self.reached + ahead) - feet).xz();
        if self.way.len() > 1 {
            (push.normalize_or_zero(), self.idle_frames == self.due_frames + STUCK.0)
        } else {
            (Vec2::ZERO, false)
        }
    }

    /// The way from `feet` to where a player would be looking, as x and z.
    pub fn way_ahead(&self, feet: Vec3) -> Vec2 {
        (self.place(self.reached + LOOK) - feet).xz()
    }
}
