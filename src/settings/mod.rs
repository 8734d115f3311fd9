//! Settings: a flag beats the `CONFIG` sheet, which beats the default.

pub mod needs;
mod row;
mod setting;
mod stored;
mod table;
pub mod values;

pub use needs::InputFormat;
pub use row::{Attribute, Origins, Setting};
pub use setting::find;
pub use stored::first_free_row;
#[cfg(feature = "page")]
pub use stored::{can_store, cell_of, cells_in};
pub use table::{DEFAULT_FPS, MAX_SCORE, MAX_TURN_LIMIT, SETTINGS, Settings, TURNS_PER_SECOND};
pub use values::{Command, InputKind, MapView, Role, Up, switch};

/// A switch that was not set is off.
pub fn on(switch: Option<bool>) -> bool {
    switch == Some(true)
}
