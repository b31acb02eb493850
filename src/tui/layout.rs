//! Where everything goes. Panels give way as the window shrinks.

use ratatui::layout::Rect as Area;

use crate::scene::{Size, View, Zoom};
use crate::sim::Terrain;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub whole: Area,
    pub header: Area,
    pub scene: Area,
    /// The whole side panel, with its dividing line.
    pub panel: Area,
    pub inspector: Area,
    pub why: Area,
    /// Of events, or of inputs. Its first row is a rule.
    pub list: Area,
    pub minimap: Area,
    pub caption: Area,
    pub bar: Area,
    /// The part of `bar` that stands for frames.
    pub track: Area,
    pub strip: Area,
    pub strip_track: Area,
    pub hints: Area,
}

/// What the layout depends on, besides the window.
pub struct Wants<'a> {
    pub panel: bool,
    /// The list of inputs can't do without the panel, however narrow the window.
    pub needs_panel: bool,
    pub why: bool,
    pub minimap_of: Option<&'a Terrain>,
    /// The width of the text after the track.
    pub counter_columns: u16,
}

/// The state and the speed, before the track.
const SPEED_COLUMNS: u16 = 9;
const STRIP_WORDS_COLUMNS: u16 = 29;

impl Layout {
    pub fn new(whole: Area, wants: &Wants) -> Self {
        let mut rest = whole;
        let from = |least_height: u16| u16::from(whole.height >= least_height);
        let header = take_top(&mut rest, from(6));
        let hints = take_bottom(&mut rest, from(3));
        let strip = take_bottom(&mut rest, from(14));
        let bar = take_bottom(&mut rest, 1);
        let caption = take_bottom(&mut rest, from(9) + from(18));

        let panel_columns = match whole.width {
            140.. => 46,
            100.. => 36,
            72.. => 30,
            _ if wants.needs_panel => 30,
            _ => 0,
        };
        let has_panel = wants.needs_panel || (wants.panel && rest.height >= 4);
        let panel = take_right(&mut rest, if has_panel { panel_columns } else { 0 });
        let mut inside = panel;
        take_left(&mut inside, 2);
        let inspector =
            take_top(&mut inside, if wants.needs_panel && panel.height < 12 { 0 } else { 4 });
        // A list too short to show one event whole is left out.
        let why_rows = match 330 / panel.width.max(1) + 1 {
            _ if !wants.why || wants.needs_panel => 0,
            rows if inside.height < rows + 5 => inside.height,
            rows => rows,
        };
        let why = take_top(&mut inside, why_rows);
        let minimap = match wants.minimap_of {
            Some(terrain) if inside.height >= 12 && !inside.is_empty() => {
                let rows = minimap_rows(terrain, inside.width, inside.height / 3);
                take_bottom(&mut inside, rows + 1)
            }
            Some(terrain) if panel.is_empty() && rest.width >= 56 && rest.height >= 12 => {
                let columns = rest.width / 4;
                Area::new(
                    rest.right() - columns,
                    rest.y,
                    columns,
                    minimap_rows(terrain, columns, rest.height / 4) + 1,
                )
            }
            _ => Area::default(),
        };

        let (mut track, mut strip_track) = (bar, strip);
        take_right(&mut track, wants.counter_columns + 2);
        take_left(&mut track, SPEED_COLUMNS);
        take_right(
            &mut strip_track,
            if whole.width >= 60 { STRIP_WORDS_COLUMNS.max(wants.counter_columns + 2) } else { 1 },
        );
        take_left(&mut strip_track, SPEED_COLUMNS);
        Self {
            whole,
            header,
            scene: rest,
            panel,
            inspector,
            why,
            list: inside,
            minimap,
            caption,
            bar,
            track,
            strip,
            strip_track,
            hints,
        }
    }

    pub fn scene_size(&self) -> Size {
        Size::of_cells(self.scene.width, self.scene.height)
    }

    /// Under its rule.
    pub fn minimap_picture(&self) -> Area {
        below_rule(self.minimap)
    }

    pub fn list_rows(&self) -> Area {
        below_rule(self.list)
    }

    /// All but the hint line: the help and the list of replays go here.
    pub fn page(&self) -> Area {
        Area { height: self.whole.height - self.hints.height, ..self.whole }
    }

    /// The names in the list of replays, and the preview beside them.
    pub fn browser(&self) -> (Area, Area) {
        let mut preview = self.page();
        let columns = if preview.width >= 60 { (preview.width / 5).max(28) } else { preview.width };
        (take_left(&mut preview, columns), preview)
    }
}

/// The frames that column `column` of a track stands for, when the track spans `frames` of them.
pub fn frames_at(track: Area, column: u16, frames: u32) -> std::ops::RangeInclusive<u32> {
    let start = |column: u16| {
        (u64::from(column) * u64::from(frames) / u64::from(track.width.max(1))) as u32
    };
    start(column)..=start(column + 1).saturating_sub(1).max(start(column))
}

/// The reverse: the last column that stands for `frame`.
pub fn column_of(track: Area, frame: u32, frames: u32) -> u16 {
    let column = ((u64::from(frame) + 1) * u64::from(track.width))
        .div_ceil(frames.max(1).into())
        .saturating_sub(1);
    if frame == 0 { 0 } else { column.min(track.width.saturating_sub(1).into()) as u16 }
}

fn minimap_rows(terrain: &Terrain, columns: u16, most: u16) -> u16 {
    let stage = View::stage(terrain);
    let zoom = Zoom::fitting(stage, Size::of_cells(columns, most));
    ((stage.height() / zoom.px / 4 + 1) as u16).min(most)
}

fn below_rule(mut area: Area) -> Area {
    take_top(&mut area, 1);
    area
}

fn take_top(area: &mut Area, rows: u16) -> Area {
    let taken = Area { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

fn take_bottom(area: &mut Area, rows: u16) -> Area {
    let rows = rows.min(area.height);
    area.height -= rows;
    Area { y: area.bottom(), height: rows, ..*area }
}

fn take_left(area: &mut Area, columns: u16) -> Area {
    let taken = Area { width: columns.min(area.width), ..*area };
    (area.x, area.width) = (taken.right(), area.width - taken.width);
    taken
}

fn take_right(area: &mut Area, columns: u16) -> Area {
    let columns = columns.min(area.width);
    area.width -= columns;
    Area { x: area.right(), width: columns, ..*area }
}
