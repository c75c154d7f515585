//! `boomlab info`.

use serde_json::json;

use super::arguments::OneScene;
use super::output::{print, print_json};
use crate::export::{json_of, table};
use crate::files::Result;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: OneScene,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let stage = arguments.scene.open()?;
    let scene = stage.scene();
    let takes: Vec<_> = stage.takes().iter().map(|take| take.name.as_str()).collect();
    let mut info = json!({
        "name": scene.file.name,
        "objects": scene.objects.len(),
        "triangles": scene.triangle_count(),
        "bounds": json_of(&[scene.bounds.mins.to_array(), scene.bounds.maxs.to_array()]),
        "spawn": json_of(&stage.spawn.position),
        "facing": json_of(&stage.spawn.facing),
        "takes": takes,
    });
    if arguments.json {
        info["warnings"] = json!(scene.warnings);
        return print_json(&info);
    }
    let cell = |value: &serde_json::Value| {
        value.as_str().map_or_else(|| value.to_string().replace(',', ", "), String::from)
    };
    let rows: Vec<_> =
        info.as_object().into_iter().flatten().map(|(key, value)| vec![key.clone(), cell(value)]).collect();
    print(&table(&rows))
}
