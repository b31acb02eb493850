//! What the simulation has been asked about the frame on show, kept until it no longer holds.

use super::{App, Panel};
use crate::analysis::why::{self, Reason};
use crate::analysis::{EventWindow, Paths, SpaceWindow};
use crate::sim::Action;
use crate::timeline::Timeline;

#[derive(Default)]
pub struct Insight {
    story: Option<(u64, EventWindow)>,
    /// Of the selected animal: by the timeline's revision, and its number.
    life: Memo<(u64, u32), SpaceWindow>,
    /// By revision, frame, and the action imagined.
    ghost: Memo<(u64, u32, Action), Paths>,
    /// By revision, frame and animal. It comes with the frame that it is about.
    reason: Memo<(u64, u32, u32), Option<(u32, Reason)>>,
}

struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// With no key there is no value.
    fn update(&mut self, key: Option<K>, make: impl FnOnce(&K) -> V) {
        if self.0.as_ref().map(|(key, _)| key) != key.as_ref() {
            self.0 = key.map(|key| {
                let value = make(&key);
                (key, value)
            });
        }
    }

    fn get(&self) -> Option<&V> {
        self.0.as_ref().map(|(_, value)| value)
    }
}

impl Insight {
    pub fn story_around(&mut self, timeline: &Timeline, frame: u32) -> &EventWindow {
        self.story
            .take_if(|(revision, story)| *revision != timeline.revision() || !story.covers(frame));
        &self
            .story
            .get_or_insert_with(|| (timeline.revision(), EventWindow::around(timeline, frame)))
            .1
    }

    pub fn life(&self) -> Option<&SpaceWindow> {
        self.life.get()
    }

    /// Where the animal being aimed would go, or the selected one if Space were pressed now.
    pub fn ghost(&self) -> Option<&Paths> {
        self.ghost.get()
    }

    pub fn reason(&self) -> Option<&(u32, Reason)> {
        self.reason.get()?.as_ref()
    }
}

impl App {
    pub fn shows_why(&self) -> bool {
        self.stage.follower.wants_probes
    }

    /// Someone who is changing a replay wants to see where that leads.
    pub(super) fn shows_future(&self) -> bool {
        self.recorder.is_some()
            || matches!(self.panel, Panel::Inputs { .. })
            || (self.document.is_unsaved() && !self.playback.is_playing())
    }

    pub(super) fn update_insight(&mut self) {
        let imagined = match &self.recorder {
            Some(recorder) if self.is_aiming() => Some(Action::Release(recorder.aim)),
            _ if self.playback.is_playing()
                || self.shows_why()
                || self.pencil().is_some()
                || self.selected_input().is_some() =>
            {
                None
            }
            _ => Some(Action::Space),
        };
        let (subject, shows_why) = (self.subject().cloned(), self.shows_why());
        let timeline = &self.document.timeline;
        let (revision, frame) = (timeline.revision(), timeline.world().frame());
        self.insight
            .ghost
            .update(imagined.map(|action| (revision, frame, action)), |(.., action)| {
                Paths::what_if(timeline.world(), action.clone())
            });
        match &subject {
            Some(animal) => {
                self.insight
                    .life
                    .update(Some((revision, animal.id)), |_| SpaceWindow::of(timeline, animal));
                self.insight
                    .reason
                    .update(shows_why.then_some((revision, frame, animal.id)), |_| {
                        why::latest(timeline, timeline.world(), animal)
                    });
            }
            None => (self.insight.life, self.insight.reason) = Default::default(),
        }
    }
}
