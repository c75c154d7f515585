//! Where each control is, written to the file that `BOOMLAB_CONTROLS` names, so that a script can click by name.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use egui::Context;
use egui::accesskit::Node;

use crate::files;

pub struct ControlsFile {
    path: PathBuf,
    written: String,
}

impl ControlsFile {
    pub fn if_asked_for(context: &Context) -> Option<Self> {
        let path = std::env::var_os("BOOMLAB_CONTROLS")?.into();
        context.enable_accesskit();
        Some(Self { path, written: String::new() })
    }

    /// A line for each named control of this frame: its middle's x and y in pixels, its role and its name, with tabs
    /// between them.
    pub fn update(&mut self, context: &Context) {
        let scale = f64::from(context.pixels_per_point());
        let text = context.viewport(|viewport| {
            let nodes = viewport.this_pass.accesskit_state.iter().flat_map(|state| &state.nodes);
            let nodes: HashMap<_, _> = nodes.map(|(id, node)| (id.value(), node)).collect();
            let line = |node: &&Node| {
                let label = node.labelled_by().first().and_then(|id| nodes.get(&id.0)?.value());
                let (name, bounds) = (label.or(node.label()).or(node.value())?, node.bounds()?);
                let [x, y] = [bounds.x0 + bounds.x1, bounds.y0 + bounds.y1].map(|sum| sum * scale / 2.0);
                Some(format!("{x:.0}\t{y:.0}\t{:?}\t{}\n", node.role(), name.replace(char::is_control, " ")))
            };
            nodes.values().filter_map(line).collect::<BTreeSet<_>>().into_iter().collect::<String>()
        });
        if text != self.written && files::save(&self.path, text.as_bytes()).is_ok() {
            self.written = text;
        }
    }
}
