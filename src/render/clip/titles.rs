//! What is written and plotted over one profile's part of a clip.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::Order;
use super::layout::Panel;
use crate::analysis::{Marks, Moment, PullIn, Run, reason};
use crate::export::palette;
use crate::profile::Profile;
use crate::render::Shot;
use crate::render::overlay::{Overlay, TRAIL_FRAMES, crosshair, fault_mark, plate};
use crate::render::style::{colour, fault_colour};

/// How many of the settings that differ are listed.
const MOST_DIFFERENCES: usize = 5;
/// A fault's mark fades over this many seconds, since one frame is too short to see.
const MARK_SECONDS: f64 = 0.3;
const TEXT: Color32 = Color32::from_gray(225);

pub(super) struct Titles<'a> {
    pub order: &'a Order,
    pub runs: &'a [Arc<Run>],
    pub index: usize,
    /// Seconds into the take.
    pub t: f64,
    pub panel: &'a Panel,
}

impl Titles<'_> {
    pub fn paint(&self, painter: &Painter, top_shot: Option<&Shot>) {
        let (run, size) = (&self.runs[self.index], self.panel.text_size);
        let (now, moment) = (run.trace.index_at(self.t), run.trace.at(self.t));
        let tint = colour(palette::of_profile(self.index));
        if let Some((rect, shot)) = self.panel.top.zip(top_shot) {
            let overlay = Overlay { painter: &painter.with_clip_rect(rect), rect, view: &shot.view };
            overlay.plan(shot);
            overlay.trail(
                run.trace.moments[now.saturating_sub(TRAIL_FRAMES)..=now]
                    .iter()
                    .map(|past| (past.eye(), past.row.cut)),
                tint,
            );
            overlay.probes(&moment.probes);
            overlay.boom(&moment, tint);
        }
        if let Some(rect) = self.panel.game.filter(|_| moment.is_aiming()) {
            crosshair(painter, rect);
        }
        self.plot(&painter.with_clip_rect(self.panel.plot), &moment, tint);

        let (rect, margin) = (self.panel.pictures, vec2(0.5, 0.5) * size);
        let painter = &painter.with_clip_rect(rect);
        if let Some((age, fault)) = run.recent_fault(now, MARK_SECONDS) {
            fault_mark(painter, rect, 0.0, fault, 1.2 * size, 1.0 - 0.6 * age);
        }
        plate(painter, rect.min + margin, Align2::LEFT_TOP, &run.profile.name, 1.2 * size, tint);
        let why = reason(&moment.camera, &run.profile, self.order.stage.scene());
        let Some(notes) = self.panel.notes else {
            // Over a picture there is only room for the first clause.
            let why = why.split(';').next().unwrap_or_default();
            plate(
                painter,
                rect.left_bottom() + margin * vec2(1.0, -1.0),
                Align2::LEFT_BOTTOM,
                why,
                0.8 * size,
                TEXT,
            );
            return;
        };
        let (notes, mut painter) = (notes.shrink2(margin * vec2(1.0, 0.5)), painter.clone());
        painter.set_clip_rect(notes);
        for (line, words, tint, size) in
            [(0.0, why, TEXT, size), (2.5, self.differences(), Color32::from_gray(165), 0.82 * size)]
        {
            let mut job = LayoutJob::simple(words, FontId::proportional(size), tint, notes.width());
            job.wrap.max_rows = 2;
            painter.galley(notes.min + vec2(0.0, line * self.panel.text_size), painter.layout_job(job), tint);
        }
    }

    fn differences(&self) -> String {
        let profile = &self.runs[self.index].profile;
        let mut settings =
            Profile::differences(&self.runs.iter().map(|run| &run.profile).collect::<Vec<_>>());
        settings.retain(|setting| setting.models.contains(&profile.model));
        let mut lines: Vec<_> = settings
            .iter()
            .map(|setting| format!("{}: {}", setting.label, profile.shown_with_unit(setting)))
            .collect();
        if lines.len() > MOST_DIFFERENCES + 1 {
            lines.truncate(MOST_DIFFERENCES);
            lines.push(format!("and {} more", settings.len() - MOST_DIFFERENCES));
        }
        lines.join(" · ")
    }

    /// d(t) so far over the safe distance, on axes that all profiles share, with a tick for each fault.
    fn plot(&self, painter: &Painter, now: &Moment, tint: Color32) {
        let (run, size, Order { from, to, .. }) = (&self.runs[self.index], self.panel.text_size, self.order);
        let (first, last) = (run.trace.index_at(*from), run.trace.index_at(*to));
        let shown = self.runs.iter().flat_map(|run| &run.trace.moments[first..=last]);
        let most = shown.map(|moment| moment.camera.wanted_distance).fold(1.0, f32::max).ceil();
        let plot = self.panel.plot;
        let area = Rect::from_min_max(plot.min + vec2(2.6, 1.9) * size, plot.max - vec2(0.6, 0.6) * size);
        let at = |t: f64, d: f32| {
            area.lerp_inside(vec2(((t - from) / (to - from).max(1e-6)) as f32, 1.0 - d / most))
        };
        let font = FontId::proportional(0.8 * size);
        for metres in [0.0, most / 2.0, most] {
            let left = at(*from, metres);
            painter.hline(area.x_range(), left.y, Stroke::new(1.0, Color32::from_gray(52)));
            painter.text(
                left - vec2(0.3 * size, 0.0),
                Align2::RIGHT_CENTER,
                format!("{metres} m"),
                font.clone(),
                Color32::GRAY,
            );
        }
        let curve = |last: usize, d: fn(&Moment) -> f32| -> Vec<Pos2> {
            let moments = run.trace.moments[first..=last].iter();
            moments
                .step_by(((last - first) / 2000).max(1))
                .map(|moment| at(moment.row.t, d(moment)))
                .collect()
        };
        let so_far = run.trace.index_at(self.t).clamp(first, last);
        painter.add(Shape::line(
            curve(last, |moment| moment.camera.safe_distance),
            Stroke::new(1.3, colour(palette::SAFE)),
        ));
        painter.add(Shape::line(curve(so_far, |moment| moment.camera.distance), Stroke::new(2.4, tint)));
        for frame in first..=so_far {
            let Some(fault) = run.marks[frame].faults().next() else { continue };
            let height = if fault.is_grave() { 0.7 } else { 0.35 } * size;
            let x = at(run.trace.moments[frame].row.t, 0.0).x;
            painter.vline(x, area.bottom() - height..=area.bottom(), Stroke::new(2.0, fault_colour(fault)));
        }
        painter.circle_filled(at(self.t, now.camera.distance), 0.28 * size, Color32::WHITE);

        let marks = &run.marks[first..=so_far];
        let frames = |is: fn(&Marks) -> bool| marks.iter().filter(|marks| is(marks)).count();
        let stretches = |is: fn(&Marks) -> bool| {
            marks.chunk_by(|a, b| is(a) == is(b)).filter(|same| is(&same[0])).count()
        };
        let y = plot.top() + 0.85 * size;
        let d = painter.text(
            pos2(area.left(), y),
            Align2::LEFT_CENTER,
            format!("d {:.2} m", now.camera.distance),
            font.clone(),
            tint,
        );
        painter.text(
            pos2(d.left() + 4.2 * size, y),
            Align2::LEFT_CENTER,
            "safe",
            font.clone(),
            colour(palette::SAFE),
        );
        let (snaps, clipped) = (stretches(|marks| marks.snapping), frames(|marks| marks.clipped.is_some()));
        let seconds = |is| frames(is) as f64 / run.trace.hz;
        let tally = [
            format!("snaps {snaps}"),
            format!("clipped {clipped}"),
            format!("covered {:.1} s", seconds(|marks| marks.covered)),
            format!("crowded {:.1} s", seconds(|marks| marks.crowded)),
            format!("needless {}", stretches(|marks| marks.pull_in == Some(PullIn::Needless))),
        ];
        // The title has as many faults as fit beside the curves' names, the gravest first.
        let tint = if snaps + clipped > 0 { colour(palette::FAULT) } else { TEXT };
        let text = |count: usize| painter.layout_no_wrap(tally[..count].join("   "), font.clone(), tint);
        let room = area.right() - d.left() - 6.5 * size;
        let text =
            (2..=tally.len()).rev().map(text).find(|text| text.size().x < room).unwrap_or_else(|| text(1));
        painter.galley(pos2(area.right(), y) - text.size() * vec2(1.0, 0.5), text, tint);
        painter.text(
            area.right_bottom(),
            Align2::RIGHT_BOTTOM,
            format!("{:.1} s", self.t),
            font,
            Color32::GRAY,
        );
    }
}
