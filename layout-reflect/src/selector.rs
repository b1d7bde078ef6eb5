//! How a user names a block.

use std::fmt;

/// Which block of a shader is meant. A `&str` converts to a name, and `(set, binding)` to a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector<'a> {
    /// The name of a block's type or of its variable.
    Name(&'a str),
    /// Where the block is bound.
    Binding {
        /// The descriptor set or bind group.
        set: u32,
        /// The binding within it.
        binding: u32,
    },
}

impl<'a> From<&'a str> for Selector<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<(u32, u32)> for Selector<'_> {
    fn from((set, binding): (u32, u32)) -> Self {
        Self::Binding { set, binding }
    }
}

/// What follows "a block" in a message: ``named `Lights` `` or `at set 0 binding 1`.
impl fmt::Display for Selector<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(formatter, "named `{name}`"),
            Self::Binding { set, binding } => write!(formatter, "at set {set} binding {binding}"),
        }
    }
}

/// What a block can be selected by.
#[derive(Clone, Copy)]
pub(crate) struct Identity<'a> {
    pub name: &'a str,
    pub variable: Option<&'a str>,
    pub set: Option<u32>,
    pub binding: Option<u32>,
}

impl Identity<'_> {
    /// Lower is better: a type's name wins over another block's variable.
    pub(crate) fn rank(&self, selector: Selector<'_>) -> Option<u8> {
        match selector {
            Selector::Name("") => None,
            Selector::Name(name) if self.name == name => Some(0),
            Selector::Name(name) if self.variable == Some(name) => Some(1),
            Selector::Name(name) => is_path_to(self.name, name).then_some(2),
            Selector::Binding { set, binding } => {
                (self.set.unwrap_or(0) == set && self.binding == Some(binding)).then_some(0)
            }
        }
    }

    pub(crate) fn describe(&self) -> String {
        let name =
            [self.name, self.variable.unwrap_or("")].into_iter().find(|name| !name.is_empty());
        match (name, self.binding) {
            (Some(name), _) => format!("`{name}`"),
            (None, Some(binding)) => format!("set {} binding {binding}", self.set.unwrap_or(0)),
            (None, None) => "one without a name or binding".to_owned(),
        }
    }
}

/// rust-gpu names a struct by its whole path, and WESL's modules qualify names in the same way.
pub(crate) fn is_path_to(path: &str, name: &str) -> bool {
    path.strip_suffix(name).is_some_and(|module| module.ends_with("::") && !module.contains('<'))
}
