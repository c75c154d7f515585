//! How layers and states look. Each layer has a pattern as well as a colour.

use egui::Color32;

use crate::analysis::Fault;
use crate::camera::{Layer, State};
use crate::export::palette::Rgb;
use crate::scene::Object;

pub const SKY: Rgb = [176, 200, 224];
/// The colour of the object that limits the camera.
pub const CULPRIT: Rgb = [255, 105, 80];
pub const ZONE: Rgb = [130, 235, 255];
/// The colour of a selected object, which no layer has.
pub const SELECTED: Rgb = [255, 245, 0];

/// Drawn over a surface's one-metre grid. The numbers are the shader's, in which 0 is no grid at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Grid = 1,
    Stripes = 2,
    Bands = 3,
    Dots = 4,
    Net = 5,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    pub name: &'static str,
    pub colour: Rgb,
    pub pattern: Pattern,
    pub opacity: f32,
}

/// How each layer is drawn, in the order of the legend.
pub const FINISHES: [Finish; 5] = [
    Finish { name: "Occluder", colour: [208, 210, 214], pattern: Pattern::Grid, opacity: 1.0 },
    Finish { name: "Solid", colour: [232, 172, 88], pattern: Pattern::Stripes, opacity: 1.0 },
    Finish { name: "Slim", colour: [70, 190, 190], pattern: Pattern::Bands, opacity: 1.0 },
    Finish { name: "Ghost", colour: [110, 190, 95], pattern: Pattern::Dots, opacity: 0.6 },
    Finish { name: "Blocker", colour: [205, 90, 220], pattern: Pattern::Net, opacity: 0.45 },
];

pub fn finish_of(object: &Object) -> Finish {
    FINISHES[match object.layer {
        Layer::Occluder if object.visible => 0,
        Layer::Occluder => 4,
        Layer::Solid => 1,
        Layer::Slim => 2,
        Layer::Ghost => 3,
    }]
}

pub const STATES: [(State, &str, Rgb); 5] = [
    (State::Free, "free", [84, 94, 108]),
    (State::PullingIn, "pulling in", [240, 150, 30]),
    (State::Blocked, "blocked", [165, 85, 45]),
    (State::Holding, "holding", [175, 130, 235]),
    (State::Returning, "returning", [60, 185, 150]),
];

pub fn state_colour(state: State) -> Color32 {
    STATES.iter().find(|known| known.0 == state).map_or(Color32::GRAY, |known| colour(known.2))
}

pub const fn colour([r, g, b]: Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// Grave faults are red. The others have colours that no state has.
pub fn fault_colour(fault: Fault) -> Color32 {
    colour(match fault {
        Fault::Clip | Fault::Snap | Fault::Hidden => crate::export::palette::FAULT,
        Fault::Crowded => [255, 110, 220],
        Fault::NeedlessPullIn => [255, 240, 120],
    })
}
