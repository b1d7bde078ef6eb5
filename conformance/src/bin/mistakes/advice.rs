//! Edits the Rust side as the words of an error say. Like a user, it looks at the shader only for
//! what the words point to: a member's type, or the order and offsets of all.

use fastrand::Rng;
use stridewise_core::layout::Layout;
use stridewise_reflect::Shader;

use crate::model::{Component, Field, Matrix, Pair, Record, Spelling, Style, Type, folded};
use crate::{Fallible, translate};

pub fn follow(pair: &mut Pair, shader: &Shader, error: &str) -> Fallible<()> {
    let (statement, advice) = error.split_once("; ").ok_or("it has no advice")?;
    let advice = advice.split(" (").next().unwrap_or(advice);
    let before = pair.clone();
    let layout = translate::compiled(&before, shader).0;
    let mut editor =
        Editor { pair, before: &before, layout, statement, path: quoted(statement, 0)? };
    advice.split(", and ").try_for_each(|clause| editor.apply(clause))
}

/// The text in the nth pair of backticks.
fn quoted(text: &str, index: usize) -> Fallible<&str> {
    Ok(text.split('`').nth(2 * index + 1).ok_or_else(|| format!("too few names in: {text}"))?)
}

fn number_after(text: &str, word: &str) -> Fallible<u64> {
    let rest = text.split_once(word).ok_or_else(|| format!("no `{word}` in: {text}"))?.1;
    Ok(rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default().parse()?)
}

struct Editor<'a> {
    pair: &'a mut Pair,
    before: &'a Pair,
    layout: &'a Layout<'a>,
    statement: &'a str,
    /// What the error is about.
    path: &'a str,
}

impl<'a> Editor<'a> {
    fn apply(&mut self, clause: &str) -> Fallible<()> {
        let starts = |words: &str| clause.starts_with(words);
        let bytes =
            || if clause.contains("no padding") { Ok(0) } else { number_after(clause, " ") };
        let resized = |old: u64| -> Fallible<u64> {
            match clause.split(' ').next() {
                Some("add") => Ok(old + bytes()?),
                Some("remove") => {
                    Ok(old.checked_sub(bytes()?).ok_or("there is not so much padding")?)
                }
                _ => bytes(),
            }
        };
        if clause.contains("`#[derive(") {
            self.pair.derive = quoted(clause, 0)?
                .trim_start_matches("#[derive(")
                .trim_end_matches(")]")
                .to_owned();
        } else if clause.contains("`#[layout(relaxed)]`") {
            self.holder(self.path)?.is_relaxed = true;
        } else if starts("add it ") {
            self.add(clause)?;
        } else if starts("put the fields") {
            self.reorder()?;
        } else if starts("pad them") {
        } else if starts("remove the field") || starts("remove `") && !clause.contains("row_major")
        {
            let path =
                if starts("remove `") { self.subject(clause)? } else { self.path.to_owned() };
            self.holder(&path)?.write_out();
            let (record, index) = self.place(&path)?;
            let removed = record.fields.remove(index);
            *record.fields.get_mut(index).map_or(&mut record.tail, |next| &mut next.gap) +=
                removed.gap;
        } else if starts("mark it `#[layout(padding)]`") {
            let pads_columns = self.pair.pads_columns();
            self.holder(self.path)?.write_out();
            let (record, index) = self.place(self.path)?;
            let removed = record.fields.remove(index);
            let size = removed.gap + removed.ty.size(pads_columns);
            *record.fields.get_mut(index).map_or(&mut record.tail, |next| &mut next.gap) += size;
        } else if starts("rename the field") {
            self.field(self.path)?.name = quoted(self.statement, 1)?.to_owned();
        } else if starts("name it ") {
            self.retype(self.path, clause)?;
            self.field(self.path)?.name = quoted(clause, 0)?.to_owned();
        } else if starts("give both arrays one length") {
            let len = number_after(self.statement.split(", but ").nth(1).unwrap_or_default(), "[")?;
            let Type::Array(_, own, _) = &mut self.field(self.path)?.ty else {
                return Err("no array".into());
            };
            *own = len;
        } else if clause.contains("`#[layout(row_major)]`") {
            let field = self.field(self.path)?;
            let Type::Matrix(matrix) = field.ty.innermost_mut() else {
                return Err("no matrix".into());
            };
            matrix.row_major = starts("add");
        } else if starts("make `") {
            self.retype(&self.subject(clause)?, clause)?;
        } else if clause.contains("make ") {
            self.retype(self.path, clause)?;
        } else if clause.contains("padding at the end of") {
            let record = self.pair.rust.named(quoted(clause, 0)?).ok_or("no such struct")?;
            *record.last_tail() = resized(*record.last_tail())?;
        } else if clause.contains("padding before") {
            let (path, is_exact) = (self.subject(clause)?, starts("leave"));
            self.pad_before(&path, resized, is_exact)?;
        } else if starts("remove the `align` attribute that pads") {
            let record = self.pair.rust.named(quoted(clause, 1)?).ok_or("no such struct")?;
            record.fields.iter_mut().for_each(|field| field.align = None);
        } else {
            self.set_attribute(clause)?;
        }
        Ok(())
    }

    fn set_attribute(&mut self, clause: &str) -> Fallible<()> {
        let field = self.field(&self.subject(clause)?)?;
        let slots =
            [("offset", &mut field.offset), ("align", &mut field.align), ("size", &mut field.size)];
        let found = slots.into_iter().find(|(name, _)| {
            clause.contains(&format!("({name}")) || clause.contains(&format!("`{name}`"))
        });
        let (name, slot) = found.ok_or_else(|| format!("unknown advice: {clause}"))?;
        *slot = if clause.starts_with("remove") {
            slot.ok_or("there is no such attribute")?;
            None
        } else {
            Some(
                number_after(clause, &format!("({name} = "))
                    .or_else(|_| number_after(clause, &format!("({name}(")))?,
            )
        };
        Ok(())
    }

    /// The path of the field that a clause names, or else of the error's own.
    fn subject(&self, clause: &str) -> Fallible<String> {
        let is_name = |word: &&str| {
            word.starts_with(['P', 's', '_']) && *word != "size"
                || ["added", "renamed"].contains(word)
        };
        let Some(name) = clause.split('`').skip(1).step_by(2).find(is_name) else {
            return Ok(self.path.to_owned());
        };
        let is_about_holder = ["stride of", " takes ", "has no field"]
            .iter()
            .any(|words| self.statement.contains(words));
        Ok(match self.path.rsplit_once('.') {
            _ if name.contains('.') => name.to_owned(),
            Some((holder, _)) if !is_about_holder => format!("{holder}.{name}"),
            _ => format!("{}.{name}", self.path),
        })
    }

    /// The struct that `path` leads to.
    fn record(&mut self, path: &str) -> Fallible<&mut Record> {
        if !path.contains('.') {
            return Ok(&mut self.pair.rust);
        }
        match self.field(path)?.ty.innermost_mut() {
            Type::Struct(record) => Ok(record),
            _ => Err(format!("{path} is no struct").into()),
        }
    }

    fn holder(&mut self, path: &str) -> Fallible<&mut Record> {
        self.record(path.rsplit_once('.').ok_or("no field")?.0)
    }

    /// The struct that really declares the field, which may be a flattened one, and its index there.
    fn place(&mut self, path: &str) -> Fallible<(&mut Record, usize)> {
        let name = folded(
            path.rsplit('.')
                .next()
                .unwrap_or(path)
                .trim_end_matches("[]")
                .trim_start_matches("_padding "),
        );
        let holder = self.holder(path)?;
        let position =
            |record: &Record| record.fields.iter().position(|field| folded(&field.name) == name);
        let record = match position(holder) {
            Some(_) => holder,
            None => holder.group().ok_or_else(|| format!("no field {path}"))?,
        };
        let index = position(record).ok_or_else(|| format!("no field {path}"))?;
        Ok((record, index))
    }

    fn field(&mut self, path: &str) -> Fallible<&mut Field> {
        self.place(path).map(|(record, index)| &mut record.fields[index])
    }

    /// The shader's struct at `path`.
    fn theirs(&self, path: &str) -> Fallible<&'a Layout<'a>> {
        path.split('.').skip(1).try_fold(self.layout, |layout, name| {
            let name = folded(name.trim_end_matches("[]"));
            let member = layout.members().iter().find(|member| folded(member.name) == name);
            Ok(member.ok_or("the shader has no such member")?.layout.innermost())
        })
    }

    /// The padding before a field includes any at the end of a struct just before it.
    fn pad_before(
        &mut self,
        path: &str,
        resized: impl Fn(u64) -> Fallible<u64>,
        is_exact: bool,
    ) -> Fallible<()> {
        self.holder(path)?.write_out();
        let (record, index) = self.place(path)?;
        let mut old = record.fields[index].gap;
        let mut previous = record.fields[..index].last_mut();
        while let Some(Field { ty: Type::Struct(inner), .. }) = previous {
            old += std::mem::take(&mut inner.tail);
            previous = inner.fields.last_mut();
        }
        record.fields[index].gap = resized(if is_exact { 0 } else { old })?;
        Ok(())
    }

    fn add(&mut self, clause: &str) -> Fallible<()> {
        let name = quoted(self.statement, 1)?;
        let member = self.theirs(self.path)?.members().iter().find(|member| member.name == name);
        let member = member.ok_or("no such member")?;
        let mut field = translate::field(self.before, member, false, &mut Rng::with_seed(0));
        if clause.starts_with("add it at that offset") {
            return self.add_in_padding(field, member.offset);
        }
        field.offset = number_after(clause, "(offset = ").ok();
        field.gap = number_after(clause, ", after ").unwrap_or(0);
        let record = self.record(self.path)?;
        record.write_out();
        let index = match quoted(clause, 0) {
            Ok(next) if !clause.starts_with("add it at the end") => {
                let next = folded(next.trim_start_matches("_padding "));
                record
                    .fields
                    .iter()
                    .position(|field| folded(&field.name) == next)
                    .ok_or("no such field")?
            }
            _ => record.fields.len(),
        };
        let replaced = usize::from(clause.starts_with("add it in place of"));
        record.fields.splice(index..index + replaced, [field]);
        Ok(())
    }

    fn add_in_padding(&mut self, mut field: Field, offset: u64) -> Fallible<()> {
        let pads_columns = self.pair.pads_columns();
        let record = self.record(self.path)?;
        record.write_out();
        let (mut index, mut end) = (0, 0);
        while let Some(next) = record.fields.get(index).filter(|next| end + next.gap < offset) {
            (index, end) = (index + 1, end + next.gap + next.ty.size(pads_columns));
        }
        field.gap = offset.checked_sub(end).ok_or("a field is there")?;
        let rest = record.fields.get_mut(index).map_or(&mut record.tail, |next| &mut next.gap);
        let taken = field.gap + field.ty.size(pads_columns);
        *rest = rest.checked_sub(taken).ok_or("there is less padding")?;
        record.fields.insert(index, field);
        Ok(())
    }

    fn reorder(&mut self) -> Fallible<()> {
        let holder = self.path.rsplit_once('.').ok_or("no field")?.0;
        let (members, pair) = (self.theirs(holder)?.members(), self.before);
        let record = self.record(holder)?;
        record.write_out();
        let size = Type::Struct(record.clone()).size(pair.pads_columns());
        let position = |field: &Field| {
            let name = folded(&field.name.replace("spare", "_pad"));
            members.iter().position(|member| folded(member.name) == name)
        };
        record.fields.sort_by_key(position);
        if pair.style == Style::Pod {
            let mut end = 0;
            for field in &mut record.fields {
                let offset = members[position(field).ok_or("no such member")?].offset;
                field.gap = offset.checked_sub(end).ok_or("the fields overlap")?;
                end = offset + field.ty.size(pair.pads_columns());
            }
            record.tail = size.saturating_sub(end);
        }
        Ok(())
    }

    fn retype(&mut self, path: &str, clause: &str) -> Fallible<()> {
        let words = clause.rsplit_once("make ").ok_or("no type")?.1;
        let words = ["it ", "the field "].iter().find_map(|start| words.strip_prefix(start));
        let words = words.or_else(|| Some(clause.split_once("` ")?.1)).ok_or("no type")?;
        let ty = self.described(words, path)?;
        let spelling = match self.before.style {
            _ if words.contains("#[layout(array)]") => Spelling::Numbers,
            Style::Encase => Spelling::Glam,
            _ => Spelling::Marked,
        };
        let field = self.field(path)?;
        (field.ty, field.spelling) = (ty, spelling);
        Ok(())
    }

    /// The type that the words describe.
    fn described(&self, words: &str, path: &str) -> Fallible<Type> {
        let pads_columns = self.before.pads_columns();
        if let Some((array, element)) = words.split_once(", each element ") {
            let (element, stride) = match element.rsplit_once(", each element padded to ") {
                Some((element, rest)) => (element, Some(number_after(&format!(" {rest}"), " ")?)),
                None => (element, None),
            };
            let element = self.described(element, path)?;
            let padding = stride.map_or(0, |stride| stride - element.size(pads_columns));
            return Ok(translate::array(element, number_after(array, "an array of ")?, padding));
        }
        if words.starts_with("a derived struct") {
            let record =
                translate::record(self.before, self.theirs(path)?, false, &mut Rng::with_seed(0));
            return Ok(Type::Struct(record));
        }
        let components =
            [("`f32`", Component::F32), ("`i32`", Component::I32), ("`u32`", Component::U32)];
        let component =
            components.iter().find(|(name, _)| words.contains(name)).ok_or("no number")?.1;
        if words.starts_with("a vector") {
            return Ok(Type::Vector(component, number_after(words, "vector of ")?));
        }
        let (count, len, is_matrix) = match number_after(words, "matrix with ") {
            Ok(columns) => (columns, number_after(words, "columns of ")?, true),
            _ if words.contains("rows of") => {
                (number_after(words, "its ")?, number_after(words, "rows of ")?, false)
            }
            _ => return Ok(Type::Scalar(component)),
        };
        let row_major = words.contains("`row_major`");
        let matrix = Type::Matrix(Matrix { component, columns: count, rows: len, row_major });
        let stride = number_after(words, " padded to ").unwrap_or(4 * len);
        if is_matrix
            && (self.before.style != Style::Pod || matrix.size(pads_columns) == count * stride)
        {
            return Ok(matrix);
        }
        Ok(translate::array(Type::Vector(component, len), count, stride - 4 * len))
    }
}

impl Record {
    fn group(&mut self) -> Option<&mut Self> {
        match &mut self.fields.iter_mut().find(|field| field.is_flattened)?.ty {
            Type::Struct(inner) => Some(inner),
            _ => None,
        }
    }

    /// Puts a flattened struct's fields in its place, so that an edit can reach across its ends.
    fn write_out(&mut self) {
        let Some(index) = self.fields.iter().position(|field| field.is_flattened) else { return };
        let Field { ty: Type::Struct(mut inner), gap, .. } = self.fields.remove(index) else {
            return;
        };
        *self.fields.get_mut(index).map_or(&mut self.tail, |next| &mut next.gap) += inner.tail;
        inner.fields[0].gap += gap;
        self.fields.splice(index..index, inner.fields);
    }

    /// All the padding after its last number, gathered at its own end.
    fn last_tail(&mut self) -> &mut u64 {
        if let Some(Field { ty: Type::Struct(inner), .. }) = self.fields.last_mut() {
            self.tail += std::mem::take(inner.last_tail());
        }
        &mut self.tail
    }
}
