//! The outside view: its camera, its overlays, and picking and dragging things in it.

use egui::{Align2, Color32, PointerButton, Rect, Response, Sense, Ui, vec2};
use glam::Vec3;

use super::{Panels, lane_mark, short};
use crate::app::options::{OutsideCamera, SecondView, Tab};
use crate::app::results::Sight;
use crate::app::{Action, Results, Workspace, workspace};
use crate::camera::Look;
use crate::render::overlay::{Overlay, legend, plate};
use crate::render::style::{self, colour};
use crate::render::{Outside, Shot, View};
use crate::scene::{Shape, Spawn};

/// A dragged object moves in steps of this many metres.
const SNAP: f32 = 0.05;

/// The object in hand: its entry, the point on it that was taken hold of, and where it stood then.
#[derive(Clone, Copy)]
struct Grip {
    entry: usize,
    point: Vec3,
    position: Vec3,
}

impl Panels {
    pub(super) fn outside_view(
        &mut self,
        ui: &Ui,
        rect: Rect,
        results: &Results,
        sight: &Sight,
        workspace: &Workspace,
    ) {
        let (camera, tab) = (self.options.outside, self.options.tab);
        let lane = sight.main;
        let (seen, other) = (&sight.lanes[lane], sight.lanes.get(1 - lane));
        let (centre, reach) =
            (seen.moment.pivot() + camera.pan, camera.reach * seen.profile.rig.distance.max(2.5));
        let view = if self.options.second_view == SecondView::Top {
            View::of_plan(centre, reach, rect.aspect_ratio())
        } else {
            View::of(centre, camera.look, reach, rect.aspect_ratio())
        };
        let audit = results.audited().filter(|_| tab == Tab::Audit).map(|audited| audited.audit.clone());
        let shot = self.shot(
            seen,
            view,
            Some(Outside {
                selected: self.options.selected.filter(|_| tab != Tab::Tune),
                audit,
                cut_away: self.options.cut_away,
            }),
        );

        let response = ui.interact(rect, ui.id().with("outside view"), Sense::CLICK | Sense::DRAG);
        if !self.drag_object(ui, &response, &shot, workspace) {
            self.move_outside_camera(ui, &response, &view, centre);
        }
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked() && tab == Tab::Level)
        {
            self.click(shot.pick(view.ray(at, rect)), workspace);
        }
        let hovered = response
            .hover_pos()
            .and_then(|at| Some((at, seen.stage.scene().object(shot.pick(view.ray(at, rect))?.0.object)?)));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Outside view"));
        self.picture(ui, 1, rect, shot.clone());

        let painter = ui.painter_at(rect);
        let overlay = Overlay { painter: &painter, rect, view: &view };
        overlay.plan(&shot);
        self.zone_handles(ui, &overlay, workspace);
        overlay.probes(&seen.moment.probes);
        for (seen, lane) in other.map(|other| (other, 1 - lane)).into_iter().chain([(seen, lane)]) {
            overlay.trail(seen.trail.iter().copied(), lane_mark(lane).1);
            overlay.boom(&seen.moment, lane_mark(lane).1);
        }
        if tab == Tab::Level {
            overlay.tag(seen.stage.spawn.position.into(), "spawn", Color32::WHITE);
        }
        for (rank, finding) in results
            .audited()
            .iter()
            .filter(|_| tab == Tab::Audit)
            .flat_map(|audited| &audited.audit.findings)
            .take(9)
            .enumerate()
        {
            overlay.tag(finding.feet, &(rank + 1).to_string(), Color32::WHITE);
        }
        legend(&painter, rect);
        let culprit =
            seen.stage.scene().name_of(seen.moment.camera.limited_by.or(seen.moment.camera.stepping_round));
        if self.options.placing_spawn {
            plate(
                &painter,
                rect.min + vec2(6.0, 6.0),
                Align2::LEFT_TOP,
                "Click a floor to put the spawn there",
                12.0,
                Color32::WHITE,
            );
        } else if !culprit.is_empty() {
            plate(
                &painter,
                rect.min + vec2(6.0, 6.0),
                Align2::LEFT_TOP,
                &short(culprit, 24),
                12.0,
                colour(style::CULPRIT),
            );
        }
        if let Some((at, object)) = hovered.filter(|_| !response.dragged()) {
            let words = format!("{} ({})", short(&object.name, 32), style::finish_of(object).name);
            let (anchor, x) =
                if at.x > rect.center().x { (Align2::RIGHT_TOP, -6.0) } else { (Align2::LEFT_TOP, 12.0) };
            plate(&painter, at + vec2(x, 14.0), anchor, &words, 11.0, Color32::WHITE);
        }
    }

    fn move_outside_camera(&mut self, ui: &Ui, response: &Response, view: &View, centre: Vec3) {
        let (camera, drag) = (&mut self.options.outside, response.drag_delta());
        if response.dragged_by(PointerButton::Primary) && self.options.second_view == SecondView::Free {
            camera.look =
                Look::new(camera.look.yaw - 0.4 * drag.x, (camera.look.pitch + 0.4 * drag.y).max(3.0));
        } else if let Some((_, points_per_metre)) = view.project(centre, response.rect) {
            let back = Look::new(view.look.yaw, 0.0).direction();
            camera.pan -= (view.look.right() * drag.x + back * drag.y) / points_per_metre;
        }
        if response.hovered() {
            camera.reach = (camera.reach * (-0.003 * ui.input(|input| input.smooth_scroll_delta.y)).exp())
                .clamp(0.2, 300.0);
        }
        if response.double_clicked() {
            *camera = OutsideCamera::default();
        }
    }

    fn click(&mut self, picked: Option<(crate::camera::Hit, Vec3)>, workspace: &Workspace) {
        match picked {
            Some((hit, point)) if self.options.placing_spawn && hit.normal.y > 0.6 => {
                let mut scene = workspace.scene().value.clone();
                let position = point.map(|metres| (metres * 1000.0).round() / 1000.0);
                scene.spawn = Some(Spawn { position: position.to_array(), ..workspace.stage().spawn });
                self.act(workspace::Action::EditScene(Box::new(scene)));
                (self.options.placing_spawn, self.options.outside.pan) = (false, Vec3::ZERO);
            }
            _ if self.options.placing_spawn => {
                self.act(Action::Tell("That is no floor; click a level surface".into()));
            }
            _ => (self.options.selected, self.options.zone) = (picked.map(|(hit, _)| hit.object), None),
        }
    }

    /// Slides the selected shape over the ground, if the drag began on it. Returns whether it did.
    fn drag_object(&mut self, ui: &Ui, response: &Response, shot: &Shot, workspace: &Workspace) -> bool {
        let (view, rect, scene) = (&shot.view, response.rect, &workspace.scene().value);
        if response.drag_started_by(PointerButton::Primary) {
            let grip = ui.input(|input| input.pointer.press_origin()).and_then(|at| {
                let (hit, point) =
                    shot.pick(view.ray(at, rect)).filter(|_| self.options.tab == Tab::Level)?;
                let entry = shot
                    .stage
                    .scene()
                    .object(hit.object)
                    .filter(|_| self.options.selected == Some(hit.object))?
                    .entry;
                let movable = scene
                    .objects
                    .get(entry)
                    .filter(|entry| entry.path.is_empty() && !matches!(entry.shape, Shape::Mesh { .. }))?;
                Some(Grip { entry, point, position: movable.position.into() })
            });
            ui.data_mut(|data| data.insert_temp(response.id, grip));
        }
        let grip = ui.data(|data| data.get_temp::<Option<Grip>>(response.id)).flatten();
        let Some((grip, at)) =
            grip.zip(response.interact_pointer_pos()).filter(|_| response.dragged_by(PointerButton::Primary))
        else {
            return false;
        };
        let ray = view.ray(at, rect);
        let distance = (grip.point.y - view.eye.y) / ray.y;
        let mut scene = scene.clone();
        if let Some(entry) = scene.objects.get_mut(grip.entry).filter(|_| view.reaches(distance)) {
            let moved = (grip.position + view.eye + ray * distance - grip.point)
                .map(|metres| (metres / SNAP).round() / SNAP.recip());
            entry.position = moved.with_y(grip.position.y).to_array();
            self.act(workspace::Action::EditScene(Box::new(scene)));
        }
        true
    }
}
