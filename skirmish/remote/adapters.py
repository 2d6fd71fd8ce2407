"""This computer's addresses, from its own list of network adapters. Nothing is sent to find them."""

import socket
from ipaddress import ip_address

import psutil


def own_addresses() -> dict[str, str]:
    """Each live one, with its adapter's name. The likeliest come first."""
    live = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = {
        each.address: name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in live and each.family == socket.AF_INET and not ip_address(each.address).is_loopback
    }
    # Home routers give 192.168. An adapter gives itself a link-local address when no router answers.
    order = sorted(found, key=lambda each: (ip_address(each).is_link_local, not each.startswith("192.168.")))
    found["127.0.0.1"] = "This computer only, to try it with two windows"
    return {each: found[each] for each in (*order, "127.0.0.1")}
