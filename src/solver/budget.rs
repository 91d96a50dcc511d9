//! The limits of one search.

/// The nodes between two looks at the stop request: well under a millisecond.
const POLL_NODES: u64 = 512;

/// Counts nodes, and says when a search must end.
pub(super) struct Budget<'a> {
    nodes: u64,
    max_nodes: u64,
    next_poll: u64,
    is_spent: bool,
    is_stopped: bool,
    should_stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    /// About `max_nodes` nodes, or fewer if `should_stop` says so. It is asked every few hundred nodes.
    pub fn new(max_nodes: u64, should_stop: &'a dyn Fn() -> bool) -> Self {
        let next_poll = POLL_NODES.min(max_nodes);
        Self { nodes: 0, max_nodes, next_poll, is_spent: false, is_stopped: false, should_stop }
    }

    /// As [`Budget::new`] with no node limit, but deaf to `should_stop` for the first `grace` nodes.
    pub fn with_grace(grace: u64, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self { next_poll: grace, ..Self::new(u64::MAX, should_stop) }
    }

    /// Allows at most this many more nodes, and returns the limit to give back to [`Budget::widen`].
    pub fn narrow(&mut self, nodes: u64) -> u64 {
        let whole = self.max_nodes;
        self.max_nodes = whole.min(self.nodes.saturating_add(nodes));
        self.next_poll = self.next_poll.min(self.max_nodes);
        self.is_spent |= nodes == 0;
        whole
    }

    pub fn widen(&mut self, max_nodes: u64) {
        self.max_nodes = max_nodes;
        self.is_spent = self.is_stopped || self.nodes >= max_nodes;
    }

    pub fn stop(&mut self) {
        (self.is_stopped, self.is_spent) = (true, true);
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    pub fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
        if self.nodes >= self.next_poll {
            self.next_poll = (self.nodes + POLL_NODES).min(self.max_nodes);
            self.is_stopped = self.is_stopped || (self.should_stop)();
            self.is_spent = self.is_stopped || self.nodes >= self.max_nodes;
        }
    }
}
