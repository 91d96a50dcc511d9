//! Parallel work whose results come out in the order of the input, each as soon as its turn has come.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};

use rayon::ThreadPool;

/// Gives `deliver` what `work` makes of each item. Every thread has a `state` of its own. An error ends the run.
pub fn map_in_order<T, S, R: Send>(
    pool: &ThreadPool,
    items: impl Iterator<Item = T> + Send,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T) -> R + Sync,
    mut deliver: impl FnMut(R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let items = Mutex::new(items.enumerate().fuse());
    let (items, state, work) = (&items, &state, &work);
    pool.in_place_scope(|scope| {
        let (sender, results) = mpsc::sync_channel(pool.current_num_threads());
        scope.spawn_broadcast(move |_, _| {
            let mut state = state();
            let next = || items.lock().ok()?.next();
            while let Some((number, item)) = next() {
                if sender.send((number, work(&mut state, item))).is_err() {
                    return;
                }
            }
        });
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (number, result) in results {
            early.insert(number, result);
            while let Some(result) = early.remove(&due) {
                deliver(result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
