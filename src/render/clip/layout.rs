//! Where each profile's pictures go in a clip.

use egui::{Pos2, Rect, vec2};

use super::Views;

/// One profile's part of the frame, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Panel {
    pub game: Option<Rect>,
    pub top: Option<Rect>,
    /// The rectangle round both views of one profile.
    pub pictures: Rect,
    /// For the reason and the settings that differ, if there is room for them under the pictures.
    pub notes: Option<Rect>,
    pub plot: Rect,
    /// The height of ordinary text. It can be read with the clip at half its size, as a chat shows it.
    pub text_size: f32,
}

/// Up to three profiles side by side; four in a square. Each game view has the screen's `aspect`.
pub(super) fn panels([width, height]: [u32; 2], count: usize, views: Views, aspect: f32) -> Vec<Panel> {
    let (columns, rows) = if count == 4 { (2, 2) } else { (count, 1) };
    let cell = vec2(width as f32 / columns as f32, height as f32 / rows as f32);
    let text_size = (cell.x / 26.0).min(cell.y / 17.0).min(height as f32 / 27.0).max(8.0).round();
    let panel = |index: usize| {
        let whole = Rect::from_min_size(
            Pos2::ZERO + cell * vec2((index % columns) as f32, (index / columns) as f32),
            cell,
        )
        .shrink(2.0);
        let room = whole.with_max_y(whole.top() + (0.72 * whole.height()).round());
        let screen = |most: egui::Vec2| {
            let wide = most.x.min(most.y * aspect);
            vec2(wide, wide / aspect).round()
        };
        let (game, top) = match views {
            Views::Game => {
                let size = screen(room.size());
                (Some(Rect::from_min_size(room.center_top() - vec2((size.x / 2.0).round(), 0.0), size)), None)
            }
            Views::Top => (None, Some(room)),
            Views::Both if room.aspect_ratio() > 1.6 => {
                let game = Rect::from_min_size(room.min, screen(room.size() * vec2(0.68, 1.0)));
                (Some(game), Some(room.with_min_x(game.right() + 2.0).with_max_y(game.bottom())))
            }
            Views::Both => {
                let size = screen(room.size() * vec2(1.0, 0.62));
                let game = Rect::from_min_size(room.center_top() - vec2((size.x / 2.0).round(), 0.0), size);
                (Some(game), Some(room.with_min_y(game.bottom() + 2.0)))
            }
        };
        let pictures = game.into_iter().chain(top).reduce(Rect::union).unwrap_or(room);
        let below = whole.with_min_y(pictures.bottom());
        let notes =
            (below.height() > 12.0 * text_size).then(|| below.with_max_y(below.top() + 5.4 * text_size));
        Panel {
            game,
            top,
            pictures,
            notes,
            plot: below.with_min_y(notes.unwrap_or(pictures).bottom()),
            text_size,
        }
    };
    (0..count).map(panel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_view_has_the_screens_aspect_and_leaves_room_for_its_plot() {
        for (count, views, aspect) in
            (1..=4).flat_map(|count| [(count, Views::Game, 16.0 / 9.0), (count, Views::Both, 4.0 / 3.0)])
        {
            for panel in panels([1280, 720], count, views, aspect) {
                assert!((panel.game.unwrap().aspect_ratio() / aspect - 1.0).abs() < 0.01);
                assert!(
                    panel.plot.height() > 4.0 * panel.text_size
                        && panel.plot.top() >= panel.pictures.bottom()
                );
            }
        }
    }
}
