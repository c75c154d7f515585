//! Boom, sphere, whiskers, hits and trail, drawn over an outside view.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use glam::Vec3;

use super::View;
use super::style::{self, FINISHES, Finish, Pattern, colour};
use crate::analysis::Fault;
use crate::analysis::Moment;
use crate::camera::{Probe, ProbeKind, Zone};
use crate::export::palette;

/// How many frames of the camera's past are drawn.
pub const TRAIL_FRAMES: usize = 150;
const OUTLINE: Color32 = Color32::from_black_alpha(150);

/// Draws in the world of one view.
pub struct Overlay<'a> {
    pub painter: &'a Painter,
    pub rect: Rect,
    pub view: &'a View,
}

impl Overlay<'_> {
    pub(super) fn at(&self, point: Vec3) -> Option<Pos2> {
        Some(self.view.project(point, self.rect)?.0)
    }

    fn line(&self, from: Vec3, to: Vec3, stroke: Stroke, dashed: bool) {
        let Some(ends) = self.at(from).zip(self.at(to)).map(<[Pos2; 2]>::from) else { return };
        if dashed && ends[0].distance(ends[1]) < 4000.0 {
            self.painter.extend(Shape::dashed_line(&ends, stroke, 5.0, 4.0));
        } else {
            self.painter.line_segment(ends, stroke);
        }
    }

    fn sphere(&self, centre: Vec3, radius: f32, fill: Color32, stroke: Stroke) {
        if let Some((at, scale)) = self.view.project(centre, self.rect) {
            self.painter.circle(at, (radius * scale).max(2.5), fill, stroke);
        }
    }

    /// The path of the eye, oldest first. Each place comes with whether it follows a cut, where the path breaks.
    pub fn trail(&self, places: impl ExactSizeIterator<Item = (Vec3, bool)>, tint: Color32) {
        let (count, mut last) = (places.len() as f32, None);
        for (index, (eye, cut)) in places.enumerate() {
            if let Some(from) = last.replace(eye).filter(|_| !cut) {
                self.line(
                    from,
                    eye,
                    Stroke::new(2.0, tint.gamma_multiply(0.15 + 0.85 * index as f32 / count)),
                    false,
                );
            }
        }
    }

    pub fn probes(&self, probes: &[Probe]) {
        for probe in probes {
            let tint = match (probe.hit, probe.kind) {
                (true, ProbeKind::Whisker | ProbeKind::Overlap) => colour(palette::FAULT),
                (true, ProbeKind::Guard | ProbeKind::Idle) => Color32::from_rgb(250, 175, 60),
                (false, ProbeKind::Whisker | ProbeKind::Overlap) => Color32::from_rgb(255, 250, 190),
                (false, ProbeKind::Guard | ProbeKind::Idle) => Color32::from_white_alpha(110),
            };
            let stroke = Stroke::new(1.2, tint);
            self.line(probe.from, probe.to, stroke, matches!(probe.kind, ProbeKind::Guard | ProbeKind::Idle));
            if probe.hit || probe.kind == ProbeKind::Overlap {
                self.sphere(probe.to, probe.radius, tint.gamma_multiply(0.2), stroke);
            }
        }
    }

    /// The boom, its sphere and lens, and the rest of the wanted boom with a tick at the safe distance.
    pub fn boom(&self, moment: &Moment, tint: Color32) {
        let (camera, eye, pivot) = (&moment.camera, moment.eye(), Vec3::from(moment.camera.pivot));
        let own = moment.level_look();
        let along = |distance: f32| moment.pivot() + own.direction() * distance;
        self.line(
            moment.pivot(),
            along(camera.wanted_distance),
            Stroke::new(1.5, Color32::from_black_alpha(190)),
            true,
        );
        let (safe, tick) = (along(camera.safe_distance), own.right() * 0.25);
        self.line(safe - tick, safe + tick, Stroke::new(2.0, Color32::from_black_alpha(210)), false);
        self.line(pivot, eye, Stroke::new(5.0, OUTLINE), false);
        self.line(pivot, eye, Stroke::new(3.0, tint), false);
        let half_width = (camera.fov / 2.0).to_radians().tan() * crate::analysis::ASPECT;
        for side in [-1.0, 1.0] {
            let edge = (Vec3::from(camera.forward()) + own.right() * side * half_width).normalize();
            self.line(eye, eye + edge * 0.8, Stroke::new(1.5, tint), false);
        }
        self.sphere(eye, camera.asked.sphere_radius, tint, Stroke::new(1.5, Color32::WHITE));
        self.sphere(pivot, 0.05, Color32::WHITE, Stroke::new(1.0, OUTLINE));
    }

    /// A zone's edges and its name. One that is not `chosen` shows only its floor.
    pub fn zone(&self, zone: &Zone, chosen: bool) {
        let corner = |x: f32, y: f32, z: f32| {
            Vec3::from(zone.position) + Vec3::from(zone.size) / 2.0 * Vec3::new(x, y, z)
        };
        let stroke = Stroke::new(if chosen { 2.5 } else { 1.5 }, colour(style::ZONE));
        for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)] {
            self.line(corner(x, -1.0, z), corner(z, -1.0, -x), stroke, !chosen);
            if chosen {
                self.line(corner(x, 1.0, z), corner(z, 1.0, -x), Stroke { width: 1.0, ..stroke }, false);
                self.line(corner(x, -1.0, z), corner(x, 1.0, z), Stroke { width: 1.0, ..stroke }, false);
            }
        }
        self.tag(corner(-1.0, -1.0, 1.0), &format!("{}: {}", zone.name, zone.mode), stroke.color);
    }

    /// The edges of a box.
    pub fn cage(&self, bounds: &rapier3d::parry::bounding_volume::Aabb, tint: Color32) {
        let corner = |bits: u32| {
            Vec3::select(
                glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0),
                bounds.maxs,
                bounds.mins,
            )
        };
        for (from, axis) in
            (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, axis))).filter(|(from, axis)| from & axis == 0)
        {
            self.line(corner(from), corner(from | axis), Stroke::new(1.5, tint), false);
        }
    }

    /// A word at a place in the world.
    pub fn tag(&self, point: Vec3, text: &str, tint: Color32) {
        if let Some(at) = self.at(point) {
            self.painter.circle(at, 3.5, tint, Stroke::new(1.0, OUTLINE));
            plate(self.painter, at - vec2(0.0, 7.0), Align2::CENTER_BOTTOM, text, 11.0, tint);
        }
    }
}

/// Text on a dark plate, which reads over any picture. Returns the plate.
pub fn plate(painter: &Painter, at: Pos2, anchor: Align2, text: &str, size: f32, tint: Color32) -> Rect {
    let padding = vec2(0.45, 0.2) * size;
    let width = painter.clip_rect().width() - 4.0 * padding.x;
    let galley = painter.layout(text.to_owned(), FontId::proportional(size), tint, width);
    let rect = anchor.anchor_size(at, galley.size() + 2.0 * padding);
    painter.rect_filled(rect, 0.25 * size, Color32::from_rgba_unmultiplied(16, 18, 24, 205));
    painter.galley(rect.min + padding, galley, tint);
    rect
}

/// The lines that cut `rect` into thirds.
pub fn thirds(painter: &Painter, rect: Rect) {
    for stroke in
        [Stroke::new(2.5, Color32::from_black_alpha(70)), Stroke::new(1.0, Color32::from_white_alpha(170))]
    {
        for at in [1.0, 2.0].map(|third| rect.lerp_inside(Vec2::splat(third / 3.0))) {
            painter.vline(at.x, rect.y_range(), stroke);
            painter.hline(rect.x_range(), at.y, stroke);
        }
    }
}

/// Four ticks round the middle of `rect`.
pub fn crosshair(painter: &Painter, rect: Rect) {
    let size = (rect.height() / 40.0).max(6.0);
    for stroke in [Stroke::new(3.5, OUTLINE), Stroke::new(1.5, Color32::WHITE)] {
        for way in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            painter
                .line_segment([rect.center() + way * size * 0.4, rect.center() + way * size * 1.2], stroke);
        }
    }
}

/// A red frame and a word on a picture whose frame is at fault. The word is `lowered` from the top.
pub fn fault_mark(painter: &Painter, rect: Rect, lowered: f32, fault: Fault, size: f32, strength: f32) {
    let word = &fault.words().to_uppercase();
    let red = colour(palette::FAULT).gamma_multiply(strength);
    painter.rect_stroke(rect, 0.0, Stroke::new(0.3 * size, red), StrokeKind::Inside);
    let galley = painter.layout_no_wrap(word.to_owned(), FontId::proportional(size), Color32::WHITE);
    let label = Align2::RIGHT_TOP
        .anchor_size(rect.right_top() + vec2(0.0, lowered), galley.size() + vec2(1.2, 0.6) * size);
    painter.rect_filled(label, 0.0, red);
    painter.galley(label.center() - galley.size() / 2.0, galley, Color32::WHITE);
}

/// The layers' colours and patterns in a row along the bottom of `rect`.
pub fn legend(painter: &Painter, rect: Rect) {
    let size = if rect.width() < 380.0 { 9.5 } else { 11.0 };
    let strip = Rect::from_min_max(rect.left_bottom() - vec2(0.0, 19.0), rect.max);
    painter.rect_filled(strip, 0.0, Color32::from_rgba_unmultiplied(16, 18, 24, 205));
    let mut at = strip.left_center() + vec2(5.0, 0.0);
    for finish in &FINISHES {
        swatch(painter, Rect::from_min_size(at - vec2(0.0, 6.0), Vec2::splat(12.0)), finish);
        let label = painter.text(
            at + vec2(15.0, 0.0),
            Align2::LEFT_CENTER,
            finish.name,
            FontId::proportional(size),
            Color32::from_gray(225),
        );
        at.x = label.right() + 0.7 * size;
    }
}

fn swatch(painter: &Painter, rect: Rect, finish: &Finish) {
    painter.rect_filled(rect, 1.0, style::colour(finish.colour));
    let at = |x: f32, y: f32| rect.lerp_inside(vec2(x, y));
    let lines: &[[f32; 4]] = match finish.pattern {
        Pattern::Grid => &[[0.5, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 0.5]],
        Pattern::Stripes => &[[0.0, 0.35, 0.65, 1.0], [0.35, 0.0, 1.0, 0.65]],
        Pattern::Bands => &[[0.0, 0.3, 1.0, 0.3], [0.0, 0.7, 1.0, 0.7]],
        Pattern::Dots => {
            &[[0.2, 0.3, 0.35, 0.3], [0.65, 0.3, 0.8, 0.3], [0.2, 0.7, 0.35, 0.7], [0.65, 0.7, 0.8, 0.7]]
        }
        Pattern::Net => &[[0.0, 0.0, 1.0, 1.0], [0.0, 1.0, 1.0, 0.0]],
    };
    for &[x0, y0, x1, y1] in lines {
        painter.line_segment([at(x0, y0), at(x1, y1)], Stroke::new(1.4, OUTLINE));
    }
}
