//! Structs that can grow. Each starts with its size as the caller knows it, and a field beyond that counts as zero.

use crate::error::Fault;

/// # Safety
///
/// The type starts with a `u32` size, and is valid when all zero.
pub(crate) unsafe trait Growable: Copy {
    const NAME: &str;
    /// The bytes that its first version had. This never changes.
    const FIRST_SIZE: usize;
}

/// How many bytes both sides know of.
///
/// # Safety
///
/// `at` is null, or points to as many bytes as its first field says.
pub(crate) unsafe fn room_at<T: Growable>(at: *const T) -> Result<usize, Fault> {
    // SAFETY: the caller's promise.
    let size = *unsafe { at.cast::<u32>().as_ref() }.ok_or_else(|| Fault::null(T::NAME))? as usize;
    if size < T::FIRST_SIZE {
        return Err(Fault::argument(format!(
            "the `size` of `{}` is {size}; set it to the struct's own",
            T::NAME
        )));
    }
    Ok(size.min(size_of::<T>()))
}

/// # Safety
///
/// As for `room_at`.
pub(crate) unsafe fn read<T: Growable>(from: *const T) -> Result<T, Fault> {
    // SAFETY: zero is valid, and both sides have this many bytes.
    unsafe {
        let (room, mut value) = (room_at(from)?, std::mem::zeroed::<T>());
        from.cast::<u8>().copy_to_nonoverlapping((&raw mut value).cast(), room);
        Ok(value)
    }
}

/// # Safety
///
/// `room` is what `room_at` gave for `to`.
pub(crate) unsafe fn write<T: Growable>(value: &T, to: *mut T, room: usize) {
    // SAFETY: the caller's promise. The size stays the caller's own.
    unsafe {
        std::ptr::from_ref(value)
            .cast::<u8>()
            .add(4)
            .copy_to_nonoverlapping(to.cast::<u8>().add(4), room - 4);
    }
}
