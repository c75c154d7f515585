//! How the window is set up. None of it is undone. The preferences outlast it, and the bookmark has a few more.

mod level;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::analysis::{ASPECT, Preview, Replay};
use crate::camera::Look;
use crate::export::Target;
use crate::export::plots::Quantity;
use crate::files::Origin;
use crate::profile::{Mode, Profile, Setting};
use crate::render::clip::Views;
use crate::take::{Conversion, HZ, ModeName};
pub use level::{LevelOptions, Order, Tool};

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "they are separate switches")]
pub struct Options {
    pub tab: Tab,
    pub dialog: Option<Dialog>,
    pub show_check: bool,
    /// Show every score, and not only the few that answer each question.
    pub all_scores: bool,
    /// The game view shows B, and the second view A.
    pub flipped: bool,
    pub second_view: SecondView,
    /// The game view has the whole window.
    pub fills_window: bool,
    pub outside: OutsideCamera,
    /// Indoors, the outside view leaves out what is above the character.
    pub cut_away: bool,
    /// The replay's speed; 1 is real time.
    pub speed: f64,
    pub looping: bool,
    /// The replay's frames a second.
    pub hz: f64,
    pub aspect: f32,
    /// The lap's speed in °/s; negative goes the other way round.
    pub lap_speed: f32,
    pub quantity: Quantity,
    pub time_zoom: Option<TimeZoom>,
    /// The ideal curve's top speed, in m/s.
    pub ideal_speed: f32,
    pub show_ideal: bool,
    /// The setting that was last moved, whose range is swept.
    pub in_hand: Option<&'static Setting>,
    /// The whisker count that the lesson's last step gives back.
    pub lesson_whiskers: u32,
    /// The indices of the mode and of the key of the pitch curves that are being edited.
    pub mode: Option<usize>,
    pub pitch_key: usize,
    /// The pitch of the key that is being dragged, which the view shows meanwhile.
    pub held_pitch: Option<f32>,
    pub level: LevelOptions,
    pub audit_spacing: f32,
    pub export_target: Target,
    pub clip: ClipOptions,
    /// The game's log that is being converted, and how.
    pub log: (std::path::PathBuf, Conversion),
    pub preferences: Preferences,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Tune,
    Level,
    Audit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Export,
    Clip,
    Log,
    Controls,
    Keys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SecondView {
    Free,
    Top,
    /// The game view of the other profile, while one is pinned.
    Other,
}

/// The part of a take that the timeline and d(t) show. All is in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeZoom {
    pub from: f64,
    pub length: f64,
    /// The take's length, by which another take is told from it.
    pub whole: f64,
    /// Where the playhead was on the last frame.
    pub playhead: f64,
}

/// The outside view, which follows the character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutsideCamera {
    pub look: Look,
    /// How much it takes in, in wanted distances each way.
    pub reach: f32,
    /// How far the view has been panned from the character, in metres.
    pub pan: Vec3,
    /// Where the character was when an edit began. The view stays there meanwhile, and so do the handles.
    pub held_at: Option<Vec3>,
}

impl Default for OutsideCamera {
    fn default() -> Self {
        Self { look: Look::new(205.0, 64.0), reach: 1.3, pan: Vec3::ZERO, held_at: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClipOptions {
    /// The profiles that a clip shows after A and B.
    pub extra: [Option<Origin>; 2],
    pub views: Views,
    pub size: [u32; 2],
    pub extension: &'static str,
}

/// The feel of the controls, and the look of the window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub mouse_degrees_per_count: f32,
    pub invert_y: bool,
    /// The share of a stick's travel that does nothing.
    pub dead_zone: f32,
    /// The power to which the look stick's travel is raised.
    pub response_curve: f32,
    pub stick_degrees_per_second: f32,
    pub shading: Shading,
    pub guides: Guides,
    pub splits: Splits,
}

/// When there are shadows and shaded corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shading {
    /// Always, except in live play on a GL that has no graphics card.
    #[default]
    Auto,
    On,
    Off,
}

/// What is drawn over the game view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guides {
    pub thirds: bool,
    pub crosshair: bool,
}

/// Where the splitters have been dragged to. One that has not been is placed to suit the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Splits {
    /// The side panel's width, in points.
    pub side: Option<f32>,
    /// The plots' share of the height that they and the views have.
    pub plots: Option<f32>,
    /// The game view's share of the views' width: while tuning, beside B, and on the other tabs.
    pub game: [Option<f32>; 3],
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            mouse_degrees_per_count: 0.15,
            invert_y: false,
            dead_zone: 0.15,
            response_curve: 2.0,
            stick_degrees_per_second: 180.0,
            shading: Shading::Auto,
            guides: Guides::default(),
            splits: Splits::default(),
        }
    }
}

impl Options {
    /// The mode of `profile` that the sliders edit and the view previews.
    pub fn edited_mode<'a>(&self, profile: &'a Profile) -> Option<&'a Mode> {
        profile.modes.get(self.mode?).filter(|_| self.tab == Tab::Tune)
    }

    pub fn preview(&self, profile: &Profile) -> Preview {
        let mode = self.edited_mode(profile).map_or(ModeName::BASE, |mode| ModeName::new(&mode.name));
        Preview { mode, pitch: self.held_pitch }
    }

    pub fn replay(&self, profile: &Profile) -> Replay {
        Replay { hz: self.hz, aspect: self.aspect, preview: self.preview(profile), ..Replay::default() }
    }

    pub fn new(preferences: Preferences) -> Self {
        let extension = if cfg!(feature = "mp4") { "mp4" } else { "gif" };
        Self {
            tab: Tab::Tune,
            dialog: None,
            show_check: false,
            all_scores: false,
            flipped: false,
            second_view: SecondView::Free,
            fills_window: false,
            outside: OutsideCamera::default(),
            cut_away: true,
            speed: 1.0,
            looping: true,
            hz: HZ,
            aspect: ASPECT,
            lap_speed: 90.0,
            quantity: Quantity::Distance,
            time_zoom: None,
            ideal_speed: 6.0,
            show_ideal: true,
            in_hand: None,
            lesson_whiskers: 8,
            mode: None,
            pitch_key: 0,
            held_pitch: None,
            level: LevelOptions::default(),
            audit_spacing: 1.0,
            export_target: Target::Ron,
            clip: ClipOptions { extra: [None, None], views: Views::Game, size: [1280, 720], extension },
            log: Default::default(),
            preferences,
        }
    }
}
