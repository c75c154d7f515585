//! A whole `balanced` update beside one bare rapier sphere sweep that hits, on the same rapier world.

use std::hint::black_box;

use boomlab::camera::{Camera, Input, Layer, Surface};
use boomlab::internal::{Origin, Stage, open_profile};
use boomlab::rapier::RapierWorld;
use criterion::Criterion;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, ColliderBuilder, PhysicsWorld, Pose, Vector};

/// A built-in scene, a take that keeps moving, and a place at which the boom is blocked.
const CASES: [(&str, &str, [f32; 3]); 3] = [
    ("corner", "walk-round", [0.0, 0.0, 0.0]),
    ("corner", "orbit", [0.0, 0.0, 0.0]),
    ("clutter", "strafe", [-0.4, 0.0, 0.6]),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().configure_from_args();
    let profile = open_profile(&Origin::of_argument("balanced"))?;
    for (scene, take, blocked) in CASES {
        let stage = Stage::open(&Origin::of_argument(scene))?;
        let mut physics = PhysicsWorld::new();
        let layers: Vec<Layer> = stage.scene().objects.iter().map(|object| object.layer).collect();
        for (index, object) in stage.scene().objects.iter().enumerate() {
            physics.insert_collider(
                ColliderBuilder::new(object.shape.clone()).position(object.pose).user_data(index as u128),
                None,
            );
        }
        physics.step();
        let world = RapierWorld::new(physics.query_pipeline(), |_, collider| {
            Some(Surface::new(layers[collider.user_data as usize]))
        });
        let mut group = criterion.benchmark_group(format!("{scene} {take}"));

        let (pipeline, pivot) =
            (physics.query_pipeline(), Pose::from_translation(Vector::from(blocked) + Vector::Y * 1.6));
        let sweep = || {
            pipeline.cast_shape(
                black_box(&pivot),
                Vector::Z,
                &Ball::new(0.2),
                ShapeCastOptions::with_max_time_of_impact(4.0),
            )
        };
        assert!(sweep().is_some());
        group.bench_function("bare sweep", |bencher| bencher.iter(sweep));

        // Only the frames in which the player moves, over and over. Where some are left out, there is a cut.
        let rows: Vec<_> = stage.take(Some(&Origin::of_argument(take)))?.frames(60.0).collect();
        let moves = |frame: usize| {
            frame > 0 && (rows[frame].feet, rows[frame].yaw) != (rows[frame - 1].feet, rows[frame - 1].yaw)
        };
        let input = |frame: usize| {
            Input::new(rows[frame].feet, rows[frame].yaw, rows[frame].pitch).with_cut(!moves(frame - 1))
        };
        let inputs: Vec<_> = (1..rows.len()).filter(|&frame| moves(frame)).map(input).collect();
        let mut cases = vec![("update in motion", inputs)];
        cases.push(("update at rest, blocked", vec![Input::new(blocked, 0.0, 0.0)]));
        cases.push(("update at rest, beside the wall", vec![Input::new(blocked, 300.0, 0.0)]));
        for (name, inputs) in cases {
            let (mut camera, mut inputs) = (Camera::new(), inputs.iter().cycle());
            group.bench_function(name, |bencher| {
                bencher
                    .iter(|| inputs.next().map(|&input| camera.update(&profile, &world, input, 1.0 / 60.0)));
            });
        }
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
