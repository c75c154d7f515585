//! Turning what a player or a script does into the rows of a take.

use glam::{Vec2, Vec3Swizzles};

use super::{HZ, ModeName, Row, Take};
use crate::camera::{Look, STEEPEST_PITCH, blend, shortest_turn};
use crate::physics::{Character, Walk, World};
use crate::scene::{Script, Spawn};

/// The time constants, in seconds, of a script's look following the character, and of that getting up to speed.
const FOLLOW: (f32, f32) = (0.5, 0.12);

/// A script that follows gives a walk this many times as long as it would take on the flat.
const PATIENCE: usize = 2;

/// What the player asks for in one frame. Angles are in degrees, and zoom is in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    pub walk: Walk,
    pub turn: f32,
    pub tilt: f32,
    pub zoom: f32,
    /// The mode that the player has chosen. With none, a character that is crouched selects `crouch`.
    pub mode: ModeName,
    pub swap_side: bool,
}

/// A character and its look, which give one row a frame.
#[derive(Clone, Debug)]
pub struct Player {
    character: Character,
    /// Where a fall off the world leads.
    pub respawn: Spawn,
    row: Row,
    teleported: bool,
}

impl Player {
    pub fn new(row: Row, respawn: Spawn) -> Self {
        let character = Character::at(Spawn { position: row.feet.to_array(), facing: row.facing });
        let character = character.with_height(row.body_height);
        Self { character, respawn, row, teleported: false }
    }

    pub fn row(&self) -> Row {
        self.row
    }

    /// Makes the next row a cut, with `zoom` as its running total and `look` as the player's own.
    pub fn cut(&mut self, zoom: f32, look: Look) {
        (self.row.yaw, self.row.pitch) = (look.yaw, look.pitch);
        (self.row.zoom, self.teleported) = (zoom, true);
    }

    pub fn teleport(&mut self, to: Spawn) {
        (self.character, self.teleported) = (Character::at(to), true);
    }

    pub fn step(&mut self, world: &World, intent: Intent) -> Row {
        let last = self.row;
        let scene_t = last.scene_t + 1.0 / HZ;
        self.character.step(world, scene_t, intent.walk, (1.0 / HZ) as f32);
        if self.character.has_fallen_off(world) {
            self.teleport(self.respawn);
        }
        self.row = Row {
            t: last.t + 1.0 / HZ,
            scene_t,
            feet: self.character.feet,
            facing: self.character.facing.rem_euclid(360.0),
            yaw: (last.yaw + intent.turn).rem_euclid(360.0),
            facing_unknown: false,
            pitch: last.pitch + intent.tilt,
            zoom: last.zoom + intent.zoom,
            cut: std::mem::take(&mut self.teleported),
            mode: if intent.mode.is_base() && self.character.is_crouching {
                ModeName::CROUCH
            } else {
                intent.mode
            },
            side: if intent.swap_side { last.side.other() } else { last.side },
            body_height: self.character.height,
        };
        self.row
    }
}

impl Take {
    /// Walks a character through `script`.
    pub fn of_script(script: &Script, world: &World, spawn: Spawn) -> Self {
        let body = &world.scene.file.character;
        let (position, facing) =
            (script.position.unwrap_or(spawn.position), script.facing.unwrap_or(spawn.facing));
        let yaw = script.yaw.unwrap_or(facing);
        let first = Row { feet: position.into(), facing, yaw, pitch: script.pitch, ..Row::default() };
        let (mut player, mut rows) = (Player::new(first, spawn), vec![first]);
        // How fast the look is swinging round behind the character, in degrees a frame.
        let mut following = 0.0;

        for (step, (seconds, walk_seconds)) in script.steps.iter().zip(script.step_seconds(position, body)) {
            if let Some(position) = step.teleport {
                player.teleport(Spawn { position, facing: player.character.facing });
            }
            let frames = (f64::from(seconds.min(super::MAX_SECONDS as f32)) * HZ).round().max(1.0) as usize;
            let done = |frame: usize| {
                let share = frame as f32 / frames as f32;
                if step.eased { share * share * (3.0 - 2.0 * share) } else { share }
            };
            // Aimed from where the character really is, so that small slips do not add up.
            let way = step.to.map_or(Vec2::ZERO, |to| Vec2::from(to) - player.character.feet.xz());
            let velocity = way.normalize_or_zero() * step.speed.unwrap_or(body.walk_speed);
            let mode = ModeName::new(&step.mode);
            let (goal, mut has_arrived) = (step.to.filter(|_| script.follow).map(Vec2::from), false);
            for frame in 0..if goal.is_some() { PATIENCE * frames } else { frames } {
                let Row { yaw, pitch, feet, .. } = player.row;
                let share = done(frames.min(frame + 1)) - done(frames.min(frame));
                let (walking, velocity) = match goal.map(|goal| (goal - feet.xz()).normalize_and_length()) {
                    None => ((frame as f32 + 0.5) < walk_seconds * HZ as f32, velocity),
                    Some((way, left)) => {
                        has_arrived |= left < 0.5 * body.radius + velocity.length() / HZ as f32;
                        (!has_arrived, way * velocity.length())
                    }
                };
                if has_arrived && (frame >= frames || (frame > 0 && step.seconds == 0.0)) {
                    break;
                }
                let walk = Walk {
                    velocity: if walking { velocity } else { Vec2::ZERO },
                    jump: step.jump && frame == 0,
                    face: if mode == ModeName::AIM {
                        Some(yaw)
                    } else {
                        step.strafe.then_some(player.character.facing)
                    },
                    crouch: step.crouch,
                };
                if script.follow {
                    let goal =
                        shortest_turn(yaw, player.character.facing) * blend(FOLLOW.0, (1.0 / HZ) as f32);
                    following += (goal - following) * blend(FOLLOW.1, (1.0 / HZ) as f32);
                }
                let intent = Intent {
                    walk,
                    turn: step.turn * share + following,
                    tilt: (pitch + step.tilt * share).clamp(-STEEPEST_PITCH, STEEPEST_PITCH) - pitch,
                    zoom: step.zoom * share,
                    mode,
                    swap_side: step.swap_side && frame == 0,
                };
                rows.push(player.step(world, intent));
            }
        }
        Self {
            caption: script.caption.clone(),
            is_scripted: true,
            shown_by: (!script.shown_by.is_empty()).then(|| script.shown_by.clone()),
            fails: (!script.fails.is_empty()).then(|| script.fails.clone()),
            ..Self::new(&script.name, rows)
        }
    }
}
