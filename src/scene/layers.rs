//! What each object is called, and which layer it has.

use std::collections::{HashMap, HashSet};

use glam::Vec3;
use wildmatch::WildMatch;

use super::{Entry, LayerRule, Part, Shape};
use crate::camera::Layer;

/// Stands between a node's name and the mark of one of its parts.
const MARK: &str = " #";

impl Part {
    /// The name that people see, which is also a key in `nodes` for this part. The only node of a mesh that is named
    /// after its file goes by its `entry`'s.
    pub(super) fn shown_name(&self, entry: &Entry) -> String {
        if self.is_whole_node { self.node_name(entry).to_owned() } else { self.key(entry) }
    }

    /// The key in `nodes` for all parts of its node.
    pub fn node_name<'a>(&'a self, entry: &'a Entry) -> &'a str {
        self.node.as_ref().filter(|_| !self.goes_by_entry).unwrap_or(&entry.name)
    }

    /// The key in `nodes` for this part alone.
    pub fn key(&self, entry: &Entry) -> String {
        let node = self.node_name(entry);
        self.mark.as_ref().map_or_else(|| node.to_owned(), |mark| [node, MARK, mark].concat())
    }

    /// Every name that a rule can match.
    fn names<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a str> {
        [Some(self.node_name(entry)), self.node.as_deref(), self.outer.as_deref()].into_iter().flatten()
    }
}

/// Finds the keys of one entry's `nodes` that are about a part.
pub struct NodeKeys<'a> {
    entry: &'a Entry,
    /// An exporter may number the nodes anew, so a part is also found by its mark alone.
    by_mark: HashMap<&'a str, &'a str>,
}

impl<'a> NodeKeys<'a> {
    pub fn new(entry: &'a Entry) -> Self {
        let by_mark = entry.nodes.keys().filter_map(|key| Some((key.rsplit_once(MARK)?.1, key.as_str())));
        Self { entry, by_mark: by_mark.collect() }
    }

    /// The key that is about this split part alone.
    pub fn own(&self, part: &Part) -> Option<&'a str> {
        let by_mark = *self.by_mark.get(part.mark.as_deref()?)?;
        Some(self.entry.nodes.get_key_value(&part.key(self.entry)).map_or(by_mark, |exact| exact.0))
    }

    /// The part's own first, and then its node's.
    pub fn all(&self, part: &'a Part) -> impl Iterator<Item = &'a str> {
        let entry = self.entry;
        self.own(part).into_iter().chain(part.names(entry).filter(|name| entry.nodes.contains_key(*name)))
    }

    /// A warning, if some keys are about none of `parts`.
    pub(super) fn strays(&self, parts: &'a [Part]) -> Option<String> {
        let used: HashSet<_> = parts
            .iter()
            .take(if self.entry.nodes.is_empty() { 0 } else { usize::MAX })
            .flat_map(|part| self.all(part))
            .collect();
        let mut strays = self.entry.nodes.keys().filter(|key| !used.contains(key.as_str()));
        let (first, more) = (strays.next()?, strays.count());
        let more = if more > 0 { format!(", and {more} more,") } else { String::new() };
        Some(format!(
            "{first:?}{more} in the `nodes` of {:?} matches no node or part, and has no effect",
            self.entry.name
        ))
    }

    /// The layer that was given to this object itself. A mesh's `layer` is only for the nodes that no rule matches.
    pub fn own_layer(&self, part: &'a Part) -> Option<Layer> {
        match self.entry.shape {
            Shape::Mesh { .. } => self.all(part).next().map(|key| self.entry.nodes[key]),
            _ => self.entry.layer,
        }
    }
}

pub(super) struct Rules<'a>(Vec<(WildMatch, &'a LayerRule)>);

impl<'a> Rules<'a> {
    pub fn new(rules: &'a [LayerRule]) -> Self {
        Self(rules.iter().map(|rule| (WildMatch::new_case_insensitive(&rule.name), rule)).collect())
    }

    /// The index of the first rule whose conditions all hold, for a part of this `size`. One with none matches nothing.
    pub fn first(&self, entry: &Entry, part: &Part, size: Vec3) -> Option<usize> {
        self.0.iter().position(|(pattern, rule)| {
            // A part's mark is random letters, which a pattern should meet only on purpose.
            let has_name = || {
                part.names(entry).any(|name| pattern.matches(name))
                    || (rule.name.contains(MARK) && pattern.matches(&part.key(entry)))
            };
            let conditions = [
                (!rule.name.is_empty()).then(has_name),
                (!rule.tag.is_empty()).then(|| entry.tags.contains(&rule.tag)),
                rule.narrower_than.map(|metres| size.x < metres && size.z < metres),
            ];
            conditions.into_iter().flatten().reduce(|a, b| a && b).unwrap_or(false)
        })
    }
}
