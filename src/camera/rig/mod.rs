//! What the player and the designer ask for: modes, side, stance, curves, pitch limits and recentring. It never
//! looks at the world, and every model runs on it.

mod blend;
mod glide;
mod steering;

use glam::{Vec2, Vec3};

use super::boom::Look;
use super::tuning::{STANCE_TIME, SWAP_TIME};
use super::zoom::Span;
use super::{Input, Side};
use crate::profile::{Lens, Mode, ModeId, Model, Profile};
use blend::Blend;
use glide::Glide;
use steering::Steering;

/// The screen on which a widened lens must still fit in the sphere, as width over height.
const USUAL_ASPECT: f32 = 16.0 / 9.0;

/// What the rig asks for on one frame, before any obstacle has a say.
pub(super) struct Wish {
    /// The profile's settings with modes, side, stance and curves worked in.
    pub settings: Profile,
    pub mode: ModeId,
    pub look: Look,
    pub stride: Vec3,
    pub span: Span,
    /// Where the shoulder offset and the pivot's height are bound.
    pub bound_for: Outlook,
    /// Seconds since the player last looked round.
    pub idle_seconds: f32,
    /// The speed of yaw, in °/s, that recentring asks for.
    pub recentring: f32,
    /// That of the mode that is being blended to, so that aiming stops a turn at once.
    pub avoid_angle: f32,
}

/// A shoulder offset in `x` and a height in `y`, in metres, and the seconds until the pivot has them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub place: Vec2,
    pub seconds: f32,
}

/// What the model found on the last frame that the rig has to know.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Report {
    /// The character's own velocity, in m/s for a person's size. A ride on a train is no part of it.
    pub stride: Vec3,
    /// The shoulder that is taken in place of the player's, which is tight.
    pub swapped_to: Option<Side>,
    /// Degrees that the camera had turned to avoid a wall, and that now count as the player's own look.
    pub handed_over: f32,
    /// Going on with the recentring would swing the boom into a wall.
    pub recentring_costs_room: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Rig {
    blend: Blend,
    /// The blend between shoulders: 1 is the profile's own, and −1 the other.
    side: Glide,
    stance: Glide,
    steering: Steering,
}

impl Rig {
    pub fn new(profile: &Profile, input: &Input) -> Self {
        Self {
            blend: Blend::at(known(profile, input.mode)),
            side: Glide::at(input.side.sign()),
            stance: Glide::at(input.stance),
            steering: Steering::new(input),
        }
    }

    pub fn advance(&mut self, profile: &Profile, input: &Input, report: Report, dt: f32) -> Wish {
        self.blend.advance(profile, known(profile, input.mode), dt);
        let mut settings = self.blend.settings(profile);
        let side =
            self.side.follow(report.swapped_to.unwrap_or(input.side).sign(), SWAP_TIME, dt).clamp(-1.0, 1.0);
        let stance = self.stance.follow(input.stance, STANCE_TIME, dt);
        let look = self.steering.advance(&settings, profile.steers_pitch(), input, report, dt);
        let curves = profile.at_pitch(look.pitch);

        let rig = &profile.rig;
        let shoulder = |mode: Option<&Mode>| of(mode, "rig.shoulder_offset").unwrap_or(rig.shoulder_offset);
        let height = |standing: f32, stance: f32| (standing * stance + curves.lift).max(0.0);
        let goal = profile.mode(self.blend.goal());
        let bound_for = Outlook {
            place: Vec2::new(
                shoulder(goal) * self.side.goal,
                height(of(goal, "rig.pivot_height").unwrap_or(rig.pivot_height), self.stance.goal),
            ),
            seconds: self.blend.seconds_left().max(self.side.seconds_left).max(self.stance.seconds_left),
        };
        settings.rig.shoulder_offset *= side;
        settings.rig.pivot_height = height(settings.rig.pivot_height, stance);
        settings.rig.distance *= curves.distance_scale;
        // Close framing shifts towards the shoulder's side.
        settings.close.side *=
            side * self.blend.mean(profile, |mode| if shoulder(mode) < 0.0 { -1.0 } else { 1.0 });
        settings.lens.fov = (settings.lens.fov + curves.extra_fov).clamp(1.0, 170.0);
        fit_the_near_plane(&mut settings, profile);
        Wish {
            span: self.span(profile, &settings, curves.distance_scale),
            settings,
            mode: self.blend.goal(),
            look,
            stride: report.stride,
            bound_for,
            idle_seconds: self.steering.idle_seconds,
            recentring: self.steering.wished.x,
            avoid_angle: of(goal, "assist.avoid_angle").unwrap_or(profile.assist.avoid_angle),
        }
    }

    /// Zoom belongs to the base, and to the modes that set no distance of their own.
    fn span(&self, profile: &Profile, settings: &Profile, scale: f32) -> Span {
        let mean = |of_own: fn(f32) -> f32| {
            self.blend.mean(profile, |mode| of(mode, "rig.distance").map_or(0.0, of_own))
        };
        let closest = if profile.model == Model::Boomlab { settings.collision.closest_distance } else { 0.0 };
        let fixed_share = mean(|_| 1.0);
        Span {
            fixed: scale * mean(|metres| metres),
            gain: scale * (1.0 - fixed_share),
            takes_zoom: of(profile.mode(self.blend.goal()), "rig.distance").is_none(),
            ..Span::new(profile.rig.distance, &settings.zoom, closest)
        }
    }
}

/// `mode`, or the base if the profile lacks it.
fn known(profile: &Profile, mode: ModeId) -> ModeId {
    profile.mode(mode).map_or(ModeId::BASE, |_| mode)
}

fn of(mode: Option<&Mode>, path: &str) -> Option<f32> {
    mode?.get(path)
}

/// Brings the near plane in where a mode or a curve has widened the lens or shrunk the sphere, so that walls are cut
/// open no more than with the profile's own.
fn fit_the_near_plane(settings: &mut Profile, profile: &Profile) {
    let fill = |lens: &Lens, radius: f32| lens.near_plane_radius(USUAL_ASPECT) / radius;
    let (lens, radius) = (&settings.lens, settings.collision.sphere_radius);
    if profile.model == Model::Boomlab && (lens, radius) != (&profile.lens, profile.collision.sphere_radius) {
        // An eye that is off the boom keeps nine tenths of the sphere.
        let allowed = fill(&profile.lens, profile.collision.sphere_radius).max(0.85);
        settings.lens.near_plane *= (allowed / fill(lens, radius)).min(1.0);
    }
}
