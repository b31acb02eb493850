//! The mouse. Everything that it does has a key as well.

use ratatui::layout::{Position, Rect as Area};

use super::{App, Panel, Popup};
use crate::scene::View;
use crate::sim::{Point, Rect};
use crate::tui::input::Gesture;
use crate::tui::keys::{Edit, List, Play};
use crate::tui::layout::frames_at;
use crate::tui::view::browser_entry_at;

/// What the button that is held went down on.
#[derive(Clone, Copy, Debug)]
pub enum Drag {
    /// With the number of frames that the track spanned then, which a drag mustn't change.
    Track {
        first: u32,
        frames: u32,
        strip: bool,
    },
    Pan(Position),
    Minimap,
    Aim,
    Pencil,
}

fn pixel_under(view: View, area: Area, at: Position) -> Point {
    let cells = |at: u16, start: u16| i32::from(at) - i32::from(start);
    view.pixels_at(Point::new(cells(at.x, area.x) * 2, cells(at.y, area.y) * 4 + 2)).centre()
}

impl App {
    pub(super) fn point(&mut self, gesture: Gesture, at: Position) {
        match (gesture, &self.popup) {
            (Gesture::Release, _) => self.drag = None,
            (Gesture::Wheel { up }, Some(_)) => {
                self.move_in_popup(List::Move(if up { -1 } else { 1 }))
            }
            (Gesture::Press { .. }, Some(_)) => self.click_popup(at),
            (Gesture::Drag, Some(_)) => {}
            (Gesture::Wheel { up }, None) => self.wheel(up, at),
            (Gesture::Press { secondary }, None) => {
                self.notice = None;
                self.drag = self.grab(at, secondary);
                if !matches!(self.drag, Some(Drag::Pencil)) {
                    self.drag_to(at);
                }
            }
            (Gesture::Drag, None) => self.drag_to(at),
        }
    }

    fn scene_pixel(&self, at: Position) -> Point {
        pixel_under(self.stage.follower.camera.view, self.layout.scene, at)
    }

    fn wheel(&mut self, up: bool, at: Position) {
        let zoom = self.stage.follower.camera.view.zoom;
        if self.layout.scene.contains(at) {
            self.zoom(if up { zoom.closer() } else { zoom.further() }, Some(self.scene_pixel(at)));
        } else if !self.layout.panel.contains(at) {
            self.play(Play::Step(if up { -1 } else { 1 }));
        } else if matches!(self.panel, Panel::Inputs { .. }) {
            self.edit(Edit::Select(if up { -1 } else { 1 }));
        } else {
            self.play(if up { Play::PreviousEvent } else { Play::NextEvent });
        }
    }

    fn click_popup(&mut self, at: Position) {
        match &mut self.popup {
            Some(Popup::Browser(browser)) => {
                match browser_entry_at(browser, self.layout.browser().0, at) {
                    Some(index) if index == browser.selected => self.move_in_popup(List::Choose),
                    Some(index) => browser.select(index),
                    None => {}
                }
            }
            Some(Popup::Help { .. }) => self.move_in_popup(List::Choose),
            _ => {}
        }
    }

    fn grab(&mut self, at: Position, secondary: bool) -> Option<Drag> {
        let layout = self.layout;
        if layout.bar.contains(at) && at.x < layout.track.x {
            self.play(Play::Toggle);
        } else if layout.track.contains(at) {
            return Some(Drag::Track { first: 0, frames: self.last_frame() + 1, strip: false });
        } else if layout.strip_track.contains(at) {
            return self.insight.life().map(|life| Drag::Track {
                first: life.first_frame,
                frames: life.outcomes.len() as u32,
                strip: true,
            });
        } else if layout.minimap.contains(at) {
            return Some(Drag::Minimap);
        } else if layout.list_rows().contains(at) {
            let row = self.listing.rows.get(usize::from(at.y - layout.list_rows().y))?;
            self.panel = row.input.map_or(self.panel, |selected| Panel::Inputs { selected });
            self.go(row.frame, false);
        } else if layout.scene.contains(at) {
            return Some(self.grab_scene(at, secondary));
        }
        None
    }

    fn grab_scene(&mut self, at: Position, secondary: bool) -> Drag {
        let pixel = self.scene_pixel(at);
        if self.pencil().is_some() {
            self.move_pencil(pixel);
            self.start_stroke(!secondary);
            return Drag::Pencil;
        }
        if self.is_aiming() && !secondary {
            return Drag::Aim;
        }
        let reach = Rect::around(pixel, self.stage.follower.camera.view.zoom.px_in(8));
        let clicked = self.world().animals().iter().rfind(|animal| animal.mask().overlaps(reach));
        self.stage.pinned = clicked.map(|animal| animal.id).or(self.stage.pinned);
        Drag::Pan(at)
    }

    fn drag_to(&mut self, at: Position) {
        let view = self.stage.follower.camera.view;
        match self.drag {
            Some(Drag::Track { first, frames, strip }) => {
                let track = if strip { self.layout.strip_track } else { self.layout.track };
                let column = at.x.saturating_sub(track.x);
                let frame = if column + 1 >= track.width {
                    frames.saturating_sub(1)
                } else {
                    *frames_at(track, column, frames).start()
                };
                self.go(first + frame, false);
            }
            Some(Drag::Pan(from)) if from != at => {
                let (from_pixel, to_pixel) = (self.scene_pixel(from), self.scene_pixel(at));
                self.pan(from_pixel.x - to_pixel.x, from_pixel.y - to_pixel.y);
                self.drag = Some(Drag::Pan(at));
            }
            Some(Drag::Minimap) => {
                let (to, centre) = (
                    pixel_under(self.minimap_view(), self.layout.minimap_picture(), at),
                    view.area().centre(),
                );
                self.pan(to.x - centre.x, to.y - centre.y);
            }
            Some(Drag::Aim) => self.aim_near(self.scene_pixel(at)),
            Some(Drag::Pencil) => {
                self.move_pencil(self.scene_pixel(at));
                self.extend_stroke();
            }
            Some(Drag::Pan(_)) | None => {}
        }
    }

    fn pan(&mut self, dx: i32, dy: i32) {
        self.stage.follower.camera.pan(dx, dy, self.document.timeline.world().terrain());
    }
}
