//! The preview beside the list of replays.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::text::{take_rows, write};
use crate::analysis::Paths;
use crate::file::count;
use crate::replay::Replay;
use crate::scene::{ColourRole, Land, Pen, Scene, Size, View, overlay};
use crate::sim::{Rect, World};

pub fn draw_preview(replay: &Replay, paths: &Paths, mut area: Area, buffer: &mut Buffer) {
    let terrain = &replay.terrain;
    let mut facts = format!("{} {}×{}", replay.map.name(), terrain.width(), terrain.height());
    let is_blank = replay.inputs.is_empty() && replay.title.is_empty();
    if !is_blank {
        facts += &format!(" · {}", count(replay.inputs.len(), "input"));
    }
    if !replay.takes.is_empty() {
        facts += &format!(" · {} takes", replay.takes.len() + 1);
    }
    let title = if is_blank { "Nothing is recorded here yet" } else { &replay.title };
    write(title, Style::new().bold(), &mut take_rows(&mut area, 1), buffer);
    write(&facts, ColourRole::Muted, &mut take_rows(&mut area, 1), buffer);
    let caption = replay.marks.first().map_or("", |mark| &mark.text);
    write(caption, ColourRole::Accent, &mut take_rows(&mut area, 3), buffer);

    let action = (paths.list.first())
        .and_then(|first| Rect::enclosing(first.points.iter().copied()))
        .and_then(|action| action.grown(30).intersection(View::stage(terrain).grown(60)));
    let size = Size::of_cells(area.width, area.height);
    let view = View::showing(action.unwrap_or(View::stage(terrain)), size);
    let mut grid = Land::default().draw(terrain, view).clone();
    let mut pen = Pen { canvas: &mut grid, view };
    overlay::paths(&mut pen, paths, |_| ColourRole::Ghost);
    let world = World::new(terrain.clone(), 0, replay.rules, &replay.targets);
    Scene::of(&world, &Paths::default()).draw(&mut pen);
    grid.render(area, buffer);
}
