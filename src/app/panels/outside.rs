//! The outside view: its camera, its overlays, and picking and dragging things in it.

use egui::{Align2, Color32, PointerButton, Rect, Response, Sense, Ui, vec2};
use glam::Vec3;

use super::{Panels, lane_mark, short};
use crate::app::options::{OutsideCamera, SecondView, Tab, Tool};
use crate::app::results::Sight;
use crate::app::{Results, Workspace};
use crate::camera::Look;
use crate::render::overlay::{Overlay, legend, plate};
use crate::render::style::{self, colour};
use crate::render::{Outside, View};
use crate::scene::Cheap;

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
        let level = &self.options.level;
        let is_editing = tab == Tab::Level
            && (level.tool != Tool::Select || level.zone.is_some() || !level.selected.is_empty());
        let held_at = is_editing.then(|| camera.held_at.unwrap_or(seen.moment.pivot()));
        self.options.outside.held_at = held_at;
        let (centre, reach) = (
            held_at.unwrap_or(seen.moment.pivot()) + camera.pan,
            camera.reach * seen.profile.rig.distance.max(2.5),
        );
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
                selected: if tab == Tab::Tune {
                    Cheap::default()
                } else {
                    self.options.level.selected.clone()
                },
                audit,
                cut_away: self.options.cut_away,
            }),
        );

        let response = ui.interact(rect, ui.id().with("outside view"), Sense::CLICK | Sense::DRAG);
        if !(tab == Tab::Level && self.drag_shapes(ui, &response, &shot, workspace)) {
            self.move_outside_camera(ui, &response, &view, centre);
        }
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked() && tab == Tab::Level)
        {
            self.click_in_level(ui, &shot, view.ray(at, rect), workspace);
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
        overlay.probes(if is_editing { &[] } else { &seen.moment.probes });
        for (seen, lane) in other.map(|other| (other, 1 - lane)).into_iter().chain([(seen, lane)]) {
            overlay.trail(seen.trail.iter().copied(), lane_mark(lane).1);
            overlay.boom(&seen.moment, lane_mark(lane).1);
        }
        if tab == Tab::Level {
            overlay.tag(seen.stage.spawn.position.into(), "spawn", Color32::WHITE);
            results.suggested(workspace).into_iter().for_each(|suggested| {
                super::level::outline_changes(&overlay, suggested, seen.moment.pivot().y + 1.5);
            });
            self.route(&overlay, workspace.stage());
            self.shape_handles(ui, &overlay, workspace);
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
        let (words, tint) = match self.options.level.tool {
            Tool::PlaceSpawn => ("Click a floor to put the spawn there".into(), Color32::WHITE),
            Tool::Waypoints(_) => ("Click floors, from the start on; Esc ends it".into(), Color32::WHITE),
            Tool::Select => (short(culprit, 24), colour(style::CULPRIT)),
        };
        if !words.is_empty() {
            plate(&painter, rect.min + vec2(6.0, 6.0), Align2::LEFT_TOP, &words, 12.0, tint);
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
        if response.double_clicked() && self.options.level.tool == Tool::Select {
            *camera = OutsideCamera::default();
        }
    }
}
