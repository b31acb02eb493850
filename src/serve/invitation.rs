//! The lines that visitors type.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::addresses::{Adapter, ways_to};
use super::code::{Code, PLACEHOLDER};

/// No quoting suits every shell, and a file's name must never run as a command when it is pasted.
const SPELT_OUT: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/').remove(b':');

#[derive(Clone)]
pub struct Invitation {
    /// The user name that lets a visitor in, if one is needed.
    user: Option<String>,
    host: String,
    /// Where the server listens.
    address: SocketAddr,
}

impl Invitation {
    /// `host` is as it was typed, since it may be a name.
    pub fn new(host: String, address: SocketAddr, code: Option<&Code>) -> Self {
        Self { user: code.map(Code::to_string), host, address }
    }

    /// The invitation for a visitor who comes in by `address`.
    pub fn by_way_of(&self, address: IpAddr) -> Self {
        let mut invitation = self.clone();
        if self.address.ip().is_unspecified() {
            invitation.host = address.to_canonical().to_string();
        }
        invitation
    }

    /// An invitation for each way in from another machine, the likeliest first. Each has the name of
    /// its adapter, if the server listens on all of them.
    pub fn for_other_machines(&self, adapters: Vec<Adapter>) -> Vec<(Self, Option<String>)> {
        let address = self.address.ip().to_canonical();
        if address.is_loopback() {
            return Vec::new();
        }
        if !address.is_unspecified() {
            return vec![(self.clone(), None)];
        }
        let ways = ways_to(address, adapters).into_iter();
        ways.map(|way| (self.by_way_of(way.address), Some(way.name))).collect()
    }

    pub fn for_this_machine(&self) -> Self {
        match self.address {
            SocketAddr::V4(_) => self.by_way_of(Ipv4Addr::LOCALHOST.into()),
            SocketAddr::V6(_) => self.by_way_of(Ipv6Addr::LOCALHOST.into()),
        }
    }

    /// The invitation as it may be written in a log.
    pub fn without_its_code(&self) -> Self {
        Self { user: self.user.as_ref().map(|_| PLACEHOLDER.into()), ..self.clone() }
    }

    fn destination(&self) -> String {
        match &self.user {
            Some(user) => format!("{user}@{}", self.host),
            None => self.host.clone(),
        }
    }

    pub fn to_visit(&self) -> String {
        format!("ssh -p {} {}", self.address.port(), self.destination())
    }

    /// `name` must be [`spelt_out`]. The file gets its start, so that it replaces no other.
    pub fn to_download(&self, name: &str) -> String {
        format!("ssh -p {} -T {} {name} > {name:.9}.ron", self.address.port(), self.destination())
    }

    /// `name` must be [`spelt_out`].
    pub fn to_frame(&self, name: &str, frame: u32) -> String {
        format!("ssh -p {} -t {} {name} {frame}", self.address.port(), self.destination())
    }
}

/// A name with nothing in it that a shell or ssh would act on.
pub fn spelt_out(name: &[u8]) -> String {
    let name = percent_encode(name, SPELT_OUT).to_string();
    match name.strip_prefix('-') {
        Some(rest) => format!("%2D{rest}"),
        None => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_names_an_address_that_works_and_holds_nothing_that_a_shell_would_obey() {
        let everywhere = Invitation::new("::".into(), "[::]:22".parse().unwrap(), None);
        let invitation = everywhere.by_way_of("::ffff:192.0.2.1".parse().unwrap());
        assert_eq!(
            invitation.to_frame(&spelt_out("-old/it's $5;é".as_bytes()), 7),
            "ssh -p 22 -t 192.0.2.1 %2Dold/it%27s%20%245%3B%C3%A9 7"
        );
    }

    #[test]
    fn the_line_for_a_friend_has_the_code_and_an_address_that_their_machine_can_use() {
        let lines = |host: &str, address: &str| {
            let code = "owl".parse().unwrap();
            let invitation = Invitation::new(host.into(), address.parse().unwrap(), Some(&code));
            let adapters = ["127.0.0.1", "192.168.1.5"].map(|address| Adapter {
                name: "Wi-Fi".into(),
                address: address.parse().unwrap(),
                is_point_to_point: false,
            });
            let ways = invitation.for_other_machines(adapters.into());
            ways.iter().map(|(invitation, _)| invitation.to_visit()).collect::<Vec<_>>()
        };
        assert_eq!(lines("0.0.0.0", "0.0.0.0:2222"), ["ssh -p 2222 owl@192.168.1.5"]);
        assert_eq!(lines("den.example", "192.0.2.9:22"), ["ssh -p 22 owl@den.example"]);
        assert!(lines("localhost", "127.0.0.1:22").is_empty());
    }
}
