//! Where the window was left.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::pin::Pin;
use crate::app::options::{SecondView, Tab};
use crate::app::transport::Place;
use crate::export::plots::Quantity;
use crate::files::Origin;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub scene: Origin,
    pub profile: Origin,
    /// The profile had unsaved edits, which are its newest draft.
    pub profile_is_edited: bool,
    pub pin: Option<Pin>,
    pub place: Place,
    /// The check's other scenes, and the take files that were opened on a scene without joining it.
    pub shelf: Vec<Origin>,
    pub opened_takes: Vec<(Origin, PathBuf)>,
    pub tab: Tab,
    pub second_view: SecondView,
    pub quantity: Quantity,
    pub aspect: f32,
    pub hz: f64,
    /// The window's width and height, in points.
    pub window_size: Option<[u32; 2]>,
}
