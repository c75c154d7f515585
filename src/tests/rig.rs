//! Small scenes and takes, quickly written.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use glam::Vec3;

use crate::analysis::{Detail, Moment, Replay, Run};
use crate::camera::{Frame, Layer};
use crate::files::{self, Origin};
use crate::physics::World;
use crate::profile::Profile;
use crate::scene::{Entry, Scene, SceneFile, Shape};
use crate::take::{Row, Stage, Take};

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// A preset, with each `section.field=value` applied.
pub fn preset(name: &str, changes: &[&str]) -> Profile {
    let mut profile = files::open_profile(&Origin::of_argument(name)).unwrap();
    for change in changes {
        files::assign(&mut profile, change).unwrap();
    }
    profile
}

/// `balanced` with a plain hold and no close framing, so that the eye's place is plain geometry.
pub fn profile(changes: &[&str]) -> Profile {
    let times = [
        "timing.clip_time=0.6",
        "timing.return_time=0.9",
        "timing.return_delay=0.3",
        "timing.hold_orbit_speed=45",
    ];
    let plain = [
        "timing.hold_floor=0",
        "timing.hold_time=0",
        "close.lift=0",
        "close.side=0",
        "close.extra_fov=0",
        "fades.character_distance=0.9",
    ];
    preset("balanced", &[&times[..], &plain, changes].concat())
}

/// A box between two corners.
pub fn block(name: &str, layer: Layer, low: [f32; 3], high: [f32; 3]) -> Entry {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    Entry::new(name, layer, Shape::Box { size: (high - low).to_array() }, low.midpoint(high).to_array())
}

/// A big occluder whose near face is at `z`.
pub fn wall_at(z: f32) -> Entry {
    block("wall", Layer::Occluder, [-100.0, -50.0, z], [100.0, 50.0, z + 1.0])
}

/// The building of the corner cases. The boom first touches it at a yaw of 312.8°.
pub fn building() -> Entry {
    block("building", Layer::Occluder, [-1.0, 0.0, 1.2], [7.0, 6.0, 9.2])
}

pub fn ground() -> Entry {
    block("ground", Layer::Occluder, [-50.0, -1.0, -50.0], [50.0, 0.0, 50.0])
}

pub fn post(layer: Layer, radius: f32, height: f32, [x, z]: [f32; 2]) -> Entry {
    Entry::new("post", layer, Shape::Cylinder { radius, height }, [x, height / 2.0, z])
}

/// `entry`, going from where it is by `by` in `seconds`, and then staying.
pub fn moving(entry: Entry, by: [f32; 3], seconds: f32) -> Entry {
    let end = (Vec3::from(entry.position) + Vec3::from(by)).to_array();
    Entry { path: vec![(0.0, entry.position), (seconds, end), (1000.0, end)], ..entry }
}

pub fn world(objects: impl Into<Vec<Entry>>) -> World {
    World::new(Scene::load(SceneFile::new("test", objects.into()), None).unwrap())
}

/// A world of one OBJ file.
pub fn world_of_obj(text: &str, layer: Layer) -> World {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.obj");
    std::fs::write(&path, text).unwrap();
    world([Entry::new("level", layer, Shape::mesh(path), [0.0; 3])])
}

/// The objects of `scene` that `keep` accepts as one OBJ file, moved by `shift`.
pub fn obj_of(scene: &Scene, shift: Vec3, keep: impl Fn(&crate::scene::Object) -> bool) -> String {
    let mut text = String::new();
    for object in scene.objects.iter().filter(|object| keep(object)) {
        writeln!(text, "o {}", object.name).unwrap();
        for triangle in scene.part_of(object).triangles() {
            for corner in triangle.map(|corner| object.pose * corner + shift) {
                writeln!(text, "v {} {} {}", corner.x, corner.y, corner.z).unwrap();
            }
            text += "f -3 -2 -1\n";
        }
    }
    text
}

/// `objects` as shapes, and the same as a mesh on the first one's layer.
pub fn as_shapes_and_as_mesh(objects: &[Entry]) -> [World; 2] {
    let shapes = world(objects);
    let mesh = world_of_obj(&obj_of(&shapes.scene, Vec3::ZERO, |_| true), objects[0].layer.unwrap());
    [shapes, mesh]
}

/// A take with a row every 1/720 s, so that frames at 30, 60 and 144 Hz all fall on rows.
pub fn take(seconds: f32, at: impl Fn(f32) -> Row) -> Take {
    let row = |index: usize| Row {
        t: index as f64 / 720.0,
        scene_t: index as f64 / 720.0,
        ..at(index as f32 / 720.0)
    };
    Take::new("test", (0..=(seconds * 720.0).round() as usize).map(row).collect())
}

pub fn still(seconds: f32) -> Take {
    take(seconds, |_| Row::default())
}

pub fn looking(yaw: f32, pitch: f32) -> Row {
    Row { yaw, pitch, ..Row::default() }
}

pub fn standing(x: f32, z: f32) -> Row {
    Row { feet: Vec3::new(x, 0.0, z), ..Row::default() }
}

/// 0 before `from`, 1 after `to`, and linear between.
pub fn ramp(t: f32, from: f32, to: f32) -> f32 {
    ((t - from) / (to - from)).clamp(0.0, 1.0)
}

pub fn run(world: &World, take: &Take, profile: &Profile) -> Run {
    run_at(60.0, world, take, profile)
}

/// Replays a take, and fails if any frame has a number that is not finite.
pub fn run_at(hz: f64, world: &World, take: &Take, profile: &Profile) -> Run {
    let run = Replay { hz, detail: Detail::Probes, ..Replay::default() }.run(world, take, profile);
    // `min`, `max` and comparisons all pass over a NaN, so no later check would see one.
    for frame in run.frames() {
        let numbers = [
            frame.distance,
            frame.safe_distance,
            frame.yaw,
            frame.pitch,
            frame.fov,
            frame.near_plane,
            frame.character_opacity,
        ];
        let places = [frame.eye, frame.pivot].map(Vec3::from);
        assert!(
            numbers.iter().all(|it| it.is_finite()) && places.iter().all(|it| it.is_finite()),
            "{frame:?} with {}",
            profile.to_ron()
        );
    }
    run
}

/// The first frame at `row`.
pub fn first_frame(world: &World, row: Row, profile: &Profile) -> Frame {
    run(world, &take(0.0, |_| row), profile).at(0.0)
}

impl Run {
    pub fn at(&self, t: f32) -> Frame {
        self.trace.moments[((f64::from(t) * self.trace.hz).round() as usize).min(self.marks.len() - 1)].camera
    }

    pub fn d(&self, t: f32) -> f32 {
        self.at(t).distance
    }

    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.trace.moments.iter().map(|moment| &moment.camera)
    }

    pub fn least_d(&self) -> f32 {
        self.frames().map(|frame| frame.distance).fold(f32::MAX, f32::min)
    }

    /// The first moment for which `test` holds.
    pub fn first(&self, test: impl Fn(&Frame) -> bool) -> &Moment {
        self.trace.moments.iter().find(|moment| test(&moment.camera)).expect("no frame is like that")
    }

    /// The largest change of `of` from one frame to the next.
    pub fn largest_change(&self, of: impl Fn(&Frame) -> Vec3) -> f32 {
        self.trace
            .moments
            .windows(2)
            .map(|pair| of(&pair[0].camera).distance(of(&pair[1].camera)))
            .fold(0.0, f32::max)
    }
}

pub fn case_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

/// A reference scene and its take.
pub fn case(name: &str) -> (Stage, Take) {
    let stage = Stage::open(&Origin::File(case_file(&format!("{name}.ron")))).unwrap();
    (stage, Take::read(&case_file(&format!("{name}.csv"))).unwrap())
}

pub fn run_case(name: &str, profile: &Profile) -> Run {
    let (stage, take) = case(name);
    run(&stage.world, &take, profile)
}
