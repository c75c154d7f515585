//! Comparison clips: rendered from traces at a fixed rate, so that a slow machine drops no frame.

mod alone;
mod layout;
mod titles;

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;
use egui::{FontDefinitions, Rect};

use super::flat::{Flat, from_bottom_left};
use super::gl::backend;
use super::{Outside, Shared, Shot, Surfaces, Target, View, fonts};
use crate::analysis::{Detail, Replay, Run};
use crate::export::video::{Encoder, Format};
use crate::files::{Error, Result};
use crate::profile::Profile;
use crate::take::{Stage, Take};
use layout::Panel;

pub const MOST_PROFILES: usize = 4;
/// The longest clip, in seconds.
const LONGEST: f64 = 600.0;

/// What a clip shows of each profile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Views {
    #[default]
    Game,
    Top,
    Both,
}

/// A clip to make.
#[derive(Clone)]
pub struct Order {
    pub stage: Arc<Stage>,
    pub take: Arc<Take>,
    pub profiles: Vec<Profile>,
    pub path: PathBuf,
    /// The clip's width and height in pixels. Odd sides are rounded down, as H.264 needs.
    pub size: [u32; 2],
    /// Frames a second; by default 60 for MP4 and 25 for GIF.
    pub fps: Option<u32>,
    /// Where it starts and ends, in seconds of the take. `to` may lie beyond the take's end.
    pub from: f64,
    pub to: f64,
    pub views: Views,
    /// The rate and the screen that the cameras are run and judged at.
    pub replay: Replay,
}

/// A clip whose traces are run and whose file is open. Making one needs no GL, so any thread can.
pub struct Prepared {
    order: Order,
    runs: Vec<Arc<Run>>,
    pub fps: u32,
    frames: usize,
    fonts: FontDefinitions,
    encoder: Encoder,
}

impl Order {
    pub fn prepare(mut self) -> Result<Prepared> {
        if self.profiles.len() > MOST_PROFILES {
            let cause = format!("a clip holds up to {MOST_PROFILES} profiles, not {}", self.profiles.len());
            return Err(Error::new(cause).remedy("make two clips"));
        }
        let seconds = self.take.seconds();
        if self.from >= self.to || self.from > seconds {
            let cause = format!(
                "the clip is empty: it starts at {} s and ends at {:.2} s",
                self.from,
                self.to.min(seconds)
            );
            return Err(
                Error::new(cause).remedy(format!("start it before its end; the take lasts {seconds:.2} s"))
            );
        }
        self.to = self.to.min(seconds);
        if self.to - self.from > LONGEST {
            return Err(Error::new(format!("the clip would last over {LONGEST} s"))
                .remedy("choose a part of the take"));
        }
        self.size = self.size.map(|side| side & !1);
        let format = Format::of(&self.path)?;
        let fps = format.frame_rate(self.fps.unwrap_or(if format == Format::Gif { 25 } else { 60 }));
        let encoder = Encoder::start(&self.path, self.size, fps)?;
        let detail = if self.views == Views::Game { Detail::Frames } else { Detail::Probes };
        // What comes after the clip cannot change it.
        let rows = self.take.rows.partition_point(|row| row.t <= self.to + 1.0) + 1;
        let part = Take::new("", self.take.rows.iter().take(rows).copied().collect());
        let runs = Replay { detail, ..self.replay }.run_all(&self.stage.world, &part, &self.profiles);
        let objects = self.stage.scene().objects.iter().map(|object| &object.name);
        let plain =
            self.profiles.iter().map(|profile| &profile.name).chain(objects).all(|name| name.is_ascii());
        let fonts = if plain { FontDefinitions::default() } else { fonts::with_system_fallbacks() };
        let frames = (((self.to - self.from) * f64::from(fps)).round() as usize).max(1);
        Ok(Prepared { order: self, runs, fps, frames, fonts, encoder })
    }
}

/// A clip that is being rendered. Dropping it leaves no file.
pub struct Recording {
    clip: Prepared,
    panels: Vec<Panel>,
    target: Target,
    flat: Flat,
    frames_done: usize,
}

impl Recording {
    pub fn start(mut clip: Prepared) -> Result<Self> {
        let Order { size, views, .. } = clip.order;
        Ok(Self {
            panels: layout::panels(size, clip.runs.len(), views, clip.order.replay.aspect),
            target: Target::new(size, !super::gl::is_software()),
            flat: Flat::new(std::mem::take(&mut clip.fonts))?,
            clip,
            frames_done: 0,
        })
    }

    /// The share of the frames that have been recorded, from 0 to 1.
    pub fn share_done(&self) -> f32 {
        self.frames_done as f32 / self.clip.frames as f32
    }

    pub fn is_done(&self) -> bool {
        self.frames_done == self.clip.frames
    }

    /// Whether the next frame can be handed to the encoder without waiting.
    pub fn has_room(&self) -> bool {
        self.clip.encoder.has_room()
    }

    pub fn render_frame(&mut self, surfaces: &mut Surfaces) -> Result<()> {
        let Prepared { order, runs, fps, .. } = &self.clip;
        let t = order.from + self.frames_done as f64 / f64::from(*fps);
        let reach = runs.iter().map(|run| run.profile.rig.distance).fold(2.0, f32::max) * 1.2;
        self.target.paint(|| {
            backend().apply_scissor_rect(0, 0, order.size[0] as i32, order.size[1] as i32);
            backend().clear(Some((0.07, 0.08, 0.1, 1.0)), None, None);
        });
        let mut tops = Vec::new();
        for (run, panel) in runs.iter().zip(&self.panels) {
            let moment = run.trace.at(t);
            let mut draw = |rect: Rect, view: View, outside: Option<Outside>| {
                let shot = Shot {
                    stage: Shared(order.stage.clone()),
                    moment: moment.clone(),
                    view,
                    outside,
                    shaded: true,
                };
                surfaces
                    .list(&shot, from_bottom_left(rect, order.size[1] as f32), rect.aspect_ratio())
                    .draw(&self.target);
                shot
            };
            if let Some(rect) = panel.game {
                draw(rect, View::of_game(&moment), None);
            }
            let (plan, cut) = (
                |rect: Rect| View::of_plan(moment.pivot(), reach, rect.aspect_ratio()),
                Outside { cut_away: true, ..Outside::default() },
            );
            tops.push(panel.top.map(|rect| draw(rect, plan(rect), Some(cut))));
        }
        self.target.paint(|| {
            self.flat.draw(order.size, |painter| {
                for (index, panel) in self.panels.iter().enumerate() {
                    titles::Titles { order, runs, index, t, panel }.paint(painter, tops[index].as_ref());
                }
            });
        });
        self.frames_done += 1;
        self.clip.encoder.push(self.target.pixels())
    }

    /// The encoder, whose `finish` puts the file in place.
    pub fn into_encoder(self) -> Encoder {
        self.clip.encoder
    }
}
