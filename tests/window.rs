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
        let _ = std::fs::remove_file(folder.path("controls"));
        let mut command = folder.command("boomlab");
        let process = Running(
            command
                .args(["--size", "1024x640"])
                .env("BOOMLAB_CONTROLS", "controls")
                .spawn()
                .expect("no binary"),
        );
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

    /// Waits for the control of this name, which may have its role and a tab before it, and moves the pointer there.
    fn point_at(&self, name: &str) {
        let find = || {
            let controls = self.folder.read("controls");
            let line = controls.lines().find(|line| line.ends_with(&format!("\t{name}")))?;
            Some(line.split('\t').take(2).collect::<Vec<_>>().join(" "))
        };
        wait_for(name, || find().is_some());
        // A dialog takes a few frames to find its place.
        self.catch_up();
        self.send(&format!("mousemove --window {} {}", self.id, find().expect("it has gone")));
    }

    fn click(&self, name: &str) {
        self.point_at(name);
        self.send("click 1");
    }

    /// Clicks a button that opens the file dialog, and takes the name that it suggests.
    fn save_through(&self, button: &str, name: &str) {
        self.point_at(button);
        self.folder.output("xdotool click 1");
        wait_for("the dialog", || self.folder.read("controls").contains("📥  Save"));
        self.folder.output("xdotool sleep 1 key Return");
        wait_for(name, || self.folder.path(name).exists());
        self.catch_up();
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
    window.click("Game view");
    window.send("mousemove_relative -- -200 0 sleep 0.2 click 4");
    window.send("key Escape");
    window.send("key r");
    window.save_through("Save take…", "take-1.csv");
    let take = folder.read("take-1.csv");
    let change = |name| column(&take, name).last().unwrap() - column(&take, name)[0];
    assert!(change("x").hypot(change("z")) > 0.5 && change("zoom") < -0.1, "{take}");
    assert!((10.0..180.0).contains(&change("yaw").rem_euclid(360.0)), "{}", change("yaw"));

    // Pin, and drag the sphere's radius to its end.
    window.send("key b");
    window.point_at("Slider\tSphere radius");
    window.send("mousedown 1");
    window.point_at("Game view");
    window.send("mouseup 1");

    // Killed, it reopens with the work.
    let stored = |entry: std::fs::DirEntry| {
        std::fs::read_to_string(entry.path()).is_ok_and(|text| text.contains("sphere_radius:1.0"))
    };
    wait_for("the unsaved work", || {
        folder.path("home").read_dir().is_ok_and(|home| home.flatten().any(stored))
    });
    drop(window);
    window = Window::open(&folder);
    window.point_at("B: Balanced (pinned)");
    window.point_at("Remove from the scene");

    window.send("key ctrl+e");
    window.save_through("Save as…", "balanced.ron");
    let mut expected = Profile::from_ron(&folder.output("boomlab export balanced")).unwrap();
    expected.collision.sphere_radius = 1.0;
    assert_eq!(Profile::from_ron(&folder.read("balanced.ron")).unwrap(), expected);

    // A clip of A and B, from the start of the take to its sixth frame.
    window.send("key b key Left key Home");
    window.send("key --repeat 6 --delay 60 Right");
    window.send("key o");
    window.click("Clip");
    window.save_through("Record to…", "corner-take-1.mp4");
    assert_eq!(folder.decoded("corner-take-1.mp4"), "1280,720,60/1,6");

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

#[test]
fn walking_goes_by_a_keys_place_and_shortcuts_by_its_letter_on_any_layout() {
    let _alone = ONE_AT_A_TIME.lock();
    let folder = Folder::with_display();
    let window = Window::open(&folder);
    let is_pinned = || folder.read("controls").contains("(pinned)");
    // These are X11's codes for the places of W and R, and for the key that has a Z on it.
    for (index, (layout, z)) in [("fr", 25), ("de", 29), ("ru", 52)].into_iter().enumerate() {
        folder.output(&format!("setxkbmap {layout}"));
        window.send("key Left key Home");
        window.send("key 27");
        window.send("keydown 25 sleep 0.6 keyup 25");
        window.send("key 27");
        let name = format!("take-{}.csv", index + 1);
        window.save_through("Save take…", &name);
        let take = folder.read(&name);
        let change = |name| column(&take, name).last().unwrap() - column(&take, name)[0];
        let (sin, cos) = column(&take, "yaw")[0].to_radians().sin_cos();
        assert!(-change("x") * sin - change("z") * cos > 0.3, "{layout}: {take}");

        window.point_at("Slider\tSphere radius");
        window.send("mousedown 1");
        window.send("mouseup 1");
        let is_edited = || folder.read("controls").contains("Balanced *");
        wait_for("the edit", is_edited);
        window.send(&format!("keydown 37 key {z} keyup 37"));
        wait_for("its undoing", || !is_edited());
    }

    // On the Russian layout, give the take a name of two letters, copy it, paste it twice and type one more.
    window.click("TextInput\tTake name");
    window.send("keydown 37 key 38 keyup 37");
    window.send("key 24 key 25");
    for key in [38, 54, 55, 55] {
        window.send(&format!("keydown 37 key {key} keyup 37"));
    }
    window.send("key 26 key Return");
    wait_for("the new name", || folder.path("йцйцу.csv").exists());

    // Bépo has its B in the place of Q, which aims.
    folder.output("setxkbmap fr bepo");
    window.send("key 24");
    assert!(!is_pinned());
    window.send("keydown 64 key 24 keyup 64");
    wait_for("B", is_pinned);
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

#[test]
fn a_review_pack_links_only_to_its_own_files_and_keeps_names_as_text() {
    let _alone = ONE_AT_A_TIME.lock();
    let folder = Folder::with_display();
    folder.write("odd.ron", r#"Profile(name: "<script>alert(1)</script> & co", notes: "\"><img src=x>")"#);
    folder.output("boomlab report corner --profile odd.ron --profile spring-arm --output pack");
    let page = folder.read("pack/index.html");
    assert!(
        page.contains("&lt;script&gt;alert(1)&lt;/script&gt; &amp; co")
            && !page.contains("<script")
            && !page.contains("<img src=x")
    );
    let links: Vec<_> = ["src=\"", "href=\""]
        .iter()
        .flat_map(|start| page.split(start).skip(1))
        .filter_map(|rest| rest.split('"').next())
        .collect();
    for link in &links {
        assert!(folder.path("pack").join(link).is_file(), "{link}");
        assert!(
            !folder.read(&format!("pack/{link}")).contains("<script") || link.starts_with("profiles/"),
            "{link}"
        );
    }
    assert!(links.contains(&"clips/moment-1.mp4") && links.contains(&"plots/take-1.svg"));
    assert!(folder.decoded("pack/clips/moment-1.mp4").starts_with("960,540,30/1"));
    assert_eq!(
        folder.output("boomlab export pack/profiles/2-spring-arm.ron"),
        folder.output("boomlab export spring-arm")
    );
}
