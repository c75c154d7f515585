//! Still pictures.

use std::path::Path;

use crate::files::{self, Error, Result};

/// Saves an opaque PNG of `rgba`, top row first. Alpha is dropped, since blending leaves holes in it.
///
/// # Errors
///
/// If `rgba` is not of that size, or the file cannot be written.
pub fn save_png(path: &Path, size: [u32; 2], rgba: &[u8]) -> Result<()> {
    let rgb: Vec<u8> = rgba.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let bytes = encode(size, &rgb)
        .map_err(|error| Error::new(format!("cannot encode the picture: {error}")).in_file(path.display()))?;
    files::save(path, &bytes)
}

fn encode([width, height]: [u32; 2], rgb: &[u8]) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb)?;
    writer.finish()?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ffmpeg_reads_the_pixels_back_opaque() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shot.png");
        save_png(&path, [1, 2], &[1, 2, 3, 0, 4, 5, 6, 128]).unwrap();
        let mut ffmpeg = std::process::Command::new("ffmpeg");
        ffmpeg.arg("-i").arg(&path).args(["-f", "rawvideo", "-pix_fmt", "rgba", "-"]);
        assert_eq!(ffmpeg.output().expect("this test needs ffmpeg").stdout, [1, 2, 3, 255, 4, 5, 6, 255]);
    }

    #[test]
    fn too_few_pixels_leave_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shot.png");
        assert!(save_png(&path, [2, 2], &[0; 4]).is_err() && !path.exists());
    }
}
