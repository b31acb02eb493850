//! Work on other threads. A viewer has [`Workers`], its share of a [`Pool`], and each job that ends
//! wakes its loop.

mod pool;
mod progress;
mod query;
mod rota;
mod workers;

#[cfg(test)]
mod tests;

pub use pool::{Pace, Pool, give_way};
pub use progress::Progress;
pub use query::{Answering, Asker, Query, Question, Waiting};
#[cfg(feature = "serve")]
pub use rota::Rota;
pub use workers::{Job, Workers};
