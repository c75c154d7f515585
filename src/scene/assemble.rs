//! Making the geometry of a scene's entries, each shape once.

use std::collections::HashMap;
use std::sync::Arc;

use super::import::MAX_TRIANGLES;
use super::{Geometry, MAX_OBJECTS, SceneFile, Shape};
use crate::files::{Error, Result, Stamp};

/// One for each entry, taken from `earlier` where its files have not changed; and the warnings about them.
pub(super) fn make_geometry<'a>(
    file: &SceneFile,
    earlier: impl Iterator<Item = &'a Arc<Geometry>>,
) -> Result<(Vec<Arc<Geometry>>, Vec<String>)> {
    let key = |shape: &Shape| format!("{shape:?}");
    let unchanged = earlier.filter(|geometry| geometry.files.iter().all(Stamp::is_current));
    let mut known: HashMap<_, _> =
        unchanged.map(|geometry| (key(&geometry.shape), geometry.clone())).collect();
    let (mut all, mut warnings, mut triangles, mut objects) = (Vec::new(), Vec::new(), 0, 0);
    for entry in file.objects.iter() {
        let (whole, room) = (entry.shape.unsplit(), MAX_OBJECTS.saturating_sub(objects));
        let fits = |made: &&Arc<Geometry>| whole == entry.shape || made.parts.len() <= room;
        let mut made = match known.get(&key(&entry.shape)).filter(fits).or_else(|| known.get(&key(&whole))) {
            Some(made) => made.clone(),
            None => Arc::new(Geometry::new(&whole)?),
        };
        known.insert(key(&made.shape), made.clone());
        let mut remarks: Vec<_> =
            made.hints.iter().map(|hint| hint.words()).chain(made.warnings.iter().cloned()).collect();
        if made.shape != entry.shape {
            match made.split(room) {
                Some(split) => {
                    made = known.entry(key(&entry.shape)).insert_entry(Arc::new(split)).get().clone();
                }
                None => remarks.push(format!(
                    "is left whole, since split it would take the scene past {MAX_OBJECTS} objects"
                )),
            }
        }
        if let Shape::Mesh { path, .. } = &entry.shape {
            warnings.extend(
                remarks
                    .iter()
                    .map(|words| format!("{} {words}", path.file_name().unwrap_or_default().display())),
            );
        }
        (triangles, objects) = (triangles + made.triangle_count, objects + made.parts.len());
        if triangles > MAX_TRIANGLES {
            let cause = format!("the scene has over {MAX_TRIANGLES} triangles");
            return Err(Error::new(cause).remedy("open the level's collision mesh, or a part of the level"));
        }
        all.push(made);
    }
    warnings.dedup();
    Ok((all, warnings))
}
