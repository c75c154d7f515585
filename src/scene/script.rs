//! A scripted take, as a scene file spells it.

use serde::{Deserialize, Serialize};

use super::body::Body;
use super::fields::{bare, is_default};

/// What a player does, step by step. Angles are in degrees.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    pub name: String,
    /// What to watch, and which settings matter.
    #[serde(skip_serializing_if = "is_default")]
    pub caption: String,
    /// A preset that does badly on this take.
    #[serde(skip_serializing_if = "is_default")]
    pub fails: String,
    /// A preset that has the modes and assists that this take is about.
    #[serde(skip_serializing_if = "is_default")]
    pub shown_by: String,
    /// Where the feet start; the spawn if left out.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    pub position: Option<[f32; 3]>,
    /// The facing that it starts with; the spawn's if left out.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    pub facing: Option<f32>,
    /// Right behind the character if left out.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    pub yaw: Option<f32>,
    pub pitch: f32,
    /// It is walked as a player would: on until each `to` is reached, with the look swinging round behind.
    #[serde(skip_serializing_if = "is_default")]
    pub follow: bool,
    pub steps: Vec<Step>,
}

/// One step of a script. Everything in it happens at the same time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "they are separate switches")]
pub struct Step {
    /// How long it lasts, unless the walk takes longer.
    #[serde(skip_serializing_if = "is_default")]
    pub seconds: f32,
    /// Put the feet here first, as a cut.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    pub teleport: Option<[f32; 3]>,
    /// Walk straight towards this x and z.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    pub to: Option<[f32; 2]>,
    /// How fast to walk, in m/s. The character's walking speed if left out.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    pub speed: Option<f32>,
    /// Keep the facing while walking.
    #[serde(skip_serializing_if = "is_default")]
    pub strafe: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub jump: bool,
    /// Crouch for this step, and for as long after as there is no room to stand.
    #[serde(skip_serializing_if = "is_default")]
    pub crouch: bool,
    /// The mode that the player chooses for this step. In `aim`, the character faces along the view.
    #[serde(skip_serializing_if = "is_default")]
    pub mode: String,
    /// Swap shoulders as the step starts.
    #[serde(skip_serializing_if = "is_default")]
    pub swap_side: bool,
    /// Degrees added to the yaw.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: f32,
    /// Degrees added to the pitch.
    #[serde(skip_serializing_if = "is_default")]
    pub tilt: f32,
    /// Metres of zoom asked for.
    #[serde(skip_serializing_if = "is_default")]
    pub zoom: f32,
    /// Turn, tilt and zoom start and end gently, as a hand on a mouse does.
    #[serde(skip_serializing_if = "is_default")]
    pub eased: bool,
}

impl Script {
    /// One lap round a standing character at 90°/s, starting from `yaw`.
    pub fn orbit(position: [f32; 3], facing: f32, yaw: f32) -> Self {
        let wait = |seconds| Step { seconds, ..Step::default() };
        Self {
            name: "orbit".into(),
            caption: "One lap round the character. Press W, A, S or D to explore.".into(),
            position: Some(position),
            facing: Some(facing),
            yaw: Some(yaw),
            pitch: 10.0,
            steps: vec![wait(0.5), Step { turn: 360.0, ..wait(4.0) }, wait(1.5)],
            ..Self::default()
        }
    }

    /// How long each step lasts, and for how much of that it walks, for a start at `position`.
    pub fn step_seconds(&self, position: [f32; 3], body: &Body) -> impl Iterator<Item = (f32, f32)> {
        let walk_speed = body.walk_speed;
        self.steps.iter().scan([position[0], position[2]], move |here, step| {
            let from = step.teleport.map_or(*here, |[x, _, z]| [x, z]);
            *here = step.to.unwrap_or(from);
            let walk = (here[0] - from[0]).hypot(here[1] - from[1]) / step.speed.unwrap_or(walk_speed);
            Some((step.seconds.max(walk), walk))
        })
    }
}
