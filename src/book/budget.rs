//! Resource limits for one file, in proportion to its size.
//!
//! Anything that can turn a few bytes into much work is charged here first. A workbook's sheets share one budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::problem::{Message, Place, Problem, Result};
use crate::util::limits;

pub const COPY_THE_PART: &str = "copy the cells you need to a new workbook";

/// A kind of cost that adds up over a file.
#[derive(Clone, Copy)]
pub enum Cost {
    UnpackedBytes,
    TextBytes,
    ImpliedCells,
    SpannedCells,
    Steps,
}

impl Cost {
    /// How much of it each byte of a file allows, and the unit of that.
    fn rate(self) -> (u64, &'static str) {
        match self {
            Self::UnpackedBytes => (limits::UNPACKED_PER_BYTE, "bytes"),
            Self::TextBytes => (limits::TEXT_PER_BYTE, "bytes"),
            Self::ImpliedCells => (limits::IMPLIED_CELLS_PER_BYTE, "cells"),
            Self::SpannedCells => (limits::SPANNED_CELLS_PER_BYTE, "cells"),
            Self::Steps => (limits::STEPS_PER_BYTE, "steps"),
        }
    }
}

/// Clones share what has been spent. The default is a small file's budget.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    file_bytes: u64,
    /// Indexed by [`Cost`].
    spent: Arc<[AtomicU64; 5]>,
}

/// A limit was exceeded. The caller knows what and where, and so makes the [`Problem`].
#[derive(Debug)]
pub struct OverBudget {
    limit: u64,
    unit: &'static str,
}

impl OverBudget {
    pub fn at(self, place: &Place, what: impl std::fmt::Display, help: impl Into<Message>) -> Problem {
        place.too_large(what, format!("{} {} for a file of this size", self.limit, self.unit), help)
    }
}

impl Budget {
    pub fn for_file(bytes: u64) -> Self {
        // A larger workbook can be replaced or added to, but gets only the budget of the largest input.
        Self { file_bytes: bytes.min(limits::FILE_BYTES), spent: Arc::default() }
    }

    /// For a workbook that we generated, from input that was already checked.
    pub fn for_generated() -> Self {
        Self::for_file(limits::FILE_BYTES)
    }

    /// The same budget with nothing spent.
    pub fn renewed(&self) -> Self {
        Self { file_bytes: self.file_bytes, spent: Arc::default() }
    }

    /// For reading the same sheets again.
    #[cfg(feature = "page")]
    pub fn forget_spending(&self) {
        self.spent.iter().for_each(|spent| spent.store(0, Ordering::Relaxed));
    }

    /// The limit that one of the rates in [`limits`] gives this file.
    pub fn limit(&self, per_byte: u64) -> u64 {
        self.file_bytes.max(limits::SMALL_FILE_BYTES) * per_byte
    }

    /// Checks one amount against a limit, without adding it to any total.
    pub fn check(&self, amount: u64, per_byte: u64, unit: &'static str) -> Result<(), OverBudget> {
        let limit = self.limit(per_byte);
        if amount <= limit { Ok(()) } else { Err(OverBudget { limit, unit }) }
    }

    pub fn spend(&self, cost: Cost, amount: u64) -> Result<(), OverBudget> {
        let (per_byte, unit) = cost.rate();
        // Checked alone first, so that the total cannot overflow.
        self.check(amount, per_byte, unit)?;
        let before = self.spent[cost as usize].fetch_add(amount, Ordering::Relaxed);
        self.check(before + amount, per_byte, unit)
    }

    /// Charges for one sheet of `bytes`, decompressed. Sheets that share a part are each charged for it.
    pub fn spend_on_sheet(&self, bytes: u64, place: &Place) -> Result<()> {
        self.spend(Cost::UnpackedBytes, bytes.saturating_add(limits::EMPTY_SHEET_BYTES))
            .map_err(|excess| excess.at(place, "the unpacked size of the sheets up to this one", COPY_THE_PART))
    }
}
