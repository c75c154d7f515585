//! The curves over pitch, as a side view of the camera's path round the character.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, DragValue, FontId, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};
use glam::Vec2;

use super::{Panels, WARNING, lane_mark};
use crate::app::results::Sight;
use crate::app::{Workspace, workspace};
use crate::camera::STEEPEST_PITCH;
use crate::profile::validate::{KEY_FOV, KEY_LIFT, KEY_SCALE, MOST_KEYS};
use crate::profile::{PitchKey, Profile};

const HEIGHT: f32 = 230.0;
/// Neighbouring keys stay this many degrees apart.
const LEAST_GAP: f32 = 0.5;

/// Metres behind the character's feet and above them, on the screen.
#[derive(Clone, Copy)]
struct SideView {
    feet: Pos2,
    points_per_metre: f32,
}

impl SideView {
    fn fitting(profile: &Profile, rect: Rect) -> Self {
        let path = path(profile, -STEEPEST_PITCH..=STEEPEST_PITCH);
        let (low, high) =
            path.fold((Vec2::ZERO, Vec2::splat(0.1)), |(low, high), at| (low.min(at), high.max(at)));
        let inner = rect.shrink(14.0);
        let points_per_metre = (inner.height() / (high.y - low.y)).min(inner.width() / (1.6 * high.x));
        Self {
            feet: inner.left_bottom() + vec2(0.18 * inner.width(), low.y * points_per_metre),
            points_per_metre,
        }
    }

    fn at(self, metres: Vec2) -> Pos2 {
        self.feet + vec2(metres.x, -metres.y) * self.points_per_metre
    }

    fn metres(self, at: Pos2) -> Vec2 {
        Vec2::new(at.x - self.feet.x, self.feet.y - at.y) / self.points_per_metre
    }
}

fn pivot(profile: &Profile, key: &PitchKey) -> Vec2 {
    Vec2::Y * (profile.rig.pivot_height + key.lift)
}

fn eye(profile: &Profile, key: &PitchKey) -> Vec2 {
    pivot(profile, key) + Vec2::from_angle(key.pitch.to_radians()) * profile.rig.distance * key.distance_scale
}

fn path(profile: &Profile, pitches: RangeInclusive<f32>) -> impl Iterator<Item = Vec2> {
    let pitch = move |step: u8| pitches.start() + (pitches.end() - pitches.start()) * f32::from(step) / 90.0;
    (0..=90).map(move |step| eye(profile, &profile.at_pitch(pitch(step))))
}

/// The pitches that key `index` can have and stay in order.
fn room_of(keys: &[PitchKey], index: usize) -> RangeInclusive<f32> {
    let low = keys[..index].last().map_or(-STEEPEST_PITCH, |key| key.pitch + LEAST_GAP);
    let high = keys.get(index + 1).map_or(STEEPEST_PITCH, |key| key.pitch - LEAST_GAP);
    low.min(keys[index].pitch)..=high.max(keys[index].pitch)
}

impl Panels {
    /// `shown` is the profile in the mode that is being edited.
    pub(super) fn curves(&mut self, ui: &mut Ui, shown: &Profile, workspace: &Workspace, sight: &Sight) {
        let mut keys = shown.by_pitch.clone();
        let pitch = sight.lanes.first().map_or(0.0, |seen| seen.moment.camera.asked.look.pitch);
        let (rect, canvas) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
        // The scale stands still during a drag, or the key would run from the pointer.
        let held =
            ui.data(|data| data.get_temp(canvas.id)).filter(|_| ui.input(|input| input.pointer.any_down()));
        let view = held.unwrap_or_else(|| SideView::fitting(shown, rect));
        ui.data_mut(|data| data.insert_temp(canvas.id, view));
        paint(ui, rect, view, shown, pitch, workspace.stage().scene().file.character.height);

        for index in 0..keys.len() {
            let (at, chosen) = (view.at(eye(shown, &keys[index])), self.options.pitch_key == index);
            let handle = ui.interact(
                Rect::from_center_size(at, vec2(16.0, 16.0)),
                canvas.id.with(index),
                Sense::drag(),
            );
            handle.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("Key {}", index + 1))
            });
            let fill = if chosen { Color32::WHITE } else { lane_mark(0).1 };
            ui.painter_at(rect).circle(
                at,
                if handle.hovered() { 6.5 } else { 5.0 },
                fill,
                Stroke::new(1.0, Color32::BLACK),
            );
            if let Some(pointer) = handle.interact_pointer_pos() {
                (self.options.pitch_key, self.options.held_pitch) = (index, Some(keys[index].pitch));
                if handle.drag_delta() != egui::Vec2::ZERO {
                    let (boom, room) =
                        (view.metres(pointer) - pivot(shown, &keys[index]), room_of(&keys, index));
                    keys[index].pitch =
                        boom.to_angle().to_degrees().round().clamp(*room.start(), *room.end());
                    let scale = (boom.length() / shown.rig.distance * 100.0).round() / 100.0;
                    keys[index].distance_scale = scale.clamp(*KEY_SCALE.start(), *KEY_SCALE.end());
                }
            }
            handle.on_hover_text("Drag it round the character for its pitch, and in or out for its distance");
        }
        let clicked = canvas.interact_pointer_pos().filter(|_| canvas.double_clicked());
        let mut added =
            clicked.map(|at| (view.metres(at) - Vec2::Y * shown.rig.pivot_height).to_angle().to_degrees());
        ui.horizontal(|ui| {
            if ui
                .button("Add a key")
                .on_hover_text("At the present pitch. Or double-click the path")
                .clicked()
            {
                added = Some(pitch);
            }
            let is_chosen = self.options.pitch_key < keys.len();
            if ui
                .add_enabled(is_chosen, egui::Button::new("Delete the key"))
                .on_hover_text("The white one")
                .clicked()
            {
                keys.remove(self.options.pitch_key);
                self.options.pitch_key = self.options.pitch_key.saturating_sub(1);
            }
        });
        if self.options.edited_mode(&workspace.profile().value).is_some() {
            ui.weak("The curves are the same in every mode.");
        }
        if let Some(pitch) = added {
            self.add_key(shown, &mut keys, pitch.round().clamp(-STEEPEST_PITCH, STEEPEST_PITCH));
        }
        if self.options.pitch_key < keys.len() {
            key_fields(ui, &mut keys, self.options.pitch_key);
        }
        if keys != shown.by_pitch {
            let mut edited = workspace.profile().value.clone();
            edited.by_pitch = keys;
            self.act(workspace::Action::EditProfile(Box::new(edited)));
        }
    }

    /// Adds a key on the curve, or chooses the one that is there. The first brings one to each side, since a single
    /// key makes no curve.
    fn add_key(&mut self, shown: &Profile, keys: &mut Vec<PitchKey>, pitch: f32) {
        if keys.is_empty() {
            keys.extend([shown.rig.min_pitch.max(-45.0), shown.rig.max_pitch.min(60.0)].map(PitchKey::new));
            keys.dedup_by(|later, first| later.pitch <= first.pitch);
        }
        let at = keys.partition_point(|key| key.pitch <= pitch - LEAST_GAP);
        if keys.len() < MOST_KEYS && keys.get(at).is_none_or(|key| key.pitch >= pitch + LEAST_GAP) {
            let key = shown.at_pitch(pitch);
            let [distance_scale, lift, extra_fov] =
                [key.distance_scale, key.lift, key.extra_fov].map(|value| (value * 100.0).round() / 100.0);
            keys.insert(at, PitchKey { pitch, distance_scale, lift, extra_fov });
        }
        self.options.pitch_key = at;
    }
}

fn key_fields(ui: &mut Ui, keys: &mut [PitchKey], index: usize) {
    let (room, key) = (room_of(keys, index), &mut keys[index]);
    let fields = [
        ("Pitch", &mut key.pitch, room, "°", 0.3, "Positive raises the camera, which then looks down"),
        (
            "Scale",
            &mut key.distance_scale,
            KEY_SCALE,
            "×",
            0.005,
            "Of the distance. Lower it if looking up drags the camera along the floor",
        ),
        (
            "Lift",
            &mut key.lift,
            KEY_LIFT,
            " m",
            0.005,
            "Added to the pivot's height. Raise it if the character blocks the view at this pitch",
        ),
        (
            "Wider",
            &mut key.extra_fov,
            KEY_FOV,
            "°",
            0.1,
            "Added to the field of view. Raise it if the view feels blind at this pitch",
        ),
    ];
    egui::Grid::new("key").num_columns(4).show(ui, |ui| {
        for (column, (name, value, range, unit, speed, help)) in fields.into_iter().enumerate() {
            let label = ui.label(name);
            let field = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed);
            ui.add(field.max_decimals(2).suffix(unit)).labelled_by(label.id).on_hover_text(help);
            if column % 2 == 1 {
                ui.end_row();
            }
        }
    });
}

/// The ground, the character, the path within and beyond the pitch limits, and the camera at the present `pitch`.
fn paint(ui: &Ui, rect: Rect, view: SideView, profile: &Profile, pitch: f32, height: f32) {
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    painter.rect_filled(rect.with_min_y(view.feet.y), 0.0, Color32::from_gray(38));
    let (body, head) = (Color32::from_gray(150), 0.08 * height * view.points_per_metre);
    painter.line_segment([view.feet, view.at(Vec2::Y * 0.82 * height)], Stroke::new(1.8 * head, body));
    painter.circle_filled(view.at(Vec2::Y * 0.92 * height), head, body);
    let line = |pitches, stroke| Shape::line(path(profile, pitches).map(|at| view.at(at)).collect(), stroke);
    painter.add(line(-STEEPEST_PITCH..=STEEPEST_PITCH, Stroke::new(1.0, Color32::from_gray(80))));
    painter.add(line(profile.rig.min_pitch..=profile.rig.max_pitch, Stroke::new(2.0, lane_mark(0).1)));
    let key = profile.at_pitch(pitch);
    let (from, to) = (view.at(pivot(profile, &key)), view.at(eye(profile, &key)));
    painter.line_segment([from, to], Stroke::new(1.5, WARNING));
    painter.circle_stroke(to, 8.0, Stroke::new(1.5, WARNING));
    let words = format!("now {pitch:.0}°, {:.2} m", profile.rig.distance * key.distance_scale);
    painter.text(
        rect.right_top() + vec2(-6.0, 5.0),
        Align2::RIGHT_TOP,
        words,
        FontId::proportional(11.5),
        WARNING,
    );
}
