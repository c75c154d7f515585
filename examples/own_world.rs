//! A game loop that runs an exported profile on a hand-written `CollisionWorld`: a level of upright boxes.
//!
//! `cargo run --example own_world --no-default-features -- [PROFILE.ron]`

use boomlab::camera::{Camera, CollisionWorld, Filter, Hit, Input, Layer, ObjectId, Surface, Sweep, Vector};
use boomlab::profile::Profile;
use glam::Vec3;

struct Block {
    low: Vec3,
    high: Vec3,
    layer: Layer,
}

impl Block {
    /// The distance from `point`, which is zero inside, and the direction that leads away.
    fn distance(&self, point: Vec3) -> (f32, Vec3) {
        let (away, distance) = (point - point.clamp(self.low, self.high)).normalize_and_length();
        (distance, away)
    }

    /// Steps to where the nearest face's plane would be touched, until the sphere does touch or is moving away.
    fn sweep(&self, sweep: &Sweep) -> Option<(f32, Vec3)> {
        let (origin, direction) = (Vec3::from(sweep.origin), Vec3::from(sweep.direction));
        let (mut distance, mut away) = self.distance(origin);
        if distance <= sweep.radius {
            return None;
        }
        let mut travelled = 0.0;
        loop {
            let closing = -away.dot(direction);
            travelled += (distance - sweep.radius) / closing;
            if closing <= 0.0 || travelled > sweep.length {
                return None;
            }
            let next = self.distance(origin + direction * travelled);
            if next.0 < sweep.radius + 1e-4 {
                return Some((travelled, away));
            }
            (distance, away) = next;
        }
    }
}

struct Level(Vec<Block>);

impl Level {
    /// The nearest answer that `query` gives among the blocks that `filter` accepts.
    fn least(&self, filter: &Filter, query: impl Fn(&Block) -> Option<(f32, Vec3)>) -> Option<Hit> {
        (0..)
            .map(ObjectId)
            .zip(&self.0)
            .filter(|(id, block)| filter.accepts(*id, Surface::new(block.layer)))
            .filter_map(|(id, block)| query(block).map(|(distance, normal)| Hit::new(distance, normal, id)))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

impl CollisionWorld for Level {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.least(filter, |block| block.sweep(sweep))
    }

    fn nearest(&self, point: Vector, reach: f32, filter: &Filter) -> Option<Hit> {
        self.least(filter, |block| {
            Some(block.distance(point.into())).filter(|(distance, _)| *distance < reach)
        })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let profile = match std::env::args().nth(1) {
        Some(path) => Profile::from_ron(&std::fs::read_to_string(path)?)?,
        None => Profile::from_ron(include_str!("../presets/balanced.ron"))?,
    };
    let wall =
        |low: [f32; 3], high: [f32; 3]| Block { low: low.into(), high: high.into(), layer: Layer::Occluder };
    let level = Level(vec![
        wall([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]),
        wall([-10.0, 0.0, -0.15], [-0.6, 4.0, 0.15]),
        wall([0.6, 0.0, -0.15], [10.0, 4.0, 0.15]),
        wall([-0.6, 2.1, -0.15], [0.6, 4.0, 0.15]),
    ]);

    // The player runs through a low door with the camera above.
    let (mut camera, mut feet, dt) = (Camera::new(), Vec3::new(0.0, 0.0, 4.0), 1.0 / 60.0);
    for tick in 0..=180 {
        feet.z -= 4.0 * dt;
        let frame = camera.update(&profile, &level, Input::new(feet, 0.0, 20.0), dt);
        if tick % 15 == 0 {
            println!(
                "z {:5.1}  d {:.2} m  safe {:.2} m  {:?}",
                feet.z, frame.distance, frame.safe_distance, frame.state
            );
        }
    }
    Ok(())
}
