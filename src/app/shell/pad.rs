//! Gamepads. Any that is plugged in steers, and may come and go at any time.

use crate::app::transport::Controls;

/// What a pad reports. Axes run from −1 to 1, with right and forward positive.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    all(target_os = "linux", not(feature = "gamepad"), not(test)),
    expect(dead_code, reason = "no pad can send one")
)]
pub enum PadEvent {
    Connected,
    Disconnected,
    WalkX(f32),
    WalkY(f32),
    LookX(f32),
    LookY(f32),
    Jump,
    SwapSide,
    Sprint(bool),
    Aim(bool),
    Crouch(bool),
    ZoomIn(bool),
    ZoomOut(bool),
}

/// The sticks and buttons as the events so far have left them.
#[derive(Clone, Debug, Default)]
pub struct Pad {
    held: Controls,
    zooming: [bool; 2],
}

impl Pad {
    /// Returns something to tell the designer, if there is anything.
    pub fn feed(&mut self, event: PadEvent) -> Option<&'static str> {
        match event {
            PadEvent::Connected => return Some("Gamepad connected"),
            PadEvent::Disconnected => {
                // A pad that is unplugged releases nothing, so without this the character would walk on for ever.
                *self = Self::default();
                return Some("Gamepad disconnected");
            }
            PadEvent::WalkX(travel) => self.held.walk_stick.x = travel,
            PadEvent::WalkY(travel) => self.held.walk_stick.y = travel,
            PadEvent::LookX(travel) => self.held.look_stick.x = travel,
            PadEvent::LookY(travel) => self.held.look_stick.y = travel,
            PadEvent::Jump => self.held.jump = true,
            PadEvent::Sprint(down) => self.held.sprint = down,
            PadEvent::Aim(down) => self.held.aim = down,
            PadEvent::Crouch(down) => self.held.crouch = down,
            PadEvent::SwapSide => self.held.swap_side = true,
            PadEvent::ZoomIn(down) => self.zooming[0] = down,
            PadEvent::ZoomOut(down) => self.zooming[1] = down,
        }
        None
    }

    /// The pad's part of one frame's controls.
    pub fn controls(&mut self) -> Controls {
        let held_zoom = f32::from(self.zooming[1]) - f32::from(self.zooming[0]);
        let (jump, swap_side) =
            (std::mem::take(&mut self.held.jump), std::mem::take(&mut self.held.swap_side));
        Controls { jump, swap_side, held_zoom, ..self.held }
    }
}

pub use source::Source;

#[cfg(any(not(target_os = "linux"), feature = "gamepad"))]
mod source {
    use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
    #[cfg(target_os = "linux")]
    use gilrs_udev as gilrs;

    use super::PadEvent;

    /// The system's pads.
    pub struct Source(Option<Gilrs>);

    impl Source {
        pub fn new() -> Self {
            // Without gilrs's own filters, which would add a dead zone to ours.
            Self(GilrsBuilder::new().with_default_filters(false).build().ok())
        }

        pub fn events(&mut self) -> impl Iterator<Item = PadEvent> {
            std::iter::from_fn(|| self.0.as_mut()?.next_event()).filter_map(|event| translate(&event.event))
        }
    }

    fn translate(event: &EventType) -> Option<PadEvent> {
        let button = |button, down| match button {
            Button::South if down => Some(PadEvent::Jump),
            Button::East | Button::LeftThumb => Some(PadEvent::Sprint(down)),
            Button::North | Button::RightThumb if down => Some(PadEvent::SwapSide),
            Button::West => Some(PadEvent::Crouch(down)),
            Button::LeftTrigger2 => Some(PadEvent::Aim(down)),
            Button::RightTrigger => Some(PadEvent::ZoomIn(down)),
            Button::LeftTrigger => Some(PadEvent::ZoomOut(down)),
            _ => None,
        };
        match *event {
            EventType::Connected => Some(PadEvent::Connected),
            EventType::Disconnected => Some(PadEvent::Disconnected),
            EventType::AxisChanged(Axis::LeftStickX, travel, _) => Some(PadEvent::WalkX(travel)),
            EventType::AxisChanged(Axis::LeftStickY, travel, _) => Some(PadEvent::WalkY(travel)),
            EventType::AxisChanged(Axis::RightStickX, travel, _) => Some(PadEvent::LookX(travel)),
            EventType::AxisChanged(Axis::RightStickY, travel, _) => Some(PadEvent::LookY(travel)),
            EventType::ButtonPressed(which, _) => button(which, true),
            EventType::ButtonReleased(which, _) => button(which, false),
            _ => None,
        }
    }
}

#[cfg(all(target_os = "linux", not(feature = "gamepad")))]
mod source {
    /// No pads: on Linux they need the `gamepad` feature.
    pub struct Source(std::iter::Empty<super::PadEvent>);

    impl Source {
        pub fn new() -> Self {
            Self(std::iter::empty())
        }

        pub fn events(&mut self) -> impl Iterator<Item = super::PadEvent> {
            &mut self.0
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::PadEvent::*;
    use super::*;

    #[test]
    fn sticks_and_buttons_are_held_but_a_jump_or_a_swap_is_one_frame() {
        let mut pad = Pad::default();
        for event in [
            Connected,
            WalkX(0.5),
            WalkY(1.0),
            LookX(-1.0),
            LookY(0.25),
            Sprint(true),
            ZoomOut(true),
            Jump,
            Aim(true),
            Crouch(true),
            SwapSide,
        ] {
            pad.feed(event);
        }
        let (walk_stick, look_stick) = (Vec2::new(0.5, 1.0), Vec2::new(-1.0, 0.25));
        let held = Controls {
            walk_stick,
            look_stick,
            sprint: true,
            aim: true,
            crouch: true,
            held_zoom: 1.0,
            ..Controls::default()
        };
        assert_eq!(pad.controls(), Controls { jump: true, swap_side: true, ..held });
        pad.feed(ZoomIn(true));
        assert_eq!(pad.controls(), Controls { held_zoom: 0.0, ..held });
    }

    #[test]
    fn unplugging_a_pad_lets_go_of_everything_and_plugging_in_works_again() {
        let mut pad = Pad::default();
        pad.feed(WalkY(1.0));
        assert_eq!(pad.feed(Disconnected), Some("Gamepad disconnected"));
        assert_eq!(pad.controls(), Controls::default());
        assert_eq!(pad.feed(Connected), Some("Gamepad connected"));
        pad.feed(WalkY(1.0));
        assert_eq!(pad.controls().walk_stick, Vec2::Y);
    }
}
