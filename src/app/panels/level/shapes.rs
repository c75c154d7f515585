//! Adding shapes, and copying them.

use egui::{ComboBox, Ui};
use glam::{EulerRot, Vec3};

use super::handles::{Block, tidy};
use crate::app::panels::Panels;
use crate::app::results::Sight;
use crate::app::{Action, FileTask, Workspace};
use crate::camera::{Layer, Look, ObjectId};
use crate::scene::{COORDINATE, Entry, MAX_OBJECTS, Scene, SceneFile, Shape};

const SHAPES: [(&str, Layer, Shape, &str); 9] = [
    (
        "Wall",
        Layer::Occluder,
        Shape::Box { size: [4.0, 3.0, 0.2] },
        "A thin box that the camera pulls in for",
    ),
    (
        "Slab",
        Layer::Occluder,
        Shape::Box { size: [2.0, 0.2, 1.0] },
        "A flat box, for a step, a floor or a ceiling",
    ),
    ("Box", Layer::Solid, Shape::Box { size: [1.0, 2.0, 1.0] }, "A crate"),
    ("Cylinder", Layer::Solid, Shape::Cylinder { radius: 0.4, height: 3.0 }, "A pillar"),
    ("Capsule", Layer::Slim, Shape::Capsule { radius: 0.3, height: 1.8 }, "A passer-by"),
    ("Sphere", Layer::Solid, Shape::Sphere { radius: 0.6 }, "A boulder, or as a Ghost a bush"),
    ("Ramp", Layer::Occluder, Shape::Ramp { size: [2.0, 1.6, 4.0] }, "A wedge"),
    ("Stairs", Layer::Occluder, Shape::Stairs { size: [2.0, 1.6, 3.0], steps: 8 }, "A straight flight"),
    (
        "Blocker",
        Layer::Occluder,
        Shape::Box { size: [4.0, 3.0, 0.2] },
        "An invisible occluder, for where space is really divided. The character walks through it",
    ),
];
const GRIDS: [f32; 6] = [0.0, 0.05, 0.1, 0.25, 0.5, 1.0];

/// A name without its number.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end()
}

impl Panels {
    pub(super) fn add_buttons(
        &mut self,
        ui: &mut Ui,
        edited: &mut SceneFile,
        workspace: &Workspace,
        sight: &Sight,
    ) {
        ui.horizontal(|ui| {
            ui.menu_button("Add ⏷", |ui| {
                for (name, layer, shape, help) in SHAPES {
                    if ui
                        .add_enabled(edited.objects.len() < MAX_OBJECTS, egui::Button::new(name))
                        .on_hover_text(help)
                        .clicked()
                    {
                        let entry =
                            Entry::new(edited.unused_name(&name.to_lowercase()), layer, shape, [0.0; 3]);
                        self.add(
                            Entry { visible: name != "Blocker", ..entry },
                            edited,
                            workspace.stage().scene(),
                            sight,
                        );
                        ui.close_menu();
                    }
                }
                self.button(ui, "Mesh…", "A glTF, GLB or OBJ file", Action::Choose(FileTask::AddMesh));
            });
            let (label, grid) = (ui.label("Snap"), &mut self.options.level.grid);
            let name = |metres: f32| if metres > 0.0 { format!("{metres} m") } else { "off".into() };
            let list =
                ComboBox::from_id_salt("grid").width(64.0).selected_text(name(*grid)).show_ui(ui, |ui| {
                    for metres in GRIDS {
                        ui.selectable_value(grid, metres, name(metres));
                    }
                });
            list.response
                .labelled_by(label.id)
                .on_hover_text("Handles move edges onto this grid, and turn in steps of 15°");
        });
    }

    /// Stands `entry` behind the character, or where the outside view was panned to.
    fn add(&mut self, mut entry: Entry, edited: &mut SceneFile, scene: &Scene, sight: &Sight) {
        let Some((seen, mut block)) = sight.lanes.first().zip(Block::of(&entry)) else { return };
        let (pan, yaw) =
            (self.options.outside.pan.with_y(0.0), (seen.moment.camera.yaw / 90.0).round() * 90.0);
        let behind = (seen.moment.camera.safe_distance / 2.0).clamp(0.5, 2.0).max(block.size.z / 2.0 + 0.5);
        let foot = seen.moment.row.feet
            + if pan == Vec3::ZERO { Look::new(yaw, 0.0).direction() * behind } else { pan };
        // Ramps and stairs rise away from the character.
        block.degrees.y = (yaw
            + if matches!(entry.shape, Shape::Ramp { .. } | Shape::Stairs { .. }) { 180.0 } else { 0.0 })
        .rem_euclid(360.0);
        block.position = foot.with_y((foot.y * 20.0).round() / 20.0 + block.size.y / 2.0);
        block.slid(Vec3::ZERO, self.options.level.grid).put_in(&mut entry);
        self.act(Action::Tell(format!("Added {}; drag it or its handles in the outside view", entry.name)));
        edited.objects.push(entry);
        self.options.level.select([ObjectId(scene.objects.len() as u64)]);
    }

    /// Copies `entries`, and selects the copies. A copy of a copy repeats the move and the turn between those two.
    pub(super) fn duplicate(&mut self, entries: &[usize], edited: &mut SceneFile, scene: &Scene) {
        if edited.objects.len() + entries.len() > MAX_OBJECTS {
            return self.act(Action::Tell(format!("A scene holds up to {MAX_OBJECTS} objects")));
        }
        let level = &mut self.options.level;
        let pose = |index: usize| Some(edited.objects.get(index)?.pose_at(0.0));
        // A copy is known by its like coming before it, and by its number. So the repeat outlasts an undo.
        let is_like = |a: &Entry, b: &Entry| a.shape == b.shape && stem(&a.name) == stem(&b.name);
        let original = entries.first().and_then(|&copy| Some((copy.checked_sub(entries.len())?, copy)));
        let original =
            original.filter(|&(original, copy)| is_like(&edited.objects[original], &edited.objects[copy]));
        let repeat = original.and_then(|(original, copy)| Some(pose(copy)? * pose(original)?.inverse()));
        let step = repeat.unwrap_or(rapier3d::math::Pose::from_translation(
            Vec3::new(1.0, 0.0, 1.0) * level.grid.max(0.5),
        ));
        for &index in entries {
            let mut copy = edited.objects[index].clone();
            let pose = step * copy.pose_at(0.0);
            let (y, x, z) = pose.rotation.to_euler(EulerRot::YXZ);
            let position =
                pose.translation.clamp(Vec3::splat(*COORDINATE.start()), Vec3::splat(*COORDINATE.end()));
            (copy.position, copy.rotation) = (
                tidy(position),
                tidy(Vec3::new(x, y.rem_euclid(std::f32::consts::TAU), z).map(f32::to_degrees)),
            );
            copy.name = edited.unused_name(stem(&copy.name));
            edited.objects.push(copy);
        }
        level.select((0..entries.len()).map(|index| ObjectId((scene.objects.len() + index) as u64)));
        if repeat.is_none() {
            self.act(Action::Tell("Move and turn the copy, and Duplicate again to repeat that".into()));
        }
    }
}
