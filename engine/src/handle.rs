//! Generational handles, and the struct-of-arrays tables that they address.

/// A slot and the generation that it had when it was handed out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    index: u32,
    generation: u32,
}

impl Key {
    pub fn row(self) -> usize {
        self.index as usize
    }

    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }
}

/// Tracks which rows of a table are in use. A row's generation is odd while it is in use.
#[derive(Default)]
pub struct Slots {
    generations: Vec<u32>,
    free: Vec<u32>,
}

impl Slots {
    pub fn claim(&mut self) -> Key {
        let index = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            self.generations.len() as u32 - 1
        });
        self.generations[index as usize] += 1;
        self.key(index as usize)
    }

    pub fn release(&mut self, row: usize) {
        assert!(self.in_use(row));
        self.generations[row] += 1;
        // A slot that has run out of generations retires, so a stale key never matches again.
        if self.generations[row] < u32::MAX - 1 {
            self.free.push(row as u32);
        }
    }

    pub fn key(&self, row: usize) -> Key {
        Key { index: row as u32, generation: self.generations[row] }
    }

    pub fn holds(&self, key: Key) -> bool {
        key.generation % 2 == 1 && self.generations.get(key.row()) == Some(&key.generation)
    }

    pub fn in_use(&self, row: usize) -> bool {
        self.generations[row] % 2 == 1
    }

    pub fn count(&self) -> usize {
        self.generations.len() - self.free.len()
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.generations.len()).filter(|&row| self.in_use(row))
    }
}

/// Declares a table with one `Vec` a column, and a handle type that addresses only that table.
/// Each column names the value that a new row starts with, and that a removed row returns to.
macro_rules! table {
    (
        $(#[$doc:meta])*
        $Table:ident by $Handle:ident {
            $($(#[$column_doc:meta])* $column:ident: $Type:ty = $default:expr,)+
        }
    ) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $Handle(pub $crate::handle::Key);

        impl $Handle {
            pub fn row(self) -> usize {
                self.0.row()
            }
        }

        $(#[$doc])*
        #[derive(Default)]
        pub struct $Table {
            pub slots: $crate::handle::Slots,
            $($(#[$column_doc])* pub $column: Vec<$Type>,)+
        }

        impl $Table {
            pub fn insert(&mut self) -> $Handle {
                let key = self.slots.claim();
                $(if key.row() == self.$column.len() {
                    self.$column.push($default);
                })+
                $Handle(key)
            }

            pub fn remove(&mut self, row: usize) {
                self.slots.release(row);
                $(self.$column[row] = $default;)+
            }

            /// The handle's row, or `None` if the row has been removed.
            #[allow(dead_code, reason = "some tables are reached only through their nodes")]
            pub fn find(&self, handle: $Handle) -> Option<usize> {
                self.slots.holds(handle.0).then_some(handle.row())
            }
        }
    };
}

pub(crate) use table;

#[cfg(test)]
mod tests {
    table! {
        Fruit by FruitId {
            pips: u32 = 5,
        }
    }

    #[test]
    fn a_reused_row_is_fresh_and_refuses_the_old_handle() {
        let mut fruit = Fruit::default();
        let apple = fruit.insert();
        fruit.pips[apple.row()] = 9;
        fruit.remove(apple.row());
        let pear = fruit.insert();
        assert_eq!((fruit.find(apple), fruit.find(pear)), (None, Some(apple.row())));
        assert_eq!((fruit.pips[pear.row()], fruit.find(FruitId::default())), (5, None));
    }
}
