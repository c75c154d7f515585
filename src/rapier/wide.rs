//! A fixed tree of boxes with four children to a node, which are tested at once.
//!
//! Searching a level's tree is most of what an update costs, and rapier's own tests its boxes one by one.

use glam::{DVec3, Vec4};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhNodeIndex, TraversalAction};

use super::convex::{Contact, Path};
use super::tree::{ROUNDING, Tree, per_metre};

/// Marks a child that is a leaf, and not a node.
const LEAF: u32 = 1 << 31;

/// The boxes of up to four children. Each lane of its vectors belongs to one child.
#[derive(Clone, Copy)]
struct Node {
    mins: [Vec4; 3],
    maxs: [Vec4; 3],
    /// The least cost of each lane: `f32::MAX` where there is no child.
    floor: Vec4,
    children: [u32; 4],
}

/// A tree whose boxes are tested four at a time. Its root is the last node.
pub(crate) struct WideTree(Vec<Node>);

impl WideTree {
    /// A leaf's number is the index of its box.
    pub fn new(boxes: &[Aabb]) -> Self {
        let (binary, mut tree) = (Bvh::from_leaves(BvhBuildStrategy::Binned, boxes), Self(Vec::new()));
        tree.add(&binary, None);
        tree
    }

    /// Adds the node for `parent` of `binary`, by opening its biggest children until it has four.
    fn add(&mut self, binary: &Bvh, parent: Option<BvhNodeIndex>) -> u32 {
        let mut children = children_of(binary, parent);
        while children.len() < 4 {
            let area = |&at: &usize| children[at].0.aabb().half_area();
            let inner = (0..children.len()).filter(|&at| !children[at].0.is_leaf());
            let Some(biggest) = inner.max_by(|a, b| area(a).total_cmp(&area(b))) else { break };
            let (_, opened) = children.swap_remove(biggest);
            children.extend(children_of(binary, Some(opened)));
        }
        let mut node =
            Node { mins: [Vec4::ZERO; 3], maxs: [Vec4::ZERO; 3], floor: Vec4::MAX, children: [LEAF; 4] };
        for (lane, (child, index)) in children.into_iter().enumerate() {
            for axis in 0..3 {
                (node.mins[axis][lane], node.maxs[axis][lane]) = (child.mins()[axis], child.maxs()[axis]);
            }
            node.floor[lane] = f32::MIN;
            node.children[lane] =
                child.leaf_data().map_or_else(|| self.add(binary, Some(index)), |leaf| leaf | LEAF);
        }
        self.0.push(node);
        self.0.len() as u32 - 1
    }

    /// The contact of least distance, below `most`, that `test` finds. Boxes are visited in order of their `costs`.
    #[inline]
    fn least<T>(
        &self,
        most: f32,
        costs: impl Fn(&Node) -> Vec4,
        test: impl Fn(u32, f32) -> Option<(Contact, T)>,
    ) -> Option<(Contact, T)> {
        let (mut best, mut distance) = (None, most);
        self.visit(self.0.len() - 1, &mut distance, &costs, &mut |leaf, distance| {
            if let Some(found) = test(leaf, *distance).filter(|found| (found.0.distance as f32) < *distance) {
                (*distance, best) = (found.0.distance as f32, Some(found));
            }
        });
        best
    }

    fn visit(
        &self,
        index: usize,
        best: &mut f32,
        costs: &impl Fn(&Node) -> Vec4,
        leaf: &mut impl FnMut(u32, &mut f32),
    ) {
        let node = &self.0[index];
        let costs_here = costs(node).max(node.floor);
        let (mut waiting, cost) = (costs_here.cmplt(Vec4::splat(*best)).bitmask(), costs_here.to_array());
        while waiting != 0 {
            let (mut lane, mut others) = (waiting.trailing_zeros() as usize % 4, waiting & (waiting - 1));
            while others != 0 {
                let other = others.trailing_zeros() as usize % 4;
                lane = if cost[other] < cost[lane] { other } else { lane };
                others &= others - 1;
            }
            waiting &= !(1 << lane);
            match node.children[lane] {
                _ if cost[lane] >= *best => return,
                child if child & LEAF == 0 => self.visit(child as usize, best, costs, leaf),
                child => leaf(child & !LEAF, best),
            }
        }
    }
}

/// The children of `parent`, or of the root.
fn children_of(binary: &Bvh, parent: Option<BvhNodeIndex>) -> Vec<(BvhNode, BvhNodeIndex)> {
    let mut children = Vec::with_capacity(4);
    binary.traverse_indexed(parent, |node, index| {
        if Some(index) == parent {
            return TraversalAction::Continue;
        }
        children.push((*node, index));
        TraversalAction::Prune
    });
    children
}

impl Tree for WideTree {
    #[inline]
    fn along_path<T>(
        &self,
        path: &Path,
        test: impl Fn(u32, &Path) -> Option<(Contact, T)>,
    ) -> Option<(Contact, T)> {
        let (origin, reach) = (path.origin.as_vec3a(), path.radius as f32 + ROUNDING);
        let [low, high, per_metre] =
            [origin + reach, origin - reach, per_metre(path)].map(|it| it.to_array().map(Vec4::splat));
        let enters_at = |node: &Node| {
            let (mut enters, mut leaves) = (Vec4::ZERO, Vec4::MAX);
            for axis in 0..3 {
                let a = (node.mins[axis] - low[axis]) * per_metre[axis];
                let b = (node.maxs[axis] - high[axis]) * per_metre[axis];
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            }
            Vec4::select(enters.cmpgt(leaves), Vec4::MAX, enters)
        };
        self.least(path.length as f32 + ROUNDING, enters_at, |leaf, best| {
            test(leaf, &Path { length: path.length.min(best.into()), ..*path })
        })
    }

    #[inline]
    fn near_point<T>(
        &self,
        point: DVec3,
        reach: f64,
        test: impl Fn(u32, f64) -> Option<(Contact, T)>,
    ) -> Option<(Contact, T)> {
        let point = point.as_vec3().to_array().map(Vec4::splat);
        let least_distance = |node: &Node| {
            let beyond = |axis: usize| (node.mins[axis] - point[axis]).max(point[axis] - node.maxs[axis]);
            let [x, y, z] = [0, 1, 2].map(|axis| (beyond(axis) - ROUNDING).max(Vec4::ZERO));
            let squared = x * x + y * y + z * z;
            // A box that holds the point may hold a shape that it is inside, at any depth.
            Vec4::select(squared.cmpgt(Vec4::ZERO), squared.map(f32::sqrt), Vec4::MIN)
        };
        self.least(reach as f32 + ROUNDING, least_distance, |leaf, best| {
            test(leaf, reach.min(best.into())).filter(|found| found.0.distance < reach)
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::super::convex;
    use super::*;

    #[test]
    fn it_finds_what_testing_every_box_finds() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut vector = |size: f32| Vec3::from_array([(); 3].map(|()| random.f32() * size));
        for count in [0, 1, 2, 3, 5, 300] {
            let boxes: Vec<_> =
                (0..count).map(|_| Aabb::from_half_extents(vector(20.0), vector(2.0))).collect();
            let to_box = |leaf: u32, point: DVec3| {
                let aabb = boxes[leaf as usize];
                convex::cuboid(aabb.half_extents().as_dvec3(), point - aabb.center().as_dvec3())
            };
            let tree = WideTree::new(&boxes);
            for _ in 0..300 {
                let (origin, direction) =
                    (vector(20.0).as_dvec3(), (vector(2.0) - 1.0).as_dvec3().normalize());
                let path = Path { origin, direction, length: 15.0, radius: 0.3 };
                let sweep = |leaf, path: &Path| Some((convex::sweep(path, |at| to_box(leaf, at))?, ()));
                let found = [
                    tree.along_path(&path, sweep),
                    tree.near_point(origin, 3.0, |leaf, _| Some((to_box(leaf, origin), ()))),
                ];
                let expected = [
                    (0..count).filter_map(|leaf| Some(sweep(leaf, &path)?.0.distance)).reduce(f64::min),
                    (0..count)
                        .map(|leaf| to_box(leaf, origin).distance)
                        .filter(|&it| it < 3.0)
                        .reduce(f64::min),
                ];
                for (found, expected) in found.into_iter().zip(expected) {
                    let (found, expected) =
                        (found.map_or(99.0, |it| it.0.distance), expected.unwrap_or(99.0));
                    assert!((found - expected).abs() < 1e-5, "{found} and {expected}");
                }
            }
        }
    }
}
