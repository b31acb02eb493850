//! The addresses by which other machines can reach this one.

use std::net::IpAddr;

/// How the names of adapters start that lead only to containers and virtual machines.
const VIRTUAL: [&str; 10] =
    ["docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "vmnet", "vmware", "virtualbox"];
/// How the names of VPNs' adapters start, where the system doesn't mark them as point to point.
const VPNS: [&str; 7] = ["tailscale", "zerotier", "zt", "ham", "radmin", "tap", "wg"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adapter {
    pub name: String,
    pub address: IpAddr,
    pub is_point_to_point: bool,
}

impl Adapter {
    fn is_one_of(&self, kinds: &[&str]) -> bool {
        let name = self.name.to_lowercase();
        kinds.iter().any(|kind| name.starts_with(kind))
    }

    fn reaches_other_machines(&self) -> bool {
        match self.address {
            IpAddr::V4(address) => !address.is_loopback() && !address.is_link_local(),
            IpAddr::V6(address) => !address.is_loopback() && !address.is_unicast_link_local(),
        }
    }
}

/// This machine's adapters that are up. If the system won't say, there are none.
pub fn adapters() -> Vec<Adapter> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let working = interfaces.into_iter().filter(if_addrs::Interface::is_oper_up);
    working
        .map(|it| Adapter { address: it.ip(), is_point_to_point: it.is_p2p(), name: it.name })
        .collect()
}

/// The adapters through which a server on `everywhere`, which is `0.0.0.0` or `::`, is reached. The
/// likeliest comes first: the local network, then a VPN, and last a virtual machine's.
pub fn ways_to(everywhere: IpAddr, mut adapters: Vec<Adapter>) -> Vec<Adapter> {
    // Except on Windows, a server on `::` takes IPv4 too.
    let is_heard = |address: IpAddr| {
        address.is_ipv4() == everywhere.is_ipv4() || (everywhere.is_ipv6() && !cfg!(windows))
    };
    adapters.retain(|adapter| adapter.reaches_other_machines() && is_heard(adapter.address));
    adapters.sort_by_key(|adapter| {
        let is_vpn = adapter.is_point_to_point || adapter.is_one_of(&VPNS);
        (adapter.is_one_of(&VIRTUAL), is_vpn, adapter.address.is_ipv6())
    });
    adapters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ways(everywhere: &str) -> Vec<String> {
        let adapters = [
            ("lo", "127.0.0.1", false),
            ("lo", "::1", false),
            ("vEthernet (WSL)", "172.22.0.1", false),
            ("Radmin VPN", "26.1.2.3", false),
            ("tun0", "10.8.0.2", true),
            ("Ethernet", "169.254.7.7", false),
            ("Wi-Fi", "fe80::1", false),
            ("Wi-Fi", "2001:db8::5", false),
            ("Wi-Fi", "192.168.1.5", false),
        ];
        let adapters = adapters.map(|(name, address, is_point_to_point)| Adapter {
            name: name.into(),
            address: address.parse().unwrap(),
            is_point_to_point,
        });
        let ways = ways_to(everywhere.parse().unwrap(), adapters.into());
        ways.iter().map(|way| way.address.to_string()).collect()
    }

    #[test]
    fn the_local_network_comes_first_and_what_no_other_machine_can_use_is_left_out() {
        assert_eq!(ways("0.0.0.0"), ["192.168.1.5", "26.1.2.3", "10.8.0.2", "172.22.0.1"]);
        let expected: &[_] = match cfg!(windows) {
            true => &["2001:db8::5"],
            false => &["192.168.1.5", "2001:db8::5", "26.1.2.3", "10.8.0.2", "172.22.0.1"],
        };
        assert_eq!(ways("::"), expected);
    }
}
