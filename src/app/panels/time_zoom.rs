//! The zoom that the timeline and d(t) share.

use egui::{PointerButton, Rangef, Response};

use super::Panels;
use crate::app::Transport;
use crate::app::options::TimeZoom;
use crate::app::results::Sight;

/// The least that is shown, in seconds.
const SHORTEST: f64 = 0.2;

/// A stretch of a take, laid out across the screen.
#[derive(Clone, Copy)]
pub(super) struct TimeAxis {
    pub seconds: [f64; 2],
    pub across: Rangef,
}

impl TimeAxis {
    pub fn x_of(&self, t: f64) -> f32 {
        let [from, to] = self.seconds;
        self.across.min + self.across.span() * ((t - from) / (to - from)) as f32
    }

    pub fn time_at(&self, x: f32) -> f64 {
        let [from, to] = self.seconds;
        from + (to - from) * f64::from((x - self.across.min) / self.across.span())
    }
}

fn whole_length(sight: &Sight) -> f64 {
    sight.shown.as_ref().map_or(0.0, |shown| shown.runs[0].trace.seconds()).max(0.01)
}

impl Panels {
    /// Ends the zoom on another take, and turns the page when the playhead leaves it.
    pub(super) fn follow_playhead(&mut self, transport: &Transport, sight: &Sight) {
        self.options
            .time_zoom
            .take_if(|zoom| transport.drive().is_some() || zoom.whole != whole_length(sight));
        let Some(zoom) = &mut self.options.time_zoom else { return };
        let (shown, before) =
            (zoom.from..=zoom.from + zoom.length, std::mem::replace(&mut zoom.playhead, sight.t));
        let lead = match transport.playback().playing {
            _ if shown.contains(&sight.t) || sight.t == before => return,
            // The designer has panned away from the playhead.
            true if !shown.contains(&before) => return,
            true => 0.05,
            false => 0.5,
        };
        zoom.from = (sight.t - lead * zoom.length).clamp(0.0, zoom.whole - zoom.length);
    }

    /// The first and last second on show.
    pub(super) fn shown_seconds(&self, sight: &Sight) -> [f64; 2] {
        self.options.time_zoom.map_or([0.0, whole_length(sight)], |zoom| [zoom.from, zoom.from + zoom.length])
    }

    /// The wheel zooms about the pointer, a drag with the right or middle button pans, and a double click shows all.
    pub(super) fn zoom_time(&mut self, response: &Response, axis: TimeAxis, sight: &Sight) {
        let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
        let (wheel, pinch) = response.ctx.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
        let is_panning =
            response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle);
        let slide = wheel.x + if is_panning { response.drag_delta().x } else { 0.0 };
        if response.double_clicked() {
            self.options.time_zoom = None;
        } else if wheel.y != 0.0 || pinch != 1.0 || slide != 0.0 {
            let ([from, to], whole, held) = (axis.seconds, whole_length(sight), axis.time_at(pointer.x));
            let length = ((to - from) * f64::from((-0.004 * wheel.y).exp() / pinch)).max(SHORTEST).min(whole);
            let from = axis.time_at(pointer.x - slide) - (held - from) * length / (to - from);
            let zoom = TimeZoom { from: from.clamp(0.0, whole - length), length, whole, playhead: sight.t };
            self.options.time_zoom = (length < whole).then_some(zoom);
        }
    }
}
