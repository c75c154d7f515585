//! What transfers to each engine's own camera.

use super::rig_fields;
use super::sheet::Fidelity::{self, Approximate, Exact};
use super::sheet::{Carried, Sheet, exact, number, text};
use crate::analysis::ASPECT;
use crate::profile::{Model, Profile, Solids};

const CENTIMETRES: f32 = 100.0;
/// Half the height of a person's capsule, in centimetres. Unreal measures from its centre.
const HALF_CAPSULE: f32 = 90.0;

/// `profile` under an engine's `model`, and how well a value whose meaning depends on the model survives.
fn convert(profile: &Profile, model: Model, engine: &str) -> (Profile, Fidelity) {
    let mut converted = profile.clone();
    converted.name = format!("{} in {engine}", profile.name);
    if profile.model == model {
        return (converted, Exact);
    }
    converted.switch_model(model);
    converted.collision.solids = Solids::PullIn;
    (converted, Approximate)
}

fn mask(name: &'static str, converted: &Profile, fidelity: Fidelity) -> Carried {
    match converted.collision.solids {
        Solids::PullIn => text(
            "collision.solids",
            name,
            "occluders and solids",
            fidelity,
            "one mask: whatever is in it pulls in",
        ),
        _ => text("collision.solids", name, "occluders", fidelity, "the camera can enter solids"),
    }
}

/// With no tag of the profile's, the engine's field is left as it is: it holds the player's.
fn first_tag(name: &'static str, converted: &mut Profile, fidelity: Fidelity, note: &str) -> Carried {
    let tags = &mut converted.collision.ignore_tags;
    let fidelity = if tags.iter().all(|tag| tag == "Player") { fidelity } else { Approximate };
    tags.truncate(1);
    text(
        "collision.ignore_tags",
        name,
        &format!("{:?}", tags.first().map_or("Player", String::as_str)),
        fidelity,
        note,
    )
}

pub(super) fn unity(profile: &Profile) -> Sheet {
    let (mut out, behaviour) = convert(profile, Model::UnityWallClip, "Unity");
    let fields = vec![
        number(
            "timing.clip_time",
            "clipMoveTime",
            out.timing.clip_time,
            behaviour,
            "SmoothDamp time; the camera is in the wall meanwhile",
        ),
        number("timing.return_time", "returnTime", out.timing.return_time, behaviour, "SmoothDamp time"),
        number(
            "collision.sphere_radius",
            "sphereCastRadius",
            out.collision.sphere_radius,
            behaviour,
            "the camera rests on the surface, whatever the radius",
        ),
        number(
            "collision.closest_distance",
            "closestDistance",
            out.collision.closest_distance,
            behaviour,
            "kept even inside a wall",
        ),
        first_tag(
            "dontClipTag",
            &mut out,
            Approximate,
            "one tag, which must cover the player; read from the rigid body, so scenery is never skipped",
        ),
        mask("Colliders off the Ignore Raycast layer", &out, behaviour),
        exact("rig.distance", "Camera localPosition.z", -out.rig.distance),
        exact("rig.pivot_height", "Pivot localPosition.y", out.rig.pivot_height),
        number(
            "rig.shoulder_offset",
            "Pivot localPosition.x",
            out.rig.shoulder_offset,
            behaviour,
            "not swept",
        ),
        exact("lens.fov", "Camera.fieldOfView", out.lens.fov),
        exact("lens.near_plane", "Camera.nearClipPlane", out.lens.near_plane),
    ];
    rig_fields::drop_all(&mut out);
    Sheet::new("Unity's ProtectCameraFromWallClip (metres, seconds)", profile, out, fields)
}

pub(super) fn cinemachine(profile: &Profile) -> Sheet {
    let deoccluder = profile.model == Model::CinemachineDeoccluder;
    let model = if deoccluder { Model::CinemachineDeoccluder } else { Model::CinemachineFollow };
    let (mut out, behaviour) = convert(profile, model, "Cinemachine");
    let tag = first_tag("IgnoreTag", &mut out, Exact, "one tag, which must cover the player");
    let hold = if out.timing.hold_time <= 2.0 { Exact } else { Approximate };
    let (rig, timing) = (&out.rig, &out.timing);
    let mut fields = vec![
        text(
            "model",
            "AvoidObstacles.Enabled",
            "true",
            Exact,
            if deoccluder { "" } else { "it is off by default" },
        ),
        exact("rig.distance", "CameraDistance", rig.distance),
        exact("collision.sphere_radius", "CameraRadius", out.collision.sphere_radius),
    ];
    fields.extend(if deoccluder {
        vec![
            exact("timing.clip_time", "DampingWhenOccluded", timing.clip_time),
            exact("timing.return_time", "Damping", timing.return_time),
            exact("collision.ignore_within", "MinimumDistanceFromTarget", out.collision.ignore_within),
            exact("timing.occlusion_grace", "MinimumOcclusionTime", timing.occlusion_grace),
            number(
                "timing.hold_time",
                "SmoothingTime",
                timing.hold_time.min(2.0),
                hold,
                "from the nearest approach; 2 at most",
            ),
            mask("CollideAgainst", &out, behaviour),
        ]
    } else {
        vec![
            number(
                "timing.clip_time",
                "DampingIntoCollision",
                timing.clip_time,
                behaviour,
                "no look-ahead: above 0, the camera is behind the wall meanwhile",
            ),
            number(
                "timing.return_time",
                "DampingFromCollision",
                timing.return_time,
                behaviour,
                "starts at full speed",
            ),
            mask("CollisionFilter", &out, behaviour),
        ]
    });
    fields.extend([
        tag,
        number(
            "rig.pivot_height",
            "Tracking target's height",
            rig.pivot_height,
            Exact,
            "above the feet. A target at the feet would start the first sweep in the floor",
        ),
        number(
            "rig.pivot_height",
            "ShoulderOffset.y",
            0.0,
            Exact,
            "of ThirdPersonFollow, with VerticalArmLength 0",
        ),
        number(
            "rig.shoulder_offset",
            "ShoulderOffset.x",
            rig.shoulder_offset,
            if rig.shoulder_offset == 0.0 { Exact } else { behaviour },
            "with CameraSide 1",
        ),
        number(
            "rig.follow_time",
            "Damping.x and .z",
            rig.follow_time,
            Approximate,
            "of ThirdPersonFollow; starts at full speed",
        ),
        number(
            "rig.height_time",
            "Damping.y",
            rig.height_time,
            Approximate,
            "of ThirdPersonFollow; starts at full speed",
        ),
        exact("lens.fov", "Lens.FieldOfView", out.lens.fov),
        exact("lens.near_plane", "Lens.NearClipPlane", out.lens.near_plane),
    ]);
    fields.extend(rig_fields::cinemachine(profile, &mut out));
    let component = if deoccluder { "Deoccluder" } else { "ThirdPersonFollow" };
    Sheet::new(&format!("Cinemachine 3's {component} (metres, seconds)"), profile, out, fields)
}

pub(super) fn unreal(profile: &Profile) -> Sheet {
    let lyra = profile.model == Model::Lyra;
    let (mut out, behaviour) = convert(profile, if lyra { Model::Lyra } else { Model::SpringArm }, "Unreal");
    let ignores = lyra && !out.collision.ignore_tags.is_empty();
    out.collision.ignore_tags.retain(|_| lyra);
    let (length, radius) = (out.rig.distance * CENTIMETRES, out.collision.sphere_radius * CENTIMETRES);
    let (height, shoulder) = (out.rig.pivot_height * CENTIMETRES, out.rig.shoulder_offset * CENTIMETRES);
    let mut fields = if lyra {
        vec![
            text("model", "bUseRuntimeFloatCurves", "true", Exact, "or the TargetOffset curves are not read"),
            number("rig.distance", "TargetOffsetX", -length, Exact, "a curve over pitch: give it one key"),
            number(
                "rig.shoulder_offset",
                "TargetOffsetY",
                shoulder,
                Exact,
                "a curve over pitch: give it one key",
            ),
            number(
                "rig.pivot_height",
                "BaseEyeHeight",
                height - HALF_CAPSULE,
                Approximate,
                "from the capsule's centre, for a half height of 90",
            ),
            exact("collision.sphere_radius", "PenetrationAvoidanceFeelers[0].Extent", radius),
            exact("timing.clip_time", "PenetrationBlendInTime", out.timing.clip_time),
            exact("timing.return_time", "PenetrationBlendOutTime", out.timing.return_time),
        ]
    } else {
        let swept = if shoulder == 0.0 { Exact } else { behaviour };
        vec![
            exact("rig.distance", "TargetArmLength", length),
            exact("collision.sphere_radius", "ProbeSize", radius),
            number(
                "rig.pivot_height",
                "TargetOffset.Z",
                height - HALF_CAPSULE,
                Approximate,
                "from the capsule's centre, for a half height of 90",
            ),
            number(
                "rig.shoulder_offset",
                "SocketOffset.Y",
                shoulder,
                swept,
                "the sweep starts at the character",
            ),
        ]
    };
    if ignores {
        let note = "give this actor tag to whatever has an ignored tag";
        fields.push(text("collision.ignore_tags", "Actor tag", "IgnoreCameraCollision", Exact, note));
    }
    if !lyra && !matches!(profile.model, Model::SpringArm | Model::UnityWallClip) {
        // Its lag closes a gap at a rate, which leaves 1% after 4.605 of its time constants.
        let (lag, note) = (profile.rig.follow_time, "it lags in height too, and is not in the preview");
        fields.push(text("rig.follow_time", "bEnableCameraLag", &(lag > 0.0).to_string(), Exact, ""));
        fields.extend(
            (lag > 0.0).then(|| number("rig.follow_time", "CameraLagSpeed", 4.605 / lag, Approximate, note)),
        );
    }
    let horizontal = 2.0 * ((out.lens.fov / 2.0).to_radians().tan() * ASPECT).atan().to_degrees();
    fields.extend([
        mask("Block the Camera channel", &out, behaviour),
        number("lens.fov", "FieldOfView", horizontal, Exact, "horizontal, at 16:9"),
        number(
            "lens.near_plane",
            "NearClipPlane",
            out.lens.near_plane * CENTIMETRES,
            Exact,
            "a project setting",
        ),
    ]);
    fields.extend(rig_fields::unreal(profile, &mut out, lyra));
    let component = if lyra { "Lyra's third-person camera" } else { "Unreal's USpringArmComponent" };
    Sheet::new(&format!("{component} (centimetres, seconds)"), profile, out, fields)
}

pub(super) fn godot(profile: &Profile) -> Sheet {
    let (mut out, behaviour) = convert(profile, Model::SpringArm, "Godot");
    out.collision.ignore_tags.clear();
    let swept = if out.rig.shoulder_offset == 0.0 { Exact } else { Approximate };
    let fields = vec![
        exact("rig.distance", "spring_length", out.rig.distance),
        number(
            "collision.sphere_radius",
            "shape.radius",
            out.collision.sphere_radius,
            Exact,
            "a SphereShape3D; margin is then ignored",
        ),
        mask("collision_mask", &out, behaviour),
        number("rig.pivot_height", "position.y", out.rig.pivot_height, Exact, "from the feet"),
        number(
            "rig.shoulder_offset",
            "position.x",
            out.rig.shoulder_offset,
            swept,
            "under the node that turns. It is not swept, though the preview's is",
        ),
        number("lens.fov", "Camera3D.fov", out.lens.fov, Exact, "with keep_aspect at Keep Height"),
        exact("lens.near_plane", "Camera3D.near", out.lens.near_plane),
    ];
    rig_fields::drop_all(&mut out);
    Sheet::new("Godot's SpringArm3D (metres)", profile, out, fields)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::Setting;

    fn value(sheet: &Sheet, name: &str) -> (f32, Fidelity) {
        let field = sheet.fields.iter().find(|field| field.name == name).unwrap();
        (field.value.parse().unwrap(), field.fidelity)
    }

    #[test]
    fn unreal_gets_centimetres_and_a_horizontal_field_of_view() {
        let sheet = unreal(&Profile::default());
        assert_eq!(value(&sheet, "TargetArmLength"), (400.0, Exact));
        assert_eq!(value(&sheet, "ProbeSize"), (20.0, Exact));
        assert!((value(&sheet, "FieldOfView").0 - 91.49).abs() < 0.01);
        assert_eq!(value(&sheet, "timing.clip_time").1, Fidelity::Unsupported);
    }

    #[test]
    fn no_sheet_breaks_the_engines_own_set_up() {
        let (mut profile, word) = (Profile::default(), |sheet: Sheet, name: &str| {
            sheet.fields.into_iter().find(|field| field.name == name).unwrap().value
        });
        profile.rig.follow_time = 0.5;
        assert_eq!(word(unity(&profile), "dontClipTag"), "\"Player\"");
        assert_eq!(
            [
                word(cinemachine(&profile), "AvoidObstacles.Enabled"),
                word(cinemachine(&profile), "ShoulderOffset.y")
            ],
            ["true", "0"]
        );
        assert_eq!(value(&unreal(&profile), "CameraLagSpeed"), (9.21, Approximate));
        profile.model = Model::Lyra;
        assert_eq!(value(&unreal(&profile), "BaseEyeHeight"), (70.0, Approximate));
    }

    #[test]
    fn unity_gets_smooth_damp_times_unless_they_are_its_own_already() {
        let sheet = unity(&Profile::default());
        assert_eq!(value(&sheet, "returnTime"), (0.361, Approximate));
        assert_eq!(value(&unity(&sheet.as_exported), "returnTime"), (0.361, Exact));
    }

    #[test]
    fn every_setting_in_use_is_on_every_sheet_once() {
        let profile = Profile::default();
        let is_used =
            |setting: &&Setting| profile.why_idle(setting).is_none() && !setting.is_unused_extra(&profile);
        let in_use = Setting::all().skip(1).filter(is_used).count();
        for sheet in [unity, cinemachine, unreal, godot].map(|engine| engine(&profile)) {
            // Cinemachine has a switch to turn on, and two fields for the pivot's height.
            let more = if sheet.title.contains("Cinemachine") { 2 } else { 0 };
            assert_eq!(sheet.fields.len(), in_use + more, "{sheet}");
            assert_ne!(sheet.as_exported.model, Model::Boomlab);
        }
    }
}
