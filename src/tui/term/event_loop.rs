//! One viewer on one terminal, from taking the terminal over to giving it back.

use std::any::Any;
use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Position;

use super::decode::Decoder;
use super::inbox::Arrival;
use super::link::Reply;
use super::sender::FrameSender;
use super::tokens::Message;
use super::{Inbox, Profile, Transport, window};
use crate::ansi::Glyphs;
use crate::tui::keys::input::{Gesture, UserInput};
use crate::tui::viewer::{Cause, Request, Rescued, Viewer};

/// The alternate screen; no cursor or wrapping; the mouse's buttons and drags; bracketed paste.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h";
/// It clears the screen too, since GNU screen and the Linux console may have no alternate one.
pub const LEAVE: &str = "\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l";
/// It ends with BEL, since urxvt answers the other ending with a bare ESC.
const ASK_BACKGROUND: &str = "\x1b]11;?\x07";
pub const HANGUP_STATUS: u8 = 129;
/// A burst of keys gets one screen, but a flood must not stop them all.
const LONGEST_BURST: Duration = Duration::from_millis(250);
/// For this long after a key, screens are taken to be its answer, and wait for no turn.
const ANSWER_TIME: Duration = Duration::from_millis(100);
/// Later than this, the loop may have been stopped.
const OVERDUE: Duration = Duration::from_millis(500);
/// The longest wait on the way out, for the last replies and the rest of a paste.
const LONGEST_DRAIN: Duration = Duration::from_secs(10);
const LONGEST_CLICK: Duration = Duration::from_secs(1);

pub struct Finished {
    pub outcome: LoopEnd,
    pub rescued: crate::file::Result<Option<Rescued>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum LoopEnd {
    Exit(u8),
    Panic(String),
}

/// Runs `viewer` on this thread until it quits, panics, loses its terminal or is ended through a
/// remote. Then its work is rescued, before anything that could wait on the terminal, and the
/// terminal is restored.
pub fn run_over(
    transport: &mut dyn Transport,
    inbox: Inbox,
    viewer: &mut Viewer,
    profile: Profile,
) -> Finished {
    viewer.wake_with(inbox.remote().waker());
    let mut event_loop = EventLoop {
        transport,
        inbox,
        profile,
        decoder: Decoder::default(),
        sender: FrameSender::new(profile, Instant::now()),
        probes: VecDeque::new(),
        has_screen: false,
        is_button_down: false,
        woken: Instant::now(),
        last_input: Instant::now(),
        turn: None,
        screen_cost: Duration::ZERO,
    };
    let result = catch_unwind(AssertUnwindSafe(|| event_loop.run(viewer)));
    if matches!(result, Ok(Err(_))) {
        let _ = catch_unwind(AssertUnwindSafe(|| event_loop.handle_last_keys(viewer)));
    }
    let rescued = catch_unwind(AssertUnwindSafe(|| viewer.rescue()))
        .unwrap_or_else(|panic| Err(io::Error::other(panic_message(&*panic)).into()));
    let asked = event_loop.inbox.start_leaving();
    event_loop.leave(!matches!(result, Ok(Err(_) | Ok(HANGUP_STATUS))));
    let outcome = match result {
        Ok(status) => LoopEnd::Exit(status.ok().or(asked).unwrap_or(HANGUP_STATUS)),
        Err(panic) => LoopEnd::Panic(panic_message(&*panic)),
    };
    Finished { outcome, rescued }
}

fn panic_message(panic: &(dyn Any + Send)) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic").into()
}

/// A character that is printed at the start, to see how far it moves the cursor.
#[derive(Clone, Copy)]
enum WidthProbe {
    AmbiguousWidth,
    Encoding,
}

enum LoopEvent {
    Message(Message),
    Resized,
    Suspend,
    Woken,
    End(u8),
}

struct EventLoop<'a> {
    transport: &'a mut dyn Transport,
    inbox: Inbox,
    profile: Profile,
    decoder: Decoder,
    sender: FrameSender,
    /// Those that the next cursor reports answer.
    probes: VecDeque<WidthProbe>,
    has_screen: bool,
    is_button_down: bool,
    /// When the viewer was last given the time.
    woken: Instant,
    last_input: Instant,
    /// The turn that has been booked for the next screen.
    turn: Option<Instant>,
    /// About how long a screen takes to draw.
    screen_cost: Duration,
}

impl EventLoop<'_> {
    /// Returns the exit status.
    fn run(&mut self, viewer: &mut Viewer) -> io::Result<u8> {
        self.enter(viewer)?;
        self.ask_about_terminal()?;
        loop {
            let now = self.now(viewer)?;
            viewer.update(Cause::Time, now);
            if let Some(notice) = self.transport.take_notice() {
                viewer.say(notice);
            }
            if self.grant_requests(viewer)? {
                return Ok(0);
            }
            let more_to_send = self.send(viewer, now)?;

            let wake = viewer.next_wake().into_iter().chain(more_to_send).min();
            let mut deadline = self.turn_to_wait_for(now).or(wake);
            let mut burst_start = None;
            while let Some(event) = self.next(deadline) {
                let now = self.now(viewer)?;
                match event {
                    LoopEvent::Message(Message::User(input)) => {
                        self.inbox.note_input(now);
                        self.last_input = now;
                        self.sender.interrupt();
                        viewer.update(Cause::Input(input, self.sender.link.seen()), now);
                    }
                    LoopEvent::Message(Message::Cursor(at)) => self.read_probe(at, viewer),
                    LoopEvent::Message(Message::Background(rgb)) => self.sender.set_background(rgb),
                    LoopEvent::Message(Message::Identity) | LoopEvent::Woken => {}
                    LoopEvent::Resized => self.redraw(viewer),
                    LoopEvent::Suspend => self.suspend(viewer)?,
                    LoopEvent::End(status) => return Ok(status),
                }
                if self.grant_requests(viewer)? {
                    return Ok(0);
                }
                deadline = Some(self.turn_to_wait_for(now).unwrap_or(now));
                if now > *burst_start.get_or_insert(now) + LONGEST_BURST && self.decoder.is_empty()
                {
                    break;
                }
            }
        }
    }

    /// Until its turn a viewer can show nothing, so only a key is worth waking it for.
    fn turn_to_wait_for(&self, now: Instant) -> Option<Instant> {
        self.turn.filter(|&turn| turn > now && now > self.last_input + ANSWER_TIME)
    }

    /// Sends what is due. Returns when to try again, if anything is left. The viewer's update
    /// began at `updated`, and counts towards the screen's cost.
    fn send(&mut self, viewer: &mut Viewer, updated: Instant) -> io::Result<Option<Instant>> {
        let now = Instant::now();
        let was_stale = viewer.needs_drawing();
        if was_stale && now > self.last_input + ANSWER_TIME {
            let book = || self.transport.book_turn(now, self.screen_cost);
            let turn = *self.turn.get_or_insert_with(book);
            if turn > now {
                return Ok(Some(turn));
            }
        }
        let more_to_send = self.sender.send(self.transport, viewer, now)?;
        if was_stale && !viewer.needs_drawing() {
            self.turn = None;
            // The estimate rises slowly, since a long time is more often another thread's doing.
            let cost = updated.elapsed();
            self.screen_cost = cost.min((7 * self.screen_cost + cost) / 8);
        }
        Ok(more_to_send)
    }

    /// Keys that came while the terminal was stuck may hold an edit.
    fn handle_last_keys(&mut self, viewer: &mut Viewer) {
        let now = Instant::now();
        while let Some(event) = self.next(Some(now)).filter(|_| now.elapsed() < LONGEST_DRAIN) {
            match event {
                LoopEvent::Message(Message::User(input)) => {
                    viewer.update(Cause::Input(input, self.sender.link.seen()), now);
                }
                LoopEvent::End(_) => break,
                _ => {}
            }
        }
    }

    /// The time to give the viewer, which is first paused if the process has been stopped.
    fn now(&mut self, viewer: &mut Viewer) -> io::Result<Instant> {
        let now = Instant::now();
        let is_overdue = viewer.next_wake().is_some_and(|due| now > due.max(self.woken) + OVERDUE);
        self.woken = now;
        if self.transport.was_stopped(is_overdue)? {
            viewer.prepare_to_suspend();
            // A shell may have had the terminal meanwhile.
            self.enter(viewer)?;
        }
        Ok(now)
    }

    /// Returns whether to quit.
    fn grant_requests(&mut self, viewer: &mut Viewer) -> io::Result<bool> {
        while let Some(request) = viewer.take_request() {
            match request {
                Request::Quit => return Ok(true),
                Request::Suspend => self.suspend(viewer)?,
                Request::Redraw => {
                    self.ask_for_background()?;
                    self.redraw(viewer);
                }
                Request::Copy(text) => {
                    let sequence = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
                    self.transport.write(sequence.as_bytes())?;
                    // GNU screen prints what it can't hold of a long sequence.
                    self.redraw(viewer);
                }
            }
        }
        Ok(false)
    }

    /// `None` at the deadline.
    fn next(&mut self, deadline: Option<Instant>) -> Option<LoopEvent> {
        loop {
            if let Some((message, arrived)) = self.decoder.pop() {
                match message {
                    Message::Cursor(_) => self.sender.link.reply(Reply::Cursor, arrived),
                    Message::Identity => self.sender.link.reply(Reply::Identity, arrived),
                    Message::User(UserInput::Mouse(gesture, ..)) => {
                        self.is_button_down =
                            matches!(gesture, Gesture::Press { .. } | Gesture::Drag);
                    }
                    Message::User(_) | Message::Background(_) => {}
                }
                return Some(LoopEvent::Message(message));
            }
            let expects_reply = self.sender.link.settled_by().is_some_and(|by| by > Instant::now());
            let time_out = self.decoder.deadline(expects_reply);
            let wake = deadline.into_iter().chain(time_out).min();
            match self.inbox.next(wake) {
                Some(Arrival::Bytes(bytes, arrived)) => {
                    self.decoder.feed(&bytes, arrived);
                    // A long paste gives no message for a while, and time must pass meanwhile.
                    if self.decoder.is_empty() {
                        return Some(LoopEvent::Woken);
                    }
                }
                Some(Arrival::Resized) => return Some(LoopEvent::Resized),
                Some(Arrival::Suspend) => return Some(LoopEvent::Suspend),
                Some(Arrival::Woken) => return Some(LoopEvent::Woken),
                Some(Arrival::End(status)) => return Some(LoopEvent::End(status)),
                None if wake == time_out => self.decoder.time_out(),
                None => return None,
            }
        }
    }

    /// The user can change the terminal's colours at any time, so Ctrl-L asks again.
    fn ask_for_background(&mut self) -> io::Result<()> {
        if self.profile.may_tell_background() {
            self.transport.write(ASK_BACKGROUND.as_bytes())?;
        }
        Ok(())
    }

    fn ask_about_terminal(&mut self) -> io::Result<()> {
        self.ask_for_background()?;
        let profile = self.profile;
        let mut questions = String::new();
        // On the second row, whose reports can't be mistaken for F3.
        let has_room = window(self.transport.size()).contains(Position::new(4, 1));
        for (probe, character, is_needed) in [
            (WidthProbe::AmbiguousWidth, '─', profile.glyphs != Glyphs::Ascii),
            (WidthProbe::Encoding, '⠿', profile.may_lack_utf8()),
        ] {
            if has_room && is_needed {
                let ask = self.sender.link.probe(Instant::now());
                questions.push_str(&format!("\x1b[2;1H{character}{ask}\r\x1b[K"));
                self.probes.push_back(probe);
                self.sender.await_probes(true);
            }
        }
        self.transport.write(questions.as_bytes())
    }

    fn read_probe(&mut self, cursor: Position, viewer: &mut Viewer) {
        let Some(probe) = self.probes.pop_front() else { return };
        match (probe, cursor.x, cursor.y) {
            (WidthProbe::AmbiguousWidth, 2, 1) => {
                self.sender.widen_ambiguous();
                viewer.do_without_arrows();
            }
            (WidthProbe::Encoding, 2..=4, 1) => {
                self.sender.keep_to_ascii();
                viewer.do_without_arrows();
                viewer.say("ASCII only: this terminal isn't set to UTF-8 (for screen, use -U).");
            }
            _ => {}
        }
        self.sender.await_probes(!self.probes.is_empty());
    }

    fn redraw(&mut self, viewer: &mut Viewer) {
        self.sender.start_afresh();
        viewer.resize(window(self.transport.size()));
    }

    fn suspend(&mut self, viewer: &mut Viewer) -> io::Result<()> {
        if viewer.is_sharing() {
            viewer.say("Not suspended while sharing: your visitors' screens would freeze.");
            return Ok(());
        }
        if !self.transport.can_suspend() {
            viewer.say("There is no shell here to go back to; q quits.");
            return Ok(());
        }
        viewer.prepare_to_suspend();
        self.leave(true);
        self.transport.suspend()?;
        self.enter(viewer)
    }

    fn enter(&mut self, viewer: &mut Viewer) -> io::Result<()> {
        self.has_screen = true;
        self.redraw(viewer);
        self.transport.write(ENTER.as_bytes())
    }

    /// Waits for what the terminal still has to send, so that none of it is left for the shell.
    fn leave(&mut self, is_there: bool) {
        if !std::mem::take(&mut self.has_screen) {
            return;
        }
        // A click on Quit acts as the button goes down, and its release is still to come.
        let latest = Instant::now() + LONGEST_CLICK;
        while is_there && self.is_button_down && Instant::now() < latest {
            if matches!(self.next(Some(latest)), None | Some(LoopEvent::End(_))) {
                break;
            }
        }
        let bytes = [self.sender.link.abandon(), LEAVE].concat();
        if self.transport.write(bytes.as_bytes()).is_err() || !is_there {
            return;
        }
        let latest = Instant::now() + LONGEST_DRAIN;
        while let Some(deadline) = (self.sender.link.settled_by())
            .or_else(|| self.decoder.deadline(false).filter(|_| self.decoder.is_mid_paste()))
            .filter(|_| Instant::now() < latest)
        {
            if matches!(self.next(Some(deadline.min(latest))), None | Some(LoopEvent::End(_))) {
                break;
            }
        }
    }
}
