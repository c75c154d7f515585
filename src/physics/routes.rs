//! Ways across the reachable floor that keep clear of its edges, as a player does.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::floor::Floor;

/// The cost of a step between two footholds, and of a diagonal one.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
/// Within this many footholds of an edge a step costs more, the nearer the more.
const BERTH: u32 = 5;
/// A drop costs as much as this many steps, so stairs are taken where there are any.
const DROP: u32 = 40;

pub struct Routes<'a> {
    pub floor: &'a Floor,
    /// For each foothold: how many lie between it and the nearest edge, and whether the start can be reached from it.
    clearance: Vec<u32>,
    leads_back: Vec<bool>,
}

/// The cheapest ways from one foothold.
pub struct Reach {
    /// The footholds that were reached, nearest first.
    pub footholds: Vec<u32>,
    /// One more than the foothold before; zero if it was not reached.
    came_from: Vec<u32>,
}

impl<'a> Routes<'a> {
    pub fn new(floor: &'a Floor) -> Self {
        let count = floor.footholds.len();
        let is_level = |from: u32, way: usize| {
            floor.next(from, way).is_some_and(|to| floor.next(to, way ^ 2) == Some(from))
        };
        let mut queue: VecDeque<_> =
            (0..count as u32).filter(|&at| !(0..4).all(|way| is_level(at, way))).collect();
        let mut clearance = vec![u32::MAX; count];
        for &at in &queue {
            clearance[at as usize] = 0;
        }
        while let Some(at) = queue.pop_front() {
            for next in (0..4).filter(|&way| is_level(at, way)).filter_map(|way| floor.next(at, way)) {
                if clearance[next as usize] == u32::MAX {
                    clearance[next as usize] = clearance[at as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        let mut entered_from: Vec<(u32, u32)> = (0..count as u32)
            .flat_map(|at| (0..4).filter_map(move |way| Some((floor.next(at, way)?, at))))
            .collect();
        entered_from.sort_unstable();
        let (mut leads_back, mut pending) = (vec![false; count], vec![0; count.min(1)]);
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut leads_back[at as usize], true) {
                let ways_in = &entered_from[entered_from.partition_point(|way| way.0 < at)..];
                pending.extend(ways_in.iter().take_while(|way| way.0 == at).map(|way| way.1));
            }
        }
        // A start on a ledge is not worth coming back to.
        if 4 * leads_back.iter().filter(|&&does| does).count() < count {
            leads_back.fill(true);
        }
        Self { floor, clearance, leads_back }
    }

    /// Metres from a foothold to the nearest edge.
    pub fn room_at(&self, foothold: u32) -> f32 {
        self.clearance[foothold as usize] as f32 * self.floor.spacing
    }

    /// The ways from `start` to the nearest `most` footholds. They pass none that `is_barred`, and drop into no pit.
    pub fn reach(&self, start: u32, most: usize, is_barred: impl Fn(u32) -> bool) -> Reach {
        let floor = self.floor;
        let mut reach = Reach { footholds: Vec::new(), came_from: vec![0; floor.footholds.len()] };
        let (mut heap, is_trapped) =
            (BinaryHeap::from([Reverse((0, start, start))]), !self.leads_back[start as usize]);
        while let Some(Reverse((cost, at, from))) = heap.pop().filter(|_| reach.footholds.len() < most) {
            if reach.came_from[at as usize] != 0 {
                continue;
            }
            reach.came_from[at as usize] = from + 1;
            reach.footholds.push(at);
            for way in 0..4 {
                let (straight, turned) = (floor.next(at, way), (way + 1) % 4);
                let diagonal = straight.and_then(|next| floor.next(next, turned)).filter(|&corner| {
                    floor.next(at, turned).and_then(|next| floor.next(next, way)) == Some(corner)
                });
                let is_drop = straight.is_some_and(|next| floor.next(next, way ^ 2) != Some(at));
                let steps = [
                    (straight, if is_drop { DROP * STRAIGHT } else { STRAIGHT }),
                    (diagonal.filter(|_| self.clearance[at as usize] > 0), DIAGONAL),
                ];
                for (next, length) in steps.into_iter().filter_map(|(next, length)| Some((next?, length))) {
                    if reach.came_from[next as usize] == 0
                        && (is_trapped || self.leads_back[next as usize])
                        && !is_barred(next)
                    {
                        let nearness = BERTH.saturating_sub(self.clearance[next as usize]);
                        heap.push(Reverse((cost + length * (8 + nearness * nearness) / 8, next, at)));
                    }
                }
            }
        }
        reach
    }
}

impl Reach {
    /// The footholds from the start to `goal`, which was reached.
    pub fn way_to(&self, goal: u32) -> Vec<u32> {
        let before = |&at: &u32| Some(self.came_from[at as usize] - 1).filter(|&before| before != at);
        let mut way: Vec<_> = std::iter::successors(Some(goal), before).collect();
        way.reverse();
        way
    }
}
