//! Rows that are written once, however many tables have the same.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Pool<'c, T: ?Sized, Place> {
    /// Tables that inherit an entry share its parts, and a large lookup is slow to hash.
    by_address: FxHashMap<*const T, Place>,
    by_value: FxHashMap<&'c T, Place>,
}

impl<T: ?Sized, Place> Default for Pool<'_, T, Place> {
    fn default() -> Self {
        Self { by_address: FxHashMap::default(), by_value: FxHashMap::default() }
    }
}

impl<'c, T: ?Sized + Eq + Hash, Place: Copy> Pool<'c, T, Place> {
    pub fn find(&mut self, value: &'c T) -> Option<Place> {
        if let Some(&place) = self.by_address.get(&std::ptr::from_ref(value)) {
            return Some(place);
        }
        let place = *self.by_value.get(value)?;
        self.by_address.insert(value, place);
        Some(place)
    }

    pub fn keep(&mut self, value: &'c T, place: Place) -> Place {
        self.by_value.insert(value, place);
        place
    }
}
