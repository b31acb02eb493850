//! What the viewer has last said.

use std::time::{Duration, Instant};

/// During playback a notice goes after this long. A paused viewer is silent, so there it stays.
const TIME_ON_SHOW: Duration = Duration::from_secs(6);

/// It stays until the next key.
pub struct Notice {
    text: String,
    /// Something that was found out later, such as how well a Space was timed.
    remark: Option<String>,
    is_warning: bool,
    since: Instant,
}

impl Notice {
    pub fn new(text: String, is_warning: bool, now: Instant) -> Self {
        Self { text, remark: None, is_warning, since: now }
    }

    pub fn with_remark(self, remark: String) -> Self {
        Self { remark: Some(remark), ..self }
    }

    pub fn words(&self) -> String {
        match &self.remark {
            Some(remark) => format!("{remark} {}", self.text),
            None => self.text.clone(),
        }
    }

    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    pub fn is_old(&self, now: Instant) -> bool {
        now - self.since > TIME_ON_SHOW
    }
}

/// Refusals from below start in lower case and have no full stop. A key's own letter keeps its case.
pub fn sentence(refusal: &str) -> String {
    if refusal.ends_with(['.', '?']) {
        refusal.into()
    } else {
        crate::analysis::words::capitalised(refusal) + "."
    }
}
