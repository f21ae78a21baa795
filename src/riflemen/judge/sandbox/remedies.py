"""The likely cause of a failure of bubblewrap's, known by its words, and the remedy."""

import re

VERSION = """\
It needs bubblewrap 0.8 or later. Ubuntu 22.04's 0.6.1 is too old, so there use:
  conda install -c conda-forge bubblewrap"""
_APPARMOR = """\
The likely cause is AppArmor, which denies user namespaces on Ubuntu 24.04 and later
(kernel.apparmor_restrict_unprivileged_userns). This allows them to bubblewrap alone:
  echo 'abi <abi/4.0>, profile bwrap {bwrap} flags=(unconfined) {{ userns, }}' \\
    | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap"""
_DOCKER = """\
The likely cause is a container that forbids namespaces. Run riflemen outside it, or give Docker:
  --security-opt seccomp=unconfined --security-opt apparmor=unconfined \\
    --security-opt systempaths=unconfined"""
_KERNEL = """\
Outside a container, allow user namespaces: `sysctl user.max_user_namespaces` must be above 0,
and so must `sysctl kernel.unprivileged_userns_clone` where it exists."""
_REMEDIES = {
    "Unknown option": VERSION,
    "setting up [ug]id map|loopback: Failed RTM_": _APPARMOR,
    "new namespace": f"{_DOCKER}\n{_KERNEL}",
    "make / slave|mount proc|pivot_root|open /proc/sys/": _DOCKER,
}
_OTHERWISE = "It needs bubblewrap 0.8 or later, and the right to make user namespaces."


def remedy_for(complaint: str, bwrap: str) -> str:
    known = (remedy for words, remedy in _REMEDIES.items() if re.search(words, complaint))
    return next(known, _OTHERWISE).format(bwrap=bwrap)
