//! Errors as codes, each with a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// `BOOMLAB_OK`, or what went wrong. Later versions may add codes.
pub type BoomlabStatus = i32;

/// It worked.
pub const BOOMLAB_OK: BoomlabStatus = 0;
/// A pointer or a required callback is null, a `size` is too small, or text is not UTF-8.
pub const BOOMLAB_BAD_ARGUMENT: BoomlabStatus = 1;
/// The text is no valid profile.
pub const BOOMLAB_BAD_PROFILE: BoomlabStatus = 2;
/// A callback gave a number that is not finite. That answer was left out, and the frame is filled all the same.
pub const BOOMLAB_BAD_ANSWER: BoomlabStatus = 3;
/// A fault in Boomlab. The camera's next update is a cut.
pub const BOOMLAB_INTERNAL: BoomlabStatus = 4;

pub(crate) struct Fault(pub BoomlabStatus, pub String);

impl Fault {
    pub fn argument(words: String) -> Self {
        Self(BOOMLAB_BAD_ARGUMENT, words)
    }

    pub fn null(name: &str) -> Self {
        Self::argument(format!("`{name}` is null"))
    }
}

thread_local! {
    static LAST: RefCell<CString> = RefCell::default();
}

/// Runs `work`, and lets no panic out.
pub(crate) fn guard(work: impl FnOnce() -> Result<(), Fault>) -> BoomlabStatus {
    let Fault(status, words) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return BOOMLAB_OK,
        Ok(Err(fault)) => fault,
        Err(panic) => {
            let words =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Fault(BOOMLAB_INTERNAL, format!("a fault in Boomlab: {}", words.unwrap_or("no cause is known")))
        }
    };
    let _ = LAST.try_with(|last| last.replace(CString::new(words.replace('\0', " ")).unwrap_or_default()));
    status
}

/// The cause of this thread's last failure, in UTF-8. It is never null, and lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn boomlab_last_error() -> *const c_char {
    LAST.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        assert_eq!(guard(|| panic!("out of {}", "range")), BOOMLAB_INTERNAL);
        assert!(LAST.with_borrow(|last| last.to_string_lossy().contains("out of range")));
    }
}
