//! Sweeps and distances for each kind of rapier shape.

use glam::{DVec3, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier3d::parry::shape::{self, Ball, Shape, TypedShape};

use super::convex::{self, Contact, Path, Triangle};
use super::tree::Tree;

/// The first contact of a sphere on `path` with `shape` at `pose`.
pub(super) fn sweep(shape: &dyn Shape, pose: &Pose, path: &Path) -> Option<Contact> {
    let origin = path.origin - pose.translation.as_dvec3();
    if pose.rotation.w == 1.0 && pose.rotation.xyz() == Vec3::ZERO {
        return sweep_local(shape, &Path { origin, ..*path });
    }
    let rotation = pose.rotation.as_dquat();
    let back = rotation.conjugate();
    let contact =
        sweep_local(shape, &Path { origin: back * origin, direction: back * path.direction, ..*path })?;
    Some(Contact { normal: rotation * contact.normal, ..contact })
}

/// The distance from `point` to `shape` at `pose`, if it is under `reach`.
pub(super) fn nearest(shape: &dyn Shape, pose: &Pose, point: DVec3, reach: f64) -> Option<Contact> {
    let rotation = pose.rotation.as_dquat();
    let point = rotation.conjugate() * (point - pose.translation.as_dvec3());
    let contact = nearest_local(shape, point, reach).filter(|contact| contact.distance < reach)?;
    Some(Contact { normal: rotation * contact.normal, ..contact })
}

fn sweep_local(shape: &dyn Shape, path: &Path) -> Option<Contact> {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            let half_size = cuboid.half_extents.as_dvec3();
            convex::sweep(path, |point| convex::cuboid(half_size, point))
        }
        TypedShape::Triangle(part) => triangle(part).sweep(path),
        TypedShape::TriMesh(mesh) => mesh
            .bvh()
            .along_path(path, |leaf, path| triangle(&mesh.triangle(leaf)).sweep(path).map(|hit| (hit, ())))
            .map(|(contact, ())| contact),
        TypedShape::Compound(compound) => compound
            .bvh()
            .along_path(path, |leaf, path| {
                let (pose, part) = &compound.shapes()[leaf as usize];
                sweep(part.as_ref(), pose, path).map(|hit| (hit, ()))
            })
            .map(|(contact, ())| contact),
        TypedShape::HeightField(field) => {
            let (from, to) = (path.origin, path.origin + path.direction * path.length);
            let bounds =
                Aabb::new((from.min(to) - path.radius).as_vec3(), (from.max(to) + path.radius).as_vec3());
            let mut first = None;
            field.map_elements_in_local_aabb(&bounds, &mut |_, part| {
                first = nearer(first, triangle(part).sweep(path));
            });
            first
        }
        TypedShape::HalfSpace(_) => convex::sweep(path, |point| distance_to(shape, point)),
        _ if shape.is_convex() => convex::sweep(path, |point| distance_to(shape, point)),
        _ => sweep_with_rapier(shape, path),
    }
}

fn nearest_local(shape: &dyn Shape, point: DVec3, reach: f64) -> Option<Contact> {
    match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => mesh
            .bvh()
            .near_point(point, reach, |leaf, reach| {
                let triangle = triangle(&mesh.triangle(leaf));
                (triangle.height_of(point).abs() < reach).then(|| (triangle.distance_to(point), ()))
            })
            .map(|(contact, ())| contact),
        TypedShape::Compound(compound) => compound
            .bvh()
            .near_point(point, reach, |leaf, reach| {
                let (pose, part) = &compound.shapes()[leaf as usize];
                nearest(part.as_ref(), pose, point, reach).map(|hit| (hit, ()))
            })
            .map(|(contact, ())| contact),
        TypedShape::HeightField(field) => {
            let bounds = Aabb::new((point - reach).as_vec3(), (point + reach).as_vec3());
            let mut best = None;
            field.map_elements_in_local_aabb(&bounds, &mut |_, part| {
                best = nearer(best, Some(triangle(part).distance_to(point)));
            });
            best
        }
        _ => Some(distance_to(shape, point)),
    }
}

/// The signed distance to a shape that is all of one piece.
fn distance_to(shape: &dyn Shape, point: DVec3) -> Contact {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => convex::cuboid(cuboid.half_extents.as_dvec3(), point),
        TypedShape::Ball(ball) => convex::from_offset(point, ball.radius.into()),
        TypedShape::Cylinder(cylinder) => {
            convex::cylinder(cylinder.radius.into(), cylinder.half_height.into(), point)
        }
        TypedShape::Capsule(capsule) => {
            let offset =
                convex::segment_offset(capsule.segment.a.as_dvec3(), capsule.segment.b.as_dvec3(), point);
            convex::from_offset(offset, capsule.radius.into())
        }
        TypedShape::Triangle(part) => triangle(part).distance_to(point),
        TypedShape::HalfSpace(space) => {
            Contact { distance: point.dot(space.normal.as_dvec3()), normal: space.normal.as_dvec3() }
        }
        _ => {
            let projection = shape.project_local_point(point.as_vec3(), true);
            if projection.is_inside {
                Contact { distance: 0.0, normal: point.normalize_or(DVec3::X) }
            } else {
                convex::from_offset(point - projection.point.as_dvec3(), 0.0)
            }
        }
    }
}

/// Rapier's own sweep, for the shapes that have none here: voxels, polylines and custom ones.
fn sweep_with_rapier(shape: &dyn Shape, path: &Path) -> Option<Contact> {
    let options = ShapeCastOptions {
        max_time_of_impact: path.length as f32,
        stop_at_penetration: false,
        ..ShapeCastOptions::default()
    };
    let (start, ball) =
        (Pose::from_translation(path.origin.as_vec3()), Ball::new((path.radius as f32).max(1e-4)));
    let hit =
        cast_shapes(&Pose::IDENTITY, Vec3::ZERO, shape, &start, path.direction.as_vec3(), &ball, options)
            .ok()??;
    Some(Contact { distance: hit.time_of_impact.into(), normal: hit.normal1.as_dvec3() })
}

#[inline]
fn triangle(triangle: &shape::Triangle) -> Triangle {
    Triangle::new([triangle.a.as_dvec3(), triangle.b.as_dvec3(), triangle.c.as_dvec3()])
}

fn nearer(a: Option<Contact>, b: Option<Contact>) -> Option<Contact> {
    a.into_iter().chain(b).min_by(|a, b| a.distance.total_cmp(&b.distance))
}
