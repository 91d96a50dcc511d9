//! What a stone would make on an empty point, looked up from the cells around it.
//!
//! A [`Window`] on one line gives a [`LineClass`] for each colour; a point's four classes give its [`Shape`].
//! Every table is generated from the rule on first use.

mod line_class;
mod pairs;
mod shape;
mod tables;
mod window;

pub(crate) use line_class::{LineClass, LineClasses};
pub(crate) use pairs::Pairs;
pub(crate) use shape::{Shape, Threat};
pub(crate) use tables::Patterns;
pub(crate) use window::Window;
