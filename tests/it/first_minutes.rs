//! A newcomer's jobs, from the screen alone, by mouse and by keyboard. Each counts its clicks or keys.

use std::cell::Cell;

use crate::command::{BINARY, Desk};
use crate::pty::{Pty, Wire, command, size};

const SIZES: [(u16, u16); 2] = [(80, 24), (120, 30)];
const BACKSPACE: &str = "\x7f";
const CTRL_S: &str = "\x13";

/// A mole that leaps too early to reach the worm behind it.
const TOO_EARLY: &str =
    "(version: 1, map: \"bundled:vault\", seed: 9, targets: [(x: 194, y: 205)], inputs: [
    (frame: 0, action: Release(animal: Mole, x: 274, y: 149, facing: Right)),
    (frame: 5, action: Space)])";

pub struct Newcomer {
    pub pty: Pty,
    uses_the_mouse: bool,
    actions: Cell<usize>,
}

impl Newcomer {
    /// Runs `job` at both sizes, by mouse and by keyboard.
    pub fn each_way(prepare: impl Fn(&Desk), arguments: &[&str], job: impl Fn(&Self, &Desk)) {
        for (columns, rows) in SIZES {
            for uses_the_mouse in [true, false] {
                let desk = Desk::new();
                prepare(&desk);
                let command = command(&desk.path(""), &[&[BINARY], arguments].concat());
                let pty = Pty::spawn(command, size(columns, rows), Wire::LOCAL);
                job(&Self { pty, uses_the_mouse, actions: Cell::new(0) }, &desk);
            }
        }
    }

    pub fn actions(&self) -> usize {
        self.actions.get()
    }

    /// Waits for a button, and then clicks it or presses `key`.
    #[track_caller]
    pub fn choose(&self, button: &str, key: &str) -> &Self {
        self.actions.set(self.actions.get() + 1);
        self.unaccounted(button, key)
    }

    /// Clicks a button that has no key, or finds it in the menu by typing `word`, which isn't counted.
    #[track_caller]
    fn choose_from_the_menu(&self, button: &str, word: &str) -> &Self {
        if self.uses_the_mouse {
            return self.choose(button, "");
        }
        self.choose("Menu :", ":").pty.keys(word);
        self.choose(&format!("► {button}"), "\r")
    }

    #[track_caller]
    fn unaccounted(&self, button: &str, key: &str) -> &Self {
        self.pty.sees(button);
        if self.uses_the_mouse {
            self.pty.click_on(button);
        } else {
            self.pty.keys(key);
        }
        self
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        self.pty.sees(text);
        self
    }

    /// Steps on from frame 0, which isn't counted.
    fn step_to(&self, frame: u32) -> &Self {
        for next in 1..=frame {
            self.unaccounted("p →", "\x1b[C").sees(&format!("frame {next}/"));
        }
        self
    }
}

#[test]
fn a_skunks_reversal_is_recorded_and_saved_in_eight() {
    Newcomer::each_way(
        |_| {},
        &["--paused"],
        |newcomer, desk| {
            newcomer.choose_from_the_menu("New shot", "new");
            newcomer.choose("Skunk 2", "2").sees("Aiming: Skunk");
            newcomer.choose_from_the_menu("Turn it in mid-air", "mid-air");
            newcomer.choose("Reverse!", " ").sees("Reversed, ");
            newcomer
                .choose("Save s", CTRL_S)
                .sees("Save as")
                .pty
                .keys("first")
                .sees("Save as: first");
            newcomer.choose("Save Enter", "\r").sees("Saved first.ron");
            // A new shot has new luck, so the frame differs.
            let reversals = desk.reversals("first.ron");
            assert!(matches!(&reversals[..], [(kind, _)] if kind == "skunk"), "{reversals:?}");
            assert!(newcomer.actions() <= 8);
        },
    );
}

#[test]
fn three_timings_are_tried_and_the_best_is_kept_in_twelve() {
    let prepare = |desk: &Desk| desk.write("shot.ron", TOO_EARLY);
    Newcomer::each_way(prepare, &["shot.ron", "--paused"], |newcomer, desk| {
        for (number, frame, button) in
            [(2, 10, "Leap     Space"), (3, 27, "Reverse!"), (4, 15, "Leap     Space")]
        {
            newcomer
                .choose("Try again", BACKSPACE)
                .sees(&format!("· try {number}"))
                .sees("frame 0/");
            newcomer.step_to(frame).choose(button, " ").sees(&format!("Space on frame {frame}."));
        }
        newcomer.sees("★try 3");
        if !newcomer.uses_the_mouse {
            newcomer.choose("Try again", "V").sees("TRIES");
        }
        newcomer.choose("★try 3", "\r").sees("Showing `try 3`").choose("Save s", CTRL_S);
        newcomer.choose("Replace it", "y").sees("Saved shot.ron");
        assert_eq!(desk.reversals("shot.ron"), [("mole".into(), 27)]);
        assert!(newcomer.actions() <= 12, "{}", newcomer.actions());
    });
}

#[test]
fn a_gif_is_saved_in_four() {
    Newcomer::each_way(
        |_| {},
        &["skunk-reversal", "--paused"],
        |newcomer, desk| {
            if newcomer.uses_the_mouse {
                newcomer.choose("Menu :", "");
            }
            newcomer.choose_from_the_menu("Save a GIF", "gif").choose("Save Enter", "\r");
            newcomer.sees("Exported skunk-reversal-copy.gif");
            assert!(
                std::fs::read(desk.path("skunk-reversal-copy.gif")).unwrap().starts_with(b"GIF89a")
            );
            assert!(newcomer.actions() <= 4);
        },
    );
}

#[test]
fn a_map_is_opened_and_a_worm_placed_and_hit_in_eight() {
    let prepare = |desk: &Desk| _ = desk.output(&["map", "convert", "flat", "level.png"]);
    Newcomer::each_way(prepare, &["--paused"], |newcomer, _| {
        newcomer.choose("Open o", "o");
        if newcomer.uses_the_mouse {
            newcomer.choose("level.png", "").sees("A map, ");
        } else {
            newcomer.choose("Filter /", "/").sees("Filter:").pty.keys("level");
            newcomer.choose("OK Enter", "\r").sees("A map, ");
        }
        newcomer.choose("Open Enter", "\r").sees("Aiming: Sheep");
        newcomer.choose("Worm W", "W").choose("Add a", "a").sees("Boggy is an enemy");
        newcomer.choose("Done Esc", "\r").choose("Play the advice", "\r").sees("Recorded: ");
        newcomer.sees("Boggy loses");
        assert!(newcomer.actions() <= 8, "{}", newcomer.actions());
    });
}

/// The entry listens where other machines can reach it, so no test chooses it.
#[cfg(feature = "serve")]
#[test]
fn letting_a_friend_in_is_on_the_menus_first_page() {
    let job = |newcomer: &Newcomer, _: &Desk| {
        newcomer.choose("Menu :", ":").sees("Let a friend watch");
    };
    Newcomer::each_way(|_| {}, &["skunk-reversal", "--paused"], job);
}
