//! Conversations with the real `pbrain-filotto`.

mod bad_input;
#[cfg(feature = "book")]
mod book;
mod brain;
mod extensions;
mod gomocup;
mod interruption;
mod manual;
mod memory;
mod openings;
mod yixin;
