//! What each engine has for pitch limits, curves, recentring and modes.

use super::sheet::Fidelity::{Approximate, Exact, Unsupported};
use super::sheet::{Carried, exact, number, short, text};
use crate::profile::{Assist, Mode, Profile, Setting};

const CENTIMETRES: f32 = 100.0;

fn has_limits(profile: &Profile) -> bool {
    (profile.rig.min_pitch, profile.rig.max_pitch) != (-89.0, 89.0)
}

/// A row for each mode's blend time, and one for each of its overrides under our own name.
fn modes(out: &Profile, name: impl Fn(&Mode) -> String, note: &str) -> Vec<Carried> {
    let mut fields = Vec::new();
    for mode in &out.modes {
        fields.push(number("modes", name(mode), mode.blend_time, Approximate, note));
        fields.extend(mode.overrides().map(|(setting, value)| {
            let is_carried = setting.models.contains(&out.model);
            let (fidelity, note) = if is_carried {
                (Approximate, "in our units; convert it as above")
            } else {
                (Unsupported, "")
            };
            number("modes", format!("  {}", setting.path), value, fidelity, note)
        }));
    }
    fields
}

/// The curves' lift and field of view, where an engine has only their distance.
fn lost_curves(profile: &Profile, out: &mut Profile, keeps_lift: bool) -> Vec<Carried> {
    let mut fields = Vec::new();
    if profile.by_pitch.iter().any(|key| key.extra_fov != 0.0) {
        fields.push(text("by_pitch", "by_pitch.extra_fov", "", Unsupported, "up to the game's own code"));
    }
    if !keeps_lift && profile.by_pitch.iter().any(|key| key.lift != 0.0) {
        fields.push(text("by_pitch", "by_pitch.lift", "", Unsupported, "the point looked at stays put"));
    }
    for key in &mut out.by_pitch {
        (key.lift, key.extra_fov) = (if keeps_lift { key.lift } else { 0.0 }, 0.0);
    }
    fields
}

/// The rig's fields on Cinemachine's `OrbitalFollow`, whose vertical axis has our sign of pitch.
pub(super) fn cinemachine(profile: &Profile, out: &mut Profile) -> Vec<Carried> {
    const ORBITAL: &str = "of OrbitalFollow, in place of ThirdPersonFollow";
    let (rig, assist, mut fields) = (&profile.rig, &profile.assist, Vec::new());
    if has_limits(profile) {
        let fidelity = if profile.by_pitch.is_empty() { Exact } else { Approximate };
        fields.push(number("rig.min_pitch", "VerticalAxis.Range.x", rig.min_pitch, fidelity, ORBITAL));
        fields.push(number("rig.max_pitch", "VerticalAxis.Range.y", rig.max_pitch, fidelity, ORBITAL));
    }
    if !profile.by_pitch.is_empty() {
        fields.push(text("by_pitch", "OrbitStyle", "ThreeRing", Approximate, ORBITAL));
        let middle = f32::midpoint(rig.min_pitch, rig.max_pitch);
        let pitches = [("Top", rig.max_pitch), ("Center", middle), ("Bottom", rig.min_pitch)];
        for (ring, pitch) in pitches {
            let (length, (sin, cos)) =
                (rig.distance * profile.at_pitch(pitch).distance_scale, pitch.to_radians().sin_cos());
            let note = "from the pivot; a spline joins the rings";
            fields.push(number("by_pitch", format!("Orbits.{ring}.Height"), length * sin, Approximate, note));
            fields.push(number("by_pitch", format!("Orbits.{ring}.Radius"), length * cos, Approximate, ""));
        }
        out.by_pitch = pitches.iter().rev().map(|&(_, pitch)| profile.at_pitch(pitch)).collect();
        out.by_pitch.dedup_by_key(|key| key.pitch);
        fields.extend(lost_curves(profile, out, false));
    }
    if assist.recentre_speed > 0.0 {
        let (speed, both) = ("assist.recentre_speed", "on HorizontalAxis and VerticalAxis");
        fields.extend([
            text(
                speed,
                "Recentering.Enabled",
                "true",
                Approximate,
                "on both axes; it also acts on a character that stands still",
            ),
            number("assist.recentre_wait", "Recentering.Wait", assist.recentre_wait, Exact, both),
            number(
                speed,
                "Recentering.Time",
                90.0 / assist.recentre_speed,
                Approximate,
                "our time for a quarter turn",
            ),
            text(speed, "RecenteringTarget", "TrackingTarget", Approximate, ORBITAL),
            number("assist.rest_pitch", "VerticalAxis.Center", assist.rest_pitch, Approximate, ""),
        ]);
    }
    let camera = |mode: &Mode| format!("CinemachineCamera {:?}", mode.name);
    fields.extend(modes(out, camera, "seconds of a custom blend to a camera of its own"));
    fields
}

/// Unreal's pitch is positive looking up, so it is ours negated.
pub(super) fn unreal(profile: &Profile, out: &mut Profile, lyra: bool) -> Vec<Carried> {
    let (rig, mut fields) = (&profile.rig, Vec::new());
    drop_assists(out);
    if has_limits(profile) {
        let owner = if lyra { "of the camera mode" } else { "of the PlayerCameraManager" };
        fields.push(number("rig.max_pitch", "ViewPitchMin", -rig.max_pitch, Exact, owner));
        fields.push(number("rig.min_pitch", "ViewPitchMax", -rig.min_pitch, Exact, owner));
    }
    if !lyra {
        (out.by_pitch, out.modes) = (Vec::new(), Vec::new());
        return fields;
    }
    for key in profile.by_pitch.iter().rev() {
        // The offset turns with the view, so a lift of the pivot is part back and part up.
        let ((sin, cos), at) = (key.pitch.to_radians().sin_cos(), short(-key.pitch));
        let back = rig.distance * key.distance_scale + key.lift * sin;
        fields.push(exact("by_pitch", format!("TargetOffsetX at {at}"), -back * CENTIMETRES));
        fields.push(exact("by_pitch", format!("TargetOffsetZ at {at}"), key.lift * cos * CENTIMETRES));
    }
    fields.extend(lost_curves(profile, out, true));
    let class = |mode: &Mode| format!("Camera mode {:?}", mode.name);
    fields.extend(modes(out, class, "a camera mode of its own, with this BlendTime"));
    fields
}

fn drop_assists(out: &mut Profile) {
    out.assist = Assist::default();
    for setting in Setting::all().filter(|setting| setting.section() == "assist") {
        out.modes.iter_mut().for_each(|mode| mode.put(setting, None));
    }
}

/// Takes the whole rig out of the exported profile, for an engine that has none of it.
pub(super) fn drop_all(out: &mut Profile) {
    drop_assists(out);
    (out.rig.min_pitch, out.rig.max_pitch, out.by_pitch, out.modes) = (-89.0, 89.0, Vec::new(), Vec::new());
}

#[cfg(test)]
mod tests {
    use super::super::{Sheet, Target};
    use super::*;
    use crate::profile::Model;
    use crate::tests::rig::{assert_near, preset};

    fn value(sheet: &Sheet, name: &str) -> f32 {
        sheet.fields.iter().find(|field| field.name == name).expect(name).value.parse().unwrap()
    }

    #[test]
    fn cinemachine_gets_rings_a_pitch_range_and_recentring() {
        let sheet = Target::Cinemachine.sheet(&preset("adventure", &["rig.max_pitch=60"])).unwrap();
        // The top key makes the boom 3.6 × 1.3 m long.
        assert_near(value(&sheet, "Orbits.Top.Radius"), 4.68 / 2.0, 0.001);
        assert_near(value(&sheet, "Orbits.Top.Height"), 4.68 * 0.75_f32.sqrt(), 0.001);
        assert_eq!(
            ["VerticalAxis.Range.x", "Recentering.Wait"].map(|name| value(&sheet, name)),
            [-50.0, 1.5]
        );
        assert_eq!((sheet.as_exported.by_pitch.len(), sheet.as_exported.validate()), (3, Ok(())));
    }

    #[test]
    fn lyra_gets_curves_in_centimetres_over_its_own_sign_of_pitch() {
        let mut profile = preset("adventure", &[]);
        profile.model = Model::Lyra;
        let sheet = Target::Unreal.sheet(&profile).unwrap();
        assert_near(value(&sheet, "TargetOffsetX at -60"), -468.0, 0.01);
        assert_eq!(["ViewPitchMin", "ViewPitchMax"].map(|name| value(&sheet, name)), [-65.0, 50.0]);
    }

    #[test]
    fn what_an_engine_lacks_is_named_and_gone_from_the_preview() {
        let sheet = Target::Godot.sheet(&preset("adventure", &[])).unwrap();
        for name in ["modes", "by_pitch", "rig.min_pitch", "rig.lead_time", "assist.recentre_speed"] {
            assert!(
                sheet.fields.iter().any(|field| field.name == name && field.fidelity == Unsupported),
                "{name}"
            );
        }
        assert!(sheet.as_exported.modes.is_empty() && sheet.as_exported.by_pitch.is_empty());
        assert!(!Target::Godot.text(&preset("balanced", &[])).contains("pitch"));
    }
}
