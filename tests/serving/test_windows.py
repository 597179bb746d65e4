"""What Windows does differently, as far as it can be acted out elsewhere."""

import asyncio
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import ifaddr
import pytest
import uvicorn
from packaging.requirements import Requirement

from scripts import bootstrap
from sheepclub.serving import addresses, open_files
from sheepclub.serving.accepting import KeepsAcceptingServer
from sheepclub.serving.head_limit import HeadLimitProtocol
from tests.support.paths import ROOT


@pytest.mark.parametrize(
    ("description", "name", "address"),
    [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.29.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "VMnet8", "192.168.80.1"),
        ("TAP-Windows Adapter V9", "Local Area Connection", "10.8.0.6"),
        ("WireGuard Tunnel", "office", "10.6.0.2"),
        ("Cisco AnyConnect Virtual Miniport Adapter for Windows x64", "Ethernet 3", "10.1.2.3"),
        ("Some Maker's Adapter", "Work VPN", "10.1.2.3"),
        ("Realtek PCIe GbE Family Controller", "Ethernet", "169.254.3.4"),
        ("docker0", "docker0", "172.17.0.1"),
    ],
)
def test_the_address_for_phones_is_that_of_the_real_network(
    monkeypatch, description, name, address
):
    adapters = [
        ifaddr.Adapter("{1}", description, [ifaddr.IP(address, 24, name)]),
        ifaddr.Adapter("{2}", "Intel(R) Wi-Fi 6 AX201", [ifaddr.IP("192.168.1.20", 24, "Wi-Fi")]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.reachable_hosts("0.0.0.0") == ["192.168.1.20", address]


class FailsEveryOtherAccept(socket.socket):
    failures = 0
    fails_next = True

    def accept(self):
        accepted = None if self.fails_next else super().accept()
        self.fails_next = not self.fails_next
        if accepted is None:
            self.failures += 1
            raise OSError(22, "The specified network name is no longer available")
        return accepted


def test_the_server_goes_on_after_a_failed_accept():
    async def application(scope, receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    config = uvicorn.Config(application, http=HeadLimitProtocol, lifespan="off", log_config=None)
    server = KeepsAcceptingServer(config)
    listener = FailsEveryOtherAccept(fileno=addresses.listen("127.0.0.1", 0).detach())
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    with ThreadPoolExecutor() as pool:
        serving = pool.submit(asyncio.run, server.serve([listener]))
        try:
            answers = [httpx.get(url, trust_env=False, timeout=60).status_code for _ in range(3)]
        finally:
            server.should_exit = True
        serving.result()
    assert answers == [204] * 3
    assert listener.failures >= 3
    assert listener.fileno() == -1


def test_there_is_no_limit_on_open_files_to_raise(monkeypatch):
    monkeypatch.setitem(sys.modules, "resource", None)
    monkeypatch.setattr(sys, "platform", "win32")
    assert open_files.raise_limit() is None


@pytest.mark.parametrize(
    ("system", "machine", "is_installed"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)],
)
def test_postgresqls_binary_driver_is_left_out_where_it_has_no_wheel(system, machine, is_installed):
    line = re.search(r"psycopg-binary.*", (ROOT / "requirements.txt").read_text())[0]
    computer = {"sys_platform": system, "platform_machine": machine}
    assert Requirement(line).marker.evaluate(computer) is is_installed


def test_a_failed_install_guesses_no_cause():
    assert "internet" not in bootstrap.install_failure("linux-x86_64")
    assert "x64" not in bootstrap.install_failure("win-amd64")
    assert "x64" in bootstrap.install_failure("win-arm64")
