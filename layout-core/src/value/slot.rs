//! Gets and sets by path, with a Rust type for the value alone.
//!
//! Every vector and matrix type can already be written under `Scalar` rules. So a value is packed
//! that way, and its numbers are then copied to where the shader has them.

use alloc::string::{String, ToString};
use alloc::{format, vec};
use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use super::error::{Error, ErrorKind};
use super::locate::too_short;
use super::schema::Schema;
use crate::bytes::Part;
use crate::layout::{Component, Kind, Layout};
use crate::place::{Contents, Format, Piece, Place};
use crate::{FromGpu, Gpu, Scalar};

/// A path that has been resolved, and checked to hold a `T`. It borrows nothing, so it can be kept
/// for as long as the layout stays the same.
pub struct Slot<T> {
    range: Range<usize>,
    grid: Grid,
    /// Whether the numbers lie as they do when packed, with no gap.
    is_packed: bool,
    path: String,
    value: PhantomData<fn(T) -> T>,
}

impl Schema<'_> {
    /// Resolves `path` once. `T` is a number, vector or matrix, or an array of them.
    pub fn slot<T: Gpu<Scalar>>(&self, path: &str) -> Result<Slot<T>, Error> {
        let (place, found) = self.resolve(path)?;
        let path = found.to_string();
        let fitting = Grid::of(place).zip(Grid::of(Place::new(Slot::<T>::PACKED)));
        let Some((grid, packed)) = fitting.filter(|(grid, packed)| grid.takes(packed)) else {
            return Err(self.wrong_type(place, path, Slot::<T>::PACKED, type_name::<T>()));
        };
        let [start, end] =
            [place.offset, place.end()].map(|at| at.try_into().unwrap_or(usize::MAX));
        let is_packed = (grid.strides, grid.format) == (packed.strides, packed.format);
        Ok(Slot { range: start..end, grid, is_packed, path, value: PhantomData })
    }

    /// Reads the value at `path`.
    pub fn get<T: FromGpu<Scalar>>(&self, bytes: &[u8], path: &str) -> Result<T, Error> {
        self.slot(path)?.get(bytes)
    }

    /// Writes `value` at `path`, and returns the bytes that changed.
    pub fn set<T: Gpu<Scalar>>(
        &self,
        bytes: &mut [u8],
        path: &str,
        value: &T,
    ) -> Result<Range<usize>, Error> {
        self.slot(path)?.set(bytes, value)
    }

    fn wrong_type(&self, place: Place<'_>, path: String, given: &Layout<'_>, rust: &str) -> Error {
        let advice = match (Grid::of(place), Grid::of(Place::new(given))) {
            (None, _) => "; name a number, vector or matrix in it",
            (Some(wanted), Some(given))
                if wanted.lens == given.lens
                    && wanted.format.component != given.format.component
                    && matches!(given.format.component, Component::F64 | Component::I32) =>
            {
                "; a literal needs its suffix, as in `1.0_f32` or `1_u32`"
            }
            _ => "",
        };
        let (wanted, given) = (place.type_name(self.language), given.type_name(self.language));
        let text = if given.as_str() == rust {
            format!("it is `{wanted}` in the shader, but `{rust}` in Rust{advice}")
        } else {
            format!("it is `{wanted}` in the shader, but Rust's `{rust}` is `{given}`{advice}")
        };
        Error::new(ErrorKind::WrongType, path, text)
    }
}

impl<T: Gpu<Scalar>> Slot<T> {
    const PACKED: &'static Layout<'static> = Part::<Scalar>::unverified::<T>().layout();

    /// The bytes that [`set`](Self::set) writes within.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Writes `value` into the `bytes` of the whole block, and returns those that changed. Padding
    /// between its numbers stays as it is.
    #[inline]
    pub fn set(&self, bytes: &mut [u8], value: &T) -> Result<Range<usize>, Error> {
        let size = bytes.len();
        let Some(target) = bytes.get_mut(self.range()) else { return Err(self.too_short(size)) };
        let pack = |packed: &mut [u8]| {
            let written = Part::<Scalar>::unverified::<T>().write(value, packed);
            debug_assert!(written.is_ok(), "the type and the size were checked");
        };
        if self.is_packed {
            pack(target);
        } else {
            Self::with_scratch(|packed| {
                pack(packed);
                self.each_run(|at, from, len| {
                    target[at..][..len].copy_from_slice(&packed[from..][..len]);
                });
            });
        }
        Ok(self.range())
    }

    /// Reads the value from the `bytes` of the whole block.
    #[inline]
    pub fn get(&self, bytes: &[u8]) -> Result<T, Error>
    where
        T: FromGpu<Scalar>,
    {
        let Some(source) = bytes.get(self.range()) else { return Err(self.too_short(bytes.len())) };
        let unpack = |packed: &[u8]| {
            let value = Part::<Scalar>::unverified::<T>().read(packed);
            value.map_err(|error| Error::new(ErrorKind::OutOfRange, &self.path, error.to_string()))
        };
        if self.is_packed {
            return unpack(source);
        }
        Self::with_scratch(|packed| {
            self.each_run(|at, to, len| packed[to..][..len].copy_from_slice(&source[at..][..len]));
            unpack(packed)
        })
    }

    #[inline(always)]
    fn with_scratch<V>(work: impl FnOnce(&mut [u8]) -> V) -> V {
        const LARGEST_MATRIX: usize = 128;
        let size = const { Self::PACKED.size as usize };
        if size <= LARGEST_MATRIX {
            work(&mut [0; LARGEST_MATRIX][..size])
        } else {
            work(&mut vec![0; size])
        }
    }

    /// Gives `copy` each run's offset here, its offset when packed, and its length. The lengths
    /// are constants, so that the loops unroll.
    #[inline(always)]
    fn each_run(&self, mut copy: impl FnMut(usize, usize, usize)) {
        let Some(packed) = (const { Grid::of(Place::new(Self::PACKED)) }) else { return };
        let [.., count] = packed.lens;
        let size = packed.format.size as usize;
        let (here, there) = (self.grid.strides, packed.strides);
        let is_bool = matches!(packed.format.component, Component::Bool);
        for i in 0..packed.lens[0] {
            for j in 0..packed.lens[1] {
                for k in 0..packed.lens[2] {
                    let [at, from] = [here, there].map(|by| i * by[0] + j * by[1] + k * by[2]);
                    if here[3] == size && there[3] == size && !is_bool {
                        copy(at, from, count * size);
                        continue;
                    }
                    // A bool of one byte is the first of a packed bool's four.
                    let len = if is_bool { self.grid.format.size as usize } else { size };
                    (0..count).for_each(|l| copy(at + l * here[3], from + l * there[3], len));
                }
            }
        }
    }

    #[cold]
    fn too_short(&self, size: usize) -> Error {
        let range = self.range.start as u64..self.range.end as u64;
        Error::new(ErrorKind::TooShort, &self.path, too_short(range, size as u64))
    }
}

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        Self { range: self.range.clone(), path: self.path.clone(), ..*self }
    }
}

impl<T> fmt::Debug for Slot<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Slot")
            .field("path", &self.path)
            .field("range", &self.range)
            .finish()
    }
}

/// Numbers of one type, in up to four dimensions. The innermost is last.
#[derive(Clone, Copy)]
struct Grid {
    format: Format,
    dimensions: usize,
    /// How many of the dimensions belong to a vector or a matrix.
    built_in: usize,
    lens: [usize; 4],
    strides: [usize; 4],
}

impl Grid {
    const fn of(mut place: Place<'_>) -> Option<Self> {
        let (mut lens, mut strides, mut dimensions, mut built_in) = ([1; 4], [0; 4], 0, 0);
        loop {
            let list = match place.contents() {
                Contents::Number(format) => {
                    return Some(Self { format, dimensions, built_in, lens, strides });
                }
                Contents::List(list) if dimensions < 4 => list,
                _ => return None,
            };
            let Some(len) = list.len else { return None };
            lens = [lens[1], lens[2], lens[3], len as usize];
            strides = [strides[1], strides[2], strides[3], list.stride as usize];
            dimensions += 1;
            if !matches!((place.layout.kind, place.piece), (Kind::Array { .. }, Piece::Whole)) {
                built_in += 1;
            }
            place = list.first;
        }
    }

    /// A plain array may stand for a vector or a matrix, but not the other way round.
    fn takes(&self, given: &Self) -> bool {
        (self.format.component, self.dimensions, self.lens)
            == (given.format.component, given.dimensions, given.lens)
            && self.built_in >= given.built_in
    }
}
