//! Drawing a shot's scene, character and heat map.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Mat4, Vec3};

use super::draws::{Draws, Item};
use super::light::{Maps, SunBox};
use super::mannequin::Mannequin;
use super::mesh::Mesh;
use super::shader::{Lighting, SurfacePipelines, Uniforms};
use super::style;
use super::{Shared, Shot};
use crate::analysis::audit::Audit;
use crate::camera::ObjectId;
use crate::export::palette::Rgb;
use crate::export::plots::{UNREACHED, spot_colour};
use crate::files::Result;
use crate::scene::{Geometry, Object};
use crate::take::Stage;

/// What is left of an object that would hide the character from the outside view.
const OVERHEAD_OPACITY: f32 = 0.3;

/// The GPU's copy of a scene, and the means to draw it.
pub struct Surfaces {
    pipelines: SurfacePipelines,
    stage: Option<Shared<Stage>>,
    /// The mesh of each geometry, by that geometry's address, which `stage` keeps alive.
    meshes: HashMap<*const Geometry, Mesh>,
    heat: Option<(Shared<Audit>, Vec<Rgb>, Mesh)>,
    mannequin: Mannequin,
    maps: Maps,
}

fn shade([r, g, b]: Rgb, last: f32) -> [f32; 4] {
    [f32::from(r) / 255.0, f32::from(g) / 255.0, f32::from(b) / 255.0, last]
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share) as u8)
}

impl Surfaces {
    pub fn new() -> Result<Self> {
        Ok(Self {
            pipelines: SurfacePipelines::new()?,
            stage: None,
            meshes: HashMap::new(),
            heat: None,
            mannequin: Mannequin::new()?,
            maps: Maps::new(),
        })
    }

    /// What to draw for `shot` in `viewport`: x, y, width and height, counted from the target's bottom left.
    /// `aspect` is that of the place where the picture will be shown.
    pub fn list(&mut self, shot: &Shot, viewport @ [.., height]: [i32; 4], aspect: f32) -> Draws<'_> {
        self.upload(shot);
        let sky = if shot.outside.is_some() { [38, 42, 50] } else { style::SKY };
        let (view, body) = (&shot.view, &shot.stage.scene().file.character);
        let lighting = match shot.outside {
            _ if !shot.shaded || view.is_plan() => Lighting::Flat,
            Some(_) => Lighting::Sun,
            None => Lighting::SunAndCorners,
        };
        let sun_is_stale = lighting != Lighting::Flat && self.maps.sun_needs(shot);
        let (level_box, figure_box) = (SunBox::of_level(shot), SunBox::of_figure(shot));
        let common = Uniforms {
            projection: view.matrix(aspect).to_cols_array(),
            sun: level_box.matrix(view.eye).to_cols_array(),
            shadow: (shot.moment.row.feet - view.eye).extend(1.3 * body.radius).to_array(),
            fog: shade(sky, if shot.outside.is_some() { 0.0 } else { 1.2e-4 }),
            lens: [2.0 * view.spread / height as f32, f32::MAX, 0.0, 0.0],
            figure: level_box.place_of(&figure_box),
            across: (view.look.right() * view.spread * aspect).extend(view.near_plane).to_array(),
            upward: (view.look.up() * view.spread).extend(0.3 * body.height).to_array(),
            ahead: (-view.look.direction()).extend(0.0).to_array(),
            ..Uniforms::default()
        };
        let (in_front, cut) = (in_front_of_character(shot), shot.cut_height());
        let mut items = self.scene_items(shot, view.culler(aspect), |id, object| {
            appearance(shot, id, object, in_front, cut, &common)
        });
        let opacity = if shot.outside.is_some() { 1.0 } else { shot.moment.camera.character_opacity };
        items.extend(self.heat_items(shot, &common).chain(self.figure_items(shot, &common, opacity)));
        let (opaque, mut see_through): (Vec<_>, Vec<_>) =
            items.into_iter().partition(|item| item.uniforms.colour[3] >= 1.0);
        see_through.sort_by(|a, b| b.distance.total_cmp(&a.distance));

        let from_the_sun = |sun: &SunBox| Uniforms {
            projection: sun.matrix(view.eye).to_cols_array(),
            ..Uniforms::default()
        };
        let (level, figure) = (from_the_sun(&level_box), from_the_sun(&figure_box));
        let sunlit_level =
            || self.scene_items(shot, level_box.culler(), |_, object| object.visible.then_some(level));
        Draws {
            pipelines: &self.pipelines,
            maps: &self.maps,
            lighting,
            viewport,
            sky: common.fog,
            sunlit_level: sun_is_stale.then(sunlit_level),
            sunlit_figure: self.figure_items(shot, &figure, f32::from(lighting != Lighting::Flat)).collect(),
            opaque,
            see_through,
        }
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
            let spots = audit
                .spots
                .iter()
                .map(|spot| (Vec3::new(spot.square[0], spot.feet.y, spot.square[1]), spot_colour(spot)));
            let unreached =
                audit.unreached.iter().flat_map(|patch| &patch.places).map(|&feet| (feet, UNREACHED));
            for (feet, colour) in spots.chain(unreached) {
                let middle = feet + Vec3::Y * 0.06;
                let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                    .map(|(x, z)| middle + Vec3::new(x, 0.0, z) * 0.46 * audit.spacing);
                tiles.entry(colour).or_default().extend([[a, b, c], [a, c, d]]);
            }
            self.heat = Some((
                audit.clone(),
                tiles.keys().copied().collect(),
                Mesh::new(tiles.into_values(), |_, face| face),
            ));
        }
    }

    /// The chunks that are `in_view`, of the objects to which `look` gives uniforms.
    fn scene_items(
        &self,
        shot: &Shot,
        in_view: impl Fn(Vec3, f32) -> bool,
        look: impl Fn(ObjectId, &Object) -> Option<Uniforms>,
    ) -> Vec<Item<'_>> {
        let (scene, eye) = (shot.stage.scene(), shot.view.eye);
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
            let Some(look) = look(ObjectId(index as u64), object) else { continue };
            let on_grid = if object.moves { eye - pose.translation } else { eye };
            let uniforms = Uniforms {
                model: Mat4::from_rotation_translation(pose.rotation, pose.translation - eye).to_cols_array(),
                grid: on_grid.rem_euclid(Vec3::ONE).extend(look.grid[3]).to_array(),
                ..look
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
        // From afar the storeys above show too. Close by they would hide the character.
        let is_close = shot.view.spread * shot.view.eye.distance(shot.head())
            < 6.0 * shot.stage.scene().file.character.height;
        let cut = shot
            .cut_height()
            .filter(|_| shown && is_close)
            .map_or(f32::MAX, |height| height - shot.view.eye.y);
        let common = &Uniforms { lens: [common.lens[0], cut, 0.0, 0.0], ..*common };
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
        opacity: f32,
    ) -> impl Iterator<Item = Item<'a>> + use<'a> {
        let feet = shot.moment.row.feet - shot.view.eye;
        let common = Uniforms { shadow: [0.0, f32::MIN, 0.0, 1.0], figure: [0.0; 4], ..*common };
        let parts = self.mannequin.posed(&shot.moment, &shot.stage.scene().file.character);
        parts.filter(move |_| opacity > 0.0).map(move |(mesh, place, colour)| Item {
            mesh,
            vertices: mesh.parts[0][0].vertices.clone(),
            uniforms: Uniforms {
                model: (Mat4::from_translation(feet) * place).to_cols_array(),
                colour: shade(colour, opacity),
                ..common
            },
            distance: feet.length(),
        })
    }
}

/// The simple shape that hides the character from an outside view.
fn in_front_of_character(shot: &Shot) -> Option<ObjectId> {
    shot.outside.as_ref().filter(|_| !shot.view.is_plan())?;
    let chest = shot.head().midpoint(shot.moment.row.feet);
    let (direction, distance) = (shot.view.eye - chest).normalize_and_length();
    let shapes =
        shot.stage.world.at(shot.moment.row.scene_t).only(|object| object.visible && !object.is_mesh());
    Some(shapes.cast(chest, direction, distance, 0.0)?.object)
}

/// An object's colour, opacity, pattern, mark and cut in `shot`. `None` if it is not drawn.
fn appearance(
    shot: &Shot,
    id: ObjectId,
    object: &Object,
    in_front: Option<ObjectId>,
    cut: Option<f32>,
    common: &Uniforms,
) -> Option<Uniforms> {
    let (finish, camera) = (style::finish_of(object), &shot.moment.camera);
    let plain = |colour, opacity| Uniforms {
        colour: shade(colour, opacity),
        grid: [0.0, 0.0, 0.0, f32::from(finish.pattern as u8)],
        ..*common
    };
    let Some(outside) = &shot.outside else {
        let fade = camera.faded().find(|fade| fade.0 == id).map_or(1.0, |fade| fade.1);
        return object.visible.then(|| plain(finish.colour, finish.opacity * fade));
    };
    let (selected, cut) =
        (outside.selected.contains(&id), cut.filter(|_| object.is_mesh() || shot.view.is_plan()));
    let culprit = camera.limited_by == Some(id) || camera.stepping_round == Some(id);
    let overhead = || {
        !object.is_mesh()
            && object.shape.compute_aabb(&shot.stage.scene().pose_of(object, shot.moment.row.scene_t)).mins.y
                > shot.head().y
    };
    let faint = (cut.is_none() && overhead()) || in_front == Some(id) || !object.visible;
    let opacity = if faint { OVERHEAD_OPACITY + 0.15 * f32::from(culprit || selected) } else { 1.0 };
    // One object may be a whole level, so only the part round the contact is marked.
    let mark = culprit
        .then(|| (shot.contact() - shot.view.eye).extend(0.7 * shot.stage.scene().file.character.height));
    Some(Uniforms {
        mark: mark.unwrap_or_default().to_array(),
        lens: [common.lens[0], cut.map_or(f32::MAX, |height| height - shot.view.eye.y), 0.0, 0.0],
        ..plain(
            if selected { mix(finish.colour, style::SELECTED, 0.75) } else { finish.colour },
            finish.opacity.min(opacity),
        )
    })
}
