//! What comes out of one update.

use glam::{Vec2, Vec3};

use super::boom::Look;
use super::limit::{Limit, Rule};
use super::{ObjectId, State, Vector};
use crate::profile::{Lens, Mode, ModeId, Profile};

/// What the rig asked for on a frame, before any obstacle had a say. Scores tell the camera's own moves by it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Asked {
    pub mode: ModeId,
    /// The player's look, after pitch limits and recentring.
    pub look: Look,
    /// The shoulder offset in `x` and the pivot's height in `y`, as far as a blend has come.
    pub place: Vec2,
    pub lead: Vec3,
    /// The character's own velocity, in m/s for a person's size.
    pub stride: Vec3,
    /// Metres by which the player has changed the profile's distance.
    pub zoom: f32,
    pub sphere_radius: f32,
    pub closest_distance: f32,
    pub pitch_limits: [f32; 2],
}

impl Asked {
    pub(super) fn new(wish: &super::rig::Wish, zoom: f32) -> Self {
        let Profile { rig, collision, .. } = &wish.settings;
        Self {
            mode: wish.mode,
            look: wish.look,
            place: Vec2::new(rig.shoulder_offset, rig.pivot_height),
            lead: Vec3::ZERO,
            stride: wish.stride,
            zoom,
            sphere_radius: collision.sphere_radius,
            closest_distance: collision.closest_distance,
            pitch_limits: [rig.min_pitch, rig.max_pitch],
        }
    }
}

/// The most objects that are faded at once.
pub(super) const MOST_FADES: usize = 8;

/// Where the camera is after an update, and why. Lengths are in metres and angles in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Where to put the camera.
    pub eye: Vector,
    /// What it looks at. It leaves the character for close framing, and to step round something slim.
    pub pivot: Vector,
    /// The view's yaw, from 0 to 360: the player's, plus any recentring and avoiding. Move the character by this one.
    pub yaw: f32,
    /// The view's pitch: the player's, plus any limit, recentring and rise.
    pub pitch: f32,
    /// The boom's length, `d`.
    pub distance: f32,
    /// The longest boom that no occluder blocks, along the view's yaw and its pitch before any rise.
    pub safe_distance: f32,
    /// The length that the player chose, in the present mode and at the present pitch.
    pub wanted_distance: f32,
    /// What the boom is doing.
    pub state: State,
    /// The object that put it in that state.
    pub limited_by: Option<ObjectId>,
    /// How to draw the character, from 0 (not at all) to 1.
    pub character_opacity: f32,
    /// The vertical field of view to draw with: the profile's, with modes, curves and close framing.
    pub fov: f32,
    /// The near plane to draw with: the profile's, or nearer where that would not fit between the walls.
    pub near_plane: f32,

    pub(crate) asked: Asked,
    /// The turn away from a wall, in degrees of `yaw`.
    pub(crate) avoided: f32,
    pub(crate) why: Rule,
    /// What `distance` would be by easing alone, before the hard limit and the overlap rule.
    pub(crate) eased_distance: f32,
    /// The part of `pitch` that the player did not ask for.
    pub(crate) rise: f32,
    /// How far a duck and a tuck have moved the pivot.
    pub(crate) dodged: Vec3,
    /// The part of `eye` and `pivot` that is close framing, or a step round something slim.
    pub(crate) offset: Vec3,
    pub(crate) stepping_round: Option<ObjectId>,
    pub(crate) zoom_ignored: bool,
    pub(super) fades: [Option<(ObjectId, f32)>; MOST_FADES],
}

impl Frame {
    /// The unit vector that the camera looks along. Prefer it to `pivot − eye`, which is
    /// zero when a wall leaves no room at all.
    pub fn forward(&self) -> Vector {
        (-Look::new(self.yaw, self.pitch).direction()).into()
    }

    /// The unit vector towards the top of the screen.
    pub fn up(&self) -> Vector {
        Look::new(self.yaw, self.pitch).up().into()
    }

    /// The metres by which the player's zoom has changed the profile's distance. A take starts with this.
    pub fn zoom(&self) -> f32 {
        self.asked.zoom
    }

    /// The objects to draw see-through, each with its opacity from 0 to 1.
    pub fn faded(&self) -> impl Iterator<Item = (ObjectId, f32)> + '_ {
        self.fades.iter().flatten().copied()
    }

    /// The mode of `profile` that the camera is in or is blending to. `None` for the base.
    pub fn mode<'a>(&self, profile: &'a Profile) -> Option<&'a Mode> {
        profile.mode(self.asked.mode)
    }

    /// A frame with the boom at `length`, and no dodge, offset or fade.
    pub(super) fn plain(
        (lens, asked): (&Lens, Asked),
        pivot: Vec3,
        look: Look,
        length: Limit,
        safe: f32,
        wanted: f32,
        state: State,
    ) -> Self {
        Self {
            eye: (pivot + look.direction() * length.distance).into(),
            pivot: pivot.into(),
            yaw: look.yaw.rem_euclid(360.0),
            pitch: look.pitch,
            distance: length.distance,
            safe_distance: safe,
            wanted_distance: wanted,
            state,
            limited_by: length.object,
            character_opacity: 1.0,
            fov: lens.fov,
            near_plane: lens.near_plane,
            asked,
            avoided: 0.0,
            why: length.why,
            eased_distance: length.distance,
            rise: 0.0,
            dodged: Vec3::ZERO,
            offset: Vec3::ZERO,
            stepping_round: None,
            zoom_ignored: false,
            fades: [None; MOST_FADES],
        }
    }
}
