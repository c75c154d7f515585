//! What the pointer does in the outside view while the Level tab is open.

use egui::{PointerButton, Response, Ui};
use glam::Vec3;

use super::edit_entry;
use super::handles::{Block, tidy};
use crate::app::options::Tool;
use crate::app::panels::Panels;
use crate::app::{Action, Workspace};
use crate::render::Shot;
use crate::render::overlay::Overlay;
use crate::render::style::{SELECTED, colour};
use crate::scene::Spawn;

/// The shape in hand: its entry, the point on it that was taken hold of, and its block then.
#[derive(Clone, Copy)]
struct Grip {
    entry: usize,
    point: Vec3,
    block: Block,
}

impl Panels {
    /// The entries of the selected objects that are simple shapes.
    pub(super) fn selected_shapes(&self, scene: &crate::scene::Scene) -> Vec<usize> {
        let objects = self.options.level.selected.iter().filter_map(|&id| scene.object(id));
        objects.filter(|object| !object.is_mesh()).map(|object| object.entry).collect()
    }

    pub(in crate::app::panels) fn click_in_level(
        &mut self,
        ui: &Ui,
        shot: &Shot,
        ray: Vec3,
        workspace: &Workspace,
    ) {
        let (picked, mut scene) = (shot.pick(ray), workspace.scene().value.clone());
        // The plan cuts through a tread at head height, and that is a floor too.
        let is_a_step = |hit: &crate::camera::Hit| {
            hit.distance <= 0.0
                && shot.stage.scene().object(hit.object).is_some_and(|it| it.bounds.extents().y < 0.5)
        };
        match (
            self.options.level.tool,
            picked.filter(|(hit, _)| hit.normal.y > 0.6 && hit.distance > 0.0 || is_a_step(hit)),
        ) {
            (Tool::Select, _) => {
                let adds = ui
                    .input(|input| input.modifiers.shift || input.modifiers.ctrl || input.modifiers.command);
                self.options.level.click(picked.map(|(hit, _)| hit.object), adds);
                self.options.level.reveals = true;
            }
            (_, None) => self.act(Action::Tell("That is no floor; click a level surface".into())),
            (Tool::PlaceSpawn, Some((_, point))) => {
                scene.spawn = Some(Spawn { position: tidy(point), ..workspace.stage().spawn });
                (self.options.level.tool, self.options.outside.pan) = (Tool::Select, Vec3::ZERO);
            }
            (Tool::Waypoints(script), Some((_, point))) => self.add_waypoint(&mut scene, script, point),
        }
        self.edit_scene(scene, workspace);
    }

    /// Slides the selected shapes over the ground, if the drag began on one. Returns whether it did.
    pub(in crate::app::panels) fn drag_shapes(
        &mut self,
        ui: &Ui,
        response: &Response,
        shot: &Shot,
        workspace: &Workspace,
    ) -> bool {
        let (view, rect, mut scene) = (&shot.view, response.rect, workspace.scene().value.clone());
        if response.drag_started_by(PointerButton::Primary) {
            let grip = ui.input(|input| input.pointer.press_origin()).and_then(|at| {
                let (hit, point) = shot
                    .pick(view.ray(at, rect))
                    .filter(|(hit, _)| self.options.level.selected.contains(&hit.object))?;
                let entry = shot.stage.scene().object(hit.object)?.entry;
                Some(Grip { entry, point, block: Block::of(scene.objects.get(entry)?)? })
            });
            ui.data_mut(|data| data.insert_temp(response.id, grip));
        }
        let grip = ui.data(|data| data.get_temp::<Option<Grip>>(response.id)).flatten();
        let Some((grip, at)) = grip.zip(response.interact_pointer_pos()).filter(|_| {
            response.dragged_by(PointerButton::Primary) || response.drag_stopped_by(PointerButton::Primary)
        }) else {
            return false;
        };
        if let Some((point, held)) =
            view.point_at_height(at, rect, grip.point.y).zip(scene.objects.get(grip.entry))
        {
            let by = grip.block.slid(point - grip.point, self.options.level.grid).position
                - Vec3::from(held.position);
            for index in self.selected_shapes(workspace.stage().scene()) {
                edit_entry(&mut scene, index, |entry| entry.position = tidy(Vec3::from(entry.position) + by));
            }
            self.edit_scene(scene, workspace);
        }
        true
    }

    /// The handles of the selected shape, if there is just one.
    pub(in crate::app::panels) fn shape_handles(
        &mut self,
        ui: &Ui,
        overlay: &Overlay<'_>,
        workspace: &Workspace,
    ) {
        let level = &self.options.level;
        if level.tool != Tool::Select || level.selected.len() != 1 {
            return;
        }
        let (mut scene, grid) = (workspace.scene().value.clone(), level.grid);
        for index in self.selected_shapes(workspace.stage().scene()) {
            edit_entry(&mut scene, index, |entry| {
                if let Some(block) = Block::of(entry)
                    .and_then(|block| block.handles(ui, overlay, true, grid, colour(SELECTED)))
                {
                    block.put_in(entry);
                }
            });
        }
        self.edit_scene(scene, workspace);
    }
}
