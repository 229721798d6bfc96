//! A log of the rows of a table that have changed, so that a reader can redo just those.

use std::collections::VecDeque;

/// A reader that falls further behind than this many changes redoes every row.
const CAPACITY: usize = 1 << 16;

#[derive(Default)]
pub struct ChangeLog {
    /// The newest changes, oldest first. A row may appear many times.
    rows: VecDeque<u32>,
    revision: u64,
}

impl ChangeLog {
    /// The number of changes so far.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn note(&mut self, row: usize) {
        if self.rows.len() == CAPACITY {
            self.rows.pop_front();
        }
        self.rows.push_back(row as u32);
        self.revision += 1;
    }

    /// Notes a change that affects every row.
    pub fn note_all(&mut self) {
        self.rows.clear();
        self.revision += 1;
    }

    /// The rows that have changed since an earlier revision, or none if any row may have.
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = usize>> {
        let count = usize::try_from(self.revision.checked_sub(revision)?).ok()?;
        let first = self.rows.len().checked_sub(count)?;
        Some(self.rows.range(first..).map(|&row| row as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_gets_its_rows_unless_it_is_too_far_behind() {
        let mut log = ChangeLog::default();
        let since = |log: &ChangeLog, revision| log.since(revision).map(Vec::from_iter);
        [7, 3].into_iter().for_each(|row| log.note(row));
        assert_eq!([0, 1, 2].map(|old| since(&log, old)), [vec![7, 3], vec![3], vec![]].map(Some));
        log.note_all();
        log.note(5);
        assert_eq!([since(&log, 2), since(&log, 3)], [None, Some(vec![5])]);
        (0..CAPACITY).for_each(|row| log.note(row));
        assert_eq!([since(&log, 3), since(&log, 4)], [None, Some(Vec::from_iter(0..CAPACITY))]);
    }
}
