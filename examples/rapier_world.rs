//! A game loop that runs an exported profile on a rapier world.
//!
//! `cargo run --example rapier_world --no-default-features --features rapier -- [PROFILE.ron]`

use boomlab::camera::{Camera, Input, Layer, Surface};
use boomlab::profile::Profile;
use boomlab::rapier::RapierWorld;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Vector};

// This game keeps each collider's layer in its user data.
const WALL: u128 = 1;
const PROP: u128 = 2;
const PLAYER: u128 = 3;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let profile = match std::env::args().nth(1) {
        Some(path) => Profile::from_ron(&std::fs::read_to_string(path)?)?,
        None => Profile::from_ron(include_str!("../presets/balanced.ron"))?,
    };

    let mut physics = PhysicsWorld::new();
    let mut add = |shape: ColliderBuilder, at: [f32; 3], kind| {
        physics.insert_collider(shape.translation(Vector::from(at)).user_data(kind), None)
    };
    add(ColliderBuilder::cuboid(20.0, 0.5, 20.0), [0.0, -0.5, 0.0], WALL);
    add(ColliderBuilder::cuboid(4.0, 3.0, 4.0), [3.0, 3.0, 5.2], WALL);
    add(ColliderBuilder::cylinder(2.5, 0.3), [-2.0, 2.5, -1.0], PROP);
    add(ColliderBuilder::capsule_y(0.55, 0.35), [0.0, 0.9, 0.0], PLAYER);

    let mut camera = Camera::new();
    for tick in 0..=180_u16 {
        physics.step();
        let world = RapierWorld::new(physics.query_pipeline(), |_, collider| match collider.user_data {
            WALL => Some(Surface::new(Layer::Occluder)),
            PROP => Some(Surface::new(Layer::Solid)),
            _ => None,
        });

        // The player stands still, and orbits into the building's corner at 60°/s.
        let yaw = 210.0 + f32::from(tick);
        let frame = camera.update(&profile, &world, Input::new([0.0, 0.0, 0.0], yaw, 10.0), 1.0 / 60.0);

        // A game would draw now: from `frame.eye` along `frame.forward()`, with what `frame.faded()` names see-through.
        if tick % 15 == 0 {
            let faded = frame.faded().count();
            println!(
                "yaw {:3.0}°  d {:.2} m  safe {:.2} m  {faded} faded  {:?}",
                frame.yaw, frame.distance, frame.safe_distance, frame.state
            );
        }
    }
    Ok(())
}
