//! The plots, as lines that the window draws and files hold alike.

use std::sync::Arc;

use clap::ValueEnum;

use super::chart::{Chart, HeatMap, Line, Stroke};
use super::palette::{self, Rgb};
use crate::analysis::audit::{Audit, Spot, Trouble};
use crate::analysis::{Lap, LapPoint, Moment, Run, Score, Scores, ideal};
use crate::camera::shortest_turn;
use crate::profile::{Kind, Setting};
use crate::scene::Scene;

/// What the time plot shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, serde::Serialize, serde::Deserialize)]
pub enum Quantity {
    #[default]
    Distance,
    EyeHeight,
    Speed,
    Yaw,
    Pitch,
}

impl Quantity {
    pub fn label(self) -> &'static str {
        match self {
            Self::Distance => "d (m)",
            Self::EyeHeight => "eye height (m)",
            Self::Speed => "speed of d (m/s)",
            Self::Yaw => "yaw (°)",
            Self::Pitch => "pitch (°)",
        }
    }
}

fn line(
    name: impl Into<String>,
    colour: Rgb,
    stroke: Stroke,
    points: impl Iterator<Item = [f32; 2]>,
) -> Line {
    Line { name: name.into(), colour, stroke, points: points.collect() }
}

/// d(α) for one or more named profiles. Only the first shows its easing and its hold.
pub fn d_alpha(title: String, laps: &[(&str, &Lap)]) -> Chart {
    let mut lines = Vec::new();
    for (index, (name, lap)) in laps.iter().enumerate() {
        let colour = palette::of_profile(index);
        let of = |y: fn(&LapPoint) -> f32| lap.points.iter().map(move |point| [point.alpha, y(point)]);
        if index == 0 {
            lines.push(line("safe", palette::SAFE, Stroke::Solid, of(|point| point.safe)));
            let eased = |point: &LapPoint| if point.eased > point.d + 0.01 { point.eased } else { f32::NAN };
            lines.push(line("eased", palette::EASED, Stroke::Solid, of(eased)));
            let in_wall = |point: &LapPoint| if point.eased_in_wall { point.eased } else { f32::NAN };
            lines.push(line("eased, in a wall", palette::FAULT, Stroke::Thick, of(in_wall)));
            lines.push(line("without hold", colour, Stroke::Dashed, of(|point| point.d_without_hold)));
        }
        lines.push(line(*name, colour, Stroke::Thick, of(|point| point.d)));
    }
    lines.retain(|line| line.points.iter().any(|point| !point[1].is_nan()));
    // Faults on top, where no other line covers them.
    lines.sort_by_key(|line| line.colour == palette::FAULT);
    Chart { title, x_label: "α (°)".into(), y_label: Quantity::Distance.label().into(), lines }
}

/// One quantity over time for each run. `ideal_speed`, in m/s, adds the first run's ideal curve.
pub fn over_time(title: String, runs: &[Arc<Run>], quantity: Quantity, ideal_speed: Option<f32>) -> Chart {
    let mut lines = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let moments = &run.trace.moments;
        let times = || (0..moments.len()).map(|frame| (frame as f64 / run.trace.hz) as f32);
        let of = |y: fn(&Moment) -> f32| times().zip(moments).map(move |(t, moment)| [t, y(moment)]);
        if index == 0 && quantity == Quantity::Distance {
            lines.push(line(
                "wanted",
                palette::WANTED,
                Stroke::Dashed,
                of(|moment| moment.camera.wanted_distance),
            ));
            lines.push(line("safe", palette::SAFE, Stroke::Solid, of(|moment| moment.camera.safe_distance)));
            if let Some(speed) = ideal_speed {
                let points = times().zip(ideal(&run.trace, speed)).map(Into::into);
                lines.push(line("ideal", palette::IDEAL, Stroke::Dashed, points));
            }
        }
        // Yaw is counted on past a full turn, so that its line does not jump there.
        let unwound = |yaw: fn(&Moment) -> f32| -> Vec<f32> {
            let turn = |total: &mut f32, moment| {
                *total += shortest_turn(*total, yaw(moment));
                Some(*total)
            };
            moments.iter().filter(|_| quantity == Quantity::Yaw).scan(0.0, turn).collect()
        };
        let (own_yaws, yaws) = (unwound(|moment| moment.row.yaw), unwound(|moment| moment.camera.yaw));
        if index == 0 && quantity == Quantity::Yaw {
            lines.push(line(
                "the player's",
                palette::SAFE,
                Stroke::Dashed,
                times().zip(own_yaws).map(Into::into),
            ));
        } else if index == 0 && quantity == Quantity::Pitch {
            lines.push(line("the player's", palette::SAFE, Stroke::Dashed, of(|moment| moment.row.pitch)));
        }
        let value = |frame: usize| match quantity {
            Quantity::Yaw => yaws[frame],
            Quantity::Pitch => moments[frame].camera.pitch,
            Quantity::Distance => moments[frame].camera.distance,
            Quantity::EyeHeight => moments[frame].camera.eye.y,
            Quantity::Speed if frame == 0 || moments[frame].row.cut => 0.0,
            Quantity::Speed => {
                (moments[frame].camera.distance - moments[frame - 1].camera.distance) * run.trace.hz as f32
            }
        };
        let points = times().enumerate().map(|(frame, t)| [t, value(frame)]);
        lines.push(line(&run.profile.name, palette::of_profile(index), Stroke::Thick, points));
    }
    Chart { title, x_label: "t (s)".into(), y_label: quantity.label().into(), lines }
}

/// The main scores against one setting, on a take of `seconds`. Counts are scaled to fit the axis.
pub fn sweep(title: String, setting: &Setting, rows: &[(f32, Scores)], seconds: f64) -> Chart {
    let seconds = (seconds as f32).max(0.01);
    let of = |score, scale: f32| rows.iter().map(move |(value, scores)| [*value, scores[score] / scale]);
    let scaled = |score: Score| {
        let (most, label) =
            (rows.iter().map(|(_, scores)| scores[score]).fold(1.0, f32::max), score.label().to_lowercase());
        (if most > 1.0 { format!("{label} ÷ {most}") } else { label }, most)
    };
    let ((clipped, most_clipped), (snaps, most_snaps)) = (scaled(Score::ClippedFrames), scaled(Score::Snaps));
    let x_label = match setting.kind {
        Kind::Number { unit, .. } if !unit.is_empty() => format!("{} ({unit})", setting.label),
        _ => setting.label.to_owned(),
    };
    let lines = vec![
        line("largest step (m)", palette::EASED, Stroke::Thick, of(Score::LargestStep, 1.0)),
        line("room kept", palette::of_profile(2), Stroke::Solid, of(Score::RoomKept, 1.0)),
        line("share covered", palette::of_profile(3), Stroke::Solid, of(Score::CoveredSeconds, seconds)),
        line(snaps, palette::of_profile(1), Stroke::Solid, of(Score::Snaps, most_snaps)),
        line(clipped, palette::FAULT, Stroke::Dashed, of(Score::ClippedFrames, most_clipped)),
    ];
    Chart { title, x_label, y_label: String::new(), lines }
}

pub const UNREACHED: Rgb = [120, 120, 126];

pub fn trouble_colour(trouble: Trouble) -> Rgb {
    match trouble {
        Trouble::Needless => [255, 170, 225],
        Trouble::Covered => [130, 85, 40],
        Trouble::Snap => [255, 70, 120],
        Trouble::Cramped => [245, 200, 50],
        Trouble::Obscured => [170, 100, 230],
        Trouble::Pop => [240, 110, 30],
        Trouble::Clip => [200, 20, 40],
    }
}

/// The colour of a spot's worst trouble. With none, it goes from green to blue as there is less room.
pub fn spot_colour(spot: &Spot) -> Rgb {
    match spot.faults.last() {
        Some(fault) => trouble_colour(fault.trouble),
        None => room_colour(spot.room),
    }
}

fn room_colour(room: f32) -> Rgb {
    let (tight, open) = ([70.0, 130.0, 200.0], [150.0, 215.0, 165.0]);
    let share = (((room - 0.4) / 0.6).clamp(0.0, 1.0) * 8.0).round() / 8.0;
    std::array::from_fn(|channel| (tight[channel] + (open[channel] - tight[channel]) * share) as u8)
}

pub fn audit_legend() -> Vec<(String, Rgb)> {
    let troubles = Trouble::ALL.map(|trouble| (trouble.key().to_owned(), trouble_colour(trouble)));
    [("open".to_owned(), room_colour(1.0)), ("tight".to_owned(), room_colour(0.4))]
        .into_iter()
        .chain(troubles)
        .chain([("not reached".to_owned(), UNREACHED)])
        .collect()
}

/// The audit from above. Where floors lie over one another, the worst spot shows.
pub fn heat_map(title: String, audit: &Audit, scene: &Scene) -> HeatMap {
    let mut spots: Vec<_> = audit.spots.iter().collect();
    spots.sort_by_key(|spot| spot.faults.last().map(|fault| fault.trouble));
    let labels = audit.findings.iter().take(5).enumerate().map(|(rank, finding)| {
        (
            [finding.feet.x, finding.feet.z],
            format!(
                "{}. {}: {}",
                rank + 1,
                finding.worst.trouble.key(),
                scene.name_of(Some(finding.worst.object))
            ),
        )
    });
    // An audit that was cut short leaves most of a big level unreached, and drawing that would shrink the spots.
    let unreached = audit
        .unreached
        .iter()
        .filter(|_| audit.is_complete)
        .flat_map(|patch| &patch.places)
        .map(|feet| ([feet.x, feet.z], UNREACHED));
    HeatMap {
        title,
        cell_size: audit.spacing,
        cells: unreached.chain(spots.into_iter().map(|spot| (spot.square, spot_colour(spot)))).collect(),
        legend: audit_legend(),
        labels: labels.collect(),
    }
}
