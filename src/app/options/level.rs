//! What is selected in the level, and the tools that work on it.

use std::collections::{BTreeSet, HashMap};

use crate::camera::ObjectId;
use crate::scene::{Cheap, Scene};

#[derive(Clone, Debug, PartialEq)]
pub struct LevelOptions {
    /// Objects or a zone are selected, and never both.
    pub selected: Cheap<BTreeSet<ObjectId>>,
    pub zone: Option<usize>,
    /// The object that was clicked last, from which a click with Shift selects a range.
    pub anchor: Option<ObjectId>,
    /// The list has yet to scroll to the anchor.
    pub reveals: bool,
    pub search: String,
    pub order: Order,
    pub tool: Tool,
    /// The grid that handles snap to, in metres. Zero turns snapping off.
    pub grid: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    File,
    Width,
}

/// What a click in the outside view does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    PlaceSpawn,
    /// Adds to the scripted take with this index, or starts it.
    Waypoints(usize),
}

impl Default for LevelOptions {
    fn default() -> Self {
        Self {
            selected: Cheap::default(),
            zone: None,
            anchor: None,
            reveals: false,
            search: String::new(),
            order: Order::File,
            tool: Tool::Select,
            grid: 0.1,
        }
    }
}

impl LevelOptions {
    pub fn select(&mut self, objects: impl IntoIterator<Item = ObjectId>) {
        self.selected = BTreeSet::from_iter(objects).into();
        (self.anchor, self.zone) = (self.selected.first().copied(), None);
    }

    pub fn select_zone(&mut self, zone: Option<usize>) {
        self.select([]);
        self.zone = zone;
    }

    /// Selects `object` alone, or if the click `adds`, turns it over in the selection.
    pub fn click(&mut self, object: Option<ObjectId>, adds: bool) {
        match object {
            _ if !adds => self.select(object),
            Some(object) if !self.selected.remove(&object) => {
                self.selected.insert(object);
                (self.anchor, self.zone) = (Some(object), None);
            }
            _ => {}
        }
    }

    /// Keeps the selection across a rebuild. An id that `old` lacks is that of an object that was just added.
    pub fn carry_over(&mut self, old: &Scene, new: &Scene) {
        if old.objects.len() != new.objects.len() && !self.selected.is_empty() {
            let by_name: HashMap<_, _> =
                new.objects.iter().map(|object| &object.name).zip((0..).map(ObjectId)).collect();
            let now = |&id: &ObjectId| {
                old.object(id).map_or(new.object(id).map(|_| id), |object| by_name.get(&object.name).copied())
            };
            self.select(self.selected.iter().filter_map(now).collect::<Vec<_>>());
            self.reveals = true;
        }
    }
}
