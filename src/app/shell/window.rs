//! The window's loop: input, the app, panels, pictures.

use std::time::{Duration, Instant};

use macroquad::window::{request_new_screen_size, screen_dpi_scale, screen_height, screen_width};

use super::controls_file::ControlsFile;
use super::devices::{Devices, WHEEL_NOTCH};
use super::dialog::Chooser;
use super::stopwatch::{Part, Stopwatch};
use crate::app::Request;
use crate::app::jobs::Job;
use crate::app::panels::{self, Attention, Picture, Surroundings};
use crate::app::{Action, App};
use crate::export::image::save_png;
use crate::files::{self, Result};
use crate::render::{Surfaces, Target, fonts, window};

/// The window idles once nothing has happened for this many seconds.
const IDLE_AFTER: f64 = 1.5;
/// It then sleeps this many times as long as a frame takes, within these bounds.
const IDLE_SLEEP: (u32, Duration, Duration) = (30, Duration::from_millis(100), Duration::from_millis(450));
/// A frame takes at least this long, where the display does not pace it.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);
/// A software GL draws a moving picture with about this many pixels, though never at under half its size.
const MOVING_PIXELS: f32 = 130_000.0;
const LEAST_POINTS: [f32; 2] = [1100.0, 660.0];

/// One of the two 3D views.
struct Pane {
    target: Target,
    smooth: bool,
    drawn: Option<Picture>,
}

struct Window {
    app: App,
    devices: Devices,
    chooser: Chooser,
    surfaces: Surfaces,
    panes: [Pane; 2],
    is_software: bool,
    /// The part of the display's scale that egui has not been told of.
    unknown_scale: f32,
    attention: Attention,
    stopwatch: Stopwatch,
    controls_file: Option<ControlsFile>,
    fonts: Option<Job<egui::FontDefinitions>>,
}

pub async fn run(app: App) -> Result<()> {
    let mut window = Window {
        app,
        devices: Devices::new(),
        chooser: Chooser::default(),
        surfaces: Surfaces::new()?,
        panes: [(); 2].map(|()| Pane { target: Target::new([64, 64], false), smooth: false, drawn: None }),
        is_software: window::is_software(),
        unknown_scale: 1.0,
        attention: Attention::default(),
        stopwatch: Stopwatch::new(),
        controls_file: None,
        fonts: Some(Job::start(fonts::with_system_fallbacks)),
    };
    egui_macroquad::cfg(|context| {
        panels::set_style(context);
        window.controls_file = ControlsFile::if_asked_for(context);
    });
    // The first size is in pixels, which at high DPI leaves too few points for the panels.
    let [width, height] =
        window.app.window_size.map_or(LEAST_POINTS, |size| size.map(|side| side.clamp(320, 8192) as f32));
    if screen_dpi_scale() > 1.0 && screen_width() < width {
        request_new_screen_size(width, height);
    }
    let (mut last_frame, mut last_event) = (Instant::now(), 0.0);
    loop {
        let start = Instant::now();
        let seconds = (start - std::mem::replace(&mut last_frame, start)).as_secs_f64();
        if window.frame(seconds) || window.app.is_lively() {
            last_event = window.app.notices.clock();
        }
        for request in std::mem::take(&mut window.app.requests) {
            match request {
                Request::ChooseFile(task) => window.chooser.open(task, &window.app),
                Request::Screenshot => window.screenshot(),
                Request::Quit if window.app.close() => return Ok(()),
                Request::Quit => {}
            }
        }
        macroquad::window::next_frame().await;
        // Nothing can wake a blocked event loop on X11, and files still have to be watched. So it sleeps.
        let (times, least, most) = IDLE_SLEEP;
        std::thread::sleep(if window.app.notices.clock() - last_event > IDLE_AFTER {
            (if window.is_software { start.elapsed() * times } else { least }).clamp(least, most)
        } else {
            SHORTEST_FRAME.saturating_sub(start.elapsed())
        });
        window.stopwatch.end_frame();
    }
}

impl Window {
    /// Returns whether there was any input.
    fn frame(&mut self, seconds: f64) -> bool {
        let reading = self.devices.read(&self.app, self.attention);
        for action in reading.actions {
            self.app.apply(action);
        }
        self.app.window_size = Some([screen_width(), screen_height()].map(|side| side.round() as u32));
        self.app.tick(&reading.controls, seconds);
        self.stopwatch.lap(Part::State);
        let advanced = self.app.results.advance_output(&mut self.surfaces, &mut self.app.notices);
        self.app.notices.report(advanced);

        // A target is replaced a frame late, since the panels name its texture before they say its size.
        // A software GL has time for every pixel, and for smooth edges, only while the picture stands still.
        let smooth = !self.is_software || !self.app.transport.is_moving();
        let size = |picture: &Picture| {
            let scale =
                (MOVING_PIXELS / (picture.pixels[0] * picture.pixels[1]) as f32).sqrt().clamp(0.5, 1.0);
            picture.pixels.map(|side| if smooth { side } else { (side as f32 * scale) as u32 })
        };
        for pane in &mut self.panes {
            if let Some(picture) =
                pane.drawn.take_if(|picture| (size(picture), smooth) != (pane.target.size(), pane.smooth))
            {
                (pane.target, pane.smooth) = (Target::new(size(&picture), smooth), smooth);
            }
        }
        let mut output = self.panels();
        self.stopwatch.lap(Part::Panels);
        for (pane, picture) in self.panes.iter_mut().zip(std::mem::take(&mut output.pictures)) {
            if let Some(picture) = picture.filter(|picture| pane.drawn.as_ref() != Some(picture)) {
                let [width, height] = pane.target.size().map(|side| side as i32);
                let aspect = picture.pixels[0] as f32 / picture.pixels[1] as f32;
                let draws = self.surfaces.list(&picture.shot, [0, 0, width, height], aspect);
                self.stopwatch.lap(Part::Culling);
                draws.draw(&pane.target);
                self.stopwatch.lap(Part::Gl);
                pane.drawn = Some(picture);
            }
        }
        egui_macroquad::draw();

        self.attention =
            Attention { typing: output.attention.typing || self.chooser.is_open(), ..output.attention };
        for action in output.actions {
            self.app.apply(action);
        }
        reading.any
    }

    fn panels(&mut self) -> panels::Output {
        let (mut output, mut is_first_pass) = (panels::Output::default(), true);
        egui_macroquad::ui(|context| {
            if let Some(fonts) = self.fonts.as_ref().and_then(|job| job.poll(Duration::ZERO)) {
                context.set_fonts(fonts.unwrap_or_default());
                self.fonts = None;
            }
            // egui-macroquad passes the display's scale on only once it has changed.
            let unknown_scale =
                if context.native_pixels_per_point().is_some() { 1.0 } else { screen_dpi_scale() };
            if std::mem::replace(&mut self.unknown_scale, unknown_scale) != unknown_scale {
                context.set_zoom_factor(unknown_scale);
            }
            // egui-macroquad takes 90 for a line of scrolling, whatever the system reports for a notch.
            context.input_mut(|input| input.smooth_scroll_delta *= 1.3 * 90.0 / WHEEL_NOTCH);
            if std::mem::take(&mut is_first_pass) {
                context.input_mut(|input| self.devices.correct(input));
            }
            let textures = [0, 1].map(|pane| self.panes[pane].target.texture());
            // egui runs this again when a layout is new, and the click that made it so is only in the first pass.
            let earlier = std::mem::take(&mut output.actions);
            output = panels::show(
                context,
                &self.app,
                Surroundings {
                    textures,
                    mouse_is_captured: self.devices.mouse_is_captured,
                    is_choosing_a_file: self.chooser.is_open(),
                    is_short_of_time: self.is_software && self.app.transport.drive().is_some(),
                },
            );
            output.actions.splice(..0, earlier);
            output.actions.extend(self.chooser.show(context));
            if let Some(file) = &mut self.controls_file {
                file.update(context);
            }
        });
        output
    }

    /// Saves the window under a name that is not taken, in the folder that Boomlab was started from.
    fn screenshot(&mut self) {
        let names = (1..u32::MAX).map(|number| files::absolute(format!("boomlab-{number}.png").as_ref()));
        let path = names.into_iter().find(|path| !path.exists()).unwrap_or_default();
        let (size, pixels) = window::pixels();
        match save_png(&path, size, &pixels) {
            Ok(()) => self.app.apply(Action::Tell(format!("Saved {}", path.display()))),
            Err(error) => self.app.notices.report(Err(error)),
        }
    }
}
