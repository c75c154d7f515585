//! What crosses the boundary. Fields are only ever added at a struct's end, and zero always means "not used".

use std::ffi::{c_char, c_void};
use std::mem::offset_of;

use boomlab::camera::{Frame, Input, Side, State, Vector};

use crate::sized::Growable;

/// Walls and floors.
pub const BOOMLAB_LAYER_OCCLUDER: u32 = 1;
/// Invisible occluders.
pub const BOOMLAB_LAYER_BLOCKER: u32 = 2;
/// Pillars, crates and cars.
pub const BOOMLAB_LAYER_SOLID: u32 = 4;
/// People and poles.
pub const BOOMLAB_LAYER_SLIM: u32 = 8;

/// The character was teleported: restart in place.
pub const BOOMLAB_INPUT_CUT: u32 = 1;
/// Look over the other shoulder.
pub const BOOMLAB_INPUT_OTHER_SIDE: u32 = 2;
/// `facing` is given. Without it, recentring goes by the way that the character moves.
pub const BOOMLAB_INPUT_HAS_FACING: u32 = 4;

/// At the wanted distance.
pub const BOOMLAB_STATE_FREE: u32 = 0;
/// Shrinking for an obstacle.
pub const BOOMLAB_STATE_PULLING_IN: u32 = 1;
/// An obstacle holds the boom short of the wanted distance.
pub const BOOMLAB_STATE_BLOCKED: u32 = 2;
/// There is room, but the return has to wait.
pub const BOOMLAB_STATE_HOLDING: u32 = 3;
/// Growing back.
pub const BOOMLAB_STATE_RETURNING: u32 = 4;

/// The most objects that are faded at once.
pub const BOOMLAB_MOST_FADES: usize = 8;

/// Metres; right-handed, with Y up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "they are the axes")]
pub struct BoomlabVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A question to the game. Leave out the character, and everything that the last five fields turn down.
#[repr(C)]
pub struct BoomlabQuery {
    /// This struct's size in bytes.
    pub size: u32,
    /// Where a sweep's centre starts, or the point that is asked about.
    pub origin: BoomlabVec3,
    /// A sweep's unit direction.
    pub direction: BoomlabVec3,
    /// How far a sweep's centre moves.
    pub length: f32,
    /// A sweep's radius, which is zero for a ray; or how far from the point to look.
    pub radius: f32,
    /// The `BOOMLAB_LAYER_` bits of the objects to see.
    pub layers: u32,
    /// How many objects `excluded` holds; at most eight.
    pub excluded_count: u32,
    /// How many tags `ignored_tags` holds.
    pub ignored_tag_count: u32,
    /// Objects to leave out.
    pub excluded: *const u64,
    /// Leave out objects with one of these tags.
    pub ignored_tags: *const *const c_char,
}

/// The answer to a query. It comes zeroed but for its size.
#[repr(C)]
#[derive(Default)]
pub struct BoomlabHit {
    /// This struct's size in bytes.
    pub size: u32,
    /// How far a sweep's centre moved; or the distance to the surface, which is zero or less inside.
    pub distance: f32,
    /// The game's own number for the object. It stays the same from frame to frame.
    pub object: u64,
    /// The unit vector away from the surface.
    pub normal: BoomlabVec3,
    /// Leave it zero.
    pub reserved: u32,
}

/// An object in motion. It comes zeroed but for its size.
#[repr(C)]
#[derive(Default)]
pub struct BoomlabMover {
    /// This struct's size in bytes.
    pub size: u32,
    /// The velocity of `centre`, in m/s.
    pub velocity: BoomlabVec3,
    /// The game's own number for the object, as in a hit.
    pub object: u64,
    /// The point that it spins about.
    pub centre: BoomlabVec3,
    /// The axis of its spin, as long as its speed in degrees a second.
    pub spin: BoomlabVec3,
}

/// The game's collision world. Each callback fills its last argument and returns 1, or returns 0 for nothing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BoomlabWorld {
    /// Set it to this struct's size in bytes.
    pub size: u32,
    /// Passed to every callback.
    pub context: *mut c_void,
    /// The first contact of a moving sphere. What it overlaps at the start is left out.
    pub sweep: Option<
        unsafe extern "C" fn(context: *mut c_void, query: *const BoomlabQuery, hit: *mut BoomlabHit) -> i32,
    >,
    /// The nearest surface within `radius` of `origin`.
    pub nearest: Option<
        unsafe extern "C" fn(context: *mut c_void, query: *const BoomlabQuery, hit: *mut BoomlabHit) -> i32,
    >,
    /// Optional. The moving objects within `radius` of `origin`: `index` counts up from 0 until it returns 0.
    pub mover: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            query: *const BoomlabQuery,
            index: u32,
            mover: *mut BoomlabMover,
        ) -> i32,
    >,
}

/// What the player did this frame. Angles are in degrees. A number that is not finite is replaced by the last
/// frame's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BoomlabInput {
    /// Set it to this struct's size in bytes.
    pub size: u32,
    /// `BOOMLAB_INPUT_` bits.
    pub flags: u32,
    /// The character's feet.
    pub feet: BoomlabVec3,
    /// 0 puts the camera on +Z, and 90 on +X.
    pub yaw: f32,
    /// Positive raises the camera. It is not wrapped, so pass -10 and not 350.
    pub pitch: f32,
    /// Metres asked for since the last update, positive outward.
    pub zoom: f32,
    /// The yaw that is right behind the character.
    pub facing: f32,
    /// The character's height over its standing height; zero is standing.
    pub stance: f32,
    /// A mode's name, in UTF-8. Null is the base, and so is a name that the profile lacks.
    pub mode: *const c_char,
}

/// Where the camera is after an update. Angles are in degrees.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomlabFrame {
    /// Set it to this struct's size in bytes.
    pub size: u32,
    /// One of `BOOMLAB_STATE_`. Later versions may add more.
    pub state: u32,
    /// Where to put the camera.
    pub eye: BoomlabVec3,
    /// What it looks at.
    pub pivot: BoomlabVec3,
    /// The unit vector that it looks along.
    pub forward: BoomlabVec3,
    /// The unit vector towards the top of the screen.
    pub up: BoomlabVec3,
    /// The view's yaw, with any recentring. Move the character by this one.
    pub yaw: f32,
    /// The view's pitch, with any limit, recentring and rise.
    pub pitch: f32,
    /// The boom's length.
    pub distance: f32,
    /// The longest boom that no occluder blocks.
    pub safe_distance: f32,
    /// The length that the player chose.
    pub wanted_distance: f32,
    /// The vertical field of view to draw with.
    pub fov: f32,
    /// The near plane to draw with.
    pub near_plane: f32,
    /// How to draw the character, from 0 (not at all) to 1.
    pub character_opacity: f32,
    /// 1 if `limited_by` names an object.
    pub is_limited: u32,
    /// How many objects are faded.
    pub fade_count: u32,
    /// The object that put the boom in its state.
    pub limited_by: u64,
    /// The objects to draw see-through.
    pub faded: [u64; BOOMLAB_MOST_FADES],
    /// The opacity of each object in `faded`.
    pub opacities: [f32; BOOMLAB_MOST_FADES],
}

// A later field must make its struct longer, so none may end in padding.
const _: () = assert!(
    size_of::<BoomlabHit>() == offset_of!(BoomlabHit, reserved) + size_of::<u32>()
        && size_of::<BoomlabMover>() == offset_of!(BoomlabMover, spin) + size_of::<BoomlabVec3>()
        && size_of::<BoomlabWorld>() == BoomlabWorld::FIRST_SIZE
        && size_of::<BoomlabInput>() == BoomlabInput::FIRST_SIZE
        && size_of::<BoomlabFrame>() == BoomlabFrame::FIRST_SIZE
);

// SAFETY: each of these starts with its size, and holds only numbers and pointers that may be null.
unsafe impl Growable for BoomlabWorld {
    const NAME: &str = "world";
    const FIRST_SIZE: usize = offset_of!(Self, mover) + size_of::<usize>();
}

// SAFETY: as above.
unsafe impl Growable for BoomlabInput {
    const NAME: &str = "input";
    const FIRST_SIZE: usize = offset_of!(Self, mode) + size_of::<usize>();
}

// SAFETY: as above.
unsafe impl Growable for BoomlabFrame {
    const NAME: &str = "frame";
    const FIRST_SIZE: usize = offset_of!(Self, opacities) + size_of::<[f32; BOOMLAB_MOST_FADES]>();
}

impl From<Vector> for BoomlabVec3 {
    fn from(Vector { x, y, z }: Vector) -> Self {
        Self { x, y, z }
    }
}

impl From<BoomlabVec3> for Vector {
    fn from(BoomlabVec3 { x, y, z }: BoomlabVec3) -> Self {
        Self { x, y, z }
    }
}

impl BoomlabInput {
    pub(crate) fn with_mode(&self, mode: &str) -> Input {
        let has = |flag: u32| self.flags & flag != 0;
        let input = Input::new(self.feet, self.yaw, self.pitch)
            .with_zoom(self.zoom)
            .with_cut(has(BOOMLAB_INPUT_CUT))
            .with_mode(mode)
            .with_side(if has(BOOMLAB_INPUT_OTHER_SIDE) { Side::Other } else { Side::Own })
            .with_body_height(if self.stance == 0.0 { 1.0 } else { self.stance }, 1.0);
        if has(BOOMLAB_INPUT_HAS_FACING) { input.with_facing(self.facing) } else { input }
    }
}

impl BoomlabFrame {
    pub(crate) fn of(frame: &Frame) -> Self {
        let mut made = Self {
            state: match frame.state {
                State::Free => BOOMLAB_STATE_FREE,
                State::PullingIn => BOOMLAB_STATE_PULLING_IN,
                State::Holding => BOOMLAB_STATE_HOLDING,
                State::Returning => BOOMLAB_STATE_RETURNING,
                _ => BOOMLAB_STATE_BLOCKED,
            },
            eye: frame.eye.into(),
            pivot: frame.pivot.into(),
            forward: frame.forward().into(),
            up: frame.up().into(),
            yaw: frame.yaw,
            pitch: frame.pitch,
            distance: frame.distance,
            safe_distance: frame.safe_distance,
            wanted_distance: frame.wanted_distance,
            fov: frame.fov,
            near_plane: frame.near_plane,
            character_opacity: frame.character_opacity,
            is_limited: frame.limited_by.is_some().into(),
            limited_by: frame.limited_by.map_or(0, |object| object.0),
            ..Self::default()
        };
        for (slot, (object, opacity)) in frame.faded().take(BOOMLAB_MOST_FADES).enumerate() {
            (made.faded[slot], made.opacities[slot], made.fade_count) = (object.0, opacity, slot as u32 + 1);
        }
        made
    }
}
