//! What a designer should know about a profile: odd combinations, idle settings, and times across models.

use super::{Aim, Lens, Model, Profile, Setting};

impl Lens {
    /// The radius of the smallest sphere round the eye that covers the near plane, at width over height `aspect`.
    pub fn near_plane_radius(&self, aspect: f32) -> f32 {
        let half_height = (self.fov / 2.0).to_radians().tan();
        self.near_plane * (1.0 + half_height.powi(2) * (1.0 + aspect.powi(2))).sqrt()
    }
}

/// A boom that changes faster than this, in m/s, pops.
pub(crate) const POP_SPEED: f32 = 15.0;
/// An eased move's top speed over its mean speed: 6.64 / e, for a critically damped spring.
pub(crate) const TOP_OVER_MEAN_SPEED: f32 = 2.443;

impl Model {
    /// How many of this model's time units pass until a move is 99% done.
    pub(crate) fn stopwatch_factor(self) -> f32 {
        match self {
            Self::UnityWallClip => 3.32,
            Self::Lyra => 4.6,
            Self::Boomlab | Self::SpringArm | Self::CinemachineFollow | Self::CinemachineDeoccluder => 1.0,
        }
    }
}

impl Profile {
    /// Combinations that are allowed but probably not meant, on a screen of width over height `aspect`.
    pub(crate) fn warnings(&self, aspect: f32) -> Vec<String> {
        let Self { rig, lens, collision, whiskers, timing, zoom, .. } = self;
        let reads = |path| Setting::named(path).is_some_and(|setting| self.why_idle(setting).is_none());
        let mut warnings = Vec::new();
        let needed = lens.near_plane_radius(aspect);
        if collision.sphere_radius < needed {
            warnings.push(format!(
                "The sphere is too small for the near plane, so walls can be cut open: the radius needs {needed:.2} m \
                 at an aspect ratio of {aspect:.2}."
            ));
        }
        if reads("zoom.min") && !(zoom.min..=zoom.max).contains(&rig.distance) {
            warnings.push(format!(
                "The zoom limits, {} to {} m, exclude the distance of {} m, so they are widened to take it in.",
                zoom.min, zoom.max, rig.distance
            ));
        }
        if reads("collision.closest_distance") && collision.closest_distance > rig.distance {
            warnings.push("The closest distance is beyond the distance, and overrides it.".to_owned());
        }
        if reads("whiskers.spread") && whiskers.count < 4 {
            warnings.push(
                "The fan has no active side ray: its outermost rays are idle, so it needs 4 or more.".into(),
            );
        }
        if reads("whiskers.guard_angle") && timing.clip_time == 0.0 {
            warnings.push(
                "With a clip time of 0 the whiskers look no time ahead, so every pull-in snaps.".into(),
            );
        }
        let enough = TOP_OVER_MEAN_SPEED * (rig.distance - collision.closest_distance) / POP_SPEED;
        if self.model == Model::Boomlab && timing.return_time < enough {
            warnings.push(format!(
                "Long returns will pop: at this distance the return time needs {:.1} s.",
                (enough * 10.0).ceil() / 10.0
            ));
        }
        if reads("collision.hard_limit") && collision.hard_limit && timing.occlusion_grace > 0.0 {
            warnings.push(
                "With grace the whiskers let walls hide the character, so the camera snaps when it runs out."
                    .into(),
            );
        }
        if reads("collision.hard_limit") && !collision.hard_limit {
            warnings
                .push("Without the hard limit, corners hide the character while the camera eases in.".into());
        }
        warnings
    }

    /// Why `setting` has no effect on this profile, if it has none.
    pub(crate) fn why_idle(&self, setting: &Setting) -> Option<String> {
        if !setting.models.contains(&self.model) {
            return Some(format!(
                "The {} model has no such setting.",
                super::in_words(&format!("{:?}", self.model))
            ));
        }
        // A mode may turn on what the base leaves off.
        let in_a_mode = |mode| Self { modes: Vec::new(), ..self.in_mode(mode) }.why_idle(setting).is_none();
        let reason = match setting.path {
            "whiskers.aim" | "whiskers.spread" | "whiskers.widening" | "whiskers.guard_angle"
                if self.whiskers.count == 0 =>
            {
                "There are no whiskers."
            }
            "whiskers.spread" | "whiskers.widening" if self.whiskers.aim == Aim::Ahead => {
                "Only the fan uses it: set Aim to From camera or Both."
            }
            "whiskers.guard_angle" if self.whiskers.aim == Aim::FromCamera => "Only Ahead whiskers use it.",
            "close.within" if (self.close.lift, self.close.side, self.close.extra_fov) == (0.0, 0.0, 0.0) => {
                "There is no lift, side or extra field of view."
            }
            "assist.recentre_wait" | "assist.rest_pitch" if self.assist.recentre_speed == 0.0 => {
                "Recentring is off."
            }
            "assist.swap_shoulder" if self.rig.shoulder_offset == 0.0 => "There is no shoulder offset.",
            "fades.character_distance" if !self.fades.character => "The character's fade is off.",
            "fades.solid_opacity" if !self.fades.solids => "The fade of solids is off.",
            _ => return None,
        };
        (!self.modes.iter().any(in_a_mode)).then(|| reason.to_owned())
    }

    /// Changes the model, converting the times so that moves last as long as before.
    pub(crate) fn switch_model(&mut self, model: Model) {
        let factor = self.model.stopwatch_factor() / model.stopwatch_factor();
        let converted = |seconds: f32| ((seconds * factor * 1000.0).round() / 1000.0).min(5.0);
        for seconds in [&mut self.timing.clip_time, &mut self.timing.return_time] {
            *seconds = converted(*seconds);
        }
        for setting in ["timing.clip_time", "timing.return_time"].into_iter().filter_map(Setting::named) {
            self.modes.iter_mut().for_each(|mode| mode.put(setting, mode.get(setting.path).map(converted)));
        }
        self.model = model;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sphere_that_misses_the_corners_of_a_wide_screen_is_warned_of() {
        let mut profile = Profile::default();
        assert_eq!(profile.warnings(16.0 / 9.0), Vec::<String>::new());
        profile.lens.near_plane = 0.3;
        profile.collision.sphere_radius = 0.35;
        assert!(profile.warnings(16.0 / 9.0)[0].contains("0.46 m"));
        assert!(profile.warnings(32.0 / 9.0)[0].contains("0.71 m"));
    }

    #[test]
    fn a_fan_of_three_and_zoom_limits_that_exclude_the_distance_are_warned_of() {
        let mut profile = Profile::default();
        (profile.whiskers.aim, profile.whiskers.count, profile.zoom.max) = (Aim::FromCamera, 3, 3.0);
        let warnings = profile.warnings(16.0 / 9.0).join("\n");
        assert!(warnings.contains("no active side ray") && warnings.contains("exclude the distance"));
    }

    #[test]
    fn a_return_that_is_too_quick_for_the_distance_is_warned_of() {
        let mut profile = Profile::default();
        (profile.rig.distance, profile.timing.return_time) = (8.0, 0.9);
        assert!(profile.warnings(16.0 / 9.0)[0].ends_with("needs 1.3 s."));
    }

    #[test]
    fn switching_model_keeps_the_stopwatch_times() {
        let mut profile = Profile::default();
        profile.switch_model(Model::UnityWallClip);
        assert!((profile.timing.return_time - 1.2 / 3.32).abs() < 0.001);
        profile.switch_model(Model::Lyra);
        assert!((profile.timing.clip_time - 0.6 / 4.6).abs() < 0.001);
    }
}
