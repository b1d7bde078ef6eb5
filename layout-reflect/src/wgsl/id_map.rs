//! A value for each of some declarations. Their ids count up from zero, so this needs no hashing,
//! and is much quicker to compile than a `HashMap` for each type of value.

use std::ops::Index;

use super::syntax::DeclarationId;

pub(super) struct IdMap<T>(Vec<Option<T>>);

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> IdMap<T> {
    pub fn get(&self, id: DeclarationId) -> Option<&T> {
        self.0.get(id)?.as_ref()
    }

    /// The place of the value of `id`.
    pub fn slot(&mut self, id: DeclarationId) -> &mut Option<T> {
        while self.0.len() <= id {
            self.0.push(None);
        }
        &mut self.0[id]
    }

    /// In ascending order of ids.
    pub fn iter(&self) -> impl Iterator<Item = (DeclarationId, &T)> {
        self.0.iter().enumerate().filter_map(|(id, value)| Some((id, value.as_ref()?)))
    }
}

impl<T> Index<DeclarationId> for IdMap<T> {
    type Output = T;

    fn index(&self, id: DeclarationId) -> &T {
        self.get(id).expect("it was put in")
    }
}
