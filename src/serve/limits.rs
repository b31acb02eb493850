//! What a visitor may cost. docs/ssh.md states these.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::document;
use crate::file::count;

#[derive(Clone, Copy)]
pub struct Limits {
    /// How many viewers and downloads there may be at one time.
    pub visitors: usize,
    pub from_one_address: usize,
    /// Everyone who comes through a tunnel or a proxy has this machine's address.
    pub from_loopback: usize,
    /// Connections beyond one for each visitor: those that are logging in, or being told that there is no room.
    pub spare_connections: usize,
    /// How many channels one connection may have at a time.
    pub channels: usize,
    /// How many it may have in its life: russh keeps a little of each channel that we close.
    pub channels_ever: usize,
    /// How many keys may be refused on one connection.
    pub keys: usize,
    pub command_bytes: usize,
    /// The largest window, in columns and rows.
    pub window: (u16, u16),
    /// How long a client has to log in and ask for something.
    pub login: Duration,
    /// How long a wrong code waits for its answer.
    pub wrong_code: Duration,
    pub idle: Duration,
    /// How long a client has to make room for more output.
    pub stall: Duration,
    /// How long a viewer has to make room for more keys.
    pub flood: Duration,
    /// How long terminals have to be restored when the server stops.
    pub goodbye: Duration,
    /// How long a visitor's work can be downloaded.
    pub shelf_life: Duration,
    pub document: document::DocumentLimits,
    pub memory: MemoryLimits,
}

/// Limits in bytes.
#[derive(Clone, Copy)]
pub struct MemoryLimits {
    /// The total for the replays and maps that are open. Past it, another is refused.
    pub replays: usize,
    /// The total for the downloads that are under way. Past it, another is refused.
    pub downloads: usize,
    /// The total for visitors' work that waits to be downloaded. One address gets a quarter.
    pub shelf: usize,
    /// The total for snapshots. Past it, those of a timeline that grows thin out.
    pub snapshots: usize,
    /// One visitor's share of `snapshots`.
    pub visitor_snapshots: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            visitors: 100,
            from_one_address: 10,
            from_loopback: usize::MAX,
            spare_connections: 64,
            channels: 4,
            channels_ever: 1000,
            keys: 20,
            command_bytes: 1024,
            window: (500, 150),
            login: Duration::from_secs(30),
            wrong_code: Duration::from_secs(1),
            idle: Duration::from_mins(30),
            stall: Duration::from_mins(1),
            flood: Duration::from_secs(10),
            goodbye: Duration::from_secs(3),
            shelf_life: Duration::from_hours(1),
            document: document::DocumentLimits { inputs: 10_000, tries: 200, undo_bytes: 1 << 20 },
            memory: MemoryLimits {
                replays: 256 << 20,
                downloads: 128 << 20,
                shelf: 128 << 20,
                snapshots: 256 << 20,
                visitor_snapshots: 16 << 20,
            },
        }
    }
}

impl Limits {
    pub(super) fn visitor_seats(&self) -> Seats {
        Seats::new("visitor", self.visitors, self.from_one_address, self.from_loopback)
    }

    pub(super) fn connection_seats(&self) -> Seats {
        let in_all = self.visitors.saturating_add(self.spare_connections);
        let [one, loopback] =
            [self.from_one_address, self.from_loopback].map(|limit| limit.saturating_mul(2));
        Seats::new("connection", in_all, one, loopback)
    }
}

/// The address by which limits count a client. In IPv6, one household has a whole /64.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        address => address,
    }
}

/// Counts something in all and by address.
pub struct Seats {
    noun: &'static str,
    in_all: usize,
    from_one_address: usize,
    from_loopback: usize,
    taken: Arc<Mutex<HashMap<IpAddr, usize>>>,
}

/// A seat is freed when it is dropped.
pub struct Seat {
    address: IpAddr,
    taken: Arc<Mutex<HashMap<IpAddr, usize>>>,
}

impl Seats {
    fn new(
        noun: &'static str,
        in_all: usize,
        from_one_address: usize,
        from_loopback: usize,
    ) -> Self {
        Self { noun, in_all, from_one_address, from_loopback, taken: Arc::default() }
    }

    pub fn taken(&self) -> usize {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner).values().sum()
    }

    pub fn take(&self, address: IpAddr) -> Result<Seat, String> {
        let address = household(address);
        let limit = if address.is_loopback() { self.from_loopback } else { self.from_one_address };
        let mut taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        if taken.values().sum::<usize>() >= self.in_all {
            let limit = count(self.in_all, self.noun);
            return Err(format!("the server is full: the limit is {limit}; try again later"));
        } else if taken.get(&address).is_some_and(|&taken| taken >= limit) {
            return Err(format!("the limit is {} from one address", count(limit, self.noun)));
        }
        *taken.entry(address).or_default() += 1;
        Ok(Seat { address, taken: Arc::clone(&self.taken) })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        taken.entry(self.address).and_modify(|taken| *taken -= 1);
        taken.retain(|_, taken| *taken > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_one_however_it_is_spelt_and_loopback_is_many() {
        let seats = Limits { from_one_address: 1, ..Limits::default() }.visitor_seats();
        let take = |address: &str| seats.take(address.parse().unwrap());
        for (first, second, are_one) in [
            ("192.0.2.1", "::ffff:192.0.2.1", true),
            ("192.0.2.1", "192.0.2.2", false),
            ("2001:db8::1", "2001:db8::ffff:2", true),
            ("2001:db8::1", "2001:db8:0:1::1", false),
            ("127.0.0.1", "127.0.0.1", false),
        ] {
            let _seat = take(first).unwrap();
            assert_eq!(take(second).is_err(), are_one, "{first} and {second}");
        }
        assert!(seats.taken.lock().unwrap().is_empty());
    }
}
