//! The console that Windows opens on a double click.
//!
//! Boomlab is a console program, since PowerShell and cmd neither wait for any other kind nor see its exit status. From
//! Windows 11 24H2, its manifest keeps a console from being opened for it. An older Windows opens one, which is closed
//! here.
#![expect(unsafe_code, reason = "the standard library has no calls for a console")]

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// Closes the console unless a shell shares it.
pub fn close_if_unshared() {
    let mut processes = [0; 2];
    // SAFETY: the list is as long as it is said to be. Output to a closed console is dropped.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}
