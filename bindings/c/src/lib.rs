//! Boomlab's camera as a C library. `include/boomlab.h` is generated from this crate, and `docs/c.md` is its manual.
#![expect(unsafe_code, reason = "everything here is called from C, or calls it")]

mod error;
mod sized;
mod types;
mod world;

use std::ffi::{CStr, CString, c_char};

use boomlab::camera::Camera;
use boomlab::profile::Profile;
pub use error::*;
pub use types::*;
use world::World;

/// One camera and its profile. Use it from one thread at a time, and never from inside its own callbacks.
pub struct BoomlabCamera {
    camera: Camera,
    profile: Profile,
    /// The profile's ignored tags as C wants them, and a pointer to each.
    tags: (Vec<CString>, Vec<*const c_char>),
}

/// # Safety
///
/// `text` is null, or ends in a zero.
unsafe fn text_at<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>, Fault> {
    // SAFETY: the caller's promise.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    text.map(CStr::to_str).transpose().map_err(|_| Fault::argument(format!("`{name}` is not UTF-8")))
}

impl BoomlabCamera {
    /// # Safety
    ///
    /// As for `text_at`.
    unsafe fn of(ron: *const c_char, camera: Camera) -> Result<Self, Fault> {
        // SAFETY: the caller's promise.
        let text = unsafe { text_at(ron, "profile_ron") }?.ok_or_else(|| Fault::null("profile_ron"))?;
        let profile =
            Profile::from_ron(text).map_err(|error| Fault(BOOMLAB_BAD_PROFILE, error.to_string()))?;
        let tags: Vec<_> =
            profile.collision.ignore_tags.iter().filter_map(|tag| CString::new(tag.as_str()).ok()).collect();
        let pointers = tags.iter().map(|tag| tag.as_ptr()).collect();
        Ok(Self { camera, profile, tags: (tags, pointers) })
    }
}

/// Makes a camera from the text of an exported profile. On failure `*camera` is null.
///
/// # Safety
///
/// `profile_ron` ends in a zero. Here and below, a null pointer is an error and no crash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomlab_camera_new(
    profile_ron: *const c_char,
    camera: *mut *mut BoomlabCamera,
) -> BoomlabStatus {
    guard(|| {
        if camera.is_null() {
            return Err(Fault::null("camera"));
        }
        // SAFETY: the caller's promise.
        unsafe {
            camera.write(std::ptr::null_mut());
            camera.write(Box::into_raw(Box::new(BoomlabCamera::of(profile_ron, Camera::new())?)));
        }
        Ok(())
    })
}

/// Frees a camera. Null is allowed.
///
/// # Safety
///
/// `camera` came from `boomlab_camera_new`, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomlab_camera_free(camera: *mut BoomlabCamera) {
    if !camera.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(camera) });
    }
}

/// Changes the profile of a running camera. If the text is refused, the last good profile stays.
///
/// # Safety
///
/// `camera` is live, and `profile_ron` ends in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomlab_camera_set_profile(
    camera: *mut BoomlabCamera,
    profile_ron: *const c_char,
) -> BoomlabStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let camera = unsafe { camera.as_mut() }.ok_or_else(|| Fault::null("camera"))?;
        // SAFETY: the same.
        *camera = unsafe { BoomlabCamera::of(profile_ron, camera.camera.clone()) }?;
        Ok(())
    })
}

/// Sets the wanted distance outright, in metres, as when a saved game is loaded.
///
/// # Safety
///
/// `camera` is live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomlab_camera_set_wanted_distance(
    camera: *mut BoomlabCamera,
    metres: f32,
) -> BoomlabStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let BoomlabCamera { camera, profile, .. } =
            unsafe { camera.as_mut() }.ok_or_else(|| Fault::null("camera"))?;
        camera.set_wanted_distance(profile, metres);
        Ok(())
    })
}

/// Moves the camera on by `dt` seconds, and fills `frame`. Call it once a frame, after the character has moved. It
/// allocates nothing unless it fails.
///
/// # Safety
///
/// `camera` is live, each struct is as long as its `size` says, and no callback throws or jumps out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomlab_camera_update(
    camera: *mut BoomlabCamera,
    world: *const BoomlabWorld,
    input: *const BoomlabInput,
    dt: f32,
    frame: *mut BoomlabFrame,
) -> BoomlabStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (own, callbacks, input, room) = unsafe {
            let own = camera.as_mut().ok_or_else(|| Fault::null("camera"))?;
            (own, sized::read(world)?, sized::read(input)?, sized::room_at(frame)?)
        };
        // SAFETY: the same.
        let mode = unsafe { text_at(input.mode, "mode") }?.unwrap_or_default();
        let world = World::new(&callbacks, &own.tags.1)?;
        // Taken out meanwhile, so that a panic leaves a new camera and no half-updated one.
        let mut running = std::mem::take(&mut own.camera);
        let found = running.update(&own.profile, &world, input.with_mode(mode), dt);
        own.camera = running;
        // SAFETY: there is that much room.
        unsafe { sized::write(&BoomlabFrame::of(&found), frame, room) };
        world.verdict()
    })
}
