//! What if that pixel weren't there? Strokes are inputs, and leave the later inputs in place.

use super::aim::within_limits;
use super::{App, Tool};
use crate::analysis::words;
use crate::sim::{Action, EventKind, Input, Point, Stroke};
use crate::tui::editable::Change;

const SIZES_PX: [u8; 6] = [1, 3, 5, 9, 19, 41];

pub struct Pencil {
    pub at: Point,
    pub size_px: u8,
    /// The latest stroke, and the version of the replay that it made, so that a drag can extend it.
    stroke: Option<(Stroke, u64)>,
}

impl App {
    pub fn pencil(&self) -> Option<&Pencil> {
        match &self.recorder.as_ref()?.tool {
            Tool::Pencil(pencil) => Some(pencil),
            Tool::Space | Tool::Aim => None,
        }
    }

    fn pencil_mut(&mut self) -> Option<&mut Pencil> {
        match &mut self.recorder.as_mut()?.tool {
            Tool::Pencil(pencil) => Some(pencil),
            Tool::Space | Tool::Aim => None,
        }
    }

    /// It starts on the next pixel that will decide something, which is the one worth asking about.
    pub(super) fn toggle_pencil(&mut self) {
        if self.pencil().is_some() {
            return self.set_tool(Tool::Space);
        }
        let frame = self.hold();
        self.ensure_recorder();
        self.document.timeline.set_horizon(None);
        self.remember_old_take(frame);
        let (id, fallback) = (
            self.subject().map(|animal| animal.id),
            self.cursor().or(self.subject().map(|animal| animal.at())),
        );
        let story = self.insight.story_around(&self.document.timeline, frame);
        let coming = story.entries[story.up_to(frame).len()..]
            .iter()
            .filter(|entry| id.is_some() && entry.event.animal() == id);
        let deciding = coming.filter_map(|entry| entry.event.pixel()).next();
        let at = deciding.or(fallback).unwrap_or(self.stage.follower.camera.view.area().centre());
        self.set_tool(Tool::Pencil(Pencil { at, size_px: SIZES_PX[0], stroke: None }));
        if deciding.is_some() {
            self.say("The pencil is on the next pixel that decides something.");
        }
    }

    pub(super) fn move_pencil(&mut self, to: Point) {
        if let Some(pencil) = self.pencil_mut() {
            pencil.at = within_limits(to);
        }
    }

    pub(super) fn next_brush(&mut self) {
        if let Some(pencil) = self.pencil_mut() {
            pencil.size_px =
                SIZES_PX.into_iter().find(|&size| size > pencil.size_px).unwrap_or(SIZES_PX[0]);
        }
    }

    /// A stroke of one point, unless it would change nothing.
    pub(super) fn dab(&mut self, land: bool) {
        match self.pencil().map(|pencil| {
            self.world().terrain().clone().fill_disc(pencil.at, pencil.size_px.into(), land)
        }) {
            Some(0) => self.say(format!(
                "There is no {} under the pencil.",
                if land { "air on the map" } else { "land" }
            )),
            _ => self.start_stroke(land),
        }
    }

    pub(super) fn start_stroke(&mut self, land: bool) {
        self.hold();
        if let Some(pencil) = self.pencil() {
            self.draw(Stroke { land, size_px: pencil.size_px, path: vec![pencil.at] });
        }
    }

    /// Makes the stroke in hand reach the pencil. It stays one input, and one step of undo.
    pub(super) fn extend_stroke(&mut self) {
        let Some((at, (mut stroke, version))) =
            self.pencil().and_then(|pencil| Some((pencil.at, pencil.stroke.clone()?)))
        else {
            return;
        };
        stroke.path.push(at);
        if version != self.timeline().version() || stroke.length_px() > Stroke::MAX_LENGTH_PX {
            return self.start_stroke(stroke.land);
        }
        self.document.timeline.undo();
        self.draw(stroke);
    }

    fn draw(&mut self, stroke: Stroke) {
        let (mut trial, mut events, action) =
            (self.world().clone(), Vec::new(), Action::Paint(stroke.clone()));
        trial.apply(&action, &mut events);
        if !self.change(Change::Insert(Input { frame: trial.frame(), action })) {
            return;
        }
        let version = self.timeline().version();
        if let Some(pencil) = self.pencil_mut() {
            pencil.stroke = Some((stroke, version));
        }
        for event in events {
            let words = format!("Frame {}: {}.", event.frame, words::event(&event));
            if matches!(event.what, EventKind::Ignored(_)) {
                self.warn(words)
            } else {
                self.say(words)
            }
        }
    }
}
