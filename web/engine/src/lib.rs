//! The engine as `web/site/js/worker.js` sees it: the worker fills the inbox, and says what is in it.

#![cfg(filotto_site)]

use std::cell::RefCell;

use filotto::Engine;
use filotto::programs::{answer_page, supply_weights};

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ENGINE: RefCell<Engine> = RefCell::default();
}

#[link(wasm_import_module = "filotto")]
unsafe extern "C" {
    /// Passes a message on to the page.
    safe fn send(text: *const u8, length: usize);
}

/// Makes room for this many bytes, and says where.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

/// The inbox holds a weights file. Says whether it is a sound one.
#[unsafe(no_mangle)]
pub extern "C" fn take_weights() -> bool {
    supply_weights(&INBOX.take()).is_ok()
}

/// The inbox holds a message of the page. Returns when it has been answered.
#[unsafe(no_mangle)]
pub extern "C" fn take_message() {
    let message = INBOX.take();
    let send = |text: &str| send(text.as_ptr(), text.len());
    ENGINE.with_borrow_mut(|engine| answer_page(&String::from_utf8_lossy(&message), engine, &send));
}
