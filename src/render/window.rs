//! Opening a window, and saying so plainly where there is no display.

use std::io::Write;

use macroquad::miniquad::conf::{Conf, LinuxBackend, Platform};

pub use super::gl::is_software;
use crate::files::{Error, Result};

fn no_display(cause: &str) -> Error {
    Error::new(cause).remedy(
        "only the window and clips need one; `curve`, `run`, `compare`, `check`, `sweep`, `summary`, `info`, `audit`, \
         `tour`, `convert` and `export` do not. On a server, put `xvfb-run -a` before the command",
    )
}

/// Fails if it is plain that no window can open.
pub fn look_for_display() -> Result<()> {
    let named = |variable| std::env::var_os(variable).is_some_and(|name| !name.is_empty());
    if cfg!(target_os = "linux") && !named("DISPLAY") && !named("WAYLAND_DISPLAY") {
        return Err(no_display("there is no display"));
    }
    Ok(())
}

/// Opens a window, runs `work` in it, and ends the process: macOS never returns from its event loop.
pub fn run(title: &str, [width, height]: [i32; 2], work: impl Future<Output = Result<()>> + 'static) -> ! {
    let fail = |error: &Error| -> ! {
        let _ = writeln!(std::io::stderr(), "{error}");
        std::process::exit(2)
    };
    // miniquad reports a dead display or a missing GL by panicking.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |_| {
        fail(&no_display("the display cannot be opened, or has no OpenGL"))
    }));
    let conf = Conf {
        window_title: title.to_owned(),
        window_width: width,
        window_height: height,
        high_dpi: true,
        platform: Platform {
            linux_backend: LinuxBackend::X11WithWaylandFallback,
            linux_wm_class: "boomlab",
            ..Platform::default()
        },
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async move {
        std::panic::set_hook(usual_hook);
        macroquad::input::prevent_quit();
        match work.await {
            Ok(()) => std::process::exit(0),
            Err(error) => fail(&error),
        }
    });
    fail(&Error::new("the window was closed before its work was done"))
}

/// The window as it has been drawn so far: its size, and RGBA with the top row first.
pub fn pixels() -> ([u32; 2], Vec<u8>) {
    let image = macroquad::texture::get_screen_data();
    ([image.width.into(), image.height.into()], super::gl::top_row_first(&image.bytes, image.width.into()))
}
