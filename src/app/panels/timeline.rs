//! The transport, the timeline coloured by the camera's state, and the reason for the present frame.

use egui::{Align, Color32, ComboBox, Layout, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::time_zoom::TimeAxis;
use super::{Panels, lane_mark, mode_track};
use crate::analysis::{Fault, Marks, Run, reason};
use crate::app::results::Sight;
use crate::app::{Transport, Workspace, transport};
use crate::export::palette;
use crate::render::style::{STATES, colour, fault_colour, state_colour};

const SPEEDS: [f64; 5] = [0.05, 0.1, 0.25, 0.5, 1.0];
const HEIGHT: f32 = 34.0;
/// The dark band along the foot of a lane, on which the lesser faults stand out.
const FOOT: f32 = 7.0;

impl Panels {
    pub(super) fn timeline(
        &mut self,
        ui: &mut Ui,
        transport: &Transport,
        sight: &Sight,
        workspace: &Workspace,
    ) {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.add_enabled_ui(transport.drive().is_none(), |ui| self.buttons(ui, transport));
            self.strip(ui, transport, sight);
        });
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                key(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    self.why(ui, workspace, transport, sight);
                });
            });
        });
        ui.add_space(1.0);
    }

    fn buttons(&mut self, ui: &mut Ui, transport: &Transport) {
        let playback = transport.playback();
        self.button(ui, "⏮", "One frame back (Left)", transport::Action::StepFrames(-1));
        self.button(
            ui,
            if playback.playing { "⏸" } else { "⏵" },
            "Play or pause (Space)",
            transport::Action::TogglePlay,
        );
        self.button(ui, "⏭", "One frame on (Right)", transport::Action::StepFrames(1));
        self.button(
            ui,
            "Next fault",
            "Go to the next snap, clip, needless pull-in or crowded stretch of A or B (N)",
            transport::Action::NextFault,
        );
        let speed = ComboBox::from_id_salt("speed")
            .selected_text(format!("{}×", self.options.speed))
            .width(52.0)
            .show_ui(ui, |ui| {
                for speed in SPEEDS {
                    ui.selectable_value(&mut self.options.speed, speed, format!("{speed}×"));
                }
            });
        speed.response.on_hover_text("Slow motion");
        ui.toggle_value(&mut self.options.looping, "Loop").on_hover_text("Start again at the end");
        self.button(ui, "In", "Start the part to loop, trim or clip here (I)", transport::Action::MarkIn);
        self.button(ui, "Out", "End it here (O)", transport::Action::MarkOut);
        // They are always there, or the timeline would move under the pointer between marking In and Out.
        ui.add_enabled_ui(playback.is_marked(), |ui| {
            self.button(ui, "Trim", "Make a take of the marked part", transport::Action::TrimTake);
            self.button(ui, "×", "Clear the marks", transport::Action::ClearMarks);
        });
    }

    fn strip(&mut self, ui: &mut Ui, transport: &Transport, sight: &Sight) {
        let Some(runs) = sight.shown.as_deref() else { return };
        let seconds = runs.runs[0].trace.seconds();
        let t = sight.t;
        ui.add_sized(vec2(50.0, HEIGHT), egui::Label::new(format!("{t:.2} s")));
        let shown = runs.runs.get(sight.main).filter(|run| mode_track::is_needed(run));
        let track = if shown.is_some() { mode_track::HEIGHT + 1.0 } else { 0.0 };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT + track), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Timeline"));
        let (painter, axis) = (
            ui.painter_at(rect.expand(2.0)),
            TimeAxis { seconds: self.shown_seconds(sight), across: rect.x_range() },
        );
        if let Some(run) = shown {
            mode_track::paint(&painter, rect.with_max_y(rect.top() + mode_track::HEIGHT), run, axis);
        }
        let lane_height = HEIGHT / runs.runs.len() as f32;
        for (lane, run) in runs.runs.iter().enumerate() {
            let top = rect.top() + track + lane_height * lane as f32;
            paint_run(
                &painter,
                Rect::from_x_y_ranges(rect.x_range(), top..=top + lane_height - 1.0),
                run,
                axis,
            );
        }
        if transport.drive().is_some() {
            return;
        }
        let (from, to) = transport.playback().span(seconds);
        for outside in [rect.with_max_x(axis.x_of(from)), rect.with_min_x(axis.x_of(to))] {
            painter.rect_filled(outside, 0.0, Color32::from_black_alpha(190));
        }
        painter.vline(axis.x_of(t), rect.y_range().expand(2.0), Stroke::new(2.0, Color32::WHITE));
        if self.options.time_zoom.is_some() {
            // Which part of the take this is.
            let whole = TimeAxis { seconds: [0.0, seconds], ..axis };
            let [left, right] = axis.seconds.map(|t| whole.x_of(t));
            ui.painter().hline(
                left..=right.max(left + 3.0),
                rect.bottom() + 2.0,
                Stroke::new(3.0, Color32::from_gray(200)),
            );
        }
        if let Some(at) = response
            .interact_pointer_pos()
            .filter(|_| ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released()))
        {
            self.act(transport::Action::Seek(axis.time_at(axis.across.clamp(at.x))));
        }
        self.zoom_time(&response, axis, sight);
    }

    fn why(&self, ui: &mut Ui, workspace: &Workspace, transport: &Transport, sight: &Sight) {
        let lane = sight.main;
        let Some(seen) = sight.lanes.get(lane) else { return };
        let (rect, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
        ui.painter().rect_filled(rect, 2.0, state_colour(seen.moment.camera.state));
        let mut words = reason(&seen.moment.camera, &seen.profile, seen.stage.scene());
        if workspace.pinned().is_some() {
            words = format!("{}: {words}", lane_mark(lane).0);
        }
        if self.options.hz != crate::take::HZ && transport.drive().is_none() {
            words = format!("{words} (at {} Hz)", self.options.hz);
        }
        ui.add(egui::Label::new(RichText::new(words).strong()).truncate());
    }
}

/// One lane: a colour for each state, a red notch on each grave fault, a diamond on each solid jump, a bar along the
/// foot of each crowded stretch and needless pull-in, and a white line where zoom was ignored.
fn paint_run(painter: &egui::Painter, rect: Rect, run: &Run, axis: TimeAxis) {
    let (moments, columns) = (&run.trace.moments, (rect.width() as usize).max(1));
    let frames_of = |column: usize| {
        let frame = |column: usize| {
            ((axis.time_at(rect.left() + column as f32) * run.trace.hz + 0.5) as usize).min(moments.len() - 1)
        };
        frame(column)..(frame(column + 1) + usize::from(column + 1 == columns)).max(frame(column) + 1)
    };
    painter.rect_filled(rect, 0.0, Color32::BLACK);
    let all: Vec<_> = (0..columns).collect();
    for same in all.chunk_by(|&a, &b| {
        moments[frames_of(a).start].camera.state == moments[frames_of(b).start].camera.state
    }) {
        let left = rect.left() + same[0] as f32;
        let span = Rect::from_x_y_ranges(left..=left + same.len() as f32, rect.top()..=rect.bottom() - FOOT);
        painter.rect_filled(span, 0.0, state_colour(moments[frames_of(same[0]).start].camera.state));
    }
    for column in all {
        let x = rect.left() + column as f32;
        let marks = &run.marks[frames_of(column)];
        if let Some(fault) = marks.iter().flat_map(Marks::faults).find(|fault| !fault.is_grave()) {
            let foot = Rect::from_x_y_ranges(x - 1.0..=x + 2.0, rect.bottom() - FOOT + 1.0..=rect.bottom());
            painter.rect_filled(foot, 0.0, fault_colour(fault));
        }
        if moments[frames_of(column)].iter().any(|moment| moment.camera.zoom_ignored) {
            painter.vline(x, rect.bottom() - 3.0..=rect.bottom(), Stroke::new(1.5, Color32::WHITE));
        }
        // A frame that is wider than a column has its signs once.
        if column > 0 && frames_of(column - 1).start == frames_of(column).start {
            continue;
        }
        if marks.iter().any(|marks| marks.solid_jump.is_some()) {
            painter.add(diamond(pos2(x, rect.center().y)));
        }
        if marks.iter().any(|marks| marks.grave_fault().is_some()) {
            painter.add(notch(pos2(x, rect.top())));
        }
    }
}

fn diamond(centre: egui::Pos2) -> Shape {
    let corners =
        [vec2(0.0, -4.5), vec2(4.5, 0.0), vec2(0.0, 4.5), vec2(-4.5, 0.0)].map(|corner| centre + corner);
    Shape::convex_polygon(corners.to_vec(), Color32::WHITE, Stroke::new(1.0, Color32::BLACK))
}

fn notch(top: egui::Pos2) -> Shape {
    Shape::convex_polygon(
        vec![top - vec2(4.5, 0.0), top + vec2(4.5, 0.0), top + vec2(0.0, 9.0)],
        colour(palette::FAULT),
        Stroke::NONE,
    )
}

/// What the timeline's colours and marks mean, from right to left. A narrow window has it behind a button.
fn key(ui: &mut Ui) {
    let item = |ui: &mut Ui, name: &str, mark: &dyn Fn(Rect) -> Shape| {
        ui.label(RichText::new(name).size(11.0));
        let (rect, _) = ui.allocate_exact_size(vec2(9.0, 9.0), Sense::hover());
        ui.painter().add(mark(rect));
        ui.add_space(3.0);
    };
    let all = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (name, tint) in [
            ("zoom ignored", Color32::WHITE),
            ("crowded", fault_colour(Fault::Crowded)),
            ("needless", fault_colour(Fault::NeedlessPullIn)),
        ] {
            item(ui, name, &|rect| Shape::rect_filled(rect.with_min_y(rect.bottom() - 4.0), 0.0, tint));
        }
        item(ui, "solid jump", &|rect| diamond(rect.center()));
        item(ui, "snap or clip", &|rect| notch(rect.center_top()));
        for (_, name, tint) in STATES.iter().rev() {
            item(ui, name, &|rect| Shape::rect_filled(rect, 1.0, colour(*tint)));
        }
    };
    if ui.available_width() > 1100.0 {
        all(ui);
    } else {
        ui.menu_button("Colours?", |ui| {
            drop(ui.allocate_ui_with_layout(vec2(720.0, 14.0), Layout::right_to_left(Align::Center), all));
        });
    }
}
