//! Questions about a shader's constants and entry points.

use crate::model::inputs::{Constant, ConstantValue, EntryPoint, Inputs};
use crate::refusal::choices;
use crate::{Error, Reader, Shader};

impl Shader {
    /// Its constants, overrides and entry points, under [its own variant](Self::variant). They are
    /// worked out when they are first asked for.
    pub fn inputs(&self) -> Result<&Inputs<'_>, Error> {
        if let Some(inputs) = &self.module().inputs {
            return Ok(inputs);
        }
        let read = || self.read_again(Reader::with_inputs);
        self.reading().with_inputs.get_or_init(read).as_ref().map_err(Error::clone)?.inputs()
    }

    /// The value of a `const`, a macro or an override. The variants that have it must agree.
    pub fn constant(&self, name: &str) -> Result<ConstantValue, Error> {
        let find = |shader: &Self| {
            let mut constants = shader.inputs()?.constants.iter();
            constants.find(|constant| constant.name == name).map(Constant::get).transpose()
        };
        self.agreed(&format!("`{name}`"), &find)?.ok_or_else(|| self.no_constant(name))
    }

    /// The workgroup size of the entry point of that name, or of the only one that has a size.
    pub fn workgroup_size(&self, entry: Option<&str>) -> Result<[u32; 3], Error> {
        let what = "with a workgroup size";
        let has_size = |entry: &EntryPoint<'_>| entry.workgroup_size.is_some();
        let find = |shader: &Self| {
            let found = shader.entry_point(entry, what, has_size)?;
            found.and_then(|found| found.workgroup_size.clone()).transpose()
        };
        let size = self.agreed("the workgroup's size", &find)?;
        size.ok_or_else(|| self.no_entry_point(entry, what, has_size))
    }

    /// The entry point of that name, or else the only one, among those that `fit`.
    #[doc(hidden)]
    pub fn entry_point(
        &self,
        name: Option<&str>,
        what: &str,
        fits: fn(&EntryPoint<'_>) -> bool,
    ) -> Result<Option<&EntryPoint<'_>>, Error> {
        let all = self.inputs()?.entry_points.iter();
        let found: Vec<_> =
            all.filter(|entry| fits(entry) && name.is_none_or(|name| entry.name == name)).collect();
        if found.len() < 2 {
            return Ok(found.first().copied());
        }
        let known = choices("", found.iter().map(|entry| entry.name));
        Err(Error::new(format!("there is more than one entry point {what}; {known}"))
            .in_file(self.name())
            .with_help(format!("choose one, as in `entry = \"{}\"`", found[0].name)))
    }

    /// The error for when [`Self::entry_point`] finds none.
    #[doc(hidden)]
    pub fn no_entry_point(
        &self,
        name: Option<&str>,
        what: &str,
        fits: fn(&EntryPoint<'_>) -> bool,
    ) -> Error {
        let all = self.inputs().map_or(&[][..], |inputs| &inputs.entry_points);
        let names = all.iter().filter(|entry| fits(entry)).map(|entry| entry.name);
        let message = match name {
            Some(name) => {
                format!("there is no entry point `{name}` {what}; {}", choices(name, names))
            }
            None => format!("there is no entry point {what}"),
        };
        Error::new(message).in_file(self.name())
    }

    /// The error for a constant that is not there.
    #[doc(hidden)]
    pub fn no_constant(&self, name: &str) -> Error {
        let all = self.inputs().map_or(&[][..], |inputs| &inputs.constants);
        let names = all.iter().filter(|it| it.value.is_ok()).map(|it| it.name);
        let message = format!("there is no constant `{name}`; {}", choices(name, names));
        let is_there = |inputs: &Inputs<'_>| inputs.constants.iter().any(|it| it.name == name);
        let help = match self.condition_where(&is_there) {
            Some(condition) => format!("it is declared only where `{condition}` is defined"),
            None if self.module().is_binary => {
                "SPIR-V keeps the names of specialization constants only; name the source, or a \
                 header that it includes"
                    .to_owned()
            }
            None => "correct the name, or name the file that declares it".to_owned(),
        };
        Error::new(message).in_file(self.name()).with_help(help)
    }

    /// The one answer of all variants that have one.
    fn agreed<T: PartialEq>(
        &self,
        what: &str,
        find: &dyn Fn(&Self) -> Result<Option<T>, Error>,
    ) -> Result<Option<T>, Error> {
        let mut first: Option<(&Self, T)> = None;
        for variant in [self].into_iter().chain(self.other_variants()?) {
            let found = find(variant)?;
            variant.check_slips(&|other| find(other).is_ok_and(|theirs| theirs != found))?;
            match (&first, found) {
                (None, found) => first = found.map(|found| (variant, found)),
                (Some((earlier, known)), Some(found)) if *known != found => {
                    return Err(earlier.differs_from(variant, &format!("{what} differs")));
                }
                _ => {}
            }
        }
        Ok(first.map(|(_, found)| found))
    }
}

impl Constant<'_> {
    /// The value, or an error that names the constant.
    #[doc(hidden)]
    pub fn get(&self) -> Result<ConstantValue, Error> {
        self.value.clone().map_err(|error| {
            let message = format!("the value of `{}` is not known: {}", self.name, error.message());
            let error = error.with_message(message);
            if error.location().is_some() { error } else { error.at_origin(self.origin) }
        })
    }
}
