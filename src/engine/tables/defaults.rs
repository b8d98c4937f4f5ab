//! Every move rewrites its table's state, so fields that have their defaults are left out of it.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
