//! Tours: takes in which the real character walks between far parts of the floor that it can reach.

mod hand;
mod walker;

use fastrand::Rng;

use super::{HZ, Intent, Player, Row, Take};
use crate::camera::Look;
use crate::files::{Error, Result};
use crate::physics::{Floor, Routes, Walk, World, most_open_yaw};
use crate::scene::Spawn;
pub use hand::Temper;
use hand::{Hand, USUAL_PITCH};
use walker::Walker;

/// A tour keeps to this many footholds round the spawn: about 6,000 m² for a person.
const MOST_FOOTHOLDS: usize = 100_000;
/// A level with fewer footholds than this, about 2 m², has no tour.
const LEAST_FOOTHOLDS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tour {
    pub seed: u64,
    pub seconds: f64,
    pub temper: Temper,
}

impl Default for Tour {
    fn default() -> Self {
        Self { seed: 1, seconds: 30.0, temper: Temper::Calm }
    }
}

impl Tour {
    pub fn of(self, world: &World, spawn: Spawn) -> Result<Take> {
        let floor = Floor::walk(world, spawn.position.into(), Floor::fine_spacing(world), |count| {
            count < MOST_FOOTHOLDS
        });
        let cause = match floor.footholds.len() {
            0 => "there is no floor under the spawn that the character could stand on".to_owned(),
            count @ ..LEAST_FOOTHOLDS => format!(
                "the character can walk on only {:.1} m² from the spawn",
                count as f32 * floor.spacing.powi(2)
            ),
            _ => return Ok(self.from(world, &Routes::new(&floor), 0, usize::MAX)),
        };
        Err(Error::new(format!("{} has no floor to tour: {cause}", world.scene.file.name)).remedy(
            "move the spawn, or check the mesh's scale and up axis, and that its floor is no `Ghost`",
        ))
    }

    /// Starts at a foothold. Each goal is among the `range` footholds that are nearest at the time.
    pub fn from(self, world: &World, routes: &Routes<'_>, start: u32, range: usize) -> Take {
        let (mut rng, feet, body) = (
            Rng::with_seed(self.seed),
            routes.floor.footholds[start as usize].feet,
            &world.scene.file.character,
        );
        let (mut hand, mut walker) =
            (Hand::new(self.temper, rng.fork()), Walker::new(routes, body, start, range, rng));
        let speed = match self.temper {
            Temper::Calm => body.walk_speed,
            Temper::Busy => body.walk_speed.midpoint(body.sprint_speed),
        };
        let yaw_behind =
            |way: glam::Vec2| (way != glam::Vec2::ZERO).then(|| (-way.x).atan2(-way.y).to_degrees());
        let yaw = yaw_behind(walker.way_ahead(feet)).unwrap_or_else(|| most_open_yaw(world, feet));
        let mut rows = vec![Row { feet, facing: yaw, yaw, pitch: USUAL_PITCH, ..Row::default() }];
        let mut player = Player::new(rows[0], Spawn { position: feet.to_array(), facing: yaw });
        for _ in 0..(self.seconds * HZ).round() as usize {
            let row = player.row();
            let (push, jump) = walker.steer(row.feet);
            let heading = yaw_behind(walker.way_ahead(row.feet)).unwrap_or(row.yaw);
            let look = hand.advance(Look::new(row.yaw, row.pitch), heading, (1.0 / HZ) as f32);
            let walk = Walk { velocity: push * speed, jump, ..Walk::default() };
            rows.push(player.step(world, Intent { walk, turn: look.x, tilt: look.y, ..Intent::default() }));
        }
        let caption = "A tour: a generated walk between far parts of the level.".into();
        Take { caption, is_scripted: true, ..Take::new("tour", rows) }
    }
}
