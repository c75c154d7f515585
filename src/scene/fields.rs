//! How optional fields are written, so that a saved scene stays as short as a typed one.

use serde::{Serialize, Serializer};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Writes an optional field with no `Some(..)`.
#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
pub(super) fn bare<T: Serialize, S: Serializer>(
    value: &Option<T>,
    out: S,
) -> std::result::Result<S::Ok, S::Error> {
    match value {
        Some(value) => value.serialize(out),
        None => out.serialize_none(),
    }
}
