//! Draws a scene, one moment of a trace and its overlays into a target.
//!
//! Surfaces go through GL. Overlays and text go through an egui painter, so the window and clips share them.

pub mod clip;
mod draws;
mod flat;
pub mod fonts;
mod gl;
mod light;
mod mannequin;
mod mesh;
pub mod overlay;
mod plan;
pub mod report;
mod shader;
mod shot;
pub mod style;
mod surfaces;
mod view;
pub mod window;

pub use gl::Target;
pub use shot::{Outside, Shared, Shot};
pub use surfaces::Surfaces;
pub use view::View;
