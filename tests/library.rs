//! The library as a game uses it, on a rapier world.
#![cfg(feature = "rapier")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use boomlab::camera::{Camera, Input, Layer, ObjectId, State, Surface};
use boomlab::profile::{Aim, Model, Profile};
use boomlab::rapier::RapierWorld;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[expect(unsafe_code, reason = "an allocator cannot be written without")]
// SAFETY: everything is passed on to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Colliders of every kind, each with its top at a height of 0 over the origin.
fn floors() -> Vec<ColliderBuilder> {
    let lowered = |collider: ColliderBuilder, by: f32| collider.translation(Vector::Y * -by);
    let corners = [(-500.0, -500.0), (500.0, -500.0), (500.0, 500.0), (-500.0, 500.0)]
        .map(|(x, z)| Vector::new(x, 0.0, z));
    let prism: Vec<_> =
        corners.iter().flat_map(|&corner| [corner / 100.0, corner / 100.0 - Vector::Y]).collect();
    vec![
        lowered(ColliderBuilder::cuboid(500.0, 1.0, 500.0), 1.0),
        lowered(ColliderBuilder::round_cuboid(5.0, 1.0, 5.0, 0.5), 1.5),
        lowered(ColliderBuilder::cylinder(1.0, 500.0), 1.0),
        lowered(ColliderBuilder::ball(3.0), 3.0),
        lowered(ColliderBuilder::capsule_z(9.0, 2.0), 2.0),
        ColliderBuilder::new(SharedShape::halfspace(Vector::Y)),
        ColliderBuilder::trimesh(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]).expect("two triangles"),
        ColliderBuilder::convex_hull(&prism).expect("a prism"),
        ColliderBuilder::heightfield(Array2::new(9, 9, vec![0.0; 81]), Vector::new(100.0, 1.0, 100.0)),
        ColliderBuilder::compound(vec![(
            Pose::from_translation(-Vector::Y),
            SharedShape::cuboid(9.0, 1.0, 9.0),
        )]),
    ]
}

#[test]
fn every_kind_of_collider_stops_the_camera_one_radius_short_and_is_named() {
    for floor in floors() {
        let mut physics = PhysicsWorld::new();
        let kind = floor.shape.shape_type();
        let handle = physics.insert_collider(floor, None);
        physics.step();
        let world = RapierWorld::new(physics.query_pipeline(), |_, _| Some(Surface::new(Layer::Occluder)));
        let frame = Camera::new().update(&Profile::default(), &world, Input::new([0.0; 3], 0.0, -89.0), 0.0);
        assert!((frame.eye.y - 0.2).abs() < 0.001, "{kind:?}: {frame:?}");
        assert_eq!((frame.state, frame.limited_by.map(ColliderHandle::from)), (State::Blocked, Some(handle)));
    }
}

#[test]
fn the_callback_and_the_pipelines_filter_both_leave_colliders_out() {
    let mut physics = PhysicsWorld::new();
    let [near, middle, far] = [1.0, 2.0, 3.0].map(|z| {
        physics.insert_collider(ColliderBuilder::cuboid(9.0, 9.0, 0.1).translation(Vector::Z * z), None)
    });
    physics.step();
    let pipeline = physics.query_pipeline_with_filter(QueryFilter::new().exclude_collider(near));
    let world =
        RapierWorld::new(pipeline, |handle, _| (handle != middle).then(|| Surface::new(Layer::Occluder)));
    let frame = Camera::new().update(&Profile::default(), &world, Input::new([0.0; 3], 0.0, 0.0), 0.0);
    assert_eq!(frame.limited_by, Some(ObjectId::from(far)));
}

#[test]
fn an_update_allocates_nothing() {
    let mut physics = PhysicsWorld::new();
    for floor in floors() {
        physics.insert_collider(floor, None);
    }
    for index in 0..60_u8 {
        let at = Vector::new(f32::from(index % 8) * 2.1 - 8.0, 1.5, f32::from(index / 8) * 2.3 - 8.0);
        physics.insert_collider(
            ColliderBuilder::cuboid(0.2, 1.5, 0.5).translation(at).user_data(index.into()),
            None,
        );
    }
    physics.step();
    let tags = ["glass".to_owned()];
    let layers = [Layer::Occluder, Layer::Solid, Layer::Slim, Layer::Ghost];
    let world = RapierWorld::new(physics.query_pipeline(), |_, collider| {
        Some(Surface::new(layers[(collider.user_data % 4) as usize]).with_tags(&tags))
    });

    let mut profile = Profile::from_ron(include_str!("../presets/adventure.ron")).unwrap();
    (profile.whiskers.aim, profile.whiskers.count, profile.rig.shoulder_offset) = (Aim::Both, 32, 0.5);
    profile.collision.ignore_tags.push("smoke".into());
    let (before, mut camera, mut limited) = (ALLOCATIONS.get(), Camera::new(), 0);
    for model in [
        Model::Boomlab,
        Model::SpringArm,
        Model::UnityWallClip,
        Model::CinemachineFollow,
        Model::CinemachineDeoccluder,
        Model::Lyra,
    ] {
        profile.model = model;
        for tick in 0..900_u16 {
            let t = f32::from(tick) / 60.0;
            let input = Input::new([t - 7.0, 0.0, 3.0 * t.sin()], 70.0 * t, 30.0 * (0.7 * t).sin())
                .with_zoom(0.02 * t.cos())
                .with_mode(["", "aim", "sprint", "crouch"][usize::from(tick / 13 % 4)])
                .with_cut(tick == 400);
            limited += usize::from(camera.update(&profile, &world, input, 1.0 / 60.0).limited_by.is_some());
        }
    }
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(limited > 1000);
}

#[test]
fn a_door_that_swings_shut_behind_the_character_is_foreseen() {
    let mut physics = PhysicsWorld::new();
    // A revolving door 2 m to the left and 2 m behind, which takes two seconds to turn across the boom.
    let hinge = RigidBodyBuilder::kinematic_velocity_based().translation(Vector::new(-2.0, 0.0, 2.0));
    let hinge = hinge.rotation(Vector::Y * -100_f32.to_radians()).angvel(Vector::Y * 50_f32.to_radians());
    let (door, _) = physics.insert(hinge, ColliderBuilder::cuboid(2.5, 3.0, 0.05));
    let (profile, mut camera, mut distances) = (Profile::default(), Camera::new(), Vec::new());
    for tick in 0..180 {
        if tick == 120 {
            physics.bodies[door].set_angvel(Vector::ZERO, true);
        }
        physics.step();
        let world = RapierWorld::new(physics.query_pipeline(), |_, _| Some(Surface::new(Layer::Occluder)));
        let before = ALLOCATIONS.get();
        let frame = camera.update(&profile, &world, Input::new([0.0; 3], 0.0, 0.0), 1.0 / 60.0);
        assert_eq!(ALLOCATIONS.get(), before);
        assert!(frame.distance.is_finite());
        distances.push(frame.distance);
    }
    let largest_step = distances.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max);
    assert!(distances[0] == 4.0 && largest_step < 0.25, "{distances:?}");
    assert!((distances[179] - 1.75).abs() < 0.05, "{distances:?}");
}
