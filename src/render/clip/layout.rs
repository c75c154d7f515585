//! Where each profile's pictures go in a clip.

use egui::{Pos2, Rect, vec2};

use super::Views;

/// One profile's part of the frame, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Panel {
    pub game: Option<Rect>,
    pub top: Option<Rect>,
    /// Round both views.
    pub pictures: Rect,
    pub plot: Rect,
    /// The height of ordinary text.
    pub text_size: f32,
}

/// Up to three profiles side by side; four in a square.
pub(super) fn panels([width, height]: [u32; 2], count: usize, views: Views) -> Vec<Panel> {
    let (columns, rows) = if count == 4 { (2, 2) } else { (count, 1) };
    let cell = vec2(width as f32 / columns as f32, height as f32 / rows as f32);
    let text_size = (cell.x / 42.0).min(cell.y / 27.0).min(height as f32 / 44.0).max(8.0).round();
    let panel = |index: usize| {
        let corner = Pos2::ZERO + cell * vec2((index % columns) as f32, (index / columns) as f32);
        let (pictures, plot) =
            Rect::from_min_size(corner, cell).shrink(2.0).split_top_bottom_at_fraction(0.77);
        let (game, top) = match views {
            Views::Game => (Some(pictures), None),
            Views::Top => (None, Some(pictures)),
            Views::Both => {
                let wide = pictures.aspect_ratio() > 1.6;
                let (game, top) = if wide {
                    pictures.split_left_right_at_fraction(0.6)
                } else {
                    pictures.split_top_bottom_at_fraction(0.58)
                };
                (
                    Some(game),
                    Some(Rect::from_min_max(
                        top.min + if wide { vec2(2.0, 0.0) } else { vec2(0.0, 2.0) },
                        top.max,
                    )),
                )
            }
        };
        Panel { game, top, pictures, plot, text_size }
    };
    (0..count).map(panel).collect()
}
