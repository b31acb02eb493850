//! Where everything goes. Panels give way as the window shrinks.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout as Split, Rect as Area};

use super::text::take_rows;
use crate::scene::{CloseUpOf, Size, Zoom};
use crate::sim::Rect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub window: Area,
    /// All but the hint line: the help and the list of replays go here.
    pub page: Area,
    pub header: Area,
    /// The mode's own row of buttons, if it has one.
    pub toolbar: Area,
    pub scene: Area,
    /// The whole side panel, with its dividing line.
    pub side: Area,
    /// The part of it that the mode fills.
    pub panel: Area,
    /// Its first row is a rule.
    pub minimap: Area,
    /// The close-up's place in the side panel. Its first row is a rule.
    pub close_up: Area,
    /// Whether the close-up goes over a corner of the scene instead.
    pub has_inset: bool,
    pub caption: Area,
    /// The ruler, and the lanes under it.
    pub timeline: Area,
    /// The part of `timeline` that stands for frames.
    pub track: Area,
    pub hints: Area,
}

/// What the layout depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wants {
    pub window: Area,
    pub panel: Panel,
    pub close_up: CloseUp,
    pub has_toolbar: bool,
    /// The part of the map that the minimap would show.
    pub minimap: Option<Rect>,
    pub ghosts: usize,
    /// The width of the text after the ruler.
    pub counter_columns: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Panel {
    Hidden,
    #[default]
    IfRoom,
    /// It has more to say than usual, so only a tall one keeps its minimap.
    Full,
    /// The mode can't do without it, however narrow the window.
    Needed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CloseUp {
    #[default]
    Hidden,
    /// It is left out unless the side panel has room.
    InPanel,
    /// Without room in the side panel, it is an inset.
    Needed,
    /// The mode's words come first. Unless the panel is tall, it is an inset, which goes under them
    /// if they leave room.
    AfterWords,
}

impl CloseUp {
    /// The rows that are kept for it in a side panel, with its rule.
    fn rows_in(self, panel: Area) -> u16 {
        let left_to_the_mode = match self {
            Self::Hidden => return 0,
            Self::InPanel | Self::Needed => 11,
            Self::AfterWords => 22,
        };
        match panel.height {
            rows if panel.width < CloseUpOf::COLUMNS
                || rows <= CloseUpOf::ROWS + left_to_the_mode =>
            {
                0
            }
            rows if rows > CloseUpOf::MOST_ROWS + 22 => CloseUpOf::MOST_ROWS + 1,
            _ => CloseUpOf::ROWS + 1,
        }
    }
}

/// The state and the speed, or a lane's name, before the track.
const LABEL_COLUMNS: u16 = 10;
/// The width of the words after the track.
const WORDS_COLUMNS: u16 = 27;
const WIDE_WORDS_COLUMNS: u16 = 44;

impl Layout {
    pub fn new(wants: Wants) -> Self {
        let window = wants.window;
        let from = |least_height: u16| u16::from(window.height >= least_height);
        let ghost_lanes =
            wants.ghosts.min(usize::from(window.height.saturating_sub(16) / 4)) as u16;
        let [page, hints] = Split::vertical([Fill(1), Length(from(3))]).areas(window);
        let [header, toolbar, middle, caption, timeline] = Split::vertical([
            Length(from(6)),
            Length(from(14) * u16::from(wants.has_toolbar)),
            Fill(1),
            Length(from(9) + from(18)),
            Length(from(1) + from(11) + from(15) + ghost_lanes),
        ])
        .areas(page);

        let side_columns = match (wants.panel, window.width) {
            (Panel::Hidden, _) => 0,
            (Panel::IfRoom | Panel::Full, width) if width < 72 || middle.height < 4 => 0,
            (_, 140..) => 46,
            (_, 100..) => 36,
            _ => 30,
        };
        let [scene, side] = Split::horizontal([Fill(1), Length(side_columns)]).areas(middle);
        let [_, mut inside] = Split::horizontal([Length(2), Fill(1)]).areas(side);
        let close_up_rows = wants.close_up.rows_in(inside);
        let [rest, close_up] = Split::vertical([Fill(1), Length(close_up_rows)]).areas(inside);
        inside = rest;
        let has_inset = matches!(wants.close_up, CloseUp::Needed | CloseUp::AfterWords)
            && close_up.is_empty()
            && scene.width >= CloseUpOf::COLUMNS * 3 / 2
            && scene.height >= CloseUpOf::ROWS * 7 / 4;
        let least_rows = if wants.panel == Panel::IfRoom { 16 } else { 30 };
        let (panel, minimap) = match wants.minimap {
            Some(map) if inside.height >= least_rows && !inside.is_empty() => {
                let rows = inside.height - minimap_rows(map, inside.width, inside.height / 4);
                (take_rows(&mut inside, rows.into()), inside)
            }
            Some(map) if side.is_empty() && scene.width >= 56 && scene.height >= 12 => {
                let width = scene.width / 4;
                let height = minimap_rows(map, width, scene.height / 4);
                (inside, Area { x: scene.right() - width, y: scene.y, width, height })
            }
            _ => (inside, Area::default()),
        };

        let words_columns = match window.width {
            140.. => WIDE_WORDS_COLUMNS,
            72.. => WORDS_COLUMNS,
            _ => 0,
        };
        let after = (wants.counter_columns + 3).max(words_columns);
        let [_, track, _] =
            Split::horizontal([Length(LABEL_COLUMNS), Fill(1), Length(after)]).areas(timeline);
        Self {
            window,
            page,
            header,
            toolbar,
            scene,
            side,
            panel,
            minimap,
            close_up,
            has_inset,
            caption,
            timeline,
            track,
            hints,
        }
    }

    /// Over a page, prompts and notices go at its foot.
    pub fn over_a_page(self) -> Self {
        let mut caption = self.page;
        let scene = take_rows(&mut caption, (self.page.height - self.caption.height).into());
        Self { scene, side: Area { width: 0, ..scene }, caption, ..self }
    }

    pub fn has_close_up(&self) -> bool {
        self.has_inset || !self.close_up.is_empty()
    }

    pub fn scene_size(&self) -> Size {
        Size::of_cells(self.scene.width, self.scene.height)
    }

    /// The minimap without its rule.
    pub fn minimap_grid(&self) -> Area {
        let mut area = self.minimap;
        take_rows(&mut area, 1);
        area
    }

    /// Where dialogs go.
    pub fn middle(&self) -> Area {
        self.scene.union(self.side)
    }
}

/// The minimap's height, with its rule.
fn minimap_rows(map: Rect, columns: u16, most: u16) -> u16 {
    let zoom = Zoom::fitting(map, Size::of_cells(columns, most));
    ((map.height() / zoom.px / 4 + 1) as u16).min(most) + 1
}
