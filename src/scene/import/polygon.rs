//! Splits a face of any shape into triangles.

use glam::DVec3;

use super::guarded;
use crate::files::{Error, Result};

/// Ear clipping is quadratic or worse on a tangled outline.
const MAX_CONCAVE_CORNERS: usize = 10_000;

/// Appends triangles that cover the face and wind as it does. `corners`, three or more, index `positions`.
pub fn triangulate(corners: &[u32], positions: &[DVec3], triangles: &mut Vec<[u32; 3]>) -> Result<()> {
    if let &[a, b, c] = corners {
        triangles.push([a, b, c]);
        return Ok(());
    }
    let count = corners.len();
    let point = |corner: usize| positions[corners[corner % count] as usize] - positions[corners[0] as usize];
    let turn = |a, b, c| (point(b) - point(a)).cross(point(c) - point(a));
    let normal = (1..count - 1).map(|at| turn(0, at, at + 1)).sum::<DVec3>().normalize_or_zero();

    if normal == DVec3::ZERO || (0..count).all(|at| turn(at, at + 1, at + 2).dot(normal) > 0.0) {
        triangles.extend(corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
        return Ok(());
    }
    if count > MAX_CONCAVE_CORNERS {
        return Err(Error::new(format!(
            "a concave face has {count} corners, and the limit is {MAX_CONCAVE_CORNERS}"
        ))
        .remedy("export with faces triangulated"));
    }

    // Dropping an axis is exact, so corners that line up still do. A rotation would round them apart.
    let dropped = normal.abs().max_position();
    let flat: Vec<f64> =
        (0..count).map(point).flat_map(|at| [at[(dropped + 1) % 3], at[(dropped + 2) % 3]]).collect();
    let ears = guarded("the outline of a face", || earcutr::earcut(&flat, &[], 2))?;
    for &[a, b, c] in ears.as_chunks().0 {
        let ear = if turn(a, b, c)[dropped] * normal[dropped] < 0.0 { [a, c, b] } else { [a, b, c] };
        triangles.push(ear.map(|corner| corners[corner]));
    }
    Ok(())
}
