//! The node.

use std::cell::RefCell;

use boomlab::camera::{Camera, Frame, Input, Side};
use godot::classes::camera_3d::KeepAspect;
use godot::classes::input::MouseMode;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{Camera3D, Engine, ICamera3D, InputEvent};
use godot::global::Error;
use godot::prelude::*;

use crate::bodies::{Bodies, character_of};
use crate::fades::Fades;
use crate::hand::Hand;
use crate::profile_file::ProfileFile;
use crate::recorder::{Recorder, Rest};
use crate::space::{Masks, Probes, Space};
use crate::to_godot;

/// It runs after nodes of the usual priority, and so after the character.
const PRIORITY: i32 = 1000;
/// A move of this many of the character's heights in one tick is a teleport.
const TELEPORT: f32 = 4.0;

/// A third-person camera that runs a profile from Boomlab.
#[derive(GodotClass)]
#[class(init, base = Camera3D)]
#[expect(clippy::struct_excessive_bools, reason = "they are separate properties")]
pub struct BoomlabCamera3D {
    /// The exported profile. With none, it is the preset `balanced`.
    #[export(file = "*.ron")]
    profile_path: GString,
    /// The character. Its origin is the feet.
    #[export]
    #[var(get = get_target)]
    target: Option<Gd<Node3D>>,
    /// Degrees; 0 puts the camera on +Z.
    #[export]
    yaw: f32,
    /// Degrees; positive raises the camera.
    #[export]
    #[init(val = 12.0)]
    pitch: f32,
    /// The name of one of the profile's modes. Empty is the base.
    #[export]
    mode: GString,
    #[export]
    other_shoulder: bool,
    /// The character's height in metres. The pivot's height scales with `body_height`, which is zero for standing.
    #[export]
    #[init(val = 1.8)]
    standing_height: f32,
    #[export]
    body_height: f32,

    #[export_group(name = "Layers")]
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    occluder_mask: u32,
    #[export(flags_3d_physics)]
    solid_mask: u32,
    #[export(flags_3d_physics)]
    slim_mask: u32,
    #[export(flags_3d_physics)]
    blocker_mask: u32,

    /// It reads the mouse and the right stick itself.
    #[export_group(name = "Input")]
    #[export]
    #[init(val = true)]
    player_input: bool,
    /// It takes the mouse at the start and on a click, and frees it on Esc.
    #[export]
    #[init(val = true)]
    capture_mouse: bool,
    #[export]
    #[init(val = 0.15)]
    mouse_degrees_per_count: f32,
    #[export]
    #[init(val = 180.0)]
    stick_degrees_per_second: f32,
    #[export]
    invert_y: bool,

    file: ProfileFile,
    camera: Camera,
    /// The frames of the last two ticks, the older first.
    frames: Option<[Frame; 2]>,
    /// The target on the last tick, or `None` if the next is a cut.
    last: Option<Stance>,
    zoom: f32,
    /// The time between drawn frames, smoothed.
    frame_seconds: Option<f64>,
    hand: Hand,
    bodies: Bodies,
    probes: Probes,
    fades: Fades,
    recorder: Option<Recorder>,
    warned: Vec<String>,
    base: Base<Camera3D>,
}

#[derive(Clone, Copy)]
struct Stance {
    target: InstanceId,
    feet: Vector3,
    /// The node's own yaw, and whether that has ever changed.
    turn: f32,
    has_turned: bool,
    facing: f32,
}

impl Stance {
    /// Many games turn only a mesh inside the character. Such a one faces the way that it walks.
    fn of(target: &Gd<Node3D>, last: Option<Self>) -> Self {
        let (feet, back) = (target.get_global_position(), target.get_global_basis().col_c());
        let turn = back.x.atan2(back.z).to_degrees();
        let has_turned = last.is_some_and(|last| last.has_turned || (last.turn - turn).abs() > 0.01);
        let facing = match last.map(|last| (last.feet - feet, last.facing)).filter(|_| !has_turned) {
            Some((back, _)) if back.x.hypot(back.z) > 1e-3 => back.x.atan2(back.z).to_degrees(),
            Some((_, facing)) => facing,
            None => turn,
        };
        Self { target: target.instance_id(), feet, turn, has_turned, facing }
    }
}

#[godot_api]
impl ICamera3D for BoomlabCamera3D {
    fn ready(&mut self) {
        let mut node = self.base_mut();
        node.set_as_top_level(true);
        node.set_physics_process_priority(PRIORITY);
        node.set_process_priority(PRIORITY);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node.set_keep_aspect_mode(KeepAspect::HEIGHT);
        drop(node);
        if self.player_input && self.capture_mouse {
            godot::classes::Input::singleton().set_mouse_mode(MouseMode::CAPTURED);
        }
        self.file.follow(&self.profile_path);
    }

    fn exit_tree(&mut self) {
        (self.fades, self.recorder, self.last) = (Fades::default(), None, None);
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if self.player_input {
            self.hand.feel(&event, self.capture_mouse);
        }
    }

    /// The camera is solved here, since with threaded physics nothing can be asked between ticks.
    fn physics_process(&mut self, dt: f64) {
        self.file.follow(&self.profile_path);
        let target = self.get_target().filter(|target| target.is_inside_tree());
        let state = self.base().get_world_3d().and_then(|world| world.get_direct_space_state());
        let (Some(target), Some(state)) = (target, state) else {
            if self.target.is_none() && self.frames.is_none() {
                self.warn("the camera has no `target`".to_owned());
            }
            return;
        };
        let input = self.input_for(&target, dt);
        if input.cut {
            self.bodies.forget();
            self.probes.owners.clear();
        }
        self.bodies.advance(&target, dt as f32);
        let masks = Masks {
            blocker: self.blocker_mask,
            slim: self.slim_mask,
            solid: self.solid_mask,
            occluder: self.occluder_mask,
        };
        let space = Space { state, probes: RefCell::new(&mut self.probes), bodies: &self.bodies, masks };
        let frame = self.camera.update(&self.file.profile, &space, input, dt as f32);
        self.frames = Some([self.frames.filter(|_| !input.cut).map_or(frame, |frames| frames[1]), frame]);

        let props =
            frame.faded().filter_map(|(object, opacity)| Some((*self.probes.owners.get(&object)?, opacity)));
        let character = (frame.character_opacity < 1.0)
            .then(|| (character_of(&target).instance_id(), frame.character_opacity));
        self.fades.show(&props.chain(character).collect::<Vec<_>>());
        self.show(1.0);
    }

    fn process(&mut self, dt: f64) {
        let (engine, smoothed) =
            (Engine::singleton(), self.frame_seconds.map_or(dt, |last| last + 0.05 * (dt - last)));
        self.frame_seconds = Some(smoothed);
        // With one frame to a tick, and the character drawn where it is, going between ticks would only lag.
        let is_in_step = (smoothed / self.base().get_physics_process_delta_time() - 1.0).abs() < 0.05;
        if !is_in_step || self.base().get_tree().is_physics_interpolation_enabled() {
            self.show(engine.get_physics_interpolation_fraction() as f32);
        }
    }
}

#[godot_api]
impl BoomlabCamera3D {
    /// The character, unless the game has freed it.
    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        self.target.as_ref().filter(|target| target.is_instance_valid()).cloned()
    }

    /// Restarts in place on the next tick, with no easing. Call it after a teleport.
    #[func]
    fn cut(&mut self) {
        self.last = None;
    }

    /// Zooms by `metres` on the next tick. Positive is outward.
    #[func]
    fn add_zoom(&mut self, metres: f32) {
        self.zoom += metres;
    }

    /// Writes a take to `path` until `stop_recording`, or the game's end. It starts with a cut, as a replay does.
    #[func]
    #[expect(clippy::needless_pass_by_value, reason = "Godot passes every argument so")]
    fn record_take(&mut self, path: GString) -> Error {
        match Recorder::start(&path) {
            Ok(recorder) => {
                (self.recorder, self.camera, self.last) = (Some(recorder), Camera::new(), None);
                // The new camera is told the zoom so far, which is then the take's first.
                self.zoom += self.frames.map_or(0.0, |frames| frames[1].zoom());
                if let Some([_, frame]) = self.frames.filter(|_| self.player_input) {
                    (self.yaw, self.pitch) = (frame.yaw, frame.pitch);
                }
                Error::OK
            }
            Err(error) => {
                godot_error!("Boomlab: cannot write the take {path}: {error:?}");
                error
            }
        }
    }

    #[func]
    fn stop_recording(&mut self) {
        self.recorder = None;
    }

    /// The yaw of the view in degrees, with any recentring. Move the character by this one.
    #[func]
    fn get_view_yaw(&self) -> f32 {
        self.frames.map_or(self.yaw, |frames| frames[1].yaw)
    }

    /// The point that it looks at.
    #[func]
    fn get_pivot(&self) -> Vector3 {
        self.frames.map_or(Vector3::ZERO, |frames| to_godot(frames[1].pivot))
    }

    /// From 0 to 1, for a character whose shader has to fade itself.
    #[func]
    fn get_character_opacity(&self) -> f32 {
        self.frames.map_or(1.0, |frames| frames[1].character_opacity)
    }

    /// Why the profile's file is not in use, or nothing.
    #[func]
    fn get_profile_error(&self) -> GString {
        self.file.error.as_deref().unwrap_or_default().into()
    }

    /// Each warning is given once, and not on every tick.
    fn warn(&mut self, words: String) {
        if !self.warned.contains(&words) {
            godot_warn!("Boomlab: {words}");
            self.warned.push(words);
        }
    }

    /// Gathers this tick's input, and records it.
    fn input_for(&mut self, target: &Gd<Node3D>, dt: f64) -> Input {
        if self.player_input {
            let (look, zoom) =
                self.hand.spend(self.mouse_degrees_per_count, self.stick_degrees_per_second, dt as f32);
            self.yaw = (self.yaw - look.x).rem_euclid(360.0);
            self.pitch += if self.invert_y { -look.y } else { look.y };
            if !self.file.profile.steers_pitch() {
                self.pitch = self.pitch.clamp(-89.0, 89.0);
            }
            self.zoom += zoom;
        }
        let is_near = |last: &Stance| {
            last.feet.distance_to(target.get_global_position()) < TELEPORT * self.standing_height
        };
        let last = self.last.filter(|last| last.target == target.instance_id() && is_near(last));
        let (stance, mode) = (Stance::of(target, last), self.mode.to_string());
        self.last = Some(stance);
        if !mode.is_empty() && self.file.profile.modes.iter().all(|known| known.name != mode) {
            self.warn(format!("the profile has no mode called {mode:?}, so the base is used"));
        }
        let body_height = (self.body_height > 0.0).then_some(self.body_height);
        let input = Input::new(stance.feet.to_array(), self.yaw, self.pitch)
            .with_cut(last.is_none())
            .with_zoom(std::mem::take(&mut self.zoom))
            .with_mode(&mode)
            .with_side(if self.other_shoulder { Side::Other } else { Side::Own })
            .with_facing(stance.facing)
            .with_body_height(body_height.unwrap_or(self.standing_height), self.standing_height);
        let rest =
            Rest { facing: stance.facing, mode: &mode, other_shoulder: self.other_shoulder, body_height };
        self.recorder.take_if(|recorder| !recorder.add(&input, &rest, dt));
        input
    }

    /// Puts the node `share` of the way from the last tick but one to the last.
    fn show(&mut self, share: f32) {
        let Some([before, now]) = self.frames else { return };
        let between = |from: f32, to: f32| from + (to - from) * share;
        let yaw = between(now.yaw + (before.yaw - now.yaw + 180.0).rem_euclid(360.0) - 180.0, now.yaw);
        let angles = Vector3::new(-between(before.pitch, now.pitch).to_radians(), yaw.to_radians(), 0.0);
        // A jump across a solid is not drawn half way, which would be inside it.
        let is_a_jump = (before.distance - now.distance).abs() > 0.06 * now.wanted_distance;
        let (pivot, boom) = (
            |frame: &Frame| to_godot(frame.pivot),
            |frame: &Frame| to_godot(frame.eye).distance_to(to_godot(frame.pivot)),
        );
        let length = if is_a_jump { boom(&now) } else { between(boom(&before), boom(&now)) };
        let basis = Basis::from_euler(EulerOrder::YXZ, angles);
        let eye = pivot(&before).lerp(pivot(&now), share) + basis.col_c() * length;
        let mut node = self.base_mut();
        node.set_global_transform(Transform3D::new(basis, eye));
        node.set_fov(between(before.fov, now.fov));
        node.set_near(before.near_plane.min(now.near_plane).max(0.001));
    }
}
