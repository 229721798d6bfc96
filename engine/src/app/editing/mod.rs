//! Changes that are made to a running scene by hand, and the keeping of them: through reloads, in a
//! draft on the disk, and at last in the script itself. Nothing here draws.

mod address;
mod draft;
mod edits;
mod history;
mod literal;
mod save;

pub use self::address::Address;
pub use self::draft::DraftFile;
pub use self::edits::{Edits, NewValue, label};
pub use self::literal::Literal;
pub use self::save::{Obstacle, SaveReport, save};

#[cfg(test)]
mod tests;
