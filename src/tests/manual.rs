//! The manual's generated page, and the files that it shows.

use std::fmt::Write;
use std::path::Path;

use crate::analysis::Score;
use crate::files::{self, Source};
use crate::profile::{Kind, Model, Profile, Setting};
use crate::scene::SceneFile;
use crate::take::{Stage, Take};

fn docs() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

fn settings_page() -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Settings and scores\n\nMade from the declarations in the code; `BOOMLAB_WRITE_DOCS=1 cargo test manual` writes it again.\n\n\
         A default is what a file gets for a field that it leaves out; presets may differ. \"Models\" are those that read the setting.\n",
    );
    let settings: Vec<_> = Setting::all().collect();
    for section in settings.chunk_by(|a, b| a.section() == b.section()) {
        let title = if section[0].section().is_empty() { "model" } else { section[0].section() };
        write!(
            page,
            "\n## {title}\n\n| Field | Default | Takes | Models | What it does |\n|---|---|---|---|---|\n"
        )?;
        for setting in section {
            let names = |models: &[Model]| {
                models.iter().map(|model| format!("{model:?}")).collect::<Vec<_>>().join(", ")
            };
            let models =
                if setting.models == settings[0].models { "all".to_owned() } else { names(setting.models) };
            let default = (setting.get)(&Profile::default());
            writeln!(
                page,
                "| `{}` | `{default}` | {} | {models} | {} |",
                setting.field(),
                setting.accepts(),
                setting.help
            )?;
        }
        for setting in section {
            if let Kind::Choice(choices) = setting.kind {
                write!(page, "\n`{}`:\n\n", setting.field())?;
                choices
                    .iter()
                    .try_for_each(|choice| writeln!(page, "- `{}`: {}", choice.name, choice.help))?;
            }
        }
    }
    page += "\n## Scores\n\nThey are measured from the trace and the geometry, with queries of their own. There is no single score: \
             a camera parked in the character's head would win it. The screen is 16:9 unless told otherwise.\n\n| Key | Unit | Meaning |\n|---|---|---|\n";
    Score::ALL.into_iter().try_for_each(|score| {
        writeln!(page, "| `{}` | {} | {} |", score.key(), score.unit(), score.help())
    })?;
    Ok(page)
}

#[test]
fn the_settings_page_is_made_from_the_declarations() {
    let (path, page) = (docs().join("settings.md"), settings_page().unwrap());
    if std::env::var_os("BOOMLAB_WRITE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace("\r\n", "\n") == page,
        "run BOOMLAB_WRITE_DOCS=1 cargo test manual"
    );
}

#[test]
fn every_file_on_the_formats_page_opens() {
    let page = std::fs::read_to_string(docs().join("formats.md")).unwrap();
    let mut kinds = Vec::new();
    for (language, text) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let source = Source::new("formats.md", text);
        kinds.push(match (language.trim(), text.starts_with("Scene")) {
            ("csv", _) => Take::parse("example", &source).map(|_| "take").unwrap(),
            (_, false) => files::parse_profile(&source).map(|_| "profile").unwrap(),
            (_, true) => {
                let mut scene = SceneFile::parse(&source).unwrap();
                scene.objects.retain(|entry| !matches!(entry.shape, crate::scene::Shape::Mesh { .. }));
                assert!(Stage::load(scene, None).unwrap().takes()[0].seconds() > 1.0);
                "scene"
            }
        });
    }
    assert_eq!(kinds, ["profile", "scene", "take"]);
}
