//! Every setting, declared once. A default never changes, and leaves off whatever version 1 lacked.

use std::ops::RangeInclusive;

use super::model::Model;
use super::model::Model::{
    Boomlab, CinemachineDeoccluder, CinemachineFollow, Lyra, SpringArm, UnityWallClip,
};
use super::setting::{Setting, settings};
use super::value::{Choice, Field, Kind, Value, choices};

choices! {
    /// What the camera does where a wall leaves less room than the closest distance.
    pub enum WhenCramped {
        /// Climb over the character's head to keep the distance.
        Rise,
        /// Go closer, and fade the character.
        GoCloser,
        /// Keep the distance, whatever the camera cuts into.
        KeepDistance,
    }
}

choices! {
    /// What a `Solid` object does to the camera.
    pub enum Solids {
        /// It may hide the character. The camera stays out of it, and crosses it in one frame.
        JumpAcross,
        /// It counts as an occluder, so the camera pulls in for every pillar.
        PullIn,
    }
}

choices! {
    /// Where the whiskers point.
    pub enum Aim {
        /// Each whisker is the boom as it will be a little later.
        Ahead,
        /// The classic fan of rays from the camera towards the character.
        FromCamera,
        /// Both kinds; the nearer goal wins.
        Both,
    }
}

const fn metres(range: RangeInclusive<f32>) -> Kind {
    number("m", range)
}

/// A length that grows with the character, up to `most` for a giant.
const fn sized(range: RangeInclusive<f32>, most: f32) -> Kind {
    Kind::Number { unit: "m", range, most }
}

const fn seconds(range: RangeInclusive<f32>) -> Kind {
    number("s", range)
}

const fn number(unit: &'static str, range: RangeInclusive<f32>) -> Kind {
    Kind::Number { unit, most: *range.end(), range }
}

const ALL: &[Model] = &[Boomlab, SpringArm, UnityWallClip, CinemachineFollow, CinemachineDeoccluder, Lyra];
const OURS: &[Model] = &[Boomlab];
const EASING: &[Model] = &[Boomlab, UnityWallClip, CinemachineFollow, CinemachineDeoccluder, Lyra];
const FOLLOWING: &[Model] = &[Boomlab, CinemachineFollow, CinemachineDeoccluder];
const WAITING: &[Model] = &[Boomlab, CinemachineDeoccluder];
const ZOOMING: &[Model] = &[Boomlab, SpringArm, CinemachineFollow, CinemachineDeoccluder, Lyra];

/// The most whiskers that a profile can ask for.
pub(crate) const MOST_WHISKERS: u32 = 32;

pub(super) static MODEL: Setting = Setting {
    path: "model",
    label: "Model",
    help: "Which camera runs: ours, or a model of an engine's own. Under an engine's model the times are that engine's.",
    kind: Model::KIND,
    models: ALL,
    get: |profile| profile.model.value(),
    put: |profile, value| profile.model.put(value),
};

settings! {
    /// Where the camera sits when nothing is in the way.
    pub struct Rig in rig {
        /// The wanted distance before any zoom. Lower it if the camera is for ever pulling in indoors.
        distance: f32 = 4.0, "Distance", metres(0.1..=50.0), ALL;
        /// Height of the pivot above the feet. Raise it if the character hides what lies ahead.
        pivot_height: f32 = 1.6, "Pivot height", sized(0.0..=5.0, 25.0), ALL;
        /// Moves the pivot to the camera's right. Use it if the character covers the aim.
        shoulder_offset: f32 = 0.0, "Shoulder offset", sized(-1.5..=1.5, 8.0), ALL;
        /// Time the pivot takes to catch up over the ground. Raise it if starts and stops jolt the view.
        follow_time: f32 = 0.0, "Follow time", seconds(0.0..=5.0), FOLLOWING;
        /// Time the pivot takes to catch up in height. Raise it if stairs shake the view.
        height_time: f32 = 0.4, "Height time", seconds(0.0..=5.0), FOLLOWING;
        /// The lowest pitch, at which the view looks up. Raise it if looking up drags the camera along the floor.
        min_pitch: f32 = -89.0, "Lowest pitch", number("°", -89.0..=89.0), ALL;
        /// The highest pitch, at which the view looks down. Lower it if players end up staring at the ground.
        max_pitch: f32 = 89.0, "Highest pitch", number("°", -89.0..=89.0), ALL;
        /// The pivot runs this far ahead of a moving character, up to 0.6 of the boom. Raise it if players cannot see
        /// where a sideways run leads.
        lead_time: f32 = 0.0, "Lead time", seconds(0.0..=2.0), OURS;
    }

    /// The lens, whose near plane the sphere has to cover.
    pub struct Lens in lens {
        /// Vertical field of view. Raise it if close quarters feel blind; a wider lens needs a bigger sphere.
        fov: f32 = 60.0, "Field of view", number("°", 10.0..=140.0), ALL;
        /// Distance to the near plane. Lower it if walls are cut open at the edge of the screen.
        near_plane: f32 = 0.1, "Near plane", sized(0.01..=1.0, 2.0), ALL;
    }

    /// What the camera keeps clear of.
    pub struct Collision in collision {
        /// Room kept round the eye. Raise it if the screen's edge cuts into walls; lower it if doors push the
        /// camera in.
        sphere_radius: f32 = 0.2, "Sphere radius", sized(0.01..=1.0, 3.0), ALL;
        /// The nearest that the camera wants to come. Raise it if the character's head fills the screen.
        closest_distance: f32 = 0.5, "Closest distance", sized(0.0..=4.0, 15.0), &[Boomlab, UnityWallClip];
        /// Never let the boom pass the safe distance. Without it, easing carries the camera behind corners.
        hard_limit: bool = true, "Hard limit", Kind::Switch, OURS;
        /// What to do where a wall leaves less than the closest distance. Change it if backing into a wall
        /// looks wrong.
        when_cramped: WhenCramped = WhenCramped::Rise, "When cramped", WhenCramped::KIND, OURS;
        /// Whether solids pull the camera in. Choose to jump across if it shuttles among pillars.
        solids: Solids = Solids::JumpAcross, "Solids", Solids::KIND, ALL;
        /// Objects with one of these tags do not exist for the camera. Add one if glass or traffic moves it.
        ignore_tags: Vec<String> = Vec::new(), "Ignore tags", Kind::Tags, ALL;
        /// Obstacles this near the pivot are not seen. Raise it if things that the character brushes pull the
        /// camera in.
        ignore_within: f32 = 0.3, "Ignore within", metres(0.0..=4.0), &[CinemachineDeoccluder];
    }

    /// Early warning of occluders.
    pub struct Whiskers in whiskers {
        /// How many probes give early warning; 0 turns them off. Raise it if the camera snaps at corners.
        count: u32 = 8, "Whisker count", Kind::Count { most: MOST_WHISKERS }, OURS;
        /// Where the whiskers point. Aim them ahead if corridors crowd the player.
        aim: Aim = Aim::Ahead, "Aim", Aim::KIND, OURS;
        /// The fan's angle to each side. Raise it if the pull-in starts late; lower it if walls beside the
        /// character pull the camera in.
        spread: f32 = 30.0, "Fan spread", number("°", 0.0..=90.0), OURS;
        /// Extra spread for each m/s of the character's speed. Raise it if sprints and vehicles snap at corners.
        widening: f32 = 1.5, "Fan widening", number("°/(m/s)", 0.0..=10.0), OURS;
        /// How far to each side the whiskers ahead watch for a corner that a sudden turn would hit; 0 turns that off.
        /// Raise it if turns from rest pop; lower it if the camera comes in beside corners for nothing.
        guard_angle: f32 = 25.0, "Guard angle", number("°", 0.0..=90.0), OURS;
    }

    /// How the boom moves. A move is 99% done after its time, and zero snaps.
    pub struct Timing in timing {
        /// Time a pull-in takes, and how far the whiskers look ahead. Raise it if pull-ins are abrupt; lower it
        /// if they start too early.
        clip_time: f32 = 0.6, "Clip time", seconds(0.0..=5.0), EASING;
        /// Time the return takes. Raise it if the camera pumps past clutter; lower it if it lingers close.
        return_time: f32 = 1.2, "Return time", seconds(0.0..=5.0), EASING;
        /// Wait after a fast orbit before moving back out. Raise it if the camera pumps while the player looks
        /// around.
        return_delay: f32 = 0.3, "Return delay", seconds(0.0..=5.0), OURS;
        /// Orbiting faster than this holds the camera in. Lower it if slow looks make the camera pump.
        hold_orbit_speed: f32 = 45.0, "Hold above", number("°/s", 0.0..=3600.0), OURS;
        /// Wait this long after a pull-in before returning past the hold floor. Raise it if gaps in a wall make the camera
        /// breathe.
        hold_time: f32 = 0.0, "Hold time", seconds(0.0..=5.0), WAITING;
        /// The share of the wanted distance that no hold keeps the camera below; 0 holds strictly. Raise it if the
        /// camera stays in the character's back while the player looks around.
        hold_floor: f32 = 0.0, "Hold floor", number("", 0.0..=1.0), OURS;
        /// Let an occluder hide the character this long before reacting. Raise it if thin posts yank the camera;
        /// the price is a snap when the time runs out.
        occlusion_grace: f32 = 0.0, "Occlusion grace", seconds(0.0..=5.0), WAITING;
    }

    /// Framing on a short boom, so that the player still sees where they are going. It is complete at the closest
    /// distance.
    pub struct Close in close {
        /// The boom's length at which close framing starts. Raise it if the head blocks the view before it does.
        within: f32 = 1.5, "Within", sized(0.0..=4.0, 25.0), OURS;
        /// How far the eye lifts over the head. Raise it if the character covers the middle of the screen.
        lift: f32 = 0.0, "Lift", sized(0.0..=1.0, 8.0), OURS;
        /// How far the eye shifts to the right, or to the left shoulder's side; up to twice as far where a ceiling
        /// takes the lift away. Raise it if the character covers the view under low ceilings.
        side: f32 = 0.0, "Side", sized(-1.0..=1.0, 8.0), OURS;
        /// Degrees added to the field of view. Raise it if close quarters feel blind; lower it if the view breathes.
        extra_fov: f32 = 0.0, "Extra field of view", number("°", 0.0..=40.0), OURS;
    }

    /// How far the player can zoom. The range always takes in the rig's distance.
    pub struct Zoom in zoom {
        /// The nearest wanted distance. Raise it if players zoom into the character's back.
        min: f32 = 1.0, "Nearest zoom", metres(0.0..=50.0), ZOOMING;
        /// The farthest wanted distance. Lower it if players see over the level.
        max: f32 = 8.0, "Farthest zoom", metres(0.0..=100.0), ZOOMING;
    }

    /// What the game is asked to draw see-through.
    pub struct Fades in fades {
        /// Fade the character when the camera is close. Turn it on if the character's back fills the screen.
        character: bool = true, "Fade character", Kind::Switch, OURS;
        /// The character starts to fade when the eye is this near its body, and is gone at a third of it. Raise it if the head
        /// blocks the view.
        character_distance: f32 = 0.9, "Fade from", sized(0.1..=4.0, 15.0), OURS;
        /// Fade solids that hide the character. Turn it on if players lose the character behind pillars.
        solids: bool = true, "Fade solids", Kind::Switch, OURS;
        /// What is left of a faded solid. Lower it if the character is hard to see through it.
        solid_opacity: f32 = 0.3, "Solid opacity", number("", 0.0..=1.0), OURS;
    }

    /// Turns and swaps that the camera makes by itself. None goes against the player's look.
    pub struct Assist in assist {
        /// The top speed of turning back behind a moving character; 0 turns that off. Raise it if players keep
        /// correcting the view as they run.
        recentre_speed: f32 = 0.0, "Recentre speed", number("°/s", 0.0..=720.0), ALL;
        /// The pause in look input after which recentring starts. Raise it if the camera fights the player.
        recentre_wait: f32 = 1.5, "Recentre wait", seconds(0.0..=10.0), ALL;
        /// The pitch that recentring goes to. Raise it if the character hides the ground ahead.
        rest_pitch: f32 = 12.0, "Rest pitch", number("°", -89.0..=89.0), ALL;
        /// How far the camera may turn away from a coming wall, with no look input; 0 turns that off. Raise it if
        /// walking past corners pulls the camera in.
        avoid_angle: f32 = 0.0, "Avoid angle", number("°", 0.0..=90.0), OURS;
        /// Take the other shoulder while the player's is tight and that one is open. Turn it on if walls push the
        /// character into the line of fire.
        swap_shoulder: bool = false, "Swap shoulder", Kind::Switch, OURS;
    }
}
