//! The pack's page. Maud escapes everything that is put into it, so users' names stay text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::moments::Worst;
use super::{Order, Reviewed};
use crate::analysis::audit::{Audit, INCOMPLETE};
use crate::analysis::check::Verdict;
use crate::analysis::{Score, misfit};
use crate::profile::Profile;
use crate::scene::Scene;

pub(super) const LAP: &str = "plots/lap.svg";
pub(super) const HEAT_MAP: &str = "plots/audit.svg";
const MOST_FINDINGS: usize = 20;
/// The scores that are shown without a click.
const MAIN: [Score; 9] = [
    Score::ClippedFrames,
    Score::HiddenSeconds,
    Score::Snaps,
    Score::LargestStep,
    Score::CoveredSeconds,
    Score::CrowdedSeconds,
    Score::RoomKept,
    Score::NeedlessPullIns,
    Score::Travel,
];

/// Its name keeps only what is safe in a link and on any disk.
pub(super) fn profile_file(index: usize, profile: &Profile) -> String {
    let words =
        profile.name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.flat_map(|word| ["-", word]).collect::<String>().chars().take(40).collect();
    format!("profiles/{}{}.ron", index + 1, name.to_lowercase())
}

pub(super) fn clip_file(index: usize) -> String {
    format!("clips/moment-{}.{}", index + 1, if cfg!(feature = "mp4") { "mp4" } else { "gif" })
}

pub(super) fn html(order: &Order, takes: &[Reviewed], worst: &[Worst], audit: &Audit) -> String {
    let (scene, profiles) = (order.stage.scene(), &order.profiles[..]);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Camera review: " (scene.file.name) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Camera review: " (scene.file.name) }
                p.note {
                    "Every profile replays the same takes. Scores are at " (order.replay.hz) " Hz, on a screen "
                    (format!("{:.2}", order.replay.aspect)) " times as wide as it is high."
                }
                @for complaint in order.stage.complaints() { p.fail { "Warning: " (complaint) } }
                @for take in &order.takes {
                    @if let Some(sign) = misfit(&order.stage.world, take) {
                        p.fail { "Warning: " (take.name) " does not fit this level: " (sign) }
                    }
                }
                (verdicts(takes, profiles))
                (moments(order, worst))
                (settings(profiles))
                h2 { "Takes" }
                @for take in takes { (one_take(take, profiles)) }
                @if !audit.findings.is_empty() { (findings(audit, scene, &profiles[0])) }
            }
        }
    };
    page.into_string()
}

fn head(first: &str, profiles: &[Profile]) -> Markup {
    html! { thead { tr { th { (first) } @for profile in profiles { th { (profile.name) } } } } }
}

fn verdicts(takes: &[Reviewed], profiles: &[Profile]) -> Markup {
    let cell = |rates: &[Verdict]| {
        let failure = rates.iter().find_map(|verdict| Some((verdict.hz, verdict.failures.first()?)));
        let concern = rates.iter().find_map(|verdict| verdict.concerns.first());
        html! {
            @if let Some((hz, failure)) = failure {
                td.fail { (failure.in_words()) " at " (hz) " Hz" }
            } @else if let Some(concern) = concern {
                td.doubt { "Passes, but looks bad: " (concern.in_words()) }
            } @else {
                td.pass { "Passes" }
            }
        }
    };
    html! {
        h2 { "Verdict" }
        p.note { "Each take is held to the scene's limits at 30, 60 and 144 Hz. With none, it must not clip or hide the character." }
        table {
            (head("Take", profiles))
            tbody { @for take in takes { tr { th { (take.take.name) } @for rates in &take.verdicts { (cell(rates)) } } } }
        }
    }
}

fn moments(order: &Order, worst: &[Worst]) -> Markup {
    html! {
        h2 { "The worst moments" }
        @if !order.with_clips { p.note { "There was no display to record clips on." } }
        @for (index, worst) in worst.iter().enumerate() {
            figure {
                figcaption {
                    strong { (worst.what) } " in " (order.profiles[worst.profile].name) ": "
                    (order.takes[worst.take].name) " at " (format!("{:.2} s", worst.t))
                    @if !worst.object.is_empty() { ", at " (worst.object) }
                }
                @if order.with_clips && cfg!(feature = "mp4") {
                    video src=(clip_file(index)) controls autoplay loop muted playsinline {}
                } @else if order.with_clips {
                    img src=(clip_file(index)) alt="The clip";
                }
            }
        }
    }
}

fn settings(profiles: &[Profile]) -> Markup {
    let rows = Profile::differences_in_words(&profiles.iter().collect::<Vec<_>>());
    html! {
        h2 { "Profiles" }
        @for (index, profile) in profiles.iter().enumerate() {
            p { strong { (profile.name) } " (" a href=(profile_file(index, profile)) download { "RON" } ") " span.note { (profile.notes) } }
        }
        div.beside {
            @if !rows.is_empty() {
                table {
                    (head("What differs", profiles))
                    tbody { @for (label, values) in &rows { tr { th { (label) } @for value in values { td { (value) } } } } }
                }
            }
            img src=(LAP) alt="The boom's length on one lap round the spawn";
        }
    }
}

fn one_take(reviewed: &Reviewed, profiles: &[Profile]) -> Markup {
    let scores = |is_main: bool| {
        html! {
            table {
                (head("Score", profiles))
                tbody {
                    @for score in Score::ALL.into_iter().filter(|score| MAIN.contains(score) == is_main) {
                        @let values: Vec<_> = reviewed.scores.iter().map(|scores| scores[score]).collect();
                        tr {
                            th title=(score.help()) { (score.label()) }
                            @for (&value, best) in values.iter().zip(score.best_of(&values)) {
                                td.best[best] { (score.show(value)) " " (score.unit()) }
                            }
                        }
                    }
                }
            }
        }
    };
    html! {
        h3 { (reviewed.take.name) span.note { (format!(", {:.1} s", reviewed.take.seconds())) } }
        p.note { (reviewed.take.caption) }
        div.beside {
            div { (scores(true)) details { summary { "More scores" } (scores(false)) } }
            a href=(reviewed.plot) { img src=(reviewed.plot) alt="The boom's length over the take"; }
        }
    }
}

fn findings(audit: &Audit, scene: &Scene, profile: &Profile) -> Markup {
    html! {
        h2 { "Audit of " (profile.name) }
        p { (audit.summary()) @if !audit.is_complete { ". Incomplete: " (INCOMPLETE) } }
        @if let Some(words) = audit.unreached_words() { p { (words) } }
        img src=(HEAT_MAP) alt="The level's trouble spots, from above";
        table {
            thead { tr { th { "Object" } th.words { "At worst" } th { "Spots" } th { "Near" } th.words { "What to try" } } }
            tbody {
                @for finding in audit.findings.iter().take(MOST_FINDINGS) {
                    @let worst = &finding.worst;
                    tr {
                        th { (scene.name_of(Some(worst.object))) }
                        td.words { (worst.trouble.describe(worst.amount)) }
                        td { (finding.spots) }
                        td { (finding.place()) }
                        td.words { (worst.trouble.advice()) }
                    }
                }
            }
        }
        @if audit.findings.len() > MOST_FINDINGS { p.note { "And " (audit.findings.len() - MOST_FINDINGS) " more." } }
    }
}
