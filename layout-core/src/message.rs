//! Text that can be built during const evaluation, so that a compile error and a run-time error
//! share one wording.

use core::fmt;

/// Appends strings, numbers, layouts and other messages to a [`Message`].
macro_rules! say {
    ($message:expr, $($piece:expr),+ $(,)?) => {{
        $($crate::message::Piece($piece).append_to(&mut $message);)+
    }};
}

/// A new [`Message`] made of the pieces that `say!` takes.
macro_rules! message {
    ($($piece:expr),+ $(,)?) => {{
        let mut message = <$crate::Message>::new();
        say!(message, $($piece),+);
        message
    }};
}

/// `?` for const functions.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

const ELLIPSIS: &str = "...";

/// A text of at most `CAPACITY` bytes, built without allocation. A longer one ends in `...`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Message<const CAPACITY: usize = 1024> {
    bytes: [u8; CAPACITY],
    len: usize,
    is_cut: bool,
}

impl<const CAPACITY: usize> Message<CAPACITY> {
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; CAPACITY], len: 0, is_cut: false }
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The text.
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }

    /// Panics with the text, which in a constant is a compile error at the caller.
    #[track_caller]
    pub(crate) const fn raise(&self) -> ! {
        panic!("{}", self.as_str())
    }

    const fn push(&mut self, text: &str) {
        if self.is_cut {
            return;
        }
        let mut room = CAPACITY - ELLIPSIS.len() - self.len;
        if text.len() <= room {
            return self.push_bytes(text.as_bytes());
        }
        while !text.is_char_boundary(room) {
            room -= 1;
        }
        self.push_bytes(text.as_bytes().split_at(room).0);
        self.push_bytes(ELLIPSIS.as_bytes());
        self.is_cut = true;
    }

    const fn push_bytes(&mut self, bytes: &[u8]) {
        let free = self.bytes.split_at_mut(self.len).1;
        free.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
        self.len += bytes.len();
    }

    const fn push_number(&mut self, number: u64) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        let digit = "0123456789".split_at((number % 10) as usize).1;
        self.push(digit.split_at(1).0);
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

/// Chooses how to print a value by its type, since const functions cannot call trait methods.
pub(crate) struct Piece<T>(pub T);

impl Piece<&str> {
    pub(crate) const fn append_to<const N: usize>(self, message: &mut Message<N>) {
        message.push(self.0);
    }
}

impl Piece<Message> {
    pub(crate) const fn append_to<const N: usize>(self, message: &mut Message<N>) {
        message.push(self.0.as_str());
    }
}

impl Piece<u64> {
    pub(crate) const fn append_to<const N: usize>(self, message: &mut Message<N>) {
        message.push_number(self.0);
    }
}

#[cfg(feature = "constants")]
impl Piece<i128> {
    /// It is the value of an integer of at most 64 bits.
    pub(crate) const fn append_to<const N: usize>(self, message: &mut Message<N>) {
        message.push(if self.0 < 0 { "-" } else { "" });
        message.push_number(self.0.unsigned_abs() as u64);
    }
}

/// `==` for const functions.
#[inline]
pub(crate) const fn is_same_text(left: &str, right: &str) -> bool {
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    if left.len() != right.len() {
        return false;
    }
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        if *a != *b {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    true
}
