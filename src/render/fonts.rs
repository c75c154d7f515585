//! egui's fonts, with the system's behind them for Chinese and Japanese names.

use std::sync::Arc;

use ab_glyph::{Font, FontRef};
use egui::{FontData, FontDefinitions};

/// Simplified Chinese, traditional Chinese and Japanese. One font may have them all.
const SAMPLES: [&str; 3] = ["摄机", "攝機", "あカ"];

/// Reads the system's fonts, which can take a second.
pub fn with_system_fallbacks() -> FontDefinitions {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        (
            face.weight.0.abs_diff(400),
            face.style != fontdb::Style::Normal,
            name.contains("Serif") || face.monospaced,
            name.clone(),
        )
    });

    let (mut fonts, mut missing) = (FontDefinitions::default(), SAMPLES.to_vec());
    for face in faces {
        if missing.is_empty() {
            break;
        }
        let useful = system.with_face_data(face.id, |bytes, index| {
            let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
            let count = missing.len();
            missing.retain(|sample| {
                sample.chars().any(|letter| {
                    font.outline(font.glyph_id(letter)).is_none() || font.glyph_id(letter).0 == 0
                })
            });
            (missing.len() < count).then(|| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
        });
        if let Some(data) = useful.flatten() {
            fonts.font_data.insert(face.post_script_name.clone(), Arc::new(data));
            for family in fonts.families.values_mut() {
                family.push(face.post_script_name.clone());
            }
        }
    }
    fonts
}
