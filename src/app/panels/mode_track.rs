//! The timeline's track of modes and shoulder swaps.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, vec2};

use super::time_zoom::TimeAxis;
use crate::analysis::{Moment, Run};

pub(super) const HEIGHT: f32 = 13.0;
const TINTS: [Color32; 5] = [
    Color32::from_rgb(52, 112, 170),
    Color32::from_rgb(170, 74, 96),
    Color32::from_rgb(88, 132, 60),
    Color32::from_rgb(128, 100, 40),
    Color32::from_rgb(104, 84, 164),
];

/// Whether there is a mode or a swap to show.
pub(super) fn is_needed(run: &Run) -> bool {
    let side = run.trace.moments[0].row.side;
    !run.profile.modes.is_empty() || run.trace.moments.iter().any(|moment| moment.row.side != side)
}

/// A named bar for each stretch in a mode, and a tick where the player swaps shoulders.
pub(super) fn paint(painter: &Painter, rect: Rect, run: &Run, axis: TimeAxis) {
    let moments = &run.trace.moments;
    let x_of = |frame: usize| axis.x_of(frame as f64 / run.trace.hz);
    let (font, mut start) = (FontId::proportional(10.5), 0);
    painter.rect_filled(rect, 0.0, Color32::from_gray(20));
    for same in moments.chunk_by(|a: &Moment, b| a.camera.asked.mode == b.camera.asked.mode) {
        let (name, bar) = (
            same[0].mode(&run.profile),
            Rect::from_x_y_ranges(x_of(start)..=x_of(start + same.len()), rect.y_range()).intersect(rect),
        );
        if let Some(index) = run.profile.modes.iter().position(|mode| mode.name == name) {
            painter.rect_filled(bar, 2.0, TINTS[index % TINTS.len()]);
            let at = bar.left_center() + vec2(3.0, 0.0);
            painter.with_clip_rect(bar).text(at, Align2::LEFT_CENTER, name, font.clone(), Color32::WHITE);
        }
        start += same.len();
    }
    for frame in (1..moments.len()).filter(|&frame| moments[frame].row.side != moments[frame - 1].row.side) {
        painter.vline(x_of(frame), rect.y_range(), Stroke::new(1.5, Color32::WHITE));
        painter.text(
            egui::pos2(x_of(frame) + 3.0, rect.center().y),
            Align2::LEFT_CENTER,
            "↔",
            font.clone(),
            Color32::WHITE,
        );
    }
}
