//! A look at Windows' messages before miniquad has them: for dropped files, and for the kind of pointer.
#![expect(unsafe_code, reason = "Windows hands these over no other way")]

use std::cell::RefCell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;

use windows_sys::Win32::Foundation::{LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Input::{
    GetRawInputData, HRAWINPUT, MOUSE_MOVE_ABSOLUTE, RAWINPUT, RAWINPUTHEADER, RID_INPUT, RIM_TYPEMOUSE,
};
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallNextHookEx, MSG, PM_REMOVE, SetWindowsHookExW, WH_GETMESSAGE, WM_DROPFILES, WM_INPUT, WM_NULL,
};

use super::pointer::REPORTS_POSITIONS;

thread_local! {
    static SENDER: RefCell<Option<Sender<PathBuf>>> = const { RefCell::new(None) };
}

pub fn listen(sender: Sender<PathBuf>) {
    SENDER.set(Some(sender));
    // SAFETY: the hook is a plain function, and ends with this thread.
    unsafe { SetWindowsHookExW(WH_GETMESSAGE, Some(intercept), null_mut(), GetCurrentThreadId()) };
}

unsafe extern "system" fn intercept(code: i32, flags: WPARAM, message: LPARAM) -> LRESULT {
    if code >= 0 && flags & PM_REMOVE as usize != 0 {
        // SAFETY: with such a code, this kind of hook is given a message that it may change.
        let message = unsafe { &mut *(message as *mut MSG) };
        if message.message == WM_DROPFILES {
            message.message = WM_NULL;
            // SAFETY: that message carries a drop, which nothing else will now see.
            for path in unsafe { take_paths(message.wParam as HDROP) } {
                SENDER.with_borrow(|sender| sender.as_ref().map(|sender| sender.send(path)));
            }
        } else if message.message == WM_INPUT {
            note_pointer(message.lParam as HRAWINPUT);
        }
    }
    // SAFETY: the arguments are passed on as they came.
    unsafe { CallNextHookEx(null_mut(), code, flags, message) }
}

fn note_pointer(report: HRAWINPUT) {
    let (mut input, mut size) = (RAWINPUT::default(), size_of::<RAWINPUT>() as u32);
    // SAFETY: the buffer is as long as it is said to be, and the header says which part of the union was filled.
    unsafe {
        let read = GetRawInputData(
            report,
            RID_INPUT,
            (&raw mut input).cast(),
            &raw mut size,
            size_of::<RAWINPUTHEADER>() as u32,
        );
        if read != u32::MAX && input.header.dwType == RIM_TYPEMOUSE {
            REPORTS_POSITIONS.store(input.data.mouse.usFlags & MOUSE_MOVE_ABSOLUTE != 0, Ordering::Relaxed);
        }
    }
}

/// # Safety
///
/// `files` must be a live drop. It is freed.
unsafe fn take_paths(files: HDROP) -> Vec<PathBuf> {
    // SAFETY: each buffer is as long as it is said to be.
    unsafe {
        let path = |index| {
            let length = DragQueryFileW(files, index, null_mut(), 0);
            let mut wide = vec![0; length as usize + 1];
            DragQueryFileW(files, index, wide.as_mut_ptr(), length + 1);
            PathBuf::from(OsString::from_wide(&wide[..length as usize]))
        };
        let paths = (0..DragQueryFileW(files, u32::MAX, null_mut(), 0)).map(path).collect();
        DragFinish(files);
        paths
    }
}
