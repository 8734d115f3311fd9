//! Small helpers that any layer may use.

pub mod bytes;
pub mod cancel;
pub mod choices;
pub mod cpu;
pub mod guard;
pub mod limits;
pub mod numbers;
pub mod random;
pub mod threads;

/// Appends, in order, the items that `list` does not have yet.
pub fn extend_distinct<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
