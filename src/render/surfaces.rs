//! Drawing a shot's scene, character and heat map.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};

use super::draws::{Draws, Item};
use super::mesh::Mesh;
use super::shader::{SurfacePipelines, Uniforms};
use super::style::{self, Pattern};
use super::{Shared, Shot};
use crate::analysis::audit::Audit;
use crate::camera::ObjectId;
use crate::export::palette::Rgb;
use crate::export::plots::spot_colour;
use crate::files::Result;
use crate::scene::{Geometry, Object, Shape};
use crate::take::Stage;

/// What is left of an object that would hide the character from the outside view.
const OVERHEAD_OPACITY: f32 = 0.3;

/// The GPU's copy of a scene, and the means to draw it.
pub struct Surfaces {
    pipelines: SurfacePipelines,
    stage: Option<Shared<Stage>>,
    /// By the address of its geometry, which `stage` keeps alive.
    meshes: HashMap<*const Geometry, Mesh>,
    heat: Option<(Shared<Audit>, Vec<Rgb>, Mesh)>,
    /// The character's parts, for a height of one.
    figure: Vec<(Mesh, Vec3, Rgb)>,
}

fn shade([r, g, b]: Rgb, last: f32) -> [f32; 4] {
    [f32::from(r) / 255.0, f32::from(g) / 255.0, f32::from(b) / 255.0, last]
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share) as u8)
}

impl Surfaces {
    pub fn new() -> Result<Self> {
        let part = |shape, at: [f32; 3], colour| {
            Geometry::new(&shape).map(|made| (Mesh::of(&made), at.into(), colour))
        };
        let figure = [
            part(Shape::Capsule { radius: 0.16, height: 0.78 }, [0.0, 0.39, 0.0], style::CHARACTER),
            part(Shape::Sphere { radius: 0.115 }, [0.0, 0.885, 0.0], [240, 240, 245]),
            part(Shape::Box { size: [0.17, 0.06, 0.1] }, [0.0, 0.895, -0.085], [255, 205, 40]),
            part(Shape::Ramp { size: [0.07, 0.16, 0.14] }, [0.0, 0.58, -0.16], [255, 205, 40]),
            part(Shape::Box { size: [0.19, 0.24, 0.09] }, [0.0, 0.53, 0.165], [25, 45, 110]),
        ];
        let figure = figure.into_iter().collect::<Result<_>>()?;
        Ok(Self {
            pipelines: SurfacePipelines::new()?,
            stage: None,
            meshes: HashMap::new(),
            heat: None,
            figure,
        })
    }

    /// What to draw for `shot` in `viewport`: x, y, width and height, counted from the target's bottom left.
    /// `aspect` is that of the place where the picture will be shown.
    pub fn list(&mut self, shot: &Shot, viewport @ [.., height]: [i32; 4], aspect: f32) -> Draws<'_> {
        self.upload(shot);
        let sky = if shot.outside.is_some() { [38, 42, 50] } else { style::SKY };
        let (eye, body) = (shot.view.eye, &shot.stage.scene().file.character);
        let common = Uniforms {
            projection: shot.view.matrix(aspect).to_cols_array(),
            shadow: (shot.moment.row.feet - eye).extend(1.6 * body.radius).to_array(),
            fog: shade(sky, if shot.outside.is_some() { 0.0 } else { 1.2e-4 }),
            lens: [2.0 * shot.view.spread / height as f32, f32::MAX, 0.0, 0.0],
            ..Uniforms::default()
        };
        let mut items = self.scene_items(shot, &common, aspect);
        items.extend(self.heat_items(shot, &common).chain(self.figure_items(shot, &common)));
        let (opaque, mut see_through): (Vec<_>, Vec<_>) =
            items.into_iter().partition(|item| item.uniforms.colour[3] >= 1.0);
        see_through.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        Draws { pipelines: &self.pipelines, viewport, sky: common.fog, opaque, see_through }
    }

    /// Sends what is new in `shot` to the GPU, and frees what is gone.
    fn upload(&mut self, shot: &Shot) {
        if self.stage.as_ref() != Some(&shot.stage) {
            let mut old = std::mem::take(&mut self.meshes);
            for geometry in &shot.stage.scene().geometry {
                let key = Arc::as_ptr(geometry);
                self.meshes
                    .entry(key)
                    .or_insert_with(|| old.remove(&key).unwrap_or_else(|| Mesh::of(geometry)));
            }
            self.stage = Some(shot.stage.clone());
        }
        let audit = shot.outside.as_ref().and_then(|outside| outside.audit.as_ref());
        if let Some(audit) = audit.filter(|&audit| self.heat.as_ref().is_none_or(|heat| heat.0 != *audit)) {
            let mut tiles: BTreeMap<Rgb, Vec<[Vec3; 3]>> = BTreeMap::new();
            for spot in &audit.spots {
                let middle = Vec3::new(spot.square[0], spot.feet.y + 0.06, spot.square[1]);
                let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                    .map(|(x, z)| middle + Vec3::new(x, 0.0, z) * 0.46 * audit.spacing);
                tiles.entry(spot_colour(spot)).or_default().extend([[a, b, c], [a, c, d]]);
            }
            self.heat = Some((
                audit.clone(),
                tiles.keys().copied().collect(),
                Mesh::new(tiles.into_values(), |_, face| face),
            ));
        }
    }

    fn scene_items(&self, shot: &Shot, common: &Uniforms, aspect: f32) -> Vec<Item<'_>> {
        let (scene, eye, in_view) = (shot.stage.scene(), shot.view.eye, shot.view.culler(aspect));
        let (cut_height, in_front) = (shot.cut_height(), in_front_of_character(shot));
        let mut items: Vec<Item<'_>> = Vec::new();
        for (index, object) in scene.objects.iter().enumerate() {
            let mesh = &self.meshes[&Arc::as_ptr(&scene.geometry[object.entry])];
            let pose = scene.pose_of(object, shot.moment.row.scene_t);
            let mut chunks = mesh.parts[object.part]
                .iter()
                .filter(|chunk| in_view(pose * chunk.centre, chunk.radius))
                .peekable();
            let Some(distance) = chunks.peek().map(|chunk| eye.distance(pose * chunk.centre)) else {
                continue;
            };
            let Some((colour, pattern)) = appearance(shot, ObjectId(index as u64), object, in_front) else {
                continue;
            };
            let on_grid = if object.moves { eye - pose.translation } else { eye };
            let cut = cut_height.filter(|_| object.is_mesh());
            let uniforms = Uniforms {
                model: Mat4::from_rotation_translation(pose.rotation, pose.translation - eye).to_cols_array(),
                colour,
                grid: on_grid.rem_euclid(Vec3::ONE).extend(f32::from(pattern as u8)).to_array(),
                lens: [common.lens[0], cut.map_or(f32::MAX, |height| height - eye.y), 0.0, 0.0],
                ..*common
            };
            for chunk in chunks {
                // Neighbours in one buffer that look alike are one draw, so a level of many nodes stays cheap.
                match items.last_mut() {
                    Some(last)
                        if last.vertices.end == chunk.vertices.start
                            && std::ptr::eq(last.mesh, mesh)
                            && last.uniforms == uniforms =>
                    {
                        last.vertices.end = chunk.vertices.end;
                    }
                    _ => items.push(Item { mesh, vertices: chunk.vertices.clone(), uniforms, distance }),
                }
            }
        }
        items
    }

    fn heat_items<'a>(&'a self, shot: &Shot, common: &Uniforms) -> impl Iterator<Item = Item<'a>> + use<'a> {
        let shown = shot.outside.as_ref().is_some_and(|outside| outside.audit.is_some());
        // Never cut away, so that the storeys above show too.
        let uniforms = Uniforms { model: Mat4::from_translation(-shot.view.eye).to_cols_array(), ..*common };
        self.heat.iter().filter(move |_| shown).flat_map(move |(_, colours, mesh)| {
            colours.iter().zip(&mesh.parts).flat_map(move |(&colour, chunks)| {
                let uniforms = Uniforms { colour: shade(colour, 1.0), ..uniforms };
                chunks.iter().map(move |chunk| Item {
                    mesh,
                    vertices: chunk.vertices.clone(),
                    uniforms,
                    distance: 0.0,
                })
            })
        })
    }

    fn figure_items<'a>(
        &'a self,
        shot: &Shot,
        common: &Uniforms,
    ) -> impl Iterator<Item = Item<'a>> + use<'a> {
        let (row, body) = (&shot.moment.row, &shot.stage.scene().file.character);
        let opacity = if shot.outside.is_some() { 1.0 } else { shot.moment.camera.character_opacity };
        let (width, feet) = (body.radius / 0.195, row.feet - shot.view.eye);
        let stance = Mat4::from_scale_rotation_translation(
            Vec3::new(width, row.body_height.unwrap_or(body.height), width),
            Quat::from_rotation_y(row.facing.to_radians()),
            feet,
        );
        let common = Uniforms { shadow: [0.0, f32::MIN, 0.0, 1.0], ..*common };
        self.figure.iter().filter(move |_| opacity > 0.0).map(move |(mesh, at, colour)| Item {
            mesh,
            vertices: mesh.parts[0][0].vertices.clone(),
            uniforms: Uniforms {
                model: (stance * Mat4::from_translation(*at)).to_cols_array(),
                colour: shade(*colour, opacity),
                ..common
            },
            distance: feet.length(),
        })
    }
}

/// The simple shape that hides the character from an outside view.
fn in_front_of_character(shot: &Shot) -> Option<ObjectId> {
    shot.outside.as_ref()?;
    let chest = shot.head().midpoint(shot.moment.row.feet);
    let (direction, distance) = (shot.view.eye - chest).normalize_and_length();
    let shapes =
        shot.stage.world.at(shot.moment.row.scene_t).only(|object| object.visible && !object.is_mesh());
    Some(shapes.cast(chest, direction, distance, 0.0)?.object)
}

/// An object's colour, opacity and pattern in `shot`. `None` if it is not drawn.
fn appearance(
    shot: &Shot,
    id: ObjectId,
    object: &Object,
    in_front: Option<ObjectId>,
) -> Option<([f32; 4], Pattern)> {
    let (finish, camera) = (style::finish_of(object), &shot.moment.camera);
    let culprit = camera.limited_by == Some(id) || camera.stepping_round == Some(id);
    let Some(outside) = &shot.outside else {
        let fade = camera.faded().find(|fade| fade.0 == id).map_or(1.0, |fade| fade.1);
        return object.visible.then(|| (shade(finish.colour, finish.opacity * fade), finish.pattern));
    };
    let is_mesh = object.is_mesh();
    let colour = match () {
        () if outside.selected == Some(id) => mix(finish.colour, style::SELECTED, 0.6),
        // One node may be a whole level, which would drown in a full highlight.
        () if culprit => mix(finish.colour, style::CULPRIT, if is_mesh { 0.22 } else { 0.5 }),
        () => finish.colour,
    };
    let overhead = !is_mesh && object.shape.compute_aabb(&object.pose).mins.y > shot.head().y;
    let faint = overhead || in_front == Some(id) || !object.visible;
    Some((
        shade(
            colour,
            if faint {
                finish
                    .opacity
                    .min(OVERHEAD_OPACITY + 0.15 * f32::from(culprit || outside.selected == Some(id)))
            } else {
                finish.opacity
            },
        ),
        finish.pattern,
    ))
}
