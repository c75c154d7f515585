//! The camera on a world as crude as an engine's, and what it costs there.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::shape::{SharedShape, Triangle};

use super::rig::*;
use crate::analysis::{ASPECT, Moment, Poise, Run, Score, Trace, play};
use crate::camera::Layer::{Occluder, Slim, Solid};
use crate::camera::{Camera, CollisionWorld, Filter, Hit, Input, ObjectId, Surface, Sweep, Vector};
use crate::files::Origin;
use crate::physics::World;
use crate::profile::Profile;
use crate::rapier::{Colliders, PosedShape, Tree};
use crate::take::{Row, Stage, Take};

/// Every object is a mesh of triangles that face one way. A sweep skips any body that it starts in contact with,
/// and its answer is rounded down to 1/256 of its length.
struct Crude {
    faces: Vec<Face>,
    tree: Bvh,
}

struct Face {
    body: ObjectId,
    surface: Surface<'static>,
    shape: SharedShape,
    corner: Vec3,
    outward: Vec3,
}

/// The faces that one query sees.
struct Seen<'a>(&'a Crude, &'a dyn Fn(&Face) -> bool);

impl Colliders for Seen<'_> {
    fn tree(&self) -> &impl Tree {
        &self.0.tree
    }

    fn shape(&self, leaf: u32, filter: &Filter<'_>) -> Option<PosedShape<'_>> {
        let face = &self.0.faces[leaf as usize];
        (filter.accepts(face.body, face.surface) && self.1(face)).then(|| PosedShape {
            id: face.body,
            pose: Pose::IDENTITY,
            shape: face.shape.as_ref(),
        })
    }
}

impl Crude {
    fn new(world: &World) -> Self {
        let mut faces = Vec::new();
        for (body, object) in (0..).map(ObjectId).zip(&world.scene.objects) {
            let surface = if object.is_blocker() { Surface::blocker() } else { Surface::new(object.layer) };
            for corners in world.scene.part_of(object).triangles() {
                let [a, b, c] = corners.map(|corner| object.pose * corner);
                let shape = SharedShape::new(Triangle::new(a, b, c));
                faces.push(Face { body, surface, shape, corner: a, outward: (b - a).cross(c - a) });
            }
        }
        let bounds = faces.iter().map(|face| face.shape.compute_local_aabb());
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()), faces }
    }
}

impl CollisionWorld for Crude {
    fn sweep(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        let mut skipped = Vec::new();
        while let Some(touched) = Seen(self, &|face| !skipped.contains(&face.body)).nearest_surface(
            sweep.origin.into(),
            sweep.radius,
            filter,
        ) {
            skipped.push(touched.object);
        }
        let sees =
            |face: &Face| face.outward.dot(sweep.direction.into()) < 0.0 && !skipped.contains(&face.body);
        let (hit, grain) = (Seen(self, &sees).first_contact(sweep, filter)?, sweep.length / 256.0);
        Some(Hit::new((hit.distance / grain).floor() * grain, hit.normal, hit.object))
    }

    fn nearest(&self, point: Vector, reach: f32, filter: &Filter<'_>) -> Option<Hit> {
        let point = Vec3::from(point);
        Seen(self, &|face| face.outward.dot(point - face.corner) >= 0.0).nearest_surface(point, reach, filter)
    }
}

/// Plays on the crude copy of `world`, and scores on the exact one.
fn run_crudely(world: &World, take: &Take, profile: &Profile) -> Run {
    let (crude, mut camera, mut zoomed) = (Crude::new(world), Camera::new(), 0.0);
    let moment = |row: Row| {
        let zoom = row.zoom - std::mem::replace(&mut zoomed, row.zoom);
        let input = Input::new(row.feet, row.yaw, row.pitch).with_zoom(zoom).with_cut(row.cut);
        Moment {
            row,
            camera: camera.update(profile, &crude, input, 1.0 / 60.0),
            probes: Box::default(),
            poise: Poise::default(),
        }
    };
    Run::of_trace(
        world,
        profile,
        Trace { hz: 60.0, moments: take.frames(60.0).map(moment).collect() },
        ASPECT,
    )
}

#[test]
fn the_crude_world_has_the_three_faults() {
    let [_, room] = as_shapes_and_as_mesh(&[wall_at(2.0)]);
    let hit = |z, direction, radius| {
        let sweep = Sweep::new([0.3, 0.0, z], direction, 4.0, radius);
        Crude::new(&room).sweep(&sweep, &Filter::ALL).map(|hit| hit.distance)
    };
    assert_eq!(hit(0.0, Vec3::Z, 0.2), Some(115.0 / 64.0));
    assert_eq!((hit(2.5, Vec3::Z, 0.0), hit(1.9, Vec3::Z, 0.2)), (None, None));
}

#[test]
fn the_built_in_takes_play_as_they_do_on_an_exact_world() {
    let mut played = 0;
    for (name, _) in crate::scene::BUILT_IN {
        let stage = Stage::open(&Origin::of_argument(name)).unwrap();
        for take in stage.takes().iter().filter(|_| stage.scene().objects.iter().all(|object| !object.moves))
        {
            for profile in ["balanced", "over-the-shoulder"].map(|name| preset(name, &[])) {
                let (crude, exact) =
                    (run_crudely(&stage.world, take, &profile), run(&stage.world, take, &profile));
                let case = format!("{name} {} {}", take.name, profile.name);
                assert_eq!(
                    [Score::ClippedFrames, Score::HiddenSeconds].map(|it| crude.scores[it]),
                    [0.0; 2],
                    "{case}"
                );
                // A jump out of a round solid is scored as a snap if it ends on the mesh that stands in for it.
                assert!(
                    crude.scores[Score::Snaps]
                        <= exact.scores[Score::Snaps] + exact.scores[Score::SolidJumps],
                    "{case}"
                );
                let apart =
                    crude.frames().zip(exact.frames()).map(|(a, b)| Vec3::from(a.eye).distance(b.eye.into()));
                let mean = apart.sum::<f32>() / crude.marks.len() as f32;
                assert!(mean < 0.1, "{case}: {mean}");
                played += 1;
            }
        }
    }
    assert!(played > 30);
}

#[test]
fn a_probe_that_touches_the_floor_still_finds_the_wall_of_the_same_mesh() {
    let mut one_body = obj_of(&world([ground(), wall_at(2.0)]).scene, Vec3::ZERO, |_| true);
    one_body = one_body.replace("o wall\n", "");
    let level = world_of_obj(&one_body, Occluder);
    assert_eq!(level.scene.objects.len(), 1);
    let low = preset("balanced", &["rig.pivot_height=0.15"]);
    let run = run_crudely(
        &level,
        &take(4.0, |t| Row { yaw: 90.0 * t, pitch: 5.0, ..standing(0.0, 0.4 * t) }),
        &low,
    );
    assert_eq!((run.scores[Score::ClippedFrames], run.scores[Score::HiddenSeconds]), (0.0, 0.0));
}

#[test]
fn the_eye_stays_out_of_props_whose_back_faces_cannot_be_seen() {
    for layer in [Solid, Slim] {
        let world = world([block("crate", layer, [-1.0, 0.0, 2.0], [1.0, 3.0, 3.5])]);
        let zoom = take(6.0, |t| Row {
            zoom: 5.0 * (ramp(t, 0.5, 3.0) - ramp(t, 3.5, 6.0)) - 3.0,
            ..Row::default()
        });
        let orbit = take(3.0, |t| Row { zoom: -1.2, ..looking(40.0 * t - 60.0, 0.0) });
        for take in [zoom, orbit] {
            assert_eq!(
                run_crudely(&world, &take, &preset("balanced", &[])).scores[Score::ClippedFrames],
                0.0,
                "{layer:?} for {} s",
                take.seconds()
            );
        }
    }
}

#[test]
fn an_update_makes_at_most_80_queries_however_many_things_move() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut any = |most: f32| (2.0 * rng.f32() - 1.0) * most;
    for count in [10, 100, 1000] {
        let thing = |index: usize| {
            let ([x, z], layer) = ([any(12.0), any(12.0)], [Occluder, Solid, Slim][index % 3]);
            moving(
                block("thing", layer, [x, 0.0, z], [x + 0.4, 3.0, z + 0.4]),
                [any(9.0), 0.0, any(9.0)],
                6.0,
            )
        };
        let shapes = world([vec![ground()], (0..count).map(thing).collect()].concat());
        let hop = |t: f32| Vec3::new(2.0 * t - 6.0, (3.0 * t).sin().max(0.0), 0.0);
        let walk = take(6.0, |t| Row { feet: hop(t), ..looking(200.0 * t.sin(), 10.0) });
        for changes in
            [&[][..], &["rig.shoulder_offset=0.5", "collision.when_cramped=Rise", "whiskers.aim=Both"]]
        {
            let most = play::queries(&shapes, &walk, &preset("balanced", changes)).into_iter().max();
            assert!((30..=80).contains(&most.unwrap()), "{count} things, {changes:?}: {most:?}");
        }
    }
}
