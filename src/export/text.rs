//! A frame as a screen of text, without the viewer's controls.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::analysis::{Paths, Spot};
use crate::file::printable;
use crate::replay::Replay;
use crate::scene::{ColourRole, Focus, Follower, Land, Pen, Size, View, draw_world, overlay};
use crate::sim::{Rect, Target, World};
use crate::timeline::Playhead;

#[derive(Default)]
pub struct TextScreen {
    follower: Follower,
    trails: crate::scene::Trails,
    land: Land,
}

impl TextScreen {
    /// The frame that `playhead` was last sought to: a heading, the scene, and its caption.
    pub fn draw(&mut self, playhead: &Playhead, columns: u16, rows: u16) -> Buffer {
        let mut buffer = Buffer::empty(Area::new(0, 0, columns, rows));
        let roomy = u16::from(rows >= 8);
        let (heading_rows, caption_rows) =
            (roomy, roomy * 2 * u16::from(!playhead.timeline().replay().marks.is_empty()));
        let scene = Area::new(0, heading_rows, columns, rows - heading_rows - caption_rows);

        let world = playhead.world();
        let trails = self.trails.update(playhead);
        self.follower.update(playhead, trails, Size::of_cells(scene.width, scene.height), None);
        let view = self.follower.camera.view;
        let mut picture = self.land.draw(world.terrain(), view).clone();
        crate::scene::Scene::of(world, trails).draw(&mut Pen { canvas: &mut picture, view });
        picture.render(scene, &mut buffer);

        let counter = super::counter(playhead);
        let title_area =
            Area::new(0, 0, columns.saturating_sub(counter.len() as u16 + 1), heading_rows);
        Line::from(printable(&playhead.timeline().replay().title))
            .bold()
            .render(title_area, &mut buffer);
        Line::from(counter)
            .right_aligned()
            .render(Area::new(0, 0, columns, heading_rows), &mut buffer);
        let caption = Paragraph::new(super::caption(playhead))
            .wrap(Wrap { trim: true })
            .style(ColourRole::Accent);
        caption.render(Area::new(0, scene.bottom(), columns, caption_rows), &mut buffer);
        buffer
    }
}

/// The part of the map that `spots` and the targets lie in, no taller than it needs to be.
pub fn heat_map(replay: &Replay, spots: &[Spot], columns: u16, most_rows: u16) -> Buffer {
    const SURROUNDINGS_PX: i32 = 24;
    let points = spots.iter().map(|&(at, _)| at).chain(replay.targets.iter().map(Target::at));
    let area = Rect::enclosing(points)
        .map_or(View::stage(&replay.terrain), |area| area.grown(SURROUNDINGS_PX));
    let zoom = View::showing(area, Size::of_cells(columns, most_rows)).zoom;
    let rows = most_rows.min((area.height() / zoom.px / 4 + 1) as u16);
    let view = View::showing(area, Size::of_cells(columns, rows));

    let mut picture = Land::default().draw(&replay.terrain, view).clone();
    let mut pen = Pen { canvas: &mut picture, view };
    overlay::heat(&mut pen, spots);
    draw_world(
        &mut pen,
        &World::new(replay.terrain.clone(), 0, replay.rules, &replay.targets),
        &Paths::default(),
        Focus::default(),
    );
    let mut buffer = Buffer::empty(Area::new(0, 0, columns, rows));
    picture.render(buffer.area, &mut buffer);
    buffer
}
