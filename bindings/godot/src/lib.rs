//! Boomlab's camera as an extension of Godot 4. `docs/godot.md` is its manual.

mod bodies;
mod camera;
mod fades;
mod hand;
mod profile_file;
mod recorder;
mod space;

use godot::classes::{EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

#[expect(unsafe_code, reason = "Godot calls in through a C entry point")]
mod entry {
    use godot::prelude::{ExtensionLibrary, gdextension};

    struct Boomlab;

    // SAFETY: nothing here touches Godot from another thread.
    #[gdextension]
    unsafe impl ExtensionLibrary for Boomlab {}
}

/// Starts `editor.gd`. An extension's plugin runs without being enabled, as a script's does not.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BoomlabEditor {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for BoomlabEditor {
    fn ready(&mut self) {
        match try_load::<GDScript>("res://addons/boomlab/editor.gd") {
            Ok(mut script) => self.base_mut().add_child(&script.instantiate(&[]).to::<Gd<Node>>()),
            Err(error) => godot_error!("Boomlab: the addon must be in res://addons/boomlab: {error}"),
        }
    }
}

fn to_godot(vector: boomlab::camera::Vector) -> Vector3 {
    Vector3::new(vector.x, vector.y, vector.z)
}

/// The nodes of class `T` under `root`, and `root` itself if it is one.
fn all_of<T: Inherits<Node>>(root: &Gd<Node>) -> Vec<Gd<T>> {
    let below = root.find_children_ex("*").type_(&T::class_id().to_gstring()).owned(false).done();
    std::iter::once(root.clone()).chain(below.iter_shared()).filter_map(|node| node.try_cast().ok()).collect()
}
