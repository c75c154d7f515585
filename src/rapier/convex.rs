//! Distances to convex shapes, and a sphere sweep built on them.

use glam::{DVec2, DVec3, Vec3Swizzles};

/// A distance to a surface or along a sweep, and the unit vector that leads away from the surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub distance: f64,
    pub normal: DVec3,
}

/// A sphere's path in a shape's own space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub origin: DVec3,
    pub direction: DVec3,
    pub length: f64,
    pub radius: f64,
}

/// A gap below this, in metres, is contact.
const TOUCHING: f64 = 1e-6;
const MOST_STEPS: usize = 24;

/// The first contact of a sphere with the convex shape whose signed distance is `distance_to`.
///
/// Along a line, the distance to a convex shape is a convex function. So Newton's method never steps past the
/// contact, lands on a face in one step, and knows of a miss as soon as the distance stops falling.
#[inline]
pub(super) fn sweep(path: &Path, distance_to: impl Fn(DVec3) -> Contact) -> Option<Contact> {
    let mut nearest = distance_to(path.origin);
    if nearest.distance < path.radius - TOUCHING || nearest.distance <= 0.0 {
        return None;
    }
    let mut travelled = 0.0;
    for _ in 0..MOST_STEPS {
        let closing_speed = -nearest.normal.dot(path.direction);
        let gap = (nearest.distance - path.radius).max(0.0);
        if closing_speed <= 1e-9 || gap > closing_speed * (path.length - travelled) {
            return None;
        }
        travelled += gap / closing_speed;
        let next = distance_to(path.origin + path.direction * travelled);
        if next.distance - path.radius < TOUCHING {
            // On the surface itself, where a ray ends, there is no direction to it.
            let normal = if next.distance > TOUCHING { next.normal } else { nearest.normal };
            return Some(Contact { distance: travelled, normal });
        }
        nearest = next;
    }
    Some(Contact { distance: travelled, normal: nearest.normal })
}

/// The contact for a point that is `offset` from the nearest point of a shape's core, under a skin of `radius`.
#[inline]
pub(super) fn from_offset(offset: DVec3, radius: f64) -> Contact {
    let length = offset.length();
    Contact {
        distance: length - radius,
        normal: if length > 0.0 { offset * length.recip() } else { DVec3::X },
    }
}

#[inline]
pub(super) fn cuboid(half_size: DVec3, point: DVec3) -> Contact {
    let beyond = point.abs() - half_size;
    let depth = beyond.max_element();
    if depth > 0.0 {
        return from_offset(beyond.max(DVec3::ZERO).copysign(point), 0.0);
    }
    let axis = beyond.max_position();
    Contact { distance: depth, normal: DVec3::AXES[axis] * point[axis].signum() }
}

/// An upright cylinder.
pub(super) fn cylinder(radius: f64, half_height: f64, point: DVec3) -> Contact {
    let outward = point.xz().normalize_or(DVec2::X);
    let flat =
        cuboid(DVec3::new(radius, half_height, f64::MAX), DVec3::new(point.xz().length(), point.y, 0.0));
    Contact {
        normal: DVec3::new(outward.x * flat.normal.x, flat.normal.y, outward.y * flat.normal.x),
        ..flat
    }
}

/// From the nearest point of the segment `a`–`b` to `point`.
#[inline]
pub(super) fn segment_offset(a: DVec3, b: DVec3, point: DVec3) -> DVec3 {
    let (edge, offset) = (b - a, point - a);
    offset - edge * (offset.dot(edge) / edge.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// A two-sided triangle.
pub(super) struct Triangle {
    corners: [DVec3; 3],
    /// A unit vector, or zero if the triangle has no area.
    normal: DVec3,
}

impl Triangle {
    #[inline]
    pub fn new(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        Self { corners, normal: (b - a).cross(c - a).normalize_or_zero() }
    }

    #[inline]
    pub fn height_of(&self, point: DVec3) -> f64 {
        (point - self.corners[0]).dot(self.normal)
    }

    pub fn distance_to(&self, point: DVec3) -> Contact {
        let [a, b, c] = self.corners;
        let mut nearest: Option<DVec3> = None;
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if (to - from).cross(point - from).dot(self.normal) <= 0.0 {
                let offset = segment_offset(from, to, point);
                nearest =
                    nearest.filter(|best| best.length_squared() < offset.length_squared()).or(Some(offset));
            }
        }
        if let Some(offset) = nearest {
            return from_offset(offset, 0.0);
        }
        let height = self.height_of(point);
        Contact { distance: height.abs(), normal: self.normal * height.signum() }
    }

    #[inline]
    pub fn sweep(&self, path: &Path) -> Option<Contact> {
        let start = self.height_of(path.origin);
        let end = start + self.normal.dot(path.direction) * path.length;
        if start.min(end) > path.radius || start.max(end) < -path.radius {
            return None;
        }
        // Most triangles whose box a path meets lie wholly to one side of it.
        let offsets = self.corners.map(|corner| corner - path.origin);
        let beside = |edge: DVec3| {
            let axis = edge.cross(path.direction);
            let [a, b, c] = offsets.map(|offset| offset.dot(axis));
            let gap = a.min(b).min(c).max(-a.max(b).max(c));
            gap > 0.0 && gap * gap > (path.radius + TOUCHING).powi(2) * axis.length_squared()
        };
        if (0..3).any(|edge| beside(offsets[edge] - offsets[(edge + 1) % 3])) {
            return None;
        }
        sweep(path, |point| self.distance_to(point))
    }
}
