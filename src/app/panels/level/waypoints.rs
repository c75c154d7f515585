//! Making a scripted take by clicking its waypoints.

use egui::{Color32, DragValue, TextEdit, Ui};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::handles::tidy;
use crate::app::options::Tool;
use crate::app::panels::{BAD, Panels};
use crate::app::transport::{self, Place, Playback};
use crate::render::overlay::Overlay;
use crate::scene::{SceneFile, Script, Step};
use crate::take::Stage;

impl Panels {
    pub(super) fn scripts(&mut self, ui: &mut Ui, edited: &mut SceneFile) {
        let (mut removed, walk_speed) = (None, edited.character.walk_speed);
        for (index, script) in edited.takes.iter_mut().enumerate().filter(|(_, script)| script.follow) {
            ui.horizontal(|ui| {
                if ui.add(TextEdit::singleline(&mut script.name).desired_width(100.0)).changed() {
                    self.await_take(&script.name, Playback::default());
                }
                let mut speed = script.steps.iter().find_map(|step| step.speed).unwrap_or(walk_speed);
                if ui
                    .add(DragValue::new(&mut speed).range(0.5..=100.0).speed(0.05).suffix(" m/s"))
                    .on_hover_text("How fast it is walked")
                    .changed()
                {
                    script
                        .steps
                        .iter_mut()
                        .filter(|step| step.to.is_some())
                        .for_each(|step| step.speed = Some(speed));
                }
                self.waypoint_button(ui, "Extend", index);
                if ui.small_button("×").on_hover_text("Delete this take").clicked() {
                    removed = Some(index);
                }
            });
        }
        if let Some(index) = removed {
            edited.takes.remove(index);
            self.options.level.tool = Tool::Select;
        }
        self.waypoint_button(ui, "Click out a new take", edited.takes.len());
    }

    fn waypoint_button(&mut self, ui: &mut Ui, label: &str, script: usize) {
        let is_on = self.options.level.tool == Tool::Waypoints(script);
        let tooltip = "Click floors in the outside view. The character walks straight from each to the next, and Undo takes one back";
        if ui
            .add(egui::Button::new(if is_on { "Done" } else { label }).selected(is_on))
            .on_hover_text(tooltip)
            .clicked()
        {
            self.options.level.tool = if is_on { Tool::Select } else { Tool::Waypoints(script) };
            self.output.actions.extend(is_on.then_some(transport::Action::TogglePlay.into()));
        }
    }

    fn await_take(&mut self, name: &str, playback: Playback) {
        self.act(transport::Action::Await(Place { take: name.to_owned(), is_own: false, playback }));
    }

    /// The first waypoint is where the take starts.
    pub(super) fn add_waypoint(&mut self, scene: &mut SceneFile, index: usize, point: Vec3) {
        let [x, y, z] = tidy(point);
        if let Some(script) = scene.takes.get_mut(index) {
            if let Some(start) = script.position.filter(|_| script.steps.iter().all(|step| step.to.is_none()))
            {
                script.facing = Some((start[0] - x).atan2(start[2] - z).to_degrees().round());
            }
            let speed = script.steps.iter().find_map(|step| step.speed);
            script.steps.push(Step { to: Some([x, z]), speed, ..Step::default() });
        } else {
            let mut names = (1..=scene.takes.len() + 1).map(|number| format!("route {number}"));
            let name =
                names.find(|name| scene.takes.iter().all(|script| script.name != *name)).unwrap_or_default();
            let steps = vec![Step { seconds: 0.3, ..Step::default() }];
            self.options.level.tool = Tool::Waypoints(scene.takes.len());
            scene.takes.push(Script {
                name,
                position: Some([x, y, z]),
                pitch: 12.0,
                follow: true,
                steps,
                ..Script::default()
            });
        }
        // The character goes to the route's end, and so the cut-away goes up the stairs with it.
        self.await_take(
            &scene.takes[index.min(scene.takes.len() - 1)].name,
            Playback::paused_at(crate::take::MAX_SECONDS),
        );
    }

    /// The route that is being clicked out, as it is really walked, and its waypoints.
    pub(in crate::app::panels) fn route(&self, overlay: &Overlay<'_>, stage: &Stage) {
        let Tool::Waypoints(index) = self.options.level.tool else { return };
        let Some((script, take)) = stage.scene().file.takes.get(index).zip(stage.takes().get(index)) else {
            return;
        };
        overlay.trail(take.rows.iter().step_by(4).map(|row| (row.feet, false)), Color32::WHITE);
        overlay.tag(take.rows[0].feet, "start", Color32::WHITE);
        let mut rows = &take.rows[..];
        for (number, to) in (1..).zip(script.steps.iter().filter_map(|step| step.to).map(Vec2::from)) {
            let reached = rows
                .iter()
                .position(|row| row.feet.xz().distance(to) < 2.0 * stage.scene().file.character.radius);
            rows = &rows[reached.unwrap_or(0)..];
            let (words, tint) = reached
                .map_or((format!("{number}: not reached"), BAD), |_| (number.to_string(), Color32::WHITE));
            overlay.tag(Vec3::new(to.x, rows[0].feet.y, to.y), &words, tint);
        }
    }
}
