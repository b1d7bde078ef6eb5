//! The shapes of scalars, vectors and matrices, and of the types that stand for another.

use super::model::{Access, Fault, Footprint, Host, Parts, Problem, Shape};
use crate::layout::{Align, Kind, Layout, LayoutError, Matrix};

impl Shape {
    /// A scalar, vector or matrix, held as a `Lane` or as plain arrays of them.
    pub(crate) const fn numbers<Lane, Mirror>(
        layout: &'static Result<Layout<'static>, LayoutError>,
        access: Access,
    ) -> Self {
        let layout = match layout {
            Ok(layout) => layout,
            Err(error) => return Self::faulty(Fault::of(Problem::Layout(*error)), Parts::Bytes),
        };
        let (lane_size, (columns, rows)) = (size_of::<Lane>(), sides(layout));
        let parts = Parts::Lanes { lane_size, column_stride: 0, is_array: true, memory: *layout };
        let mirror =
            Footprint { size: size_of::<Mirror>() as u64, align: align_of::<Mirror>() as u64 };
        let shape = Self {
            host: Host { access, ..Host::ELSEWHERE },
            mirror: Some(mirror),
            ..Self::new(layout, parts)
        };
        let is_plain = matches!(layout.kind, Kind::Scalar(_));
        Self { is_plain, ..shape.in_arrays(columns * rows * lane_size, rows * lane_size) }
    }

    /// The same vector or matrix in plain arrays of `size` bytes, with its columns `column_stride`
    /// bytes apart.
    pub(crate) const fn in_arrays(&self, size: usize, column_stride: usize) -> Self {
        let Parts::Lanes { lane_size, .. } = self.parts else { return *self };
        let (columns, rows) = sides(self.layout);
        let end = (columns - 1) * column_stride + rows * lane_size;
        assert!(end <= size, "the type is too small to hold its numbers");
        let (kind, memory_size, coincides) = match self.layout.kind {
            Kind::Matrix { matrix, stride } => {
                let (by_column, own) =
                    (Matrix { row_major: false, ..matrix }, column_stride as u64);
                let kind = Kind::Matrix { matrix: by_column, stride: own };
                (kind, size, !matrix.row_major && stride == own)
            }
            kind => (kind, end, true),
        };
        // A bool is one byte in Rust, and mostly four on the GPU.
        let is_widened = matches!(self.mirror, Some(mirror) if mirror.align > lane_size as u64);
        let is_full = columns * rows * lane_size == size;
        let coincides = coincides && !is_widened;
        let host = Host {
            size,
            access: self.host.access,
            coincides,
            is_dense: coincides && is_full && self.layout.size == size as u64,
            is_pod: is_full && matches!(self.host.access, Access::ReadWrite),
            memory: if is_widened { None } else { Some(self.layout) },
        };
        let Ok(align) = Align::new(lane_size as u64) else { unreachable!() };
        let memory = Layout { size: memory_size as u64, align, kind };
        let parts = Parts::Lanes { lane_size, column_stride, is_array: true, memory };
        Self { parts, host, is_plain: false, ..*self }
    }

    /// The same vector or matrix in a type of `size` bytes, which starts with its columns,
    /// `column_stride` bytes apart, and accepts zeros in the rest.
    pub(crate) const fn in_columns(&self, size: usize, column_stride: usize) -> Self {
        self.in_arrays(size, column_stride).in_own_type()
    }

    /// The same numbers in a type of `size` bytes whose author says that it holds them in order.
    /// That is taken on trust only to compare them, so it is still moved by its conversions.
    pub const fn declared(&self, size: usize) -> Self {
        let shape = self.in_columns(size, size / sides(self.layout).0);
        let host = Host { access: Access::None, is_dense: false, is_pod: false, ..shape.host };
        Self { host, ..shape }
    }

    /// The same integer in the newtype of `bitflags!`, which takes `size` bytes.
    pub const fn flags(&self, size: usize) -> Self {
        if size == self.host.size { self.declared(size) } else { self.indirect() }
    }

    /// The same matrix in an array of vectors that have the shape `column`.
    pub(crate) const fn of_columns(&self, column: &Self) -> Self {
        let size = sides(self.layout).0 * column.host.size;
        match column.host {
            Host { memory: None, .. } => self.indirect(),
            Host { access: Access::None, .. } => self.declared(size),
            _ => self.in_columns(size, column.host.size),
        }
    }

    /// The same layout, for a type that converts to the value.
    pub const fn indirect(&self) -> Self {
        Self { is_plain: false, ..self.behind_pointer().in_own_type() }
    }

    /// The same layout, for a type that points to the value.
    pub(crate) const fn behind_pointer(&self) -> Self {
        let is_plain = self.is_plain && matches!(self.parts, Parts::Elements(_));
        Self { host: Host::ELSEWHERE, is_plain, owner: None, ..*self }
    }

    const fn in_own_type(mut self) -> Self {
        if let Parts::Lanes { is_array, .. } = &mut self.parts {
            *is_array = false;
        }
        self
    }

    /// A fieldless enum of `size` bytes, whose `repr` has this shape.
    pub const fn enumeration(
        &self,
        size: usize,
        name: &'static str,
        values: &'static [i64],
    ) -> Self {
        assert!(size == self.host.size);
        let host = Host { access: Access::Write, is_pod: false, ..self.host };
        Self { parts: Parts::Enum { name, values }, host, has_enum: true, is_plain: false, ..*self }
    }
}

/// The columns and rows of a scalar, vector or matrix.
const fn sides(layout: &Layout<'_>) -> (usize, usize) {
    match layout.kind {
        Kind::Matrix { matrix, .. } => (matrix.columns as usize, matrix.rows as usize),
        Kind::Vector { len, .. } => (1, len as usize),
        _ => (1, 1),
    }
}
