//! The module that the page's worker calls. A request and its answer are JSON, and
//! `page/engine/protocol.ts` has the same types.
//!
//! The worker fills one [`buffer`] for each new file and one for the request, and then calls
//! [`answer`]. It only touches memory between calls, when no Rust code is running.

mod code;
mod comparison;
mod layout;
mod length;
mod places;
mod reading;
mod report;
mod request;
mod values;

use std::cell::RefCell;

use stridewise_reflect::Error;

use crate::reading::Reading;
use crate::request::{Question, Request, Store};

#[derive(Default)]
struct Session {
    inbox: Vec<Vec<u8>>,
    store: Store,
    answer: Vec<u8>,
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
}

/// Adds a buffer of `len` bytes for the caller to fill.
// SAFETY: no other symbol of the module has this name, or those of the two functions below.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(len: usize) -> *mut u8 {
    SESSION.with_borrow_mut(|session| {
        session.inbox.push(vec![0; len]);
        session.inbox.last_mut().expect("one was just added").as_mut_ptr()
    })
}

/// Answers the request in the last buffer. The answer lasts until the next call.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> *const u8 {
    SESSION.with_borrow_mut(|Session { inbox, store, answer }| {
        let request = inbox.pop().unwrap_or_default();
        let request: Request = serde_json::from_slice(&request).expect("the page sends a request");
        store.extend(request.uploads.iter().copied().zip(inbox.drain(..)));
        store.retain(|id, _| request.uses(*id));
        *answer = respond(&request, store).expect("an answer has only text for keys");
        answer.as_ptr()
    })
}

/// The bytes of the last answer.
#[unsafe(no_mangle)]
pub extern "C" fn answer_len() -> usize {
    SESSION.with_borrow(|session| session.answer.len())
}

fn respond(request: &Request, store: &Store) -> serde_json::Result<Vec<u8>> {
    let reading = Reading::new(request, store);
    match request.question {
        Question::Report => report::json(request, store, &reading),
        Question::Conditions => {
            let view = reading.view(request);
            serde_json::to_vec(&view.as_ref().map(|view| view.conditions()).unwrap_or_default())
        }
        Question::Export(format) => {
            let view = reading.view(request).ok_or_else(|| Error::new("there is no block to save"));
            let text = view.and_then(|view| values::export(view, format, request, store));
            serde_json::to_vec(&text.map_err(|error| error.message().to_owned()))
        }
    }
}
