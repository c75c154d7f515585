//! The real window and real clips, under Xvfb.
#![cfg(all(feature = "mp4", target_os = "linux"))]

mod common;
#[path = "common/drag.rs"]
mod drag;

use std::time::{Duration, Instant};

use boomlab::profile::Profile;
use common::{Folder, Running, column};

/// Two windows at once would starve each other of frames.
static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());

#[track_caller]
fn wait_for(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

struct Window<'a> {
    folder: &'a Folder,
    id: String,
    process: Running,
}

impl<'a> Window<'a> {
    fn open(folder: &'a Folder) -> Self {
        let process =
            Running(folder.command("boomlab").args(["--size", "1024x640"]).spawn().expect("no binary"));
        let find = || {
            String::from_utf8_lossy(&folder.run("xdotool search --onlyvisible --name ^Boomlab$").stdout)
                .trim()
                .to_owned()
        };
        wait_for("the window", || !find().is_empty());
        let window = Self { folder, id: find(), process };
        folder.output(&format!("xdotool windowfocus --sync {}", window.id));
        window.catch_up();
        window
    }

    /// Waits until the window has dealt with all input so far, by asking it for a screenshot.
    fn catch_up(&self) {
        std::thread::sleep(Duration::from_millis(200));
        self.folder.output("xdotool key F12");
        wait_for("a screenshot", || {
            std::fs::rename(self.folder.path("boomlab-1.png"), self.folder.path("last.png")).is_ok()
        });
    }

    fn send(&self, events: &str) {
        self.folder.output(&format!("xdotool {events}"));
        self.catch_up();
    }

    fn point_at(&self, x: u32, y: u32) {
        self.send(&format!("mousemove --window {} {x} {y}", self.id));
    }

    /// Clicks a button that opens the file dialog, and takes the name that it suggests.
    fn save_through(&self, x: u32, y: u32, name: &str) {
        self.point_at(x, y);
        self.folder.output("xdotool click 1");
        wait_for(name, || {
            self.folder.output("xdotool sleep 1 key Return sleep 0.5");
            self.folder.path(name).exists()
        });
    }
}

#[test]
fn the_whole_loop_works_in_the_real_window() {
    let _alone = ONE_AT_A_TIME.lock();
    let folder = Folder::with_display();
    let mut window = Window::open(&folder);

    // Play and record: walk, then look round with the captured mouse, and zoom.
    window.send("key r");
    window.send("keydown w sleep 0.8 keyup w");
    window.point_at(480, 200);
    window.send("click 1");
    window.send("mousemove_relative -- -200 0 sleep 0.2 click 4");
    window.send("key Escape");
    window.send("key r");
    window.save_through(980, 38, "take-1.csv");
    let take = folder.read("take-1.csv");
    let change = |name| column(&take, name).last().unwrap() - column(&take, name)[0];
    assert!(change("x").hypot(change("z")) > 0.5 && change("zoom") < -0.1, "{take}");
    assert!((10.0..180.0).contains(&change("yaw").rem_euclid(360.0)), "{}", change("yaw"));

    // Pin, and drag the sphere's radius to its end.
    window.send("key b");
    window.point_at(170, 87);
    window.send("mousedown 1");
    window.point_at(400, 120);
    window.send("mouseup 1");

    // Killed, it offers the work again.
    let stored = |entry: std::fs::DirEntry| {
        std::fs::read_to_string(entry.path()).is_ok_and(|text| text.contains("sphere_radius:1.0"))
    };
    wait_for("the unsaved work", || {
        folder.path("home").read_dir().is_ok_and(|home| home.flatten().any(stored))
    });
    drop(window);
    window = Window::open(&folder);
    window.point_at(331, 37);
    window.send("click 1");

    window.send("key ctrl+e");
    window.save_through(180, 131, "balanced.ron");
    let mut expected = Profile::from_ron(&folder.output("boomlab export balanced")).unwrap();
    expected.collision.sphere_radius = 1.0;
    assert_eq!(Profile::from_ron(&folder.read("balanced.ron")).unwrap(), expected);
    window.send("key Escape");

    // A clip of A and B, from the start of the take to its sixth frame.
    window.send("key b key Left key Home");
    window.send("key --repeat 6 --delay 60 Right");
    window.send("key o");
    window.point_at(775, 11);
    window.send("click 1");
    window.save_through(383, 425, "corner-orbit.mp4");
    assert_eq!(folder.decoded("corner-orbit.mp4"), "1280,720,60/1,6");

    folder.output("xdotool key ctrl+q");
    wait_for("the window to close", || {
        window.process.0.try_wait().unwrap().is_some_and(|status| status.success())
    });
}

#[test]
fn a_file_that_is_dropped_as_a_file_manager_does_it_opens() {
    let _alone = ONE_AT_A_TIME.lock();
    let folder = Folder::with_display();
    folder.write("my 柱.obj", "v -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3\n");
    let window = Window::open(&folder);
    let list = format!("file://{}my%20%E6%9F%B1.obj\r\n", folder.path("").display());
    drag::drop_on(folder.display(), window.id.parse().unwrap(), &list).unwrap();
    wait_for("it to join the recent files", || folder.read("home/preferences.ron").contains("my 柱.obj"));
}

/// Red, green and blue at one place of one frame.
fn pixel(folder: &Folder, clip: &str, frame: u32, [x, y]: [u32; 2]) -> Vec<u8> {
    let filter = format!("select=eq(n\\,{frame}),format=rgb24,crop=1:1:{x}:{y}");
    folder.run(&format!("ffmpeg -v error -i {clip} -vf {filter} -frames:v 1 -f rawvideo -")).stdout
}

#[test]
fn a_clip_has_every_frame_and_marks_the_pop_on_the_side_that_pops() {
    let _alone = ONE_AT_A_TIME.lock();
    let folder = Folder::with_display();
    folder.output("boomlab clip corner --profile balanced --profile spring-arm --from 1.5 --to 2 --size 641x361 --output pop.mp4");
    assert_eq!(folder.decoded("pop.mp4"), "640,360,60/1,30");
    let is_red = |frame, x| matches!(pixel(&folder, "pop.mp4", frame, [x, 6])[..], [r, g, b] if r > 200 && g < 120 && b < 120);
    assert_eq!([is_red(10, 634), is_red(25, 634), is_red(25, 314)], [false, true, false]);

    let four = "--profile balanced --profile lyra --profile smoothed --profile far-mmo";
    folder
        .output(&format!("boomlab clip street {four} --view both --to 0.4 --size 640x360 --output four.gif"));
    assert_eq!(folder.decoded("four.gif"), "640,360,25/1,10");
}
