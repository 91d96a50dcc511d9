//! Conversations with the real `pbrain-filotto`.

mod bad_input;
mod brain;
mod extensions;
mod gomocup;
mod interruption;
mod manual;
mod memory;
mod openings;
mod yixin;
