//! Flow control. A pty never pushes back, since sshd and TCP buffer megabytes, so each screen ends
//! by asking where the cursor is. The replies say how fast the link is, and, since they come in
//! one stream with the keys, which screen was on show when a key was pressed.
//!
//! Screens are paced by a model of the link: a round trip, and a time for each byte. One is sent
//! when those before it should have left, without waiting for their replies.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const BEGIN_UPDATE: &str = "\x1b[?2026h";
const END_UPDATE: &str = "\x1b[?2026l";
const ASK_CURSOR: &str = "\x1b[6n";
const ASK_IDENTITY: &str = "\x1b[c";

pub const FRAMING_BYTES: usize = BEGIN_UPDATE.len() + END_UPDATE.len() + ASK_CURSOR.len();

/// The link's speed until replies say better, and for good if none comes. It is under 256 kbit/s.
const FIXED_BYTES_PER_SECOND: f64 = 24_000.0;
/// How much may be waiting to get on the link when another screen joins it.
const BACKLOG: Duration = Duration::from_millis(40);
/// More, for the next part of a screen: it keeps the link busy, or the fit would measure our own pace.
const BACKLOG_MID_PICTURE: Duration = Duration::from_millis(80);
const BACKLOG_UNMEASURED: Duration = Duration::from_millis(250);
/// A screen that takes longer than this to send is felt as a delay.
const PROMPT: Duration = Duration::from_millis(150);
/// A reply this late means that the model is wrong, so nothing more is sent on its word.
const OVERDUE: Duration = Duration::from_millis(200);
/// After this long without a reply, some may have been lost.
const SILENCE: Duration = Duration::from_secs(3);
const SILENT_BYTES_PER_SECOND: f64 = 1000.0;
/// If no reply has been nearly as quick as the round trip for this long, it is measured again.
const ROUND_TRIP_LIFE: Duration = Duration::from_secs(8);
const NEARLY: Duration = Duration::from_millis(40);
/// The estimate of the link's speed forgets over this many bytes.
const MEMORY_BYTES: f64 = 48_000.0;
/// The link is called slow once this many more screens have waited for it than haven't. A terminal
/// that stalls for a moment holds up only one or two.
const HELD_WHEN_SLOW: u8 = 5;
/// It is called so until no screen has waited for this long.
const SLOW_FOR: Duration = Duration::from_secs(2);
const MOST_WAITING: usize = 1024;
/// The least that is worth sending at once.
const PART_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Cursor,
    Identity,
}

#[derive(Clone, Copy)]
enum Ping<T> {
    Screen(T),
    /// The first parts of a screen. Nothing has been asked yet.
    Unfinished,
    /// Sent on an empty link, to time the round trip.
    Probe,
    /// A question of another kind: its answer means that all before it are answered or lost.
    Fence,
}

struct Sent<T> {
    query: Ping<T>,
    at: Instant,
    bytes: usize,
}

/// A least-squares fit of seconds to bytes, which forgets.
struct Speed {
    /// The sum of bytes × seconds.
    products: f64,
    /// The sum of bytes².
    squares: f64,
}

impl Speed {
    /// The fixed rate, held so faintly that the first reply outweighs it.
    fn assumed() -> Self {
        const SQUARES: f64 = 100.0 * 100.0;
        Self { products: SQUARES / FIXED_BYTES_PER_SECOND, squares: SQUARES }
    }

    fn learn(&mut self, bytes: f64, seconds: f64) {
        let kept = 1.0 / (1.0 + bytes / MEMORY_BYTES);
        self.products = self.products * kept + bytes * seconds;
        self.squares = self.squares * kept + bytes * bytes;
    }

    fn seconds_per_byte(&self) -> f64 {
        self.products / self.squares
    }

    fn bytes_in(&self, time: Duration) -> usize {
        (time.as_secs_f64() / self.seconds_per_byte()) as usize
    }
}

/// `T` says what a screen shows.
pub struct Link<T> {
    waiting: VecDeque<Sent<T>>,
    /// Unanswered queries that were dropped from the front of `waiting`.
    forgotten: usize,
    seen: Option<T>,
    /// `None` until the terminal has answered once.
    round_trip: Option<Duration>,
    round_trip_at: Instant,
    last_reply: Instant,
    speed: Speed,
    /// When a link of the fixed rate would be free.
    fixed_free_at: Instant,
    opened: Instant,
    /// The next screen has had to wait for the link.
    is_held: bool,
    /// Goes up with each screen that waited, and down with each that didn't.
    held_screens: u8,
    slow_until: Instant,
}

impl<T: Copy> Link<T> {
    pub fn new(now: Instant) -> Self {
        Self {
            waiting: VecDeque::new(),
            forgotten: 0,
            seen: None,
            round_trip: None,
            round_trip_at: now,
            last_reply: now,
            speed: Speed::assumed(),
            fixed_free_at: now,
            opened: now,
            is_held: false,
            held_screens: 0,
            slow_until: now,
        }
    }

    /// The screen that the user sees, as of the input being handled.
    pub fn seen(&self) -> Option<T> {
        self.seen
    }

    fn time_for(&self, bytes: usize) -> Duration {
        Duration::from_secs_f64((bytes as f64 * self.speed.seconds_per_byte()).min(60.0))
    }

    /// When the oldest query should be answered.
    fn reply_due(&self) -> Option<Instant> {
        let oldest = self.waiting.front()?;
        Some((oldest.at + self.round_trip?).max(self.last_reply) + self.time_for(oldest.bytes))
    }

    fn needs_probe(&self, now: Instant) -> bool {
        let is_stale = self.round_trip.is_some() && now - self.round_trip_at > ROUND_TRIP_LIFE;
        is_stale && !self.waiting.iter().any(|sent| matches!(sent.query, Ping::Probe))
    }

    /// The earliest time for the next screen, unless a reply comes first. Ask again after one.
    pub fn ready_at(&self, now: Instant) -> Instant {
        let early = |time: Instant, by: Duration| time.checked_sub(by).unwrap_or(now);
        let Some(round_trip) = self.round_trip else {
            return early(self.fixed_free_at, BACKLOG_UNMEASURED);
        };
        let (Some(due), Some(newest)) = (self.reply_due(), self.waiting.back()) else {
            return now;
        };
        if !self.is_mid_screen() && (now > due + OVERDUE || self.needs_probe(now)) {
            // Something must still get through, in case only the replies are being lost.
            return (due + SILENCE).max(
                newest.at
                    + Duration::from_secs_f64(1.0 + newest.bytes as f64 / SILENT_BYTES_PER_SECOND),
            );
        }
        let last_due = self.waiting.iter().skip(1).fold(due.max(now), |due, sent| {
            due.max(sent.at + round_trip) + self.time_for(sent.bytes)
        });
        early(
            last_due,
            round_trip + if self.is_mid_screen() { BACKLOG_MID_PICTURE } else { BACKLOG },
        )
    }

    fn is_mid_screen(&self) -> bool {
        self.waiting.back().is_some_and(|newest| matches!(newest.query, Ping::Unfinished))
    }

    /// How much of a screen to send at once, so that a key never waits behind all of a large one.
    pub fn part_bytes(&self) -> usize {
        match self.round_trip {
            Some(_) => self.spare_bytes(),
            None => usize::MAX,
        }
    }

    /// How much colour to add to a screen. A key's answer must never wait long behind it.
    pub fn spare_bytes(&self) -> usize {
        self.speed.bytes_in(BACKLOG).max(PART_BYTES)
    }

    /// How much of a screen is worth waiting for. A larger one is sketched first.
    pub fn prompt_bytes(&self) -> usize {
        // A terminal that is near, and hasn't been timed yet, is nearly always fast.
        let is_near = self.round_trip.is_some_and(|round_trip| round_trip < NEARLY);
        if is_near && self.seen.is_none() {
            return usize::MAX;
        }
        self.speed.bytes_in(PROMPT)
    }

    /// The bytes that end a screen that will never be finished.
    pub fn abandon(&mut self) -> &'static str {
        self.waiting
            .pop_back_if(|newest| matches!(newest.query, Ping::Unfinished))
            .map_or("", |_| END_UPDATE)
    }

    /// Notes that a screen had to wait for the link.
    pub fn held(&mut self, now: Instant) {
        self.is_held = true;
        if self.held_screens == HELD_WHEN_SLOW || self.is_dropping(now) {
            self.slow_until = now + SLOW_FOR;
        }
    }

    pub fn is_dropping(&self, now: Instant) -> bool {
        now < self.slow_until
    }

    /// The bytes to write for a part of a screen; with the last part comes what it `shows`. All
    /// the parts make one synchronized update, so nothing tears.
    pub fn send(&mut self, part: &str, shows: Option<T>, now: Instant) -> String {
        let mut bytes = String::with_capacity(part.len() + 2 * FRAMING_BYTES);
        if !self.is_mid_screen() {
            if part.is_empty() {
                self.relabel(shows);
                return bytes;
            }
            self.begin_screen(&mut bytes, now);
        }
        bytes.push_str(part);
        if let Some(screen) = self.waiting.back_mut() {
            if let Some(shows) = shows {
                bytes.extend([END_UPDATE, ASK_CURSOR]);
                screen.query = Ping::Screen(shows);
            }
            screen.bytes += bytes.len();
        }
        self.fixed_free_at = self.fixed_free_at.max(now)
            + Duration::from_secs_f64(bytes.len() as f64 / FIXED_BYTES_PER_SECOND);
        if self.round_trip.is_none() {
            self.seen = shows;
        }
        bytes
    }

    /// The terminal is right as it is, so its screen stands for this moment too.
    fn relabel(&mut self, shows: Option<T>) {
        let newest = self.waiting.iter_mut().rfind(|sent| matches!(sent.query, Ping::Screen(_)));
        match (newest.filter(|_| self.round_trip.is_some()), shows) {
            (Some(newest), Some(shows)) => newest.query = Ping::Screen(shows),
            _ => self.seen = shows.or(self.seen),
        }
    }

    fn begin_screen(&mut self, bytes: &mut String, now: Instant) {
        self.held_screens = match std::mem::take(&mut self.is_held) {
            true => (self.held_screens + 1).min(HELD_WHEN_SLOW),
            false => self.held_screens.saturating_sub(1),
        };
        let is_first = self.round_trip.is_none() && self.waiting.is_empty();
        if self.reply_due().is_some_and(|due| now >= due + SILENCE) {
            bytes.push_str(ASK_IDENTITY);
            self.wait_for(Ping::Fence, now);
        } else if is_first || self.needs_probe(now) {
            bytes.push_str(self.probe(now));
        }
        bytes.push_str(BEGIN_UPDATE);
        self.wait_for(Ping::Unfinished, now);
    }

    /// The bytes that ask where the cursor is, outside any screen.
    pub fn probe(&mut self, now: Instant) -> &'static str {
        self.wait_for(Ping::Probe, now);
        ASK_CURSOR
    }

    fn wait_for(&mut self, query: Ping<T>, at: Instant) {
        if self.waiting.len() == MOST_WAITING
            && self.waiting.pop_front().is_some_and(|oldest| !matches!(oldest.query, Ping::Fence))
        {
            self.forgotten += 1;
        }
        self.waiting.push_back(Sent { query, at, bytes: 0 });
    }

    pub fn reply(&mut self, reply: Reply, now: Instant) {
        let is_fence = |sent: &Sent<T>| matches!(sent.query, Ping::Fence);
        if reply == Reply::Identity {
            // If nothing was lost its fence is at the front by now. Otherwise fences were lost too.
            let at_front = self.waiting.front().is_some_and(is_fence).then_some(0);
            if let Some(fence) = at_front.or_else(|| self.waiting.iter().rposition(is_fence)) {
                self.waiting.drain(..=fence);
                self.forgotten = 0;
                self.last_reply = now;
            }
            return;
        }
        if self.forgotten > 0 {
            self.forgotten -= 1;
            return;
        }
        while self.waiting.pop_front_if(|sent| is_fence(sent)).is_some() {}
        if let Some(sent) =
            self.waiting.pop_front_if(|sent| !matches!(sent.query, Ping::Unfinished))
        {
            self.learn(&sent, now);
        }
    }

    fn learn(&mut self, sent: &Sent<T>, now: Instant) {
        let took = now - sent.at;
        let round_trip = match (sent.query, self.round_trip) {
            (Ping::Screen(_), Some(known)) => known.min(took),
            _ => took,
        };
        if self.round_trip.replace(round_trip).is_none() {
            self.seen = None;
        }
        if took <= round_trip + NEARLY {
            self.round_trip_at = now;
        }
        if let Ping::Screen(shows) = sent.query {
            self.seen = Some(shows);
            let bytes = sent.bytes as f64;
            let seconds = (now - (sent.at + round_trip).max(self.last_reply)).as_secs_f64();
            self.speed.learn(bytes, seconds);
        }
        self.last_reply = now;
    }

    /// Until when it is worth waiting for replies, so that none is left for the shell.
    pub fn settled_by(&self) -> Option<Instant> {
        const FIRST_REPLY: Duration = Duration::from_millis(700);
        const GRACE: Duration = Duration::from_secs(2);
        self.waiting.front()?;
        Some(self.reply_due().map_or(self.opened + FIRST_REPLY, |due| due + GRACE))
    }
}
