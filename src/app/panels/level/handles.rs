//! Handles in the outside view that move, turn and resize a shape or a zone.

use egui::{Color32, Pos2, Rect, Sense, Stroke, Ui, vec2};
use glam::{Quat, Vec3, Vec3Swizzles};

use crate::render::overlay::Overlay;
use crate::scene::{COORDINATE, Entry, SIZE, Shape};

const TURN_STEP: f32 = 15.0;
const THINNEST: f32 = 0.05;
/// The handles that lift and turn stand this many points off the block.
const STAND_OFF: f32 = 24.0;

/// The box round a shape or a zone.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Block {
    pub position: Vec3,
    pub degrees: Vec3,
    pub size: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Slide,
    Lift,
    Turn,
    /// Moves this face, and leaves the opposite one in its place.
    Face(Vec3),
}

const HANDLES: [(&str, Handle); 8] = [
    ("East side", Handle::Face(Vec3::X)),
    ("West side", Handle::Face(Vec3::NEG_X)),
    ("South side", Handle::Face(Vec3::Z)),
    ("North side", Handle::Face(Vec3::NEG_Z)),
    ("Top side", Handle::Face(Vec3::Y)),
    ("Lift it", Handle::Lift),
    ("Turn it", Handle::Turn),
    ("Move it", Handle::Slide),
];

/// Rounds to the millimetre, so that a saved scene reads well.
pub(super) fn tidy(numbers: Vec3) -> [f32; 3] {
    ((numbers * 1000.0).round() / 1000.0 + 0.0).to_array()
}

fn snapped(value: f32, grid: f32) -> f32 {
    if grid > 0.0 { (value / grid).round() * grid } else { value }
}

impl Block {
    /// `None` for a mesh, and for what follows a path.
    pub fn of(entry: &Entry) -> Option<Self> {
        let size = match entry.shape {
            Shape::Box { size } | Shape::Ramp { size } | Shape::Stairs { size, .. } => size.into(),
            Shape::Cylinder { radius, height } | Shape::Capsule { radius, height } => {
                Vec3::new(2.0 * radius, height, 2.0 * radius)
            }
            Shape::Sphere { radius } => Vec3::splat(2.0 * radius),
            Shape::Mesh { .. } => return None,
        };
        entry.path.is_empty().then_some(Self {
            position: entry.position.into(),
            degrees: entry.rotation.into(),
            size,
        })
    }

    /// A round shape takes whichever of its widths has changed.
    pub fn put_in(self, entry: &mut Entry) {
        let [x, y, z] = tidy(self.size.min(Vec3::splat(*SIZE.end())));
        let changed = |radius: f32, widths: &[f32]| {
            widths.iter().map(|width| width / 2.0).find(|new| (new - radius).abs() > 1e-3).unwrap_or(radius)
        };
        match &mut entry.shape {
            Shape::Box { size } | Shape::Ramp { size } | Shape::Stairs { size, .. } => *size = [x, y, z],
            Shape::Cylinder { radius, height } | Shape::Capsule { radius, height } => {
                (*radius, *height) = (changed(*radius, &[x, z]), y);
            }
            Shape::Sphere { radius } => *radius = changed(*radius, &[x, y, z]),
            Shape::Mesh { .. } => {}
        }
        entry.position =
            tidy(self.position.map(|metres| metres.clamp(*COORDINATE.start(), *COORDINATE.end())));
        entry.rotation = tidy(self.degrees);
    }

    fn turn(&self) -> Quat {
        Entry::turn_by(self.degrees.to_array())
    }

    /// From its centre to what goes on the grid: its corner if it stands square, and else the middle of its foot.
    fn to_grid_point(self) -> Vec3 {
        let is_square = (self.turn() * Vec3::X).abs().max_element() > 0.999;
        if is_square { -(self.turn() * self.size).abs() / 2.0 } else { Vec3::NEG_Y * self.size.y / 2.0 }
    }

    /// Moved over the ground, and onto the grid.
    pub fn slid(self, by: Vec3, grid: f32) -> Self {
        let offset = self.to_grid_point();
        Self {
            position: ((self.position + by + offset).map(|metres| snapped(metres, grid)) - offset)
                .with_y(self.position.y),
            ..self
        }
    }

    fn place_of(&self, handle: Handle) -> Vec3 {
        let corner = match handle {
            Handle::Lift | Handle::Face(Vec3::Y) => Vec3::Y,
            Handle::Slide => Vec3::NEG_Y,
            Handle::Turn => Vec3::new(1.0, -1.0, 1.0),
            Handle::Face(face) => face.with_y(-1.0),
        };
        self.position + self.turn() * (corner * self.size / 2.0)
    }

    /// After `handle` has been dragged between two places on the screen.
    fn dragged(
        self,
        handle: Handle,
        [from, to]: [Pos2; 2],
        overlay: &Overlay<'_>,
        grid: f32,
    ) -> Option<Self> {
        let (view, place) = (overlay.view, self.place_of(handle));
        let level = |at: Pos2| view.point_at_height(at, overlay.rect, place.y);
        // Metres along `way`, by how far the pointer has gone along its picture.
        let along = |way: Vec3| {
            let [start, end] =
                [place, place + 0.1 * way].map(|point| view.project(point, overlay.rect).map(|it| it.0));
            let picture = (end? - start?) * 10.0;
            Some((to - from).dot(picture) / picture.length_sq()).filter(|metres| metres.is_finite())
        };
        Some(match handle {
            Handle::Slide => self.slid(level(to)? - level(from)?, grid),
            Handle::Lift => {
                let foot = self.to_grid_point().y;
                Self {
                    position: self
                        .position
                        .with_y(snapped(self.position.y + foot + along(Vec3::Y)?, grid) - foot),
                    ..self
                }
            }
            Handle::Turn => {
                let angle = (level(to)? - self.position)
                    .xz()
                    .angle_to((level(from)? - self.position).xz())
                    .to_degrees();
                let yaw = snapped(self.degrees.y + angle, if grid > 0.0 { TURN_STEP } else { 0.1 });
                Self {
                    degrees: self.degrees.with_y(yaw.is_finite().then_some(yaw)?.rem_euclid(360.0)),
                    ..self
                }
            }
            Handle::Face(face) => {
                let (way, width) = (self.turn() * face, self.size.dot(face.abs()));
                let edge = if way.abs().max_element() > 0.999 {
                    self.position.dot(way) + width / 2.0
                } else {
                    width
                };
                let grown =
                    (snapped(edge + along(way)?, grid) - edge).max(THINNEST.max(grid.min(width)) - width);
                Self {
                    position: self.position + way * grown / 2.0,
                    size: self.size + face.abs() * grown,
                    ..self
                }
            }
        })
    }

    /// Draws its handles, and returns it as one of them has been dragged to.
    pub fn handles(
        self,
        ui: &Ui,
        overlay: &Overlay<'_>,
        can_turn: bool,
        grid: f32,
        tint: Color32,
    ) -> Option<Self> {
        let (at, mut dragged) = (|point| Some(overlay.view.project(point, overlay.rect)?.0), None);
        let middle = at(self.place_of(Handle::Slide))?;
        for (name, handle) in HANDLES {
            let is_upright = matches!(handle, Handle::Lift | Handle::Face(Vec3::Y));
            let is_shown = !(is_upright && overlay.view.is_plan()) && (can_turn || handle != Handle::Turn);
            let Some(anchor) = at(self.place_of(handle)).filter(|_| is_shown) else { continue };
            // On a thin or distant block, the handles move outward until each can be grabbed.
            let (outward, apart) = (
                if is_upright { vec2(0.0, -1.0) } else { (anchor - middle).normalized() },
                anchor.distance(middle),
            );
            let centre = anchor
                + outward
                    * match handle {
                        Handle::Slide => 0.0,
                        Handle::Face(Vec3::Y) => (2.4 * STAND_OFF / 1.5 - apart).max(0.0),
                        Handle::Face(_) => (STAND_OFF / 1.5 - apart).max(0.0),
                        Handle::Lift => (2.4 * STAND_OFF / 1.5 - apart).max(0.0) + STAND_OFF,
                        Handle::Turn => STAND_OFF,
                    };
            let grip = ui.interact(
                Rect::from_center_size(centre, vec2(15.0, 15.0)).intersect(overlay.rect),
                ui.id().with(name),
                Sense::DRAG,
            );
            grip.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, name));
            paint(overlay.painter, handle, [anchor, centre], grip.hovered(), tint);
            if let Some(from) = ui.input(|input| input.pointer.press_origin()).filter(|_| grip.drag_started())
            {
                ui.data_mut(|data| data.insert_temp(grip.id, (self, from)));
            }
            let held = ui
                .data(|data| data.get_temp::<(Self, Pos2)>(grip.id))
                .filter(|_| grip.dragged() || grip.drag_stopped());
            if let Some(((start, from), to)) =
                held.zip(grip.interact_pointer_pos()).filter(|((_, from), to)| from != to)
            {
                dragged = start.dragged(handle, [from, to], overlay, grid);
            }
            grip.on_hover_text(name);
        }
        dragged
    }
}

fn paint(
    painter: &egui::Painter,
    handle: Handle,
    [anchor, centre]: [Pos2; 2],
    is_hovered: bool,
    tint: Color32,
) {
    let (radius, outline) = (if is_hovered { 8.5 } else { 7.0 }, Stroke::new(1.5, Color32::BLACK));
    painter.line_segment([anchor, centre], Stroke::new(1.5, Color32::WHITE));
    let sign = match handle {
        Handle::Face(_) => {
            painter.rect(
                Rect::from_center_size(centre, vec2(1.5, 1.5) * radius),
                1.0,
                tint,
                outline,
                egui::StrokeKind::Middle,
            );
            return;
        }
        Handle::Slide => "+",
        Handle::Lift => "↕",
        Handle::Turn => "↺",
    };
    painter.circle(centre, radius, Color32::WHITE, outline);
    painter.text(centre, egui::Align2::CENTER_CENTER, sign, egui::FontId::proportional(11.0), Color32::BLACK);
}
