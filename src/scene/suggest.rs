//! Layers by shape: pillars and crates `Solid`, poles `Slim`, and walls, floors and stairs left as they are.
//!
//! A part's own size is not enough, since walls are built of panels, floors of tiles and stairs of steps. So small
//! parts that touch are judged together.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rayon::prelude::*;

use super::groups::Groups;
use super::{Body, NodeKeys, Object, Scene, SceneFile, Shape};
use crate::camera::Layer;
use crate::files::Result;

/// These are in the character's heights: the widest prop, the highest flat thing, the widest and lowest pole, and the
/// gap across which two things touch.
const WIDEST: f32 = 1.4;
const FLAT: f32 = 0.25;
const POLE: (f32, f32) = (0.17, 0.5);
const GAP: f32 = 0.02;
/// A thing is a panel if it is this much wider than it is thick, and this many of the character's heights wide.
const PANEL: (f32, f32) = (2.8, 0.4);
/// A panel that stands alone is a pier, and no wall, if it is this much higher than it is wide.
const PIER: f32 = 4.0;
/// A part is joined to at most this many others, so that a heap of them takes no quadratic time.
const MOST_TOUCHING: usize = 32;

/// An object that would get another layer.
pub struct Change {
    pub name: String,
    pub layer: Layer,
    pub bounds: Aabb,
}

pub struct Suggestion {
    /// The scene with the changes made.
    pub scene: Scene,
    pub changes: Vec<Change>,
    /// Why a mesh could only be judged node by node.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Flat,
    Panel,
    Lump,
}

/// One or more objects, measured however they are turned.
struct Outline {
    /// The least and greatest reach along each of twelve level directions.
    reaches: [Vec2; 12],
    height: f32,
}

impl Outline {
    fn of<'a>(objects: impl Iterator<Item = &'a Object> + Clone, scene: &Scene) -> Self {
        let ways: [Vec2; 12] =
            std::array::from_fn(|index| Vec2::from_angle((15.0 * index as f32).to_radians()));
        let mut reaches = [Vec2::new(f32::MAX, f32::MIN); 12];
        let mut reach = |corner: Vec3| {
            for (reach, way) in reaches.iter_mut().zip(ways) {
                *reach = Vec2::new(reach.x.min(corner.xz().dot(way)), reach.y.max(corner.xz().dot(way)));
            }
        };
        for object in objects.clone() {
            match object.shape.as_trimesh() {
                Some(mesh) => mesh.vertices().iter().for_each(|&corner| reach(object.pose * corner)),
                None => scene.faces_of(object).flatten().for_each(&mut reach),
            }
        }
        let bounds = objects.map(|object| object.bounds).reduce(|a, b| a.merged(&b));
        Self { reaches, height: bounds.map_or(0.0, |bounds| bounds.extents().y) }
    }

    /// Its width in the direction in which that is least, and its width at a right angle to that.
    fn thickness_and_width(&self) -> (f32, f32) {
        let across = |index: usize| self.reaches[index % 12].y - self.reaches[index % 12].x;
        let thinnest = (0..12).min_by(|&a, &b| across(a).total_cmp(&across(b))).unwrap_or(0);
        (across(thinnest), across(thinnest + 6))
    }

    /// `None` if it is too wide for a prop.
    fn form(&self, body: &Body) -> Option<Form> {
        let (thickness, width) = self.thickness_and_width();
        match () {
            () if width > WIDEST * body.height => None,
            () if self.height <= FLAT * body.height && self.height < width => Some(Form::Flat),
            () if width > PANEL.0 * thickness && width > PANEL.1 * body.height => Some(Form::Panel),
            () => Some(Form::Lump),
        }
    }
}

/// `objects` in groups that touch. One above another touches it across `rise` metres.
fn touching<'a>(objects: &[&'a Object], gap: f32, rise: f32) -> Vec<Vec<&'a Object>> {
    let margin = Vec3::new(gap, rise, gap) / 2.0;
    let boxes: Vec<_> =
        objects.iter().map(|it| Aabb::new(it.bounds.mins - margin, it.bounds.maxs + margin)).collect();
    let (tree, mut groups) = (Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), Groups::new(boxes.len()));
    for (index, bounds) in (0..).zip(&boxes) {
        tree.intersect_aabb(bounds).take(MOST_TOUCHING).for_each(|other| groups.join(index, other));
    }
    let mut members: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, &object) in (0..).zip(objects) {
        members.entry(groups.of(index)).or_default().push(object);
    }
    members.into_values().collect()
}

/// Whether the character could walk up it: it is a ramp, or has three treads that lead somewhere.
fn is_a_way_up(group: &[&Object], scene: &Scene, footprint: f32) -> bool {
    let body = &scene.file.character;
    let (mut slope, mut treads) = (Vec3::ZERO, BTreeMap::<i32, (f32, Vec3)>::new());
    for [a, b, c] in group.iter().flat_map(|object| scene.faces_of(object)) {
        let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
        if normal.y.abs() > 0.99 {
            let tread = treads.entry((a.y / (0.01 * body.height)).round() as i32).or_default();
            *tread = (tread.0 + twice_area / 2.0, tread.1 + (a + b + c) / 3.0 * twice_area / 2.0);
        } else if normal.y.abs() > 0.64 {
            slope += normal * normal.y.signum() * twice_area / 2.0;
        }
    }
    let wide = treads.values().filter(|tread| tread.0 > 0.03 * body.height.powi(2));
    let middles: Vec<_> = wide.map(|(area, moment)| moment / area).collect();
    let is_step = |pair: &&[Vec3]| {
        pair[1].y - pair[0].y <= 1.05 * body.step_height
            && pair[0].xz().distance(pair[1].xz()) > 0.08 * body.height
    };
    let is_ramp = slope.y > 0.6 * footprint
        && slope.xz().length() > 0.1 * slope.y
        && footprint > body.radius.powi(2) * 4.0;
    is_ramp || middles.windows(2).filter(is_step).count() >= 2
}

fn layer_for(group: &[&Object], scene: &Scene) -> Option<Layer> {
    let (body, outline) = (&scene.file.character, Outline::of(group.iter().copied(), scene));
    let (thickness, width) = outline.thickness_and_width();
    match outline.form(body)? {
        Form::Lump if width < POLE.0 * body.height && outline.height > POLE.1 * body.height => {
            Some(Layer::Slim)
        }
        Form::Lump if !is_a_way_up(group, scene, thickness * width) => Some(Layer::Solid),
        Form::Panel if outline.height > PIER * width => Some(Layer::Solid),
        // Too small to stand on, so no part of a floor.
        Form::Flat if width < 2.0 * body.radius => Some(Layer::Solid),
        _ => None,
    }
}

/// The objects that should have another layer. Those that have one of their own, or a rule's, are left alone.
fn props<'a>(scene: &'a Scene) -> Vec<(&'a Object, Layer)> {
    let body = &scene.file.character;
    let gap = GAP * body.height;
    let could_be_one = |object: &&Object| {
        object.layer == Layer::Occluder
            && object.visible
            && !object.moves
            && !object.has_chosen_layer
            && object.bounds.extents().xz().max_element() < 1.5 * WIDEST * body.height
    };
    let form = |object| Some((object, Outline::of(std::iter::once(object), scene).form(body)?));
    let small: Vec<_> = scene.objects.par_iter().filter(could_be_one).filter_map(form).collect();
    let of_form = |form: Form| small.iter().filter(|it| it.1 == form).map(|it| it.0).collect::<Vec<_>>();
    let mut pieces = of_form(Form::Lump);
    // Floors of tiles and walls of panels go first, or they would swallow whatever stands on them.
    for (form, rise) in [(Form::Flat, body.step_height), (Form::Panel, gap)] {
        let groups = touching(&of_form(form), gap, rise).into_par_iter();
        pieces.par_extend(
            groups.filter(|group| Outline::of(group.iter().copied(), scene).form(body).is_some()).flatten(),
        );
    }
    let judge = |group: Vec<_>| -> Vec<_> {
        layer_for(&group, scene)
            .iter()
            .flat_map(|&layer| group.iter().map(move |&object| (object, layer)))
            .collect()
    };
    // What is no prop as a whole may be a platform with props on it.
    let judge_without_platforms = |mut group: Vec<&'a Object>| {
        let (whole, count) = (judge(group.clone()), group.len());
        group.retain(|object| !is_a_platform(object, body));
        if whole.is_empty() && group.len() < count {
            touching(&group, gap, gap).into_iter().flat_map(judge).collect()
        } else {
            whole
        }
    };
    touching(&pieces, gap, gap).into_par_iter().flat_map_iter(judge_without_platforms).collect()
}

fn is_a_platform(object: &Object, body: &Body) -> bool {
    object.bounds.extents().y <= FLAT * body.height
        && object.bounds.extents().xz().min_element() >= 2.0 * body.radius
}

/// Splits only the meshes in which that is needed.
///
/// # Errors
///
/// If a mesh has changed on disk, and cannot be read again.
pub fn suggest(scene: &Scene) -> Result<Suggestion> {
    let mut all_split = scene.file.clone();
    for entry in all_split.objects.iter_mut() {
        if let Shape::Mesh { split, .. } = &mut entry.shape {
            *split = true;
        }
    }
    let parted = Scene::load(all_split, Some(scene))?;
    let (props, mut file): (_, SceneFile) = (props(&parted), scene.file.clone());
    for &(object, layer) in &props {
        let (part, entry) = (parted.part_of(object), &mut file.objects[object.entry]);
        let key = part.shown_name(entry);
        match &mut entry.shape {
            Shape::Mesh { split, .. } => {
                *split |= !part.is_whole_node;
                entry.nodes.insert(key, layer);
            }
            _ => entry.layer = Some(layer),
        }
    }
    let change = |&(object, layer): &(&Object, Layer)| Change {
        name: object.name.clone(),
        layer,
        bounds: object.bounds,
    };
    Ok(Suggestion {
        changes: props.iter().map(change).collect(),
        warnings: parted.warnings.iter().filter(|it| !scene.warnings.contains(it)).cloned().collect(),
        scene: Scene::load(file, [&parted, scene])?,
    })
}

impl Scene {
    /// Gives each of `objects` a layer of its own in `file`, or with `None` takes that away.
    pub fn set_layer<'a>(
        &self,
        file: &mut SceneFile,
        objects: impl Iterator<Item = &'a Object>,
        layer: Option<Layer>,
    ) {
        let mut keys = BTreeMap::new();
        for object in objects {
            let (part, built) = (self.part_of(object), &self.file.objects[object.entry]);
            let Some(entry) = file.objects.get_mut(object.entry) else { continue };
            if !object.is_mesh() {
                entry.layer = layer;
                continue;
            }
            let keys = keys.entry(object.entry).or_insert_with(|| NodeKeys::new(built));
            // A key for a whole node stays, if that has other parts.
            for key in keys
                .own(part)
                .into_iter()
                .chain(keys.all(part).filter(|key| part.is_whole_node && part.outer.as_deref() != Some(key)))
            {
                entry.nodes.remove(key);
            }
            entry.nodes.extend(layer.map(|layer| (part.key(built), layer)));
        }
    }
}
