//! A shader under each of the `[variants]` of `stridewise.toml`.

use crate::conditions::is_same;
use crate::{Error, Selector, Shader};

impl Shader {
    /// The variant of `stridewise.toml` that it was read under.
    pub fn variant(&self) -> Option<&str> {
        self.reading().variant.as_deref()
    }

    /// The shader under each variant of `stridewise.toml`, this one first. It is alone if there are
    /// none, or if one was picked.
    pub fn variants(&self) -> Result<Vec<Self>, Error> {
        let mut first = self.clone();
        first.spans_variants = false;
        Ok([first].into_iter().chain(self.other_variants()?.iter().cloned()).collect())
    }

    /// The variants that have the block, or the first if none has.
    #[doc(hidden)]
    pub fn variants_with(&self, selector: Selector<'_>) -> Result<Vec<Self>, Error> {
        let mut variants = self.variants()?;
        if variants.len() > 1 && variants.iter().any(|variant| variant.declares(selector)) {
            variants.retain(|variant| variant.declares(selector));
        } else {
            variants.truncate(1);
        }
        Ok(variants)
    }

    /// Refuses a shader one of whose blocks has another layout under another variant.
    #[doc(hidden)]
    pub fn check_variants_agree(&self) -> Result<(), Error> {
        if !self.spans_variants {
            return Ok(());
        }
        let variants = self.variants()?;
        let blocks = variants.iter().flat_map(Self::blocks);
        let selectors = blocks.map(|block| Selector::Name(block.variable.unwrap_or(block.name)));
        selectors.into_iter().try_for_each(|selector| self.variant_for(selector).map(drop))
    }

    pub(crate) fn other_variants(&self) -> Result<&[Self], Error> {
        if !self.spans_variants {
            return Ok(&[]);
        }
        let read = |name: &String| {
            self.read_again(|reader| reader.variant(name))
                .map_err(|error| error.under_variants(&[name]))
        };
        let reading = self.reading();
        let others =
            reading.others.get_or_init(|| reading.other_variants.iter().map(read).collect());
        others.as_deref().map_err(Error::clone)
    }

    /// The first variant that has the block, if all that have it give it one layout.
    #[doc(hidden)]
    pub fn variant_for(&self, selector: Selector<'_>) -> Result<&Self, Error> {
        if !self.spans_variants {
            return Ok(self);
        }
        let mut first: Option<(&Self, Vec<_>)> = None;
        for variant in [self].into_iter().chain(self.other_variants()?) {
            let found = variant.lookup(selector)?;
            match &first {
                _ if found.is_empty() => {}
                None => first = Some((variant, found)),
                Some((_, known))
                    if known
                        .iter()
                        .zip(&found)
                        .all(|(one, other)| is_same(one.layout, other.layout)) => {}
                Some((earlier, _)) => {
                    return Err(
                        earlier.differs_from(variant, &format!("the block {selector} differs"))
                    );
                }
            }
        }
        Ok(first.map_or(self, |(variant, _)| variant))
    }

    pub(crate) fn differs_from(&self, other: &Self, what: &str) -> Error {
        let [one, other] = [self, other].map(|shader| shader.variant().unwrap_or_default());
        Error::new(format!("{what} between the variants `{one}` and `{other}`"))
            .in_file(self.name())
            .with_help("pick one with `variant` or `--variant`")
    }
}
