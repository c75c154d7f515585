//! Feeding the rows of a take to a camera.

use super::poise::Poise;
use super::{Detail, Moment};
use crate::camera::{Camera, Input, ZoneTracker};
use crate::files::nearest_name;
use crate::physics::World;
use crate::profile::Profile;
use crate::scene::Scene;
use crate::take::{ModeName, Row, Take};

/// A camera that is fed the rows of a take. Replays and live play both go through it.
#[derive(Clone, Debug, Default)]
pub struct Follower {
    camera: Camera,
    zones: ZoneTracker,
    poise: Poise,
    zoom_so_far: f32,
    last_scene_t: Option<f64>,
    pub preview: Preview,
}

/// What is being edited, and so stands in for the take's own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Preview {
    /// The base leaves it to the take and the zones.
    pub mode: ModeName,
    pub pitch: Option<f32>,
}

impl Follower {
    pub fn previewing(preview: Preview) -> Self {
        Self { preview, ..Self::default() }
    }

    /// A camera that will start on the row of `moment` with the zoom that had been reached there. The row's running
    /// total will not do, since it counts zoom that was ignored or beyond the limits.
    pub fn joining_at(moment: &Moment) -> Self {
        Self { zoom_so_far: moment.row.zoom - moment.camera.asked.zoom, ..Self::default() }
    }

    pub fn follow(&mut self, world: &World, profile: &Profile, row: Row, hz: f64, detail: Detail) -> Moment {
        let (scene, standing) = (&world.scene.file, world.scene.file.character.height);
        if row.cut {
            self.zones = ZoneTracker::default();
        }
        let zone = self.zones.update(&scene.zones, row.feet, standing).map_or("", |zone| &zone.mode);
        let mut modes = [self.preview.mode.as_str(), row.mode.as_str(), zone].into_iter();
        let mode = modes.find(|name| has_mode(profile, name)).unwrap_or_default();
        let input = Input::new(row.feet, row.yaw, self.preview.pitch.unwrap_or(row.pitch))
            .with_zoom(row.zoom - std::mem::replace(&mut self.zoom_so_far, row.zoom))
            .with_cut(row.cut)
            .with_mode(mode)
            .with_side(row.side)
            .with_body_height(row.body_height.unwrap_or(standing), standing);
        let input = if row.facing_unknown { input } else { input.with_facing(row.facing) };
        // A take's scene clock may stand still, as in a pause, or run slow. What moves then does so too.
        let last_scene_t = self.last_scene_t.replace(row.scene_t).filter(|_| !row.cut);
        let world =
            world.at(row.scene_t).running_at(last_scene_t.map_or(0.0, |last| (row.scene_t - last) * hz));
        let camera = self.camera.update(profile, &world, input, (1.0 / hz) as f32);
        let probes = if detail == Detail::Probes { self.camera.probes().into() } else { Box::default() };
        let moment = Moment { row, camera, poise: self.poise, probes };
        self.poise.advance(camera.asked.stride, moment.is_aiming(), (1.0 / hz) as f32);
        Moment { poise: self.poise, ..moment }
    }
}

fn has_mode(profile: &Profile, name: &str) -> bool {
    profile.modes.iter().any(|mode| mode.name == name)
}

/// A warning for each mode that `take` or a zone of `scene` selects and `profile` lacks. A profile with no modes at
/// all is not warned of a scene's own takes and zones: it plainly does without.
pub fn missing_modes(scene: &Scene, take: &Take, profile: &Profile) -> Vec<String> {
    let of_the_scene = !profile.modes.is_empty();
    let rows = take.rows.iter().filter(|_| of_the_scene || !take.is_scripted);
    let mut selected: Vec<_> = rows.map(|row| (row.mode.as_str(), "The take")).collect();
    selected.dedup();
    selected
        .extend(scene.file.zones.iter().filter(|_| of_the_scene).map(|zone| (zone.mode.as_str(), "A zone")));
    selected.retain(|(name, _)| !name.is_empty() && !has_mode(profile, name));
    selected.sort_unstable();
    selected.dedup_by_key(|(name, _)| *name);
    let warning = |(name, by): (&str, &str)| {
        let nearest = nearest_name(name, profile.modes.iter().map(|mode| mode.name.as_str()));
        let hint = nearest.map(|nearest| format!(" Did you mean {nearest:?}?")).unwrap_or_default();
        format!("{by} selects the mode {name:?}, which the profile lacks, so it counts as the base.{hint}")
    };
    selected.into_iter().map(warning).collect()
}
