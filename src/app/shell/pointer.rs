//! How far the mouse has moved.
//!
//! While the mouse is captured, macroquad adds up its raw reports. A remote desktop or a pen on Windows reports
//! positions, and miniquad passes those on as if they were moves.

use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;

/// Whether the latest raw report was a position. Only the hook on Windows' messages sets it.
pub static REPORTS_POSITIONS: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
pub struct Pointer {
    /// Where macroquad last had the mouse, in pixels.
    last_sum: Vec2,
    /// The last report, while the reports are positions.
    last_position: Option<Vec2>,
    moved: Vec2,
}

impl Pointer {
    /// Takes in one of macroquad's motion events.
    pub fn feel(&mut self, sum: Vec2, is_captured: bool) {
        self.add(sum, is_captured && REPORTS_POSITIONS.load(Ordering::Relaxed));
    }

    fn add(&mut self, sum: Vec2, is_a_position: bool) {
        let report = sum - std::mem::replace(&mut self.last_sum, sum);
        let before = std::mem::replace(&mut self.last_position, is_a_position.then_some(report));
        self.moved += if is_a_position { report - before.unwrap_or(report) } else { report };
    }

    /// Pixels to the right and down since the last call.
    pub fn take_move(&mut self) -> Vec2 {
        std::mem::take(&mut self.moved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_that_were_added_up_as_moves_give_the_true_move() {
        let (mut pointer, mut sum) = (Pointer::default(), Vec2::ZERO);
        for position in [[600.0, 400.0], [590.0, 400.0], [570.0, 405.0]] {
            sum += Vec2::from(position);
            pointer.add(sum, true);
        }
        assert_eq!(pointer.take_move(), Vec2::new(-30.0, 5.0));
        pointer.add(sum + Vec2::X, false);
        assert_eq!(pointer.take_move(), Vec2::X);
    }
}
