//! Collision meshes, known by the names that engines give them.

use std::collections::HashSet;

/// Unreal's, for convex hulls, boxes, spheres and capsules. The rest of the name is the mesh that they stand for.
const PREFIXES: [&str; 4] = ["ucx_", "ubx_", "usp_", "ucp_"];
/// Godot's and Decentraland's. There, a mesh without one has no collision at all.
const SUFFIXES: [&str; 5] = ["-col", "-colonly", "-convcol", "-convcolonly", "_collider"];

fn has_suffix(name: &str) -> bool {
    // Exporters put numbers after it, as in `wall-col.001`.
    let ends_a_word =
        |(at, suffix): (usize, &str)| !name[at + suffix.len()..].starts_with(char::is_alphabetic);
    SUFFIXES.iter().any(|suffix| name.match_indices(suffix).any(ends_a_word))
}

/// For each node, by its names, whether the game would collide with it. `None` if none is a collision mesh.
pub(super) fn collides<'a>(nodes: impl Iterator<Item = [Option<&'a str>; 2]>) -> Option<Vec<bool>> {
    let nodes: Vec<Vec<_>> =
        nodes.map(|names| names.into_iter().flatten().map(str::to_lowercase).collect()).collect();
    let stands_for =
        |name: &'_ String| PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).map(str::to_owned);
    let mut replaced = HashSet::new();
    for mesh in nodes.iter().flatten().filter_map(stands_for) {
        // Several hulls of one mesh are numbered, as in `UCX_Wall_01`.
        let unnumbered = mesh.rsplit_once('_').filter(|(_, end)| end.bytes().all(|it| it.is_ascii_digit()));
        replaced.extend(unnumbered.map(|(name, _)| name.to_owned()));
        replaced.insert(mesh);
    }
    let only_marked = nodes.iter().flatten().any(|name| has_suffix(name));
    let collides = |names: &Vec<String>| {
        let is_marked = names.iter().any(|name| has_suffix(name) || stands_for(name).is_some());
        is_marked || !(only_marked || names.iter().any(|name| replaced.contains(name)))
    };
    (only_marked || !replaced.is_empty()).then(|| nodes.iter().map(collides).collect())
}

#[cfg(test)]
mod tests {
    fn kept(names: &[&'static str]) -> Option<Vec<&'static str>> {
        let kept = super::collides(names.iter().map(|&name| [Some(name), None]))?;
        Some(names.iter().zip(kept).filter_map(|(&name, kept)| kept.then_some(name)).collect())
    }

    #[test]
    fn each_engines_names_are_read_by_that_engines_rule() {
        assert_eq!(
            kept(&["Floor", "Wall", "UCX_Wall_00", "UCX_Wall_01"]).unwrap(),
            ["Floor", "UCX_Wall_00", "UCX_Wall_01"]
        );
        assert_eq!(
            kept(&["floor-col.001", "ivy", "wall-colonly", "wall"]).unwrap(),
            ["floor-col.001", "wall-colonly"]
        );
        assert_eq!(kept(&["hall", "Hall_collider (2)"]).unwrap(), ["Hall_collider (2)"]);
        assert_eq!(kept(&["stone-column", "protocol", "red-colour"]), None);
    }
}
