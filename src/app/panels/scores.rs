//! The scores of A and B, and the settings in which they differ.

use egui::{Align2, CollapsingHeader, FontId, Grid, RichText, Sense, Ui, pos2, vec2};

use super::{BAD, GOOD, Panels, WARNING, lane_mark, short};
use crate::analysis::Score;
use crate::analysis::picture::is_a_concern;
use crate::app::Transport;
use crate::app::results::Sight;
use crate::profile::Profile;

/// Scores that should be zero, whatever the taste.
const FAULTS: [Score; 2] = [Score::ClippedFrames, Score::HiddenSeconds];
/// What a designer asks, the scores that answer it, and those that are shown on request.
const QUESTIONS: [(&str, &[Score], &[Score]); 4] = [
    ("Does it clip?", &FAULTS, &[]),
    (
        "Does it snap?",
        &[Score::Snaps, Score::LargestStep],
        &[Score::Pops, Score::RushedSeconds, Score::LargestSwing, Score::SolidJumps],
    ),
    (
        "Can I see?",
        &[Score::CoveredSeconds, Score::CrowdedSeconds, Score::RoomKept],
        &[Score::TurnedSeconds, Score::ObscuredSeconds, Score::LagSeconds],
    ),
    (
        "Is it calm?",
        &[Score::NeedlessPullIns, Score::Travel],
        &[Score::PullIns, Score::Reversals, Score::HeightRipple],
    ),
];
const COLUMN_WIDTH: f32 = 92.0;

impl Panels {
    pub(super) fn scores(&mut self, ui: &mut Ui, transport: &Transport, sight: &Sight) {
        let Some(runs) = sight.shown.as_deref().map(|runs| &runs.runs) else { return };
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let height =
            if ui.ctx().screen_rect().height() < 720.0 || self.options.all_scores { 14.0 } else { 16.0 };
        let row = |ui: &mut Ui, label: &str, cells: Vec<(String, egui::Color32)>, heading: bool| {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            let (painter, font) = (ui.painter(), FontId::proportional(12.5));
            painter.rect_filled(rect, 2.0, egui::Color32::from_white_alpha(if heading { 3 } else { 0 }));
            painter.text(
                rect.left_center() + vec2(if heading { 3.0 } else { 13.0 }, 0.0),
                Align2::LEFT_CENTER,
                label,
                font.clone(),
                if heading { ui.visuals().strong_text_color() } else { ui.visuals().text_color() },
            );
            for (from_right, (text, tint)) in cells.iter().rev().enumerate() {
                let at = pos2(rect.right() - 3.0 - COLUMN_WIDTH * from_right as f32, rect.center().y);
                painter.text(at, Align2::RIGHT_CENTER, text, font.clone(), *tint);
            }
            let spoken = || cells.iter().fold(label.to_owned(), |all, (text, _)| format!("{all} | {text}"));
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, spoken()));
            response
        };

        // A column is too narrow for a name, so it has a letter, and the names have a line that wraps.
        let marks = (0..runs.len()).filter(|_| runs.len() > 1).map(lane_mark);
        if runs.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                for ((mark, tint), run) in marks.clone().zip(runs) {
                    let name = short(&run.profile.name, 80);
                    let wrap = if name.chars().count() < 36 {
                        egui::TextWrapMode::Extend
                    } else {
                        egui::TextWrapMode::Wrap
                    };
                    ui.add(
                        egui::Label::new(RichText::new(format!("{mark}: {name}")).color(tint))
                            .wrap_mode(wrap),
                    );
                }
            });
        }
        let title = row(ui, "", marks.map(|(mark, tint)| (mark.to_owned(), tint)).collect(), false).rect;
        let label = match (transport.drive().is_some(), self.options.all_scores) {
            (true, _) => "Last 20 s",
            (false, true) => "Fewer scores",
            (false, false) => "All scores",
        };
        let toggle = ui.put(title.with_max_x(title.left() + 80.0), egui::Button::new(label).small());
        self.options.all_scores ^= toggle.on_hover_text("Show or hide the rest of the scores").clicked();
        let seconds = runs[0].trace.seconds();
        for (asked, answers, more) in QUESTIONS {
            row(ui, asked, Vec::new(), true);
            // A score that is a concern is never tucked away.
            let worries =
                |score: Score| runs.iter().any(|run| is_a_concern(score, run.scores[score], seconds));
            let more = more.iter().filter(|&&score| self.options.all_scores || worries(score));
            for &score in answers.iter().chain(more) {
                let values: Vec<_> = runs.iter().map(|run| run.scores[score]).collect();
                let cells = values.iter().zip(score.best_of(&values)).map(|(&value, best)| {
                    let text =
                        format!("{}{} {}", if best { "✔ " } else { "" }, score.show(value), score.unit());
                    let tint = match best {
                        _ if FAULTS.contains(&score) && value > 0.0 => BAD,
                        _ if is_a_concern(score, value, seconds) => WARNING,
                        true => GOOD,
                        false => ui.visuals().strong_text_color(),
                    };
                    (text.trim_end().to_owned(), tint)
                });
                row(ui, score.label(), cells.collect(), false).on_hover_text(score.help());
            }
        }
        ui.add_space(4.0);
    }
}

pub(super) fn differences(ui: &mut Ui, a: &Profile, b: &Profile) {
    let rows = Profile::differences_in_words(&[a, b]);
    let title = match rows.len() {
        0 => "A and B are the same".to_owned(),
        1 => "A and B differ in 1 setting".to_owned(),
        count => format!("A and B differ in {count} settings"),
    };
    CollapsingHeader::new(title).id_salt("differences").default_open(true).show_unindented(ui, |ui| {
        Grid::new("differences").min_row_height(14.0).spacing(vec2(10.0, 1.0)).show(ui, |ui| {
            let letters = ((ui.available_width() - 130.0) / 12.0) as usize;
            for (label, values) in rows {
                ui.label(RichText::new(short(&label, 22)).size(11.5)).on_hover_text(&label);
                for (lane, value) in values.into_iter().enumerate() {
                    ui.label(
                        RichText::new(short(&value, letters.max(13))).size(11.5).color(lane_mark(lane).1),
                    )
                    .on_hover_text(format!("{}: {value}", lane_mark(lane).0));
                }
                ui.end_row();
            }
        });
    });
}
