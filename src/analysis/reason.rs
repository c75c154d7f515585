//! Why the camera is where it is, in words.

use std::fmt::Write;

use crate::camera::{Frame, Rule, State};
use crate::profile::Profile;
use crate::scene::Scene;

pub fn reason(frame: &Frame, profile: &Profile, scene: &Scene) -> String {
    let name = scene.name_of(frame.limited_by);
    let mut words = match (frame.state, frame.why) {
        (State::Free, _) => "Free, at the wanted distance".to_owned(),
        (_, Rule::Grace) => format!("Letting {name} hide the character, within the grace time"),
        (State::Returning, _) if name.is_empty() => "Returning".to_owned(),
        (State::Returning, _) => format!("Returning after: {name}"),
        (State::Holding, Rule::HoldTime) => format!("Holding for the hold time, after: {name}"),
        (State::Holding, Rule::Flank) => "Holding between walls while the player looks around".to_owned(),
        (State::Holding, _) => format!("Holding until the orbit has stopped, after: {name}"),
        (State::PullingIn, Rule::HardLimit) => format!("Forced in by: {name}"),
        (State::PullingIn, Rule::Overlap) => format!("Moving in, out of: {name}"),
        (State::PullingIn, Rule::Ahead) => format!("Pulling in for: {name} (seen ahead)"),
        (State::PullingIn, Rule::Fan) => format!("Pulling in for: {name} (a side ray hit it)"),
        (State::PullingIn, Rule::Guard) => format!("Pulling in for: {name} (a turn would hit it)"),
        (State::PullingIn, _) => format!("Pulling in for: {name}"),
        (State::Blocked, Rule::Ahead) => format!("Staying in for: {name} (seen ahead)"),
        (State::Blocked, Rule::Fan) => format!("Staying in for: {name} (a side ray hits it)"),
        (State::Blocked, Rule::Guard) => format!("Staying in for: {name} (a turn would hit it)"),
        (State::Blocked, _) => format!("Blocked by: {name}"),
    };
    if let Some(mode) = frame.mode(profile) {
        let _ = write!(words, "; in mode {}", mode.name);
    }
    if frame.avoided.abs() > 1.0 {
        let _ = write!(words, "; turned by {:.0}° to avoid a wall", frame.avoided.abs());
    }
    if frame.rise > 1.0 {
        let _ = write!(words, "; risen by {:.0}° to keep the closest distance", frame.rise);
    }
    if frame.dodged.length() > 0.02 * frame.wanted_distance {
        let _ = write!(words, "; the pivot has given way by {:.2} m", frame.dodged.length());
    }
    if frame.stepping_round.is_some() {
        let _ = write!(words, "; stepping round: {}", scene.name_of(frame.stepping_round));
    }
    if frame.zoom_ignored {
        words += "; zoom ignored";
    }
    words
}
