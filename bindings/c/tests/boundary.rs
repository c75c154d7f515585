//! What a caller can get wrong.
#![expect(unsafe_code, reason = "it calls the library as C does")]

use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

use boomlab_c::*;

fn last_error() -> String {
    unsafe { CStr::from_ptr(boomlab_last_error()) }.to_string_lossy().into_owned()
}

unsafe extern "C" fn nothing(_: *mut c_void, _: *const BoomlabQuery, _: *mut BoomlabHit) -> i32 {
    0
}

unsafe extern "C" fn nonsense(_: *mut c_void, _: *const BoomlabQuery, hit: *mut BoomlabHit) -> i32 {
    unsafe { (*hit).distance = f32::NAN };
    1
}

/// A struct as a later header would have it.
#[repr(C)]
struct Grown<T>(T, [u8; 16]);

#[test]
fn mistakes_get_a_code_and_a_cause_and_a_longer_struct_is_written_only_as_far_as_it_is_known() {
    unsafe {
        let mut camera = null_mut();
        assert_eq!(
            boomlab_camera_new(c"Profile(rig: (distanse: 2))".as_ptr(), &raw mut camera),
            BOOMLAB_BAD_PROFILE
        );
        assert!(camera.is_null() && last_error().contains("distanse"));
        assert_eq!(
            boomlab_camera_new(c"Profile(rig: (distance: 2.5))".as_ptr(), &raw mut camera),
            BOOMLAB_OK
        );
        assert_eq!(boomlab_camera_set_profile(camera, c"\xff".as_ptr()), BOOMLAB_BAD_ARGUMENT);

        let mut world = BoomlabWorld {
            size: size_of::<BoomlabWorld>() as u32,
            sweep: Some(nothing),
            ..std::mem::zeroed()
        };
        let input = BoomlabInput { size: size_of::<BoomlabInput>() as u32, ..std::mem::zeroed() };
        let mut frame = Grown(BoomlabFrame::default(), [7; 16]);
        let update = |world: *const BoomlabWorld, frame: &mut Grown<BoomlabFrame>| {
            boomlab_camera_update(camera, world, &raw const input, 0.016, std::ptr::from_mut(frame).cast())
        };
        assert_eq!(
            (update(null(), &mut frame), last_error().as_str()),
            (BOOMLAB_BAD_ARGUMENT, "`world` is null")
        );
        assert!(
            update(&raw const world, &mut frame) == BOOMLAB_BAD_ARGUMENT
                && last_error().contains("`size` of `frame`")
        );
        frame.0.size = size_of_val(&frame) as u32;
        assert!(
            update(&raw const world, &mut frame) == BOOMLAB_BAD_ARGUMENT && last_error().contains("nearest")
        );
        world.nearest = Some(nothing);
        assert_eq!(update(&raw const world, &mut frame), BOOMLAB_OK);
        assert_eq!((frame.0.distance, frame.0.size as usize, frame.1), (2.5, size_of_val(&frame), [7; 16]));
        world.sweep = Some(nonsense);
        assert_eq!((update(&raw const world, &mut frame), frame.0.distance), (BOOMLAB_BAD_ANSWER, 2.5));
        boomlab_camera_free(camera);
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn no_struct_is_shorter_than_in_the_first_header() {
    let sizes = [
        size_of::<BoomlabQuery>(),
        size_of::<BoomlabHit>(),
        size_of::<BoomlabMover>(),
        size_of::<BoomlabWorld>(),
        size_of::<BoomlabInput>(),
        size_of::<BoomlabFrame>(),
    ];
    assert!(sizes.iter().zip([64, 32, 48, 40, 48, 200]).all(|(&now, first)| now >= first), "{sizes:?}");
}
