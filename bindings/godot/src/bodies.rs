//! The character's own bodies, and the bodies that move.

use boomlab::camera::{Mover, ObjectId};
use godot::classes::{CollisionObject3D, PhysicsBody3D};
use godot::prelude::*;

use crate::{all_of, to_godot};

/// The tree is searched again when its size has changed, but at most once in this many ticks.
const TICKS_BETWEEN_SEARCHES: u32 = 20;
/// A moving body is taken to reach this many metres from its origin.
const BODY_REACH: f32 = 25.0;

#[derive(Default)]
pub struct Bodies {
    own: Vec<Rid>,
    /// The bodies that can move, each with where it was on the last tick.
    mobile: Vec<(Gd<PhysicsBody3D>, Transform3D)>,
    movers: Vec<(Mover, InstanceId)>,
    /// The target and the count of nodes at the last search, and the ticks since.
    searched: Option<(InstanceId, i32)>,
    ticks: u32,
}

fn can_move(node: &Gd<Node>) -> bool {
    ["CharacterBody3D", "RigidBody3D", "AnimatableBody3D"].into_iter().any(|class| node.is_class(class))
}

/// The character's topmost node. A target may be a marker inside its body.
pub fn character_of(target: &Gd<Node3D>) -> Gd<Node> {
    let target: Gd<Node> = target.clone().upcast();
    let is_a_body = |node: &Gd<Node>| node.is_class("CharacterBody3D") || node.is_class("RigidBody3D");
    let above = std::iter::successors(Some(target.clone()), |node| node.get_parent()).find(is_a_body);
    above.filter(|_| all_of::<PhysicsBody3D>(&target).is_empty()).unwrap_or(target)
}

impl Bodies {
    pub fn advance(&mut self, target: &Gd<Node3D>, dt: f32) {
        let now = (target.instance_id(), target.get_tree().get_node_count());
        self.ticks = self.ticks.saturating_add(1);
        if self
            .searched
            .is_none_or(|last| last.0 != now.0 || (last.1 != now.1 && self.ticks >= TICKS_BETWEEN_SEARCHES))
        {
            self.search(target);
            (self.searched, self.ticks) = (Some(now), 0);
        }
        self.mobile.retain(|(body, _)| body.is_instance_valid() && body.is_inside_tree());
        self.movers.clear();
        for (body, last) in &mut self.mobile {
            let now = body.get_global_transform();
            let before = std::mem::replace(last, now);
            if now != before && dt > 0.0 {
                let turn = now.basis.orthonormalized().get_quaternion()
                    * before.basis.orthonormalized().get_quaternion().inverse();
                let spin = Vector3::new(turn.x, turn.y, turn.z) * (2.0 * turn.w.signum() / dt).to_degrees();
                let mover = Mover::new(
                    ObjectId(body.get_rid().to_u64()),
                    ((now.origin - before.origin) / dt).to_array(),
                );
                self.movers
                    .push((mover.with_spin(now.origin.to_array(), spin.to_array()), body.instance_id()));
            }
        }
    }

    /// Has the next tick look through the tree again, and take no body to have moved.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    fn search(&mut self, target: &Gd<Node3D>) {
        self.own =
            all_of::<CollisionObject3D>(&character_of(target)).iter().map(|body| body.get_rid()).collect();
        let known: std::collections::HashMap<_, _> =
            self.mobile.iter().map(|(body, last)| (body.instance_id_unchecked(), *last)).collect();
        let bodies = target
            .get_viewport()
            .into_iter()
            .flat_map(|viewport| all_of::<PhysicsBody3D>(&viewport.upcast()));
        let mobile =
            bodies.filter(|body| can_move(&body.clone().upcast()) && !self.own.contains(&body.get_rid()));
        self.mobile = mobile
            .map(|body| {
                (
                    body.clone(),
                    known.get(&body.instance_id()).copied().unwrap_or_else(|| body.get_global_transform()),
                )
            })
            .collect();
    }

    pub fn own(&self) -> &[Rid] {
        &self.own
    }

    pub fn movers_near(&self, point: Vector3, reach: f32) -> impl Iterator<Item = (Mover, InstanceId)> {
        self.movers
            .iter()
            .copied()
            .filter(move |(mover, _)| to_godot(mover.centre).distance_to(point) < reach + BODY_REACH)
    }
}
