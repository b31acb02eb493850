//! The one place where the mouse's presses, moves and releases become clicks, double clicks and
//! drags. A button acts as it is pressed, so that it lands on the frame that was seen.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use crate::tui::keys::input::Gesture;
use crate::tui::keys::{Command, SecondClick};

/// A second press within this long is half of a double click. It is Windows' own default.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
/// The limit after a press of the game's Space.
const TIMED_DOUBLE_CLICK: Duration = Duration::from_millis(350);
/// A hand slips by this many cells without meaning to move.
const SLIP_CELLS: u16 = 1;

/// What the user meant.
#[derive(Clone, Debug, PartialEq)]
pub enum MouseAct {
    /// Something that can be clicked was pressed.
    Run(Command),
    /// A button has gone down anywhere else. A click, or drags and a drop, will follow.
    Press {
        at: Position,
        secondary: bool,
    },
    Click {
        at: Position,
        secondary: bool,
    },
    Drag {
        from: Position,
        to: Position,
    },
    Drop,
    Wheel {
        at: Position,
        up: bool,
    },
}

#[derive(Default)]
pub struct Gestures {
    held: Option<HeldButton>,
    /// The latest press that acted, while a second could still make a double click of it.
    first_press: Option<FirstPress>,
}

/// The button that is down, unless it went down on something that can be clicked.
#[derive(Clone, Copy)]
enum HeldButton {
    /// It hasn't moved far from `at`. The second half of a double click acts only if it is dragged.
    Still {
        at: Position,
        secondary: bool,
        is_second: bool,
    },
    Dragging(Position),
}

struct FirstPress {
    at: Position,
    secondary: bool,
    time: Instant,
    command: Option<Command>,
    second_click: SecondClick,
}

fn is_within(cells: u16, a: Position, b: Position) -> bool {
    a.x.abs_diff(b.x) <= cells && a.y.abs_diff(b.y) <= cells
}

impl FirstPress {
    fn is_doubled_by(&self, second: &Self) -> bool {
        let limit = match self.second_click {
            SecondClick::Repeats if second.command == self.command => return false,
            SecondClick::Timed => TIMED_DOUBLE_CLICK,
            SecondClick::Repeats | SecondClick::Ignored => DOUBLE_CLICK,
        };
        // In the scene the next cell is another place, as when drawing dot by dot.
        let slip = if self.command.is_some() || self.secondary { SLIP_CELLS } else { 0 };
        self.secondary == second.secondary
            && is_within(slip, self.at, second.at)
            && second.time < self.time + limit
    }
}

impl Gestures {
    /// `under` is what can be clicked at `at`, if anything.
    pub fn read(
        &mut self,
        gesture: Gesture,
        at: Position,
        under: Option<&Command>,
        now: Instant,
    ) -> Vec<MouseAct> {
        match gesture {
            Gesture::Wheel { up } => vec![MouseAct::Wheel { at, up }],
            Gesture::Press { secondary } => {
                let command = under.filter(|_| !secondary).cloned();
                // A release can get lost, as when it comes outside the window.
                let mut acts = Vec::from_iter(self.release().filter(|it| *it == MouseAct::Drop));
                acts.extend(self.press(at, secondary, command, now));
                acts
            }
            Gesture::Hover => Vec::new(),
            Gesture::Drag => self.move_to(at),
            Gesture::Release => Vec::from_iter(self.release()),
        }
    }

    /// The click that has just run went on to open something, so it mustn't repeat.
    pub fn ignore_second_click(&mut self) {
        if let Some(first) = &mut self.first_press {
            first.second_click = SecondClick::Ignored;
        }
    }

    /// A key has come, so the next press starts afresh.
    pub fn forget_press(&mut self) {
        self.first_press = None;
    }

    fn press(
        &mut self,
        at: Position,
        secondary: bool,
        command: Option<Command>,
        time: Instant,
    ) -> Option<MouseAct> {
        let second_click =
            command.as_ref().map_or(SecondClick::Ignored, |it| it.entry().second_click);
        let press = FirstPress { at, secondary, time, command: command.clone(), second_click };
        let is_second = self.first_press.take().is_some_and(|first| first.is_doubled_by(&press));
        self.held = command.is_none().then_some(HeldButton::Still { at, secondary, is_second });
        if is_second {
            return None;
        }
        self.first_press = Some(press);
        Some(command.map_or(MouseAct::Press { at, secondary }, MouseAct::Run))
    }

    fn move_to(&mut self, to: Position) -> Vec<MouseAct> {
        let mut acts = Vec::new();
        let from = match self.held {
            Some(HeldButton::Still { at, secondary, is_second })
                if !is_within(SLIP_CELLS, at, to) =>
            {
                acts.extend(is_second.then_some(MouseAct::Press { at, secondary }));
                at
            }
            Some(HeldButton::Dragging(from)) if from != to => from,
            _ => return acts,
        };
        self.held = Some(HeldButton::Dragging(to));
        self.first_press = None;
        acts.push(MouseAct::Drag { from, to });
        acts
    }

    fn release(&mut self) -> Option<MouseAct> {
        match self.held.take()? {
            HeldButton::Still { is_second: true, .. } => None,
            HeldButton::Still { at, secondary, .. } => Some(MouseAct::Click { at, secondary }),
            HeldButton::Dragging(_) => Some(MouseAct::Drop),
        }
    }
}
